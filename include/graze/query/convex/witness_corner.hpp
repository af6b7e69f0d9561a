// The tie rules for witnesses, on the overlap of two support sets.
#pragma once

#include <graze/query/convex/certify.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// Whether the direction of `e` leads from the patch's side `border` into the patch.
template <Scalar S>
constexpr bool leads_into(certifier<S, d3>& signs, const patch& own, const edge_id& border,
                          const edge_id& e) {
  if (own.is_segment()) return true;
  const auto side_of = [&](const edge_id& step) {
    return signs.sign(
        [=](const auto& g) { return dot(cross(g.step(border), g.normal()), g.step(step)); });
  };
  int inside = 0;
  for (const int i : {own.plane.vertex, own.plane.first, own.plane.second}) {
    if (inside == 0 && i != border.from && i != border.to)
      inside = side_of({border.side, border.from, i});
  }
  return side_of(e) == inside;
}

/// The only pair of witnesses, if one support set is a vertex or two edges cross.
template <Scalar S, Dimension D>
constexpr std::optional<corner> lone_corner(const contact_axis<S, D>& axis,
                                            const contact_sides& sides) {
  for (const int side : {0, 1}) {
    const patch& own = sides[side == 0 ? 0 : 1].support;
    if (own.is_vertex())
      return corner{corner::form::on_support,
                    {side, own.corners[0], own.corners[0]},
                    sides[side == 0 ? 1 : 0].support.plane};
  }
  const patch &a = sides[0].support, &b = sides[1].support;
  if (axis.rank == 2 && a.is_segment() && b.is_segment())
    return corner{corner::form::crossing, {0, a.corners[0], a.corners[1]}, b.plane};
  return std::nullopt;
}

/// The least by x, then y, then z. A sweep in that order meets the overlap first where two sides
/// cross into it, or else at the first vertex that it finds within.
template <bool Moving, Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<corner> least_corner(certifier<S, D>& signs,
                                                            const contact_sides& sides) {
  std::optional<corner> least;
  clipper<S, D, Moving>{signs, view_of(sides, D::size, true)}.run([&](const clipped_corner& found) {
    const corner& c = found.at;
    if (c.kind != corner::form::crossing) {
      if (!least) least = c;
    } else if constexpr (D::size == 3) {
      if (leads_into(signs, sides[0].support, c.edge_of(0), c.edge_of(1)) &&
          leads_into(signs, sides[1].support, c.edge_of(1), c.edge_of(0)))
        least = c;
    }
  });
  return least;
}

/// The point of the overlap that is nearest to the middle of a rod, which lies level.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<corner> corner_nearest_middle(certifier<S, D>& signs,
                                                                     const contact_sides& sides,
                                                                     int side) {
  const corner middle{corner::form::middle, {side, 0, 1}, sides[side == 0 ? 1 : 0].support.plane};
  const auto order = [&](const corner& p, const corner& q) {
    return signs.sign([&](const auto& g) {
      const auto axis = g.step(middle.own);
      const auto from = place_of(g, p, side);
      const auto to = place_of(g, q, side);
      return dot(axis, to.a) * from.d - dot(axis, from.a) * to.d;
    });
  };
  std::optional<corner> nearest;
  int half = 0;
  for_each_corner(signs, view_of(sides, D::size), [&](const clipped_corner& found) {
    if (nearest && half == 0) return;
    const int own = order(middle, found.at);
    if (own == 0 || own == -half) {
      nearest = middle;
      half = 0;
    } else if (!nearest || order(found.at, *nearest) == half) {
      nearest = found.at;
      half = own;
    }
  });
  return nearest;
}

/// Of several: on a rod, the point nearest its middle, with `a` before `b`; else the least one.
template <Scalar S, Dimension D>
constexpr std::optional<corner> witness_corner(certifier<S, D>& signs, const contact_sides& sides) {
  if (sides[0].support.kind == patch::form::none || sides[1].support.kind == patch::form::none)
    return std::nullopt;
  if (const auto lone = lone_corner(signs.axis(), sides)) return lone;
  for (const int side : {0, 1}) {
    if (signs.shape(side).is_rod()) return corner_nearest_middle(signs, sides, side);
  }
  return least_corner<false>(signs, sides);
}

}  // namespace GRAZE_PER_TARGET::detail
