// The plane that parts two pieces as they meet. Pieces that stay behind it, each on its own side,
// meet no sooner, nor at once with a less opposed normal. That settles the usual tie, of several
// feet on one floor, by one sign for each piece.
#pragma once

#include <graze/query/convex/arrival.hpp>
#include <graze/query/convex/overhang.hpp>

namespace GRAZE_PER_TARGET::detail {

/// Whether a straight core's vertices and directions reach no further than the pair's on that side.
template <class Aim, Scalar S, Dimension D>
GRAZE_NOINLINE bool stays_behind(const Aim& to, const core<S, D>& piece, int side) {
  auto lift = to.lift();
  const auto& pair = *to.flat->pair;
  const body<decltype(lift), D> points{lift, piece, pair.origin};
  const auto outward = shortened(negated_if(side == 1, to.rate_across));
  if (is_endless(lift, points, outward)) return false;
  const auto p = points.position(furthest(lift, points, outward));
  const auto foot = (side == 0 ? pair.a : pair.b).position(to.flat->base_of(side));
  return lift.sign(dot(outward, p.a * foot.d - foot.a * p.d)) <= 0;
}

/// `any(may_cross)`, where `may_cross(piece, side)` is false only for one that stays behind the
/// plane. It may run twice.
template <Scalar S, Dimension D, class Any>
bool any_across_plane(const core_pair<S, D>& cores, const simplex_pair& members, const Any& any) {
  if (cores.curves() != nullptr) return true;
  return at_arrival(cores, members, [&](const auto& to) {
    return !to.head_on || any([&](const core<S, D>& piece, int side) {
      return piece.curves != nullptr || less(cores[side].radius, piece.radius) ||
             less(cores[side].margin, piece.margin) || !stays_behind(to, piece, side);
    });
  });
}

}  // namespace GRAZE_PER_TARGET::detail
