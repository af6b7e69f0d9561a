// Boxes given by their half extents, and rays given by an origin and a unit direction.
#pragma once

#include <graze/linear/rotation.hpp>
#include <graze/math/directions.hpp>
#include <graze/math/vectors.hpp>

#include <cstddef>

namespace graze {

/// (c·o.x + s·o.y, c·o.y - s·o.x), where o = p - center and (c, s) is a.direction(): p in the frame
/// of a box that is turned by a.
template <Scalar S>
constexpr vec<S, d2> to_box_frame(const vec<S, d2>& center, const ccw_angle<S>& a,
                                  const vec<S, d2>& p) {
  return detail::in_steps(
      [](const auto& axis, const auto& from, const auto& to) {
        return number::column{dot(axis, to - from), cross(axis, to - from)};
      },
      a.direction(), center, p);
}

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
constexpr vec<S, D> nearest_in_box(const vec<S, D>& half_extents, const vec<S, D>& local) {
  require_size(half_extents);
  return make_vec<D>(
      [&](std::size_t i) { return graze::clamp(local[i], -half_extents[i], half_extents[i]); });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// |local| ≤ half_extents on every axis.
template <Scalar S, Dimension D>
constexpr bool box_contains(const vec<S, D>& half_extents, const vec<S, D>& local) {
  return detail::compare(detail::nearest_in_box(half_extents, local), local) == 0;
}

/// The sum of max(|local| - half_extents, 0)² over the axes, rounded once.
template <Scalar S, Dimension D>
constexpr measured<S> box_distance_squared(const vec<S, D>& half_extents, const vec<S, D>& local) {
  const vec<S, D> nearest = detail::nearest_in_box(half_extents, local);
  return detail::measure<S>([&](auto lift) { return length_squared(lift.offset(nearest, local)); });
}

/// (|c|·h.x + |s|·h.y, |s|·h.x + |c|·h.y), where (c, s) is a.direction(): the half extents of the
/// upright box round a turned one.
template <Scalar S>
constexpr vec<S, d2> rotated_half_extents(const vec<S, d2>& half_extents, const ccw_angle<S>& a) {
  using detail::own;
  detail::require_size(half_extents);
  const vec<S, d2> axis = a.direction();
  const auto c = own(detail::magnitude(axis.x));
  const auto s = own(detail::magnitude(axis.y));
  const auto [x, y] = own(half_extents);
  return stored(number::column{c * x + s * y, s * x + c * y});
}

/// The same for a `rotation`, exact and then rounded up.
template <Scalar S, Dimension D>
constexpr measured<vec<S, D>> rotated_half_extents(const vec<S, D>& half_extents,
                                                   const rotation<S, D>& q) {
  detail::require_size(half_extents);
  const auto reach = [&](auto lift) {
    const auto turn = detail::turn_of(lift, q);
    const auto along = [&](std::size_t i) { return dot(abs(turn.rows[i]), lift(half_extents)); };
    number::column<decltype(along(0)), D::size> sums;
    for (std::size_t i = 0; i < D::size; ++i) sums[i] = along(i);
    return detail::over(sums, turn.norm);
  };
  return detail::measure_vec<S>(reach, rounding::up);
}

/// (p - origin)·d, which is negative behind the origin.
template <Scalar S, Dimension D>
constexpr S distance_along_ray(const vec<S, D>& origin, const vec<S, D>& d, const vec<S, D>& p) {
  return detail::in_steps(detail::offset_along, origin, p, d);
}

/// |(p - origin) × d|, rounded once: the distance from the ray's line.
template <Scalar S, Dimension D>
constexpr measured<S> distance_off_ray(const vec<S, D>& origin, const vec<S, D>& d,
                                       const vec<S, D>& p) {
  detail::require_finite(origin, d, p);
  return detail::measure<S>(
      [&](auto lift) { return detail::length_of(lift, cross(lift.offset(origin, p), lift(d))); });
}

}  // namespace graze
