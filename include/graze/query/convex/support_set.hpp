// Confirms that an axis's bases lie furthest toward the other shape, and finds all that lies as
// far: each core's support set.
#pragma once

#include <graze/query/convex/extreme.hpp>
#include <graze/query/convex/facing.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// What is known of one core along the normal.
struct contact_side {
  /// Its form is `none` until it is found.
  patch support;
  /// It is found only when it is needed, and has that form until then too.
  patch facing;
  /// The two are known to be the same.
  bool is_level = false;

  constexpr contact_side() { number::store_by_member(); }
};

using contact_sides = std::array<contact_side, 2>;

/// Whether moving the side's base leaves the normal as it is.
template <Scalar S, Dimension D>
constexpr bool may_climb(const certifier<S, D>& signs, int side) {
  const auto& axis = signs.axis();
  return axis.is_facet() && (axis.edges_of(side) == 0 || is_solid_box(signs.shape(side)));
}

template <Scalar S, Dimension D>
constexpr bool find_box_support(certifier<S, D>& signs, int side, contact_side& out) {
  const auto& axis = signs.axis();
  // Boxes that turn alike have the same edges.
  const bool are_alike =
      signs.in_filter([](const auto& g) { return g.is_aligned && g.is_box(0) && g.is_box(1); });
  unsigned level = 0;
  GRAZE_UNROLL
  for (std::size_t k = 0; k + 1 < D::size; ++k) {
    const auto bits = static_cast<unsigned>(axis.edges[k].from ^ axis.edges[k].to);
    const bool is_own = k < axis.rank && (are_alike || axis.edges[k].side == side);
    level |= is_own && (bits & (bits - 1)) == 0 ? bits : 0;
  }
  int base = 0;
  // An axis whose squared cosine with the normal is surely over a half is the best aligned.
  std::size_t squarest = D::size;
  GRAZE_UNROLL
  for (std::size_t k = 0; k < D::size; ++k) {
    if ((level >> k & 1) != 0) continue;
    const auto slope_in = [=](const auto& g) { return dot(g.normal(), g.box_axis(side, k)); };
    int slope = 0;
    signs.in_filter([&](const auto& g) {
      auto cosine = slope_in(g);
      squarest = lower_bound(abs(cosine)) > 0.75 ? k : squarest;
      return slope = sure_sign(cosine), true;
    });
    if (slope == 0) slope = signs.sign_past_filter(slope_in);
    level |= slope == 0 ? 1U << k : 0;
    base |= static_cast<int>(slope == (side == 0 ? 1 : -1)) << k;
  }
  base |= axis.base_of(side) & static_cast<int>(level);
  if (base != axis.base_of(side) && !may_climb(signs, side)) return false;
  signs.move_base(side, base);
  const unsigned steep = ~level & ((1U << D::size) - 1);
  if ((steep & (steep - 1)) == 0) {
    out.support = box_patch<D>(steep >> 1U, base);
    out.facing = box_patch<D>(steep >> 1U, base);
    out.is_level = true;
  } else {
    out.support =
        level == 0 ? patch::vertex(base) : patch::segment(base, base ^ static_cast<int>(level));
    if (squarest < D::size) out.facing = box_patch<D>(squarest, base);
  }
  return steep != 0;
}

/// Whether the patch lies across the normal, through the axis's base.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool is_supporting(certifier<S, D>& signs, int side,
                                            const patch& outline) {
  const auto& axis = signs.axis();
  if (outline.kind == patch::form::none) return false;
  if (axis.is_facet_of(side) && outline.has(axis.base_of(side)) &&
      outline.has(axis.edges.front().to) && outline.has(axis.edges.back().to))
    return true;
  const auto is_level_with_base = [&](int i) {
    return i == axis.base_of(side) || slope_of(signs, {side, axis.base_of(side), i}) == 0;
  };
  return is_level_with_base(outline.plane.vertex) && is_level_with_base(outline.plane.first) &&
         (D::size == 2 || outline.is_segment() || is_level_with_base(outline.plane.second));
}

/// The vertices that tie with the base, as far as a walk meets them.
struct vertex_ties {
  int count = 0;
  std::array<int, 2> first{};

