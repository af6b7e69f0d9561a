// The few things that graze asks of a double. None needs <cmath> under g++ or clang.
#pragma once

#include <bit>
#include <cfloat>
#include <cstdint>
#include <limits>
#include <type_traits>

#ifndef __GNUC__
#include <cmath>
#endif

namespace graze::number {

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

constexpr double absolute(double x) {
#ifdef __GNUC__
  return __builtin_fabs(x);
#else
  return x < 0 ? -x : x;
#endif
}

/// `absolute`, without a float's detour through double.
template <class T>
constexpr T size_of(T x) {
#ifdef __GNUC__
  if constexpr (std::is_same_v<T, float>) return __builtin_fabsf(x);
#endif
  return static_cast<T>(absolute(x));
}

/// 1 or -1, by the sign bit.
template <class T>
constexpr T unit_like(T x) {
#ifdef __GNUC__
  if constexpr (std::is_same_v<T, float>) return __builtin_copysignf(1, x);
  if constexpr (std::is_same_v<T, double>) return __builtin_copysign(1, x);
#else
  return std::copysign(T{1}, x);
#endif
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
#ifdef __GNUC__
  return __builtin_sqrt(x);
#else
  return std::sqrt(x);
#endif
}

}  // namespace graze::number
