// The planes that bound a solid core.
#pragma once

#include <graze/query/search/body.hpp>

#include <cstddef>

namespace graze::detail {

/// A vertex, and the members that two edges (in 2D, one) lead to from it, counter-clockwise as
/// seen from outside.
struct facet {
  int vertex = 0;
  int first = 0;
  int second = 0;
};

/// Outward. It is zero for the facet between repeated points.
template <class Lift, Dimension D>
constexpr auto normal_of(const body<Lift, D>& points, const facet& f) {
  if constexpr (D::size == 2) {
    return -perpendicular(points.edge(f.vertex, f.first).a);
  } else {
    return cross(points.edge(f.vertex, f.first).a, points.edge(f.vertex, f.second).a);
  }
}

/// Lists the facets of a shape that stores no order, by wrapping a plane round each pair.
template <class Lift, Dimension D>
struct facet_finder {
  Lift lift;
  const body<Lift, D>* points;

  /// Whether member k lies outside (1), on (0) or inside (-1) the plane.
  [[nodiscard]] GRAZE_NOINLINE constexpr int side(const facet& f, int k) const {
    if (k == f.vertex || k == f.first || (D::size == 3 && k == f.second)) return 0;
    return lift.sign(dot(normal_of(*points, f), points->edge(f.vertex, k).a));
  }

  [[nodiscard]] constexpr int begin() const { return -points->shape().direction_count; }
  [[nodiscard]] constexpr int end() const { return all_vertices(points->shape()); }

  /// 1 if all the shape is inside the plane, -1 if outside, else 0.
  [[nodiscard]] constexpr int support(const facet& f) const {
    int seen = 0;
    for (int k = begin(); k < end(); ++k) {
      const int found = side(f, k);
      if (found * seen < 0) return 0;
      if (found != 0) seen = found;
    }
    return -seen;
  }

  /// The wedge round the line from i to j that holds all members. Round any line but a true edge
  /// it opens past a half turn, on usual input within a few members.
  template <class Offer>
  constexpr bool wrap(int i, int j, const Offer& offer) const {
    facet low{i, j, i};
    facet high = low;
    for (int k = begin(); k < end(); ++k) {
      if (k == i || k == j) continue;
      if (low.second == i) {
        if (lift.sign(length_squared(normal_of(*points, {i, j, k}))) != 0) low = high = {i, j, k};
        continue;
      }
      const bool below = side(low, k) < 0;
      const bool above = side(high, k) > 0;
      if (below && above) return true;
      if (below) low.second = k;
      if (above) high.second = k;
    }
    return low.second == i || (offer(low) && offer(high));
  }

  /// `visit(facet, flipped)`, where a flipped facet's normal points inward.
  template <class Visit>
  constexpr bool all(const Visit& visit) const {
    const auto offer = [&](const facet& f) {
      const int found = support(f);
      return found == 0 || visit(f, found < 0);
    };
    if (points->shape().kind == layout::half_space)
      return offer({0, direction_id(0), direction_id(2)});
    for (int i = 0; i < end(); ++i) {
      for (int j = begin(); j < i && !lift.in_doubt(); ++j) {
        if (!(D::size == 2 ? offer({i, j}) : wrap(i, j, offer))) return false;
      }
    }
    return true;
  }
};

/// Whether `visit(facet, flipped)` holds for every facet of a solid core. It may see a plane twice.
template <class Lift, Dimension D, class Visit>
constexpr bool every_facet(Lift lift, const body<Lift, D>& points, const Visit& visit) {
  const auto& shape = points.shape();
  const int count = shape.vertex_count;
  const bool clockwise = shape.winding < 0;
  bool holds = true;
  const auto offer = [&](const facet& f, bool flipped) {
    holds = holds && !lift.in_doubt() && visit(f, flipped);
  };
  switch (shape.dented || shape.twin != nullptr ? layout::cloud : shape.kind) {
    case layout::box:
      for (std::size_t k = 0; k < D::size; ++k) {
        const int u = 1 << ((k + 1) % D::size);
        const int v = 1 << ((k + 2) % D::size);
        const bool mirrored = D::size == 2 && k == 1;
        for (const int i : {0, 1 << k}) offer({i, i | u, i | v}, (i == 0) != mirrored);
      }
      return holds;
    case layout::loop:
      for (int i = 0; i < count; ++i) offer({i, (i + 1) % count}, clockwise);
      return holds;
    case layout::prism:
      for (int i = 0; i < count; i += 2) offer({i, i + 1, (i + 2) % count}, clockwise);
      for (int i = 2; i + 2 < count; ++i) offer({i % 2, i, i + 2}, clockwise != (i % 2 != 0));
      return holds;
    case layout::hull:
      for (const auto& [i, j, k] : shape.links.faces) {
        offer({static_cast<int>(i), static_cast<int>(j), static_cast<int>(k)}, false);
      }
      return holds;
    default:
      return facet_finder<Lift, D>{lift, &points}.all(visit);
  }
}

}  // namespace graze::detail
