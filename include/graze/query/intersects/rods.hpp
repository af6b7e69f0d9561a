// Two capsules, or a capsule and a segment. The nearest pair of the two lines is clamped to the
// first segment, then to the second. What is left is the distance between the lines, or from one
// end to the other segment.
#pragma once

#include <graze/query/intersects/round.hpp>
#include <graze/query/search/nearest.hpp>

namespace graze::detail {

/// The sign of the distance between the segments, less their radii.
template <class Lift, Rod A, Rod B>
constexpr int rod_clearance(Lift lift, const A& a, const B& b) {
  const auto reach = reach_of(lift, a, b);
  const auto u = step_of(lift, a);
  const auto v = step_of(lift, b);
  const auto offset = lift.offset(a.a(), b.a());
  const auto normal = cross(u, v);
  const auto whole = length_squared(normal);
  const auto along_a = dot(cross(offset, v), normal);

  const bool first = lift.sign(along_a) <= 0;
  if (first || lift.sign(along_a - whole) >= 0) {
    const auto& end = first ? a.a() : a.b();
    const auto from_start = lift.offset(b.a(), end);
    if (lift.sign(dot(from_start, v)) <= 0) return clearance_of(lift, a, b.a(), reach);
    if (lift.sign(dot(lift.offset(b.b(), end), v)) >= 0) return clearance_of(lift, a, b.b(), reach);
    return lift.sign(length_squared(cross(from_start, v)) - square(reach) * length_squared(v));
  }
  const auto along_b = dot(cross(offset, u), normal);
  if (lift.sign(along_b) <= 0) return clearance_of(lift, a, b.a(), reach);
  if (lift.sign(along_b - whole) >= 0) return clearance_of(lift, a, b.b(), reach);
  if constexpr (dimension_of<A>::size == 2) {
    return -lift.sign(reach);
  } else {
    return lift.sign(square(dot(offset, normal)) - square(reach) * whole);
  }
}

template <bool Strict, Rod A, Rod B>
constexpr bool closed_form(const A& a, const B& b) {
  // Crossing segments penetrate in 2D, at no distance.
  if constexpr (Strict && dimension_of<A>::size == 2) {
    if (!is_thick(a) && !is_thick(b)) return cores_meet(a.core(), b.core(), true);
  }
  return closes<Strict>(decide<scalar_of<A>>(
      [](auto lift, const A& p, const B& q) { return rod_clearance(lift, p, q); }, a, b));
}

}  // namespace graze::detail
