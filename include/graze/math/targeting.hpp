// Whether a target lies in a disc, a sector or a strip. Boundaries count as inside. An angle is
// first rounded to a stored direction, and the decision on that direction is exact.
#pragma once

#include <graze/math/directions.hpp>
#include <graze/math/lengths.hpp>

namespace graze {

/// |to - from| ≤ range
template <Scalar S, Dimension D>
constexpr bool in_range(const vec<S, D>& from, const vec<S, D>& to, const detail::like<S>& range) {
  detail::require_finite(from, to);
  detail::require_size(range);
  return detail::compare_reach(from, to, range) <= 0;
}

/// In range, and no further from `facing` than (cos half_angle, sin half_angle) is from +x. The
/// origin is inside, and a half angle of pi() or more sees all round. `facing` has any length.
template <Scalar S, Dimension D>
constexpr bool in_cone(const vec<S, D>& origin, const vec<S, D>& facing,
                       const detail::like<S>& half_angle, const detail::like<S>& range,
                       const vec<S, D>& target) {
  detail::require_direction(facing);
  detail::require_size(half_angle);
  if (!graze::in_range(origin, target, range)) return false;
  if (!detail::less(half_angle, pi<S>())) return true;
  const vec<S, d2> edge = ccw_angle<S>{half_angle}.direction();
  return detail::decide<S>([&](auto lift) {
    const auto offset = lift.offset(origin, target);
    const auto along = dot(lift(facing), offset);
    const auto across_squared = length_squared(cross(lift(facing), offset));
    const int side = lift.sign(along * lift.unit(edge.y), -lift.unit(edge.x), across_squared);
    // The line of a cone with no width also runs behind its origin.
    return side > 0 || (side == 0 && (detail::sign(edge.x) < 0 || lift.sign(along) >= 0));
  });
}

template <Scalar S>
constexpr bool in_cone(const vec<S, d2>& origin, const yaw<S>& facing,
                       const detail::like<S>& half_angle, const detail::like<S>& range,
                       const vec<S, d2>& target) {
  return graze::in_cone(origin, facing.direction(), half_angle, range, target);
}

/// In the flat-ended rectangle, or in 3D the cylinder, that runs `length` from the origin along
/// `facing` and `half_width` to each side. `facing` has any length.
template <Scalar S, Dimension D>
constexpr bool in_line(const vec<S, D>& origin, const vec<S, D>& facing,
                       const detail::like<S>& length, const detail::like<S>& half_width,
                       const vec<S, D>& target) {
  detail::require_finite(origin, target);
  detail::require_direction(facing);
  detail::require_size(length);
  detail::require_size(half_width);
  return detail::decide<S>([&](auto lift) {
    const auto offset = lift.offset(origin, target);
    const auto scale = length_squared(lift(facing));
    const auto along = dot(lift(facing), offset);
    const auto across_squared = length_squared(cross(lift(facing), offset));
    return lift.sign(along) >= 0 && lift.sign(square(along) - square(lift(length)) * scale) <= 0 &&
           lift.sign(across_squared - square(lift(half_width)) * scale) <= 0;
  });
}

template <Scalar S>
constexpr bool in_line(const vec<S, d2>& origin, const yaw<S>& facing,
                       const detail::like<S>& length, const detail::like<S>& half_width,
                       const vec<S, d2>& target) {
  return graze::in_line(origin, facing.direction(), length, half_width, target);
}

}  // namespace graze
