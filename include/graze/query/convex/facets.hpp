// The planes that bound a core. A core that is flat has its own plane twice, facing each way.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/query/convex/body.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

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

/// The members that lie furthest each way round the line from one member to another, in 3D.
struct wedge {
  int from = 0;
  int to = 0;
  int low = from;
  /// Counter-clockwise of `low`, as seen from `to`.
  int high = from;
  /// False once it opens past a half turn: on usual input, within a few members.
  bool is_edge = true;

  [[nodiscard]] constexpr bool is_line() const { return low == from; }

  template <class Body, class Sign>
  constexpr void widen(const Body& points, int k, const Sign& sign) {
    if (k == from || k == to || k == low || k == high) return;
    const auto across = normal_of(points, {from, to, k});
    if (is_line()) {
      if (sign(length_squared(across)) != 0) low = high = k;
      return;
    }
    const bool below = sign(dot(across, points.edge(from, low).a)) > 0;
    const bool above = sign(dot(across, points.edge(from, high).a)) < 0;
    is_edge = is_edge && !(below && above);
    if (below) low = k;
    if (above) high = k;
  }
};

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

  /// `visit(facet, flipped)` for each side of the plane that is free of the shape. A flipped
  /// facet's normal points inward.
  template <class Visit>
  constexpr bool offer(const facet& f, const Visit& visit) const {
    int seen = 0;
    for (int k = begin(); k < end(); ++k) {
      const int found = side(f, k);
      if (found * seen < 0) return true;
      if (found != 0) seen = found;
    }
    return (seen > 0 || visit(f, false)) && (seen < 0 || visit(f, true));
  }

  template <class Visit>
  constexpr bool all(const Visit& visit) const {
    if (points->shape().has_lines()) return offer({0, direction_id(0), direction_id(2)}, visit);
    if (D::size == 3 && end() - begin() == 3)
      return offer({0, begin() < 0 ? -1 : 1, begin() < -1 ? -2 : end() - 1}, visit);
    for (int i = 0; i < end(); ++i) {
      for (int j = begin(); j < i && !lift.in_doubt(); ++j) {
        if constexpr (D::size == 2) {
          if (!offer({i, j}, visit)) return false;
        } else {
          wedge around{i, j};
          const auto sign = [&](const auto& x) { return lift.sign(x); };
          for (int k = begin(); k < end() && around.is_edge; ++k) around.widen(*points, k, sign);
          if (!around.is_edge || around.is_line()) continue;
          if (!offer({i, j, around.low}, visit) || !offer({i, j, around.high}, visit)) return false;
        }
      }
    }
    return true;
  }
};

/// Whether its layout tells its facets.
template <Scalar S, Dimension D>
constexpr bool lists_facets(const core<S, D>& shape) {
  return !shape.dented && shape.twin == nullptr && shape.kind >= layout::loop &&
         shape.kind <= layout::prism;
}

/// The facet of a box across axis k that holds vertex i, which has no bit but k's.
template <Dimension D>
constexpr facet box_facet(std::size_t k, int i) {
  return {i, i | 1 << ((k + 1) % D::size), i | 1 << ((k + 2) % D::size)};
}

/// `offer(facet, flipped)` for each facet of such a shape.
template <Scalar S, Dimension D, class Offer>
constexpr void list_facets(const core<S, D>& shape, const Offer& offer) {
  const int count = shape.vertex_count;
  const bool clockwise = shape.winding < 0;
  if (shape.kind == layout::box) {
    for (std::size_t k = 0; k < D::size; ++k) {
      const bool mirrored = D::size == 2 && k == 1;
      for (const int i : {0, 1 << k}) offer(box_facet<D>(k, i), (i == 0) != mirrored);
    }
  } else if constexpr (D::size == 2) {
    for (int i = 0; i < count; ++i) offer({i, (i + 1) % count}, clockwise);
  } else if (shape.kind == layout::loop) {
    for (const bool flipped : {false, true}) offer({0, 1, 2}, flipped);
  } else if (shape.kind == layout::prism) {
    for (int i = 0; i < count; i += 2) offer({i, i + 1, (i + 2) % count}, clockwise);
    const auto* const base = shape.footprint;
    for (int i = 2; i + 2 < count; i += 2) {
      if (orientation(base[0], base[i / 2], base[i / 2 + 1]) == 0) continue;
      offer({0, i, i + 2}, clockwise);
      offer({1, i + 1, i + 3}, !clockwise);
      break;
    }
  } else {
    for (const auto& [i, j, k] : shape.links.faces)
      offer({static_cast<int>(i), static_cast<int>(j), static_cast<int>(k)}, false);
  }
}

/// Whether `visit(facet, flipped)` holds for every facet. It may see one more than once.
template <class Lift, Dimension D, class Visit>
constexpr bool every_facet(Lift lift, const body<Lift, D>& points, const Visit& visit) {
  if (!lists_facets(points.shape())) return facet_finder<Lift, D>{lift, &points}.all(visit);
  bool holds = true;
  list_facets(points.shape(), [&](const facet& f, bool flipped) {
    holds = holds && !lift.in_doubt() && visit(f, flipped);
  });
  return holds;
}

}  // namespace GRAZE_PER_TARGET::detail
