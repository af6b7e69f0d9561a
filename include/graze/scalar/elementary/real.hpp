// Floating point made of integers, so that no compiler flag or processor mode can reach it.
// Every operation truncates. Errors are counted in units of the mantissa's last bit.
#pragma once

#include <graze/scalar/elementary/word.hpp>

#include <cstdint>

namespace GRAZE_PER_TARGET::detail::soft {

/// ±mantissa·2^exponent, with a mantissa in [1/2, 1) or zero.
template <int N>
  requires Width<N>
struct real {
  /// Far below every other exponent, so that zero is the smallest magnitude.
  static constexpr int zero_exponent = -(1 << 28);

  word<N> mantissa;
  int exponent = zero_exponent;
  bool negative = false;

  static constexpr real normalized(word<N> digits, int power, bool minus = false) {
    if (digits.is_zero()) return {};
    const int zeros = digits.leading_zeros();
    return {digits << zeros, power - zeros, minus};
  }

  /// k·2^power, exactly.
  static constexpr real from_integer(std::int64_t k, int power = 0) {
    return normalized({number::magnitude_of(k)}, 64 + power, k < 0);
  }

  template <int M>
  static constexpr real from(const real<M>& x) {
    return {word<N>::from(x.mantissa), x.exponent, x.negative};
  }

  static constexpr real one() { return {word<N>::half(), 1}; }

  [[nodiscard]] constexpr bool is_zero() const { return mantissa.is_zero(); }
  [[nodiscard]] constexpr real magnitude() const { return {mantissa, exponent}; }

  /// This times 2^power.
  [[nodiscard]] constexpr real scaled(int power) const {
    return {mantissa, exponent + power, negative};
  }

  /// The magnitude, which must be less than 1.
  [[nodiscard]] constexpr word<N> fraction() const { return mantissa >> -exponent; }

  /// This times a factor in [1/2, 1).
  [[nodiscard]] constexpr real times(word<N> factor) const {
    return normalized(mantissa * factor, exponent, negative);
  }

  friend constexpr bool smaller(const real& a, const real& b) {
    return a.exponent != b.exponent ? a.exponent < b.exponent : a.mantissa < b.mantissa;
  }

  friend constexpr real operator-(const real& x) { return {x.mantissa, x.exponent, !x.negative}; }
  friend constexpr real operator-(const real& a, const real& b) { return a + -b; }

  friend constexpr real operator+(const real& a, const real& b) {
    const bool swap = smaller(a, b);
    const real large = swap ? b : a;
    const real little = swap ? a : b;
    const word<N> aligned = little.mantissa >> (large.exponent - little.exponent);
    if (a.negative != b.negative) {
      return normalized(large.mantissa - aligned, large.exponent, large.negative);
    }
    const word<N> sum = large.mantissa + aligned;
    if (!(sum < aligned)) return {sum, large.exponent, large.negative};
    return {(sum >> 1) + word<N>::half(), large.exponent + 1, large.negative};
  }

  friend constexpr real operator*(const real& a, const real& b) {
    return normalized(a.mantissa * b.mantissa, a.exponent + b.exponent, a.negative != b.negative);
  }
};

/// a / b for b other than zero. Two limbs take a second quotient of what the first leaves over.
template <int N>
constexpr real<N> operator/(const real<N>& a, const real<N>& b) {
  const auto leading = [&b](const real<N>& top) {
    const limb digits = top.mantissa.high;
    const int spill = digits >= b.mantissa.high ? 1 : 0;
    const number::limb_pair dividend{(digits << 63) * static_cast<limb>(spill), digits >> spill};
    return real<N>::normalized({number::divide(dividend, b.mantissa.high).quotient},
                               top.exponent - b.exponent + spill, top.negative != b.negative);
  };
  const real<N> first = leading(a);
  if constexpr (N == 1) return first;
  return first + leading(a - first * b);
}

/// a / b for a < b.
template <int N>
constexpr word<N> operator/(word<N> a, word<N> b) {
  if constexpr (N == 1) return {number::divide({0, a.high}, b.high).quotient};
  return (real<N>::normalized(a, 0) / real<N>::normalized(b, 0)).fraction();
}

/// ⌊√n⌋ for n ≥ 2^62, by Newton's method. From the first step on it descends to the root.
constexpr limb floor_root(limb n) {
  const auto improved = [n](limb root) { return (root + n / root) / 2; };
  limb root = improved(n / (limb{3} << 31) + (limb{3} << 29));
  for (limb next = improved(root); next < root; next = improved(root)) root = next;
  return root;
}

/// √|x|, from a root of 32 bits. Each Newton step doubles them.
template <int N>
constexpr real<N> square_root(const real<N>& x) {
  if (x.is_zero()) return {};
  const int odd = x.exponent & 1;
  auto root =
      real<N>::normalized({floor_root(x.mantissa.high >> odd) << 32}, (x.exponent + odd) / 2);
  for (int step = 0; step < N; ++step) root = (root + x.magnitude() / root).scaled(-1);
  return root;
}

}  // namespace GRAZE_PER_TARGET::detail::soft
