// A point at which two cores meet, as seen along the contact normal, and its formulas. Each is
// where a line meets a plane.
#pragma once

#include <graze/query/convex/patch.hpp>
#include <graze/query/results/manifold.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

struct corner {
  enum class form : unsigned char {
    on_support,  ///< A vertex, seen on the plane across the normal through `other`.
    middle,      ///< The same for the middle of an edge.
    on_facet,    ///< A vertex, seen on the facet `other`.
    on_line,     ///< A vertex, seen on the edge `other`.
    beside,      ///< A vertex, seen beside the rod `other`, but within its radius.
    crossing,    ///< An edge, seen to cross the edge `other`.
  };

  form kind = form::on_support;
  /// A vertex has `from` equal to `to`.
  edge_id own{};
  /// Of the other side. An edge repeats its end, and a vertex itself.
  facet other{};
  /// Whether the point on the other side is known to lie in the span of `other`.
  bool is_spanned = true;

  [[nodiscard]] constexpr edge_id edge_of(int side) const {
    return side == own.side ? own : edge_id{side, other.vertex, other.first};
  }

  /// A vertex of each side's feature.
  [[nodiscard]] constexpr vertex_ids ids() const {
    return own.side == 0 ? vertex_ids{own.from, other.vertex} : vertex_ids{other.vertex, own.from};
  }
};

/// `f(normal)` for the plane on which the corner's own point is seen.
template <class Pair, class F>
constexpr auto with_plane(const Pair& g, const corner& c, const F& f) {
  using enum corner::form;
  const int far_side = 1 - c.own.side;
  if (c.kind == on_support || c.kind == middle) return f(g.normal());
  if constexpr (Pair::axes == 3) {
    if (c.kind == crossing) return f(facet_normal(g, c.own, c.edge_of(far_side)));
    if (c.kind != on_facet) {
      auto e = g.heading(c.edge_of(far_side));
      return f(cross(cross(e, g.normal()), e));
    }
  }
  if constexpr (!Pair::is_exact) {
    const auto& [i, j, k] = c.other;
    const auto across =
        ~static_cast<unsigned>((i ^ j) | (Pair::axes == 3 ? i ^ k : 0)) & ((1U << Pair::axes) - 1);
    if (g.is_box(far_side) && (across ^ (across - 1)) > across - 1)
      return f(g.box_axis(far_side, across >> 1U));
  }
  return f(normal_of(g, far_side, c.other));
}

/// The s for which the corner's point of `a`'s core, less its point of `b`'s, is s·normal.
template <class Pair>
constexpr auto overlap_at(const Pair& g, const corner& c) {
  auto gap = g.gap(c.ids());
  return with_plane(g, c, [&](const auto& plane) {
    return g.quotient(-dot(plane, gap.a), dot(plane, g.normal()) * gap.d);
  });
}

/// The corner's point of one side's core.
template <class Pair>
constexpr auto place_of(const Pair& g, const corner& c, int side) {
  if constexpr (Pair::axes == 3) {
    if (c.kind == corner::form::crossing) {
      auto along = g.heading(c.edge_of(side));
      auto plane = cross(g.heading(c.edge_of(1 - side)), g.normal());
      auto gap = g.gap(c.ids());
      return g.advanced(
          g.position(side, c.edge_of(side).from), along,
          g.quotient(negated_if(side == 1, dot(plane, gap.a)), dot(plane, along) * gap.d));
    }
  }
  auto start =
      c.kind == corner::form::middle ? g.middle(c.own) : g.position(c.own.side, c.own.from);
  if (side == c.own.side) return g.as_point(start);
  return g.advanced(start, negated_if(side == 1, g.normal()), overlap_at(g, c));
}

/// The overlap and both points at once. Enclosures do not grow, so one point can give the other.
template <number::Real T, std::size_t N>
struct enclosed_corner {
  number::enclosed<T> overlap;
  std::array<number::enclosed_column<T, N>, 2> places;

  constexpr enclosed_corner() { number::store_by_member(); }
  constexpr enclosed_corner(const number::enclosed<T>& s, const number::enclosed_column<T, N>& on_a,
                            const number::enclosed_column<T, N>& on_b)
      : overlap(s), places{on_a, on_b} {}
};

