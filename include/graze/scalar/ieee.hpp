// float and double as scalars. Values enter and leave the exact stage through their bits, so the
// rounding mode and flush-to-zero cannot touch them.
#pragma once

#include <graze/number/dyadic.hpp>
#include <graze/number/grid.hpp>
#include <graze/number/tracked.hpp>
#include <graze/scalar/policy.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include <graze/number/hide_macros.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <class T>
concept Ieee = std::same_as<T, float> || std::same_as<T, double>;

/// Numbers the values of T in order, with both zeros as 0.
template <Ieee T>
struct ieee_grid {
  using bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  static constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  static constexpr int least_exponent = std::numeric_limits<T>::min_exponent - 1 - fraction_bits;
  static constexpr bits sign_bit = bits{1} << (sizeof(T) * 8 - 1);
  static constexpr auto highest =
      static_cast<std::int64_t>(std::bit_cast<bits>(std::numeric_limits<T>::max()));
  static constexpr std::int64_t lowest = -highest;

  static constexpr std::int64_t index(T x) {
    auto pattern = std::bit_cast<bits>(x);
#ifdef __clang__
    // Or clang tests the bits for zero with x == 0, which a subnormal number may pass.
    if (!std::is_constant_evaluated()) __asm__("" : "+r"(pattern));
#endif
    const auto size = static_cast<std::int64_t>(pattern & ~sign_bit);
    return (pattern & sign_bit) != 0 ? -size : size;
  }

  static constexpr T value(std::int64_t k) {
    return std::bit_cast<T>(static_cast<bits>(number::magnitude_of(k) | (k < 0 ? sign_bit : 0)));
  }

  /// Value k as a whole number of its own steps.
  static constexpr number::binary_parts steps(std::int64_t k) {
    // A branch on the sign could not be foreseen.
    const std::int64_t sign = k >> 63, size = (k ^ sign) - sign;
    const int binade = number::larger(static_cast<int>(size >> fraction_bits) - 1, 0);
    const std::int64_t mantissa = size - (std::int64_t{binade} << fraction_bits);
    return {(mantissa ^ sign) - sign, least_exponent + binade};
  }

  /// Value k as an odd mantissa and a power of two.
  static constexpr std::pair<std::int64_t, int> parts(std::int64_t k) {
    const auto [mantissa, exponent] = steps(k);
    if (mantissa == 0) return {};
    const int zeros = std::countr_zero(static_cast<std::uint64_t>(mantissa));
    return {mantissa >> zeros, exponent + zeros};
  }

  static constexpr number::dyadic at(std::int64_t k) {
    const auto [mantissa, exponent] = parts(k);
    return {mantissa, exponent};
  }

  static constexpr number::dyadic halfway(std::int64_t k, int side) {
    return number::scaled<-1>(at(k) + at(k + side));
  }

  static constexpr std::int64_t near(number::estimate x) {
    if (x.mantissa == 0) return 0;
    const auto pattern = std::bit_cast<std::uint64_t>(number::absolute(x.mantissa));
    const int binade =
        static_cast<int>(pattern >> 52) - 1023 + x.exponent - fraction_bits - least_exponent;
    const auto mantissa =
        static_cast<std::int64_t>(((pattern << 11) | (1ULL << 63)) >> (63 - fraction_bits));
    std::int64_t size = highest;
    if (binade < 0) {
      size = mantissa >> -number::larger(binade, -63);
    } else if (binade < (highest >> fraction_bits)) {
      size = (std::int64_t{binade} << fraction_bits) + mantissa;
    }
    return x.mantissa < 0 ? -size : size;
  }
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <detail::Ieee T>
struct scalar_policy<T> {
  using ladder = ladder_of<filter_stage, exact_stage>;

  static constexpr bool finite(T x) {
    return number::magnitude_of(grid::index(x)) <= number::magnitude_of(grid::highest);
  }

  static constexpr bool less(T a, T b) {
    if (a == b) [[unlikely]] {
      return grid::index(a) < grid::index(b);
    }
    return a < b;
  }

  static constexpr auto enter(filter_stage, T x) { return approximately(x); }

  static constexpr auto enter_offset(filter_stage, T from, T to) {
    return approximately(static_cast<double>(to) - static_cast<double>(from));
  }

  static constexpr auto enter_total(filter_stage, T a, T b) {
    return approximately(static_cast<double>(a) + static_cast<double>(b));
  }

  /// Whether b - a is truly zero, which `enter_offset` cannot show under its margin.
  static constexpr bool cancels(T a, T b) {
    return a == b && grid::index(a) == grid::index(b) && finite(a);
  }

  static constexpr number::dyadic enter(exact_stage, T x) {
    if (!finite(x)) detail::raise(errc::not_finite);
    return grid::at(grid::index(x));
  }

