// How far a shape reaches along a direction.
#pragma once

#include <graze/query/convex/extreme.hpp>

namespace GRAZE_PER_TARGET::detail {

/// Whether the shape goes on without end along n.
template <class Lift, Dimension D, class Column>
constexpr bool is_endless(Lift lift, const body<Lift, D>& points, const Column& n) {
  for (int k = 0; k < points.shape().direction_count; ++k) {
    if (lift.sign(dot(n, points.edge(0, direction_id(k)).a)) > 0) return true;
  }
  return false;
}

/// A vertex that lies furthest along n. The nearer `start` is to it, the shorter the walk.
template <class Lift, Dimension D, class Column>
GRAZE_NOINLINE constexpr int furthest(Lift lift, const body<Lift, D>& points, const Column& n,
                                      int start = 0) {
  return extreme_vertex(points.shape(), start, [&](int i, int j) {
    return lift.in_doubt() ? -1 : lift.sign(dot(n, points.edge(i, j).a));
  });
}

/// The sign of how far the core, grown by `radius`, reaches past the plane through `foot` with
/// normal n. `cursor` is where the walk starts and ends.
template <class Lift, Dimension D, class Column, class Ratio, class Radius>
GRAZE_NOINLINE constexpr int overhang(Lift lift, const body<Lift, D>& points, const Radius& radius,
                                      const Column& n, const Ratio& foot, int& cursor) {
  if (is_endless(lift, points, n)) return 1;
  cursor = furthest(lift, points, n, cursor);
  const auto p = points.position(cursor);
  return lift.sign(dot(n, p.a * foot.d - foot.a * p.d), radius * (p.d * foot.d), length_squared(n));
}

}  // namespace GRAZE_PER_TARGET::detail
