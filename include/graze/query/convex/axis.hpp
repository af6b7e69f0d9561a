// A contact normal, named by the features that make it, so that every stage can work it out.
#pragma once

#include <graze/query/convex/pair.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// The normal is across `rank` edges. If they do not fix it, it is the part of the step from `a`'s
/// base vertex to `b`'s that lies across them, or for cores that touch, that part of `lean`.
template <Scalar S, Dimension D>
struct contact_axis {
  /// A vertex of each core that lies furthest toward the other.
  vertex_ids base{};
  std::array<edge_id, D::size - 1> edges{};
  std::size_t rank = 0;
  /// It points from `a` toward `b` only after it is negated.
  bool reversed = false;
  bool leans = false;
  vec<S, D> lean{};

  [[nodiscard]] constexpr int base_of(int side) const { return base[side == 0 ? 0 : 1]; }
  [[nodiscard]] constexpr bool is_facet() const { return rank + 1 == D::size; }

  /// Whether that core's edges alone make it a facet.
  [[nodiscard]] constexpr bool is_facet_of(int side) const {
    return is_facet() && edges.front().side == side && edges.back().side == side;
  }

  [[nodiscard]] constexpr int edges_of(int side) const {
    return (rank > 0 && edges.front().side == side ? 1 : 0) +
           (rank > 1 && edges.back().side == side ? 1 : 0);
  }

  /// For a side that has an edge.
  [[nodiscard]] constexpr const edge_id& edge_of(int side) const {
    return edges.front().side == side ? edges.front() : edges.back();
  }

  static constexpr contact_axis spanned_by(const simplex_pair& members) {
    contact_axis out{{members.base(0), members.base(1)}};
    for (std::size_t i = 0; i < members.size && !out.is_facet(); ++i) {
      auto [side, id] = members.members[i];
      if (id != out.base_of(side)) out.edges[out.rank++] = {side, out.base_of(side), id};
    }
    return out;
  }

  /// Only a box's base can have left its edges, and then parallel ones stand in.
  [[nodiscard]] constexpr simplex_pair members() const {
    simplex_pair out{{{{0, base[0]}, {1, base[1]}}}};
    for (std::size_t k = 0; k < rank; ++k) {
      auto [side, from, to] = edges[k];
      out = out.with({side, base_of(side) ^ from ^ to});
    }
    return out;
  }
};

/// A vertex's number tells where it is, and its edges run along its frame's axes.
template <Scalar S, Dimension D>
constexpr bool is_solid_box(const core<S, D>& shape) {
  return shape.kind == layout::box && shape.solid;
}

/// Across one edge in 2D, or two in 3D.
template <class Pair>
constexpr auto facet_normal(const Pair& g, const edge_id& e, [[maybe_unused]] const edge_id& f) {
  if constexpr (Pair::axes == 2) {
    return perpendicular(g.heading(e));
  } else {
    return cross(g.heading(e), g.heading(f));
  }
}

template <class Pair, Scalar S, Dimension D>
constexpr auto normal_of(const Pair& g, const contact_axis<S, D>& axis) {
  const auto oriented = [&](const auto& n) { return g.as_normal(negated_if(axis.reversed, n)); };
  if (axis.is_facet()) return oriented(facet_normal(g, axis.edges.front(), axis.edges.back()));
  const auto across = [&](const auto& v) {
    if constexpr (D::size == 3) {
      if (axis.rank == 1) {
        auto e = g.heading(axis.edges[0]);
        return oriented(cross(e, cross(v, e)));
      }
    }
    return oriented(v);
  };
  return axis.leans ? across(g.from_world(axis.lean)) : across(g.gap(axis.base).a);
}

}  // namespace GRAZE_PER_TARGET::detail
