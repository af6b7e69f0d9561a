#pragma once

#include <graze/query/closed/contains.hpp>
#include <graze/query/convex/contains.hpp>
#include <graze/query/intersects.hpp>

namespace graze {

enum class containment : unsigned char { disjoint, intersecting, contained };

}  // namespace graze

namespace GRAZE_PER_TARGET {

/// Whether all of `b` lies in `a`, boundary included.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr bool contains(const A& a, const B& b) {
  if constexpr (detail::Is<B, point>) {
    return intersects(a, b);
  } else if constexpr (requires { detail::closed_contains(a, b); }) {
    return detail::closed_contains(a, b);
  } else {
    return detail::core_contains(detail::core_of(a), detail::core_of(b));
  }
}

template <Shape A>
constexpr bool contains(const A& a, const vec_of<A>& p) {
  return intersects(a, point{p});
}

/// How `b` stands to `a`.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr containment classify(const A& a, const B& b) {
  if (!intersects(a, b)) return containment::disjoint;
  return contains(a, b) ? containment::contained : containment::intersecting;
}

}  // namespace GRAZE_PER_TARGET