  template <class A, class B, class C, class D>
  static constexpr measured<T> round(const number::surd<A, B, C, D>& x, rounding mode) {
    const auto [k, saturated] = number::round_onto<grid>(x, mode);
    return {grid::value(k), saturated};
  }

  /// A double has 29 bits to spare beyond a float, and none beyond a double.
  static constexpr std::optional<T> round_if_certain(number::tracked x, rounding mode)
    requires std::same_as<T, float>
  {
    const double size = number::absolute(x.value);
    const double error = x.error() + 2 * number::roundoff * size;
    if (!(size > 0x1p-125 && size < 0x1p127 && error < size / 2)) return {};
    constexpr std::uint64_t step = 1ULL << 29;
    const std::uint64_t bias = mode == rounding::nearest                 ? step / 2
                               : (mode == rounding::up) == (x.value > 0) ? step
                                                                         : 0;
    const std::uint64_t low = (std::bit_cast<std::uint64_t>(size - error) + bias - 1) / step;
    const std::uint64_t high = (std::bit_cast<std::uint64_t>(size + error) + bias) / step;
    if (low != high) return {};
    const auto rounded = static_cast<T>(std::bit_cast<double>(low * step));
    return x.value < 0 ? -rounded : rounded;
  }

  /// To nearest, for head + tail, which together have more digits than a double.
  static constexpr std::optional<T> round_if_certain(double head, number::tracked tail)
    requires std::same_as<T, double>
  {
    // Through its bits, so that a wider register keeps none of the digits that this drops.
    const double guess = grid::value(grid::index(head + tail.value));
    const double size = number::absolute(guess);
    if (!(size > 0x1p-900 && size < 0x1p1000 && number::absolute(tail.value) < size * 0x1p-20))
      return {};
    // At a power of two, the step below is the shorter one.
    const double rest = (head - guess) + tail.value;
    const double step = size - grid::value(grid::index(size) - 1);
    if (!((number::absolute(rest) + tail.error()) * number::bound_slack < step / 2)) return {};
    return guess;
  }

  /// For a finite x.
  static constexpr number::binary_parts binary(T x) { return grid::steps(grid::index(x)); }

  static constexpr T lowest() { return grid::value(grid::lowest); }
  static constexpr T highest() { return grid::value(grid::highest); }

  /// The step from |x| to the next larger value.
  static constexpr T spacing(T x) {
    const auto binade =
        static_cast<std::int64_t>(number::magnitude_of(grid::index(x)) >> grid::fraction_bits);
    if (binade > grid::fraction_bits)
      return grid::value((binade - grid::fraction_bits) << grid::fraction_bits);
    return grid::value(binade == 0 ? 1 : std::int64_t{1} << (binade - 1));
  }

  /// a + b, if a double holds that exactly. A filter would doubt the many sums that are ties.
  static constexpr std::optional<T> sum_if_short(T a, T b, rounding mode)
    requires std::same_as<T, float>
  {
    const std::int64_t i = grid::index(a), j = grid::index(b);
    if (i == 0 || j == 0) return finite(a) && finite(b) ? grid::value(i + j) : std::optional<T>{};
    if (i == -j) return finite(a) ? T{0} : std::optional<T>{};
    const auto p = static_cast<int>(number::magnitude_of(i) >> grid::fraction_bits);
    const auto q = static_cast<int>(number::magnitude_of(j) >> grid::fraction_bits);
    // Far from both ends of the range, so that the sum is a normal number.
    if (p < 32 || q < 32 || p > 250 || q > 250 || p - q > 28 || q - p > 28) return {};
    const double sum = static_cast<double>(a) + static_cast<double>(b);
    const auto pattern = std::bit_cast<std::uint64_t>(sum);
    constexpr std::uint64_t step = 1ULL << 29;
    const std::uint64_t bias = mode == rounding::nearest ? step / 2 - 1 + (pattern / step) % 2
                               : (mode == rounding::up) == (sum > 0) ? step - 1
                                                                     : 0;
    return static_cast<T>(std::bit_cast<double>((pattern + bias) / step * step));
  }

 private:
  using grid = detail::ieee_grid<T>;

  /// The margin's roundoff exceeds any two subnormal inputs, which may be read as zero.
  static constexpr auto approximately(double x) {
    if constexpr (std::same_as<T, float>) {
      return number::filtered<2, 0, 130>{x, number::absolute(x) + 0x1p-72};
    } else {
      return number::filtered<2, 0, number::any_reach>{
          x, number::absolute(x) + number::underflow_margin};
    }
  }
};

}  // namespace graze

GRAZE_PRECISE_END

#include <graze/number/restore_macros.hpp>