template <class Pair, number::Real T>
enclosed_corner<T, Pair::axes> across_from(const Pair& g, int side,
                                           const typename Pair::vector& own,
                                           const number::enclosed<T>& s) {
  auto step = g.normal() * s;
  if (side == 0) return {s, own, own - step};
  return {s, own + step, own};
}

/// Two edges that cross, with each direction read once.
template <class Pair>
auto enclose_crossing(const Pair& g, const corner& c) {
  auto e = g.line(c.own), f = g.line(c.edge_of(1 - c.own.side));
  auto gap = negated_if(c.own.side == 1, g.gap(c.ids()).a), across = cross(e, f);
  auto area = dot(across, g.normal());
  return across_from(
      g, c.own.side,
      g.position(c.own.side, c.own.from).a + e * (dot(cross(f, g.normal()), gap) / area),
      negated_if(c.own.side == 0, dot(across, gap)) / area);
}

template <number::Real T, Scalar S, Dimension D>
GRAZE_WHOLE enclosed_corner<T, D::size> enclose(const enclosed_pair<T, S, D>& g, const corner& c) {
  if constexpr (D::size == 3) {
    if (c.kind == corner::form::crossing) return enclose_crossing(g, c);
  }
  return across_from(g, c.own.side, place_of(g, c, c.own.side).a, overlap_at(g, c).a);
}

/// For a side's vertex that is seen on the plane across the normal through the other's.
template <class Pair>
auto enclose_on_support(const Pair& g, int side, const vertex_ids& ids) {
  return across_from(g, side, g.position(side, side == 0 ? ids[0] : ids[1]).a,
                     -dot(g.normal(), g.gap(ids).a));
}

/// For the contact's own witnesses, which overlap as much as the axis's bases.
template <number::Real T, Scalar S, Dimension D>
GRAZE_WHOLE enclosed_corner<T, D::size> enclose_witnesses(const enclosed_pair<T, S, D>& g,
                                                          const corner& c, const vertex_ids& base) {
  return across_from(g, c.own.side, place_of(g, c, c.own.side).a, -dot(g.normal(), g.gap(base).a));
}

/// For a corner that is d `beside` a rod: d², as a quotient.
template <class Pair>
constexpr auto offset_squared_at(const Pair& g, const corner& c) {
  auto aside = cross(g.heading(c.edge_of(1 - c.own.side)), g.normal());
  auto gap = g.gap(c.ids());
  return ratio{square(dot(aside, gap.a)), length_squared(aside) * square(gap.d)};
}

/// What the other side's radius r loses there: d² / r. The rod's surface is then still outside.
template <class Pair>
constexpr auto inset_at(const Pair& g, const corner& c) {
  if constexpr (Pair::axes == 3) {
    const auto inset = [&] {
      auto offset = offset_squared_at(g, c);
      return g.fraction_of(offset.a, offset.d * g.radius(1 - c.own.side));
    };
    using fraction = decltype(inset());
    return c.kind == corner::form::beside ? inset()
                                          : fraction{{}, decltype(fraction::d){number::one{}}};
  } else {
    return ratio{number::zero{}, number::one{}};
  }
}

/// How far the shapes overlap there, with their radii and `extra`.
template <class Pair, class Extra = number::zero>
constexpr auto depth_at(const Pair& g, const corner& c, const Extra& extra = {}) {
  auto s = overlap_at(g, c);
  auto inset = inset_at(g, c);
  return number::surd{((g.reach() + extra) * inset.d - inset.a) * s.d, s.a * inset.d, g.size,
                      s.d * inset.d};
}

/// For a manifold. An edge of a facet that is seen edge-on is named, since two may cover a vertex.
constexpr feature_id id_of(const corner& c, bool names_edge) {
  const auto ends = [](int i, int j) { return std::array{std::min(i, j), std::max(i, j)}; };
  auto own = ends(c.own.from, c.own.to);
  auto other = names_edge || c.kind == corner::form::crossing ? ends(c.other.vertex, c.other.first)
                                                              : ends(-1, -1);
  const auto& a = c.own.side == 0 ? own : other;
  const auto& b = c.own.side == 0 ? other : own;
  return {a[0], a[1], b[0], b[1]};
}

}  // namespace GRAZE_PER_TARGET::detail
