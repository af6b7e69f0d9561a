// Seeded numbers that favour carries, extremes and ties. The sequence is the same everywhere.
#pragma once

#include <graze/number/dyadic.hpp>
#include <graze/scalar/fixed.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

namespace graze::reference {

class dice {
 public:
  std::uint64_t bits() { return engine_(); }
  bool one_in(unsigned n) { return bits() % n == 0; }
  int between(int low, int high) {
    return low + static_cast<int>(bits() % static_cast<unsigned>(high - low + 1));
  }

  /// Often near 0, near a power of two or all ones.
  std::uint64_t limb() {
    if (one_in(3)) return bits();
    const std::uint64_t base = one_in(2) ? 0 : std::uint64_t{1} << (one_in(2) ? 63 : bits() % 64);
    return base + static_cast<std::uint64_t>(between(-2, 1));
  }

  /// Fits `width` bits in two's complement.
  std::int64_t integer(int width) {
    const int used = one_in(2) ? width : between(1, width);
    const std::uint64_t top = one_in(3) ? limb() << (64 - used) : limb();
    return static_cast<std::int64_t>(top) >> (64 - used);
  }

  number::dyadic dyadic(int most_limbs, int most_exponent) {
    std::vector<number::limb> limbs(static_cast<std::size_t>(between(0, most_limbs)));
    for (number::limb& x : limbs) x = limb();
    while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
    const number::digit_form form{static_cast<int>(limbs.size()),
                                  between(-most_exponent, most_exponent), one_in(2)};
    return number::dyadic{number::digits{limbs.data(), form}};
  }

  /// Any finite value.
  template <class S>
  S any() {
    if constexpr (std::floating_point<S>) {
      using limits = std::numeric_limits<S>;
      if (one_in(8)) {
        const std::array<S, 4> special{0, limits::denorm_min(), limits::min(), limits::max()};
        const S size = special.at(bits() % 4);
        return one_in(2) ? size : -size;
      }
      return sized<S>(between(limits::min_exponent - limits::digits, limits::max_exponent - 1));
    } else {
      return S::from_raw(integer(S::integer_bits + S::fraction_bits));
    }
  }

  /// Uniform within ±2^power.
  template <class S>
  S sized(int power) {
    const auto mantissa = static_cast<double>(static_cast<std::int64_t>(bits()) >> 10);
    return static_cast<S>(std::ldexp(mantissa, power - 53));
  }

  /// x or a value up to two steps from it.
  template <class S>
  S beside(S x) {
    using limits = std::numeric_limits<S>;
    const bool up = one_in(2);
    for (int steps = between(0, 2); steps > 0; --steps) {
      if constexpr (std::floating_point<S>) {
        x = std::nextafter(x, up ? limits::max() : limits::lowest());
      } else {
        x = up ? x + limits::min() : x - limits::min();
      }
    }
    return x;
  }

 private:
  std::mt19937_64 engine_{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): failures must repeat.
};

}  // namespace graze::reference