  constexpr void add(int i) {
    if ((count > 0 && first[0] == i) || (count > 1 && first[1] == i)) return;
    if (count < 2) first[static_cast<std::size_t>(count)] = i;
    ++count;
  }
};

/// Empty if a vertex beats a base that must stay.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<vertex_ties> climb_base(certifier<S, D>& signs, int side) {
  const auto& axis = signs.axis();
  // The second walk starts at the top, and so meets the ties of that vertex alone.
  for (const bool again : {false, true}) {
    const int base = axis.base_of(side);
    vertex_ties ties;
    const int top = extreme_vertex(signs.shape(side), base, [&](int i, int j) {
      const auto is_axis_edge = [&](const edge_id& e) {
        return e.side == side && e.from == i && e.to == j;
      };
      const bool is_own = (axis.rank > 0 && is_axis_edge(axis.edges.front())) ||
                          (axis.rank > 1 && is_axis_edge(axis.edges.back()));
      const int gain = is_own ? 0 : slope_of(signs, {side, i, j}) * (side == 0 ? 1 : -1);
      if (gain == 0) ties.add(j);
      return gain;
    });
    if (top == base) return ties;
    if (again || !may_climb(signs, side)) break;
    signs.move_base(side, top);
  }
  return std::nullopt;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool find_vertex_support(certifier<S, D>& signs, int side,
                                                  contact_side& out) {
  const core<S, D>& shape = signs.shape(side);
  if (shape.direction_count > 0) return false;
  if (shape.vertex_count == 1) {
    out.support = patch::vertex(0);
    return true;
  }
  const auto is_facing = [&] {
    if (out.facing.kind == patch::form::none) out.facing = facing_of(signs, side, false);
    if (!is_supporting(signs, side, out.facing)) return false;
    out.support = out.facing;
    return out.is_level = true;
  };
  // A solid's facet that faces the other shape has all the rest behind it.
  if (D::size == 3 && shape.solid && signs.axis().is_facet_of(side)) return is_facing();
  const auto ties = climb_base(signs, side);
  if (!ties) return false;
  const int base = signs.axis().base_of(side);
  if (ties->count > 1) return is_facing();
  const int other = ties->first[0];
  if (ties->count == 0) {
    out.support = patch::vertex(base);
  } else if (shape.stores_vertices() && compare(shape.vertex(base), shape.vertex(other)) == 0) {
    return false;
  } else {
    out.support = patch::segment(std::min(base, other), std::max(base, other));
    out.is_level = D::size == 2 || shape.vertex_count == 2;
    if (out.is_level) out.facing = out.support;
  }
  return true;
}

/// False if the axis is refuted, or a set is of a kind that no patch here can name.
template <Scalar S, Dimension D>
GRAZE_WHOLE constexpr bool find_supports(certifier<S, D>& signs, contact_sides& sides) {
  for (contact_side& own : sides) {
    own.support.kind = own.facing.kind = patch::form::none;
    own.is_level = false;
  }
  const auto find = [&](int side, contact_side& out) {
    return is_solid_box(signs.shape(side)) ? find_box_support(signs, side, out)
                                           : find_vertex_support(signs, side, out);
  };
  return find(0, sides[0]) && find(1, sides[1]);
}

/// Whether the support sets hold more than the axis's edges span, so that witnesses may tie.
template <Scalar S, Dimension D>
constexpr bool has_ties(const contact_axis<S, D>& axis, const contact_sides& sides) {
  const auto dimensions = [](const patch& own) {
    return own.is_vertex() ? 0U : own.is_segment() ? 1U : 2U;
  };
  return dimensions(sides[0].support) + dimensions(sides[1].support) > axis.rank;
}

/// Whether vertex i lies as far along the normal as any.
template <Scalar S, Dimension D>
constexpr bool is_support_vertex(certifier<S, D>& signs, const contact_side& own, int side, int i) {
  if (own.support.has(i)) return true;
  // A side's patch leaves out the points in line between its corners.
  const layout kind = signs.shape(side).kind;
  if (own.support.lists_all() &&
      (kind == layout::hull || is_solid_box(signs.shape(side)) || own.support.is_vertex()))
    return false;
  const int base = signs.axis().base_of(side);
  return i == base || slope_of(signs, {side, base, i}) == 0;
}

}  // namespace GRAZE_PER_TARGET::detail
