#pragma once

#include <graze/query/move/mover.hpp>
#include <graze/query/results/move.hpp>

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D>
progress<S, D> advance_along(const mover<S, D>& moving, const vec<S, D>& motion) {
  const stance<S, D> start = moving.at({});
  if (moving.is_inside(start)) return {{}, true, true};
  const auto reached = moving.advance(start, motion);
  return {reached, compare(reached, motion) != 0};
}

}  // namespace detail

/// Goes as far along `motion` as `sweep_strict` allows, and never through anything. Where a pair
/// cannot penetrate it stops short of touching, unless they touch from the start.
///
/// It tries the exact displacement rounded to nearest, then that one's neighbours between zero and
/// `motion`; then the same again 2, 4, 8… units further back; and last, zero.
template <Movable A, Obstacles<A> B>
progress<scalar_of<A>, dimension_of<A>> advance(const A& a, const vec_of<A>& motion,
                                                const B& obstacles) {
  detail::require_finite(motion);
  return detail::advance_along(detail::mover{detail::moving_form(a), obstacles}, motion);
}

}  // namespace GRAZE_PER_TARGET
