// Inside or outside a closed mesh, by the parity of a ray along one of its own axes. The ray is
// moved aside by (ε, ε²) on the next two axes, so it meets no edge or vertex.
#pragma once

#include <graze/scene/mesh/view.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// 0 if the ray's line misses a triangle, and otherwise the sign of the normal along the axis.
/// `edge(k)` leaves corner k, and `beside(k, e)` is the sign of (corner k - start) × e on the axis.
template <class Lift, class Edge, class Beside>
int piercing_side(Lift lift, std::size_t axis, const Edge& edge, const Beside& beside) {
  int side = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    const auto e = edge(k);
    int found = beside(k, e);
    if (found == 0) found = -lift.sign(e[(axis + 2) % 3]);
    if (found == 0) found = lift.sign(e[(axis + 1) % 3]);
    if (found == 0 || found == -side) return 0;
    side = found;
  }
  return side;
}

/// Which side of a closed mesh's triangle is outside, at its centroid and in model space.
template <Scalar S>
GRAZE_NOINLINE facet_sides outward_sides(const mesh_geometry<S, d3>& mesh, std::uint32_t index) {
  const auto own = mesh.corners(index);
  const auto [axis, facing] = decide<S>([&](auto lift) {
    const auto n = cross(lift.offset(own[0], own[1]), lift.offset(own[0], own[2]));
    const auto size = abs(n);
    // Any axis that the triangle faces will do, and one that it faces well spares exact stages.
    std::size_t k = 0;
    for (std::size_t i = 1; i < 3; ++i) k = lift.sign(size[i] - scaled<1>(size[k])) > 0 ? i : k;
    return std::pair{k, lift.sign(n[k])};
  });
  if (facing == 0) return {};

  rough_vec<3> centre{};
  rough_vec<3> step{};
  step[axis] = 1;
  for (const auto& corner : own) {
    for (std::size_t k = 0; k < 3; ++k) centre[k] += rough(corner[k]) / 3;
  }
  const auto& frame = mesh.tree.frame;
  bool is_solid_ahead = false;
  bool sides_differ = true;
  const auto count = [&](std::uint32_t other) {
    if (other == index) return false;
    const auto at = mesh.corners(other);
    const int ahead = decide<S>([&](auto lift) {
      const auto to = [&](std::size_t k) {
        return lift.offset(own[0], at[k]) + lift.offset(own[1], at[k]) + lift.offset(own[2], at[k]);
      };
      const auto edge = [&](std::size_t k) { return lift.offset(at[k], at[(k + 1) % 3]); };
      const int side = piercing_side(lift, axis, edge, [&](std::size_t k, const auto& e) {
        return lift.sign(cross(to(k), e)[axis]);
      });
      return side == 0 ? -1 : side * lift.sign(dot(to(0), cross(edge(0), edge(1))));
    });
    is_solid_ahead = is_solid_ahead != (ahead > 0);
    sides_differ = sides_differ != (ahead == 0);
    return false;
  };
  mesh.tree.walk(beam<3>{frame, {frame, centre, centre}, step, true}, no_limit, count);
  if (!sides_differ) return {0, is_solid_ahead};
  return {static_cast<signed char>(is_solid_ahead ? -facing : facing), true};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
