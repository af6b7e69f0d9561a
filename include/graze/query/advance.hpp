#pragma once

#include <graze/query/move/journey.hpp>

namespace graze {

/// How far a move got. `translated(a, displacement)` is where the shape may stand.
template <Scalar S, Dimension D>
struct progress {
  vec<S, D> displacement{};
  /// It is not the whole motion: an obstacle or the end of the range was in the way.
  bool blocked = false;
  /// The shape penetrated an obstacle from the start, and did not move.
  bool started_inside = false;

  friend bool operator==(const progress&, const progress&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D>
progress<S, D> advance_along(const journey<S, D>& trip, const vec<S, D>& motion) {
  if (trip.is_inside(trip.mover)) return {{}, true, true};
  const auto reached = trip.advance({}, motion);
  return {reached, compare(reached, motion) != 0};
}

}  // namespace detail

/// Goes as far along `motion` as `sweep_strict` allows, and never through anything. Where a pair
/// cannot penetrate it stops short of touching, unless they touch from the start.
///
/// It tries the exact displacement rounded to nearest, then that one's neighbours between zero and
/// `motion`; then the same again 2, 4, 8… units further back; and last, zero.
template <Shape A, Obstacles<A> B>
progress<scalar_of<A>, dimension_of<A>> advance(const A& a, const vec_of<A>& motion,
                                                const B& obstacles) {
  detail::require_finite(motion);
  return detail::advance_along(detail::journey{a, obstacles}, motion);
}

}  // namespace GRAZE_PER_TARGET
