// The vertex that scores highest on a linear measure, found by comparing pairs of vertices.
//
// `gain(i, j)` has the sign of j's score less i's. No walk takes more steps than there are
// vertices, so even comparisons that contradict one another, as `plain` ones may, come to an end.
#pragma once

#include <graze/query/convex/body.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// On a loop of `count` vertices that are `stride` apart. Repeats and points in line tie with
/// their neighbours even at the bottom, so the walk looks past ties. While it gains, it leaps.
template <class Gain>
constexpr int climb_loop(int best, int count, int stride, const Gain& gain) {
  const auto after = [&](int steps) {
    return best % stride + (best / stride + count + steps) % count * stride;
  };
  const auto go = [&](int way) {
    int found = 0;
    int steps = 0;
    while (found == 0 && ++steps < count) found = gain(best, after(way * steps));
    if (found <= 0) return false;
    best = after(way * steps);
    for (int leap = 2; 2 * leap < count && gain(best, after(way * leap)) > 0; leap *= 2) {
      best = after(way * leap);
    }
    return true;
  };
  for (int moves = 0; moves < count && (go(1) || go(-1));) ++moves;
  return best;
}

template <class Gain>
constexpr int climb_hull(int best, int count, const hull_links& links, const Gain& gain) {
  for (int previous = -1; best != previous && count > 0; --count) {
    previous = best;
    const auto at = static_cast<std::size_t>(best);
    for (auto k = links.first_neighbour[at]; k < links.first_neighbour[at + 1]; ++k) {
      const auto next = static_cast<int>(links.neighbours[k]);
      if (gain(best, next) > 0) best = next;
    }
  }
  return best;
}

template <Scalar S, Dimension D, class Gain>
constexpr int climb(const core<S, D>& shape, int best, const Gain& gain) {
  const int count = shape.vertex_count;
  const auto flip = [&](int bit) { best ^= gain(best, best ^ bit) > 0 ? bit : 0; };
  switch (shape.dented ? layout::cloud : shape.kind) {
    case layout::box:
      for (int bit = 1; bit < count; bit *= 2) flip(bit);
      return best;
    case layout::prism:
      flip(1);
      [[fallthrough]];
    case layout::loop: {
      const int stride = shape.kind == layout::prism ? 2 : 1;
      return climb_loop(best, count / stride, stride, gain);
    }
    case layout::hull:
      return climb_hull(best, count, shape.links, gain);
    default:
      for (int i = 0, start = best; i < count; ++i) {
        if (i != start && gain(best, i) > 0) best = i;
      }
      return best;
  }
}

/// A vertex that none beats. It is `start` unless one beats that.
template <Scalar S, Dimension D, class Gain>
constexpr int extreme_vertex(const core<S, D>& shape, int start, const Gain& gain) {
  const int count = shape.vertex_count;
  int best = start;
  for (int copy = 0; copy < (shape.twin != nullptr ? 2 : 1); ++copy) {
    const int first = (start >= count) != (copy == 1) ? count : 0;
    const int found = first + climb(first == 0 ? shape : *shape.twin, best % count,
                                    [&](int i, int j) { return gain(first + i, first + j); });
    if (copy == 0 || gain(best, found) > 0) best = found;
  }
  return best;
}

/// `visit(k)` for members that include all that an edge joins to vertex i.
template <Scalar S, Dimension D, class Visit>
constexpr void for_each_neighbour(const core<S, D>& shape, int i, const Visit& visit) {
  const int count = shape.vertex_count;
  const int stride = shape.kind == layout::prism ? 2 : 1;
  switch (shape.dented ? layout::cloud : shape.kind) {
    case layout::box:
      for (int bit = 1; bit < count; bit *= 2) visit(i ^ bit);
      break;
    case layout::prism:
      visit(i ^ 1);
      [[fallthrough]];
    case layout::loop:
      visit((i + stride) % count);
      visit((i + count - stride) % count);
      break;
    case layout::hull: {
      const auto at = static_cast<std::size_t>(i);
      for (auto k = shape.links.first_neighbour[at]; k < shape.links.first_neighbour[at + 1]; ++k) {
        visit(static_cast<int>(shape.links.neighbours[k]));
      }
      break;
    }
    default:
      for (int k = -shape.direction_count; k < count; ++k) {
        if (k != i) visit(k);
      }
  }
}

}  // namespace GRAZE_PER_TARGET::detail
