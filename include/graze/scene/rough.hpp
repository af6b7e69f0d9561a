// Stored numbers as doubles, for tests that only rule things out.
#pragma once

#include <graze/scalar/cast.hpp>
#include <graze/scalar/ieee.hpp>
#include <graze/scalar/range.hpp>
#include <graze/shape/aabb_operations.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

inline constexpr double rough_limit = 0x1p200;

template <std::size_t N>
using rough_vec = std::array<double, N>;

/// x to within one rounding, or ±`limit` if it is larger. The limit exceeds any fixed-point number.
template <Scalar S>
double rough(const S& x, double limit = rough_limit) {
  if constexpr (!ExactScalar<S>) {
    return rough(x.value(), limit);
  } else if constexpr (std::same_as<S, float>) {
    // The processor may read a subnormal float as zero.
    const auto bits = std::bit_cast<std::uint32_t>(x);
    if ((bits & 0x7F800000U) != 0) return std::clamp(double{x}, -limit, limit);
    return static_cast<double>(bits & 0x007FFFFFU) * (bits >> 31 != 0 ? -0x1p-149 : 0x1p-149);
  } else if constexpr (std::same_as<S, double>) {
    return std::clamp(x, -limit, limit);
  } else if constexpr (requires { S::fraction_bits + x.raw(); }) {
    return static_cast<double>(x.raw()) * number::power_of_two(-S::fraction_bits);
  } else {
    return rough(try_scalar_cast<double>(x).value_or(sign(x) * limit), limit);
  }
}

template <Scalar S, Dimension D>
rough_vec<D::size> rough(const vec<S, D>& v, double limit = rough_limit) {
  rough_vec<D::size> out{};
  for (std::size_t k = 0; k < D::size; ++k) out[k] = rough(v[k], limit);
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
