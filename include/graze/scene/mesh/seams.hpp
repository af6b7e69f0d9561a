// A triangle's edge or corner has normals that the mesh lacks. Such a normal is false: it leads
// into a neighbour, a triangle whose rim runs through the point of contact and that reaches further
// that way. At an edge, the neighbour must share a part of some length.
#pragma once

#include <graze/query/convex/curved_queries.hpp>
#include <graze/query/convex/facets.hpp>
#include <graze/scene/mesh/edges.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET::detail {

/// For each edge, from corner k to the next: the sign of its dot product with a normal.
using edge_slopes = std::array<int, 3>;

template <class Lift, Scalar S, Dimension D, class Column>
GRAZE_NOINLINE edge_slopes slopes_along(Lift lift, const core<S, D>& triangle, const Column& n) {
  const vec<S, D> origin = triangle.origin();
  const body<Lift, D> points{lift, triangle, origin};
  edge_slopes out{};
  for (int k = 0; k < 3; ++k) {
    out[static_cast<std::size_t>(k)] = lift.sign(dot(n, points.edge(k, (k + 1) % 3).a));
  }
  return out;
}

/// For a curved pair: along the normal from `a` toward `b`, or the opposite.
template <Scalar S, Dimension D>
edge_slopes slopes_along(const finding<S, D>& where, const core<S, D>& triangle, bool opposite) {
  edge_slopes out = where.cores.curves()->slopes(where, triangle);
  for (int& slope : out) slope *= opposite ? -1 : 1;
  return out;
}

/// Whether corner k lies furthest along the normal.
constexpr bool is_summit(const edge_slopes& slopes, std::size_t k) {
  return slopes[k] <= 0 && slopes[(k + 2) % 3] >= 0;
}

/// Whether `test(neighbour)` holds for one that a triangle's outward normal leads into.
/// `slopes_of(core)` gives a triangle's slopes along that normal, and `is_touched(core)` says
/// whether the contact is on a part of its edge.
template <Scalar S, Dimension D, class Geometry, class Slopes, class Touched, class Test>
bool leads_into(const mesh_view<S, D, Geometry>& mesh, std::uint32_t index, const Slopes& slopes_of,
                const Touched& is_touched, const Test& test) {
  using edge = mesh_edge<S, D>;
  const core<S, D> own = mesh.piece(index);
  const edge_slopes slopes = slopes_of(own);
  if (slopes == edge_slopes{} && has_area(own)) return false;

  const auto is_blocked = [&](const edge& summit) {
    return any_edge_along(mesh, summit, [&](std::uint32_t other, std::size_t k, const edge& part) {
      if (other == index) return false;
      const core<S, D> neighbour = mesh.piece(other);
      // The end of an edge is also the start of the next, where it gets its turn.
      if (summit.is_point() && compare(part.low, neighbour.held[(k + 1) % 3]) == 0) return false;
      const edge_slopes its = slopes_of(neighbour);
      const bool at_corner = summit.is_point() && compare(part.low, neighbour.held[k]) == 0;
      if (is_summit(its, k) && (at_corner || its[k] == 0)) return false;
      const bool whole = compare(part.low, summit.low) == 0 && compare(part.high, summit.high) == 0;
      return (whole || is_touched(mesh.placed({part.low, part.high}, 2))) && test(neighbour);
    });
  };
  bool on_edge = false;
  std::size_t corner = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    if (!is_summit(slopes, k)) continue;
    corner = k;
    const edge summit = edge::of(own.held, k);
    if (slopes[k] != 0 || summit.is_point()) continue;
    if (is_blocked(summit)) return true;
    on_edge = true;
  }
  return !on_edge && is_blocked({own.held[corner], own.held[corner]});
}

}  // namespace GRAZE_PER_TARGET::detail
