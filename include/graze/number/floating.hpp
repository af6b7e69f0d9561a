// The few things that graze asks of a double.
#pragma once

#include <graze/number/config.hpp>

#include <bit>
#include <cfloat>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// Bounds one operation's relative error in any rounding mode, x87's double rounding included.
inline constexpr double roundoff = 0x1p-52;

/// Added where a result may underflow or be flushed to zero. It is far larger than that loss, so
/// that the square of an error term is still a normal number: subnormal ones are slow.
inline constexpr double underflow_margin = 0x1p-450;

/// Covers the rounding of the error bounds themselves.
inline constexpr double bound_slack = 1 + 0x1p-20;

inline constexpr double largest_double = std::numeric_limits<double>::max();
/// By its bits, since clang warns of `infinity()` under -ffast-math, where no filter runs.
inline constexpr double infinite_double = std::bit_cast<double>(std::uint64_t{0x7FF} << 52);

/// The type in which the processor works on doubles.
using register_double = std::conditional_t<FLT_EVAL_METHOD == 2, long double, double>;

inline constexpr register_double step_after_one = std::numeric_limits<register_double>::epsilon();
/// Volatile, so that the sum below is done at run time.
inline const volatile register_double most_of_a_step = step_after_one * 3 / 4;

/// Only when rounding to nearest. The other modes can stop at the largest double, and no error
/// bound would notice. Asking the sum is far quicker than asking the environment.
constexpr bool overflow_is_infinite() {
  if (std::is_constant_evaluated()) return true;
  return (1 + most_of_a_step) + step_after_one / 4 == 1 + step_after_one;
}

/// 2^power, for -1022 ≤ power ≤ 1023.
constexpr double power_of_two(int power) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(power + 1023) << 52);
}

/// |x|, with the sign bit clear even for a zero, since the filters read sizes by their bits.
template <std::floating_point T>
constexpr T size_of(T x) {
  if (std::is_constant_evaluated()) return x > 0 ? x : 0 - x;
  return std::fabs(x);
}

constexpr double absolute(double x) { return size_of(x); }

/// x, with its origin hidden. Or g++ shares work between the two outcomes of a comparison, and
/// turns a maximum into a branch that is seldom foreseen.
template <std::floating_point T>
constexpr T opaque(T x) {
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2_MATH__)
  if (!std::is_constant_evaluated()) __asm__("" : "+x"(x));
#endif
  return x;
}

/// 1 or -1, by the sign bit.
template <std::floating_point T>
T unit_like(T x) {
  return std::copysign(T{1}, x);
}

/// √x for a normal x ≥ 0, or zero. In constant evaluation the last bit may be off.
constexpr double square_root(double x) {
  if (std::is_constant_evaluated()) {
    if (x == 0) return 0;
    // Halving the exponent is right to 3 bits, and each Newton step doubles that.
    auto root = std::bit_cast<double>((std::bit_cast<std::uint64_t>(x) >> 1) + (1023ULL << 51));
    for (int step = 0; step < 5; ++step) root = (root + x / root) / 2;
    return root;
  }
  return std::sqrt(x);
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
