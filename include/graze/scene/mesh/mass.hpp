// The moments of what a closed mesh encloses, for `mass_properties`.
#pragma once

#include <graze/query/mass_properties.hpp>
#include <graze/scene/mesh/view.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// Whether each edge is run as often one way as the other. Vertices in one place count as one.
template <Scalar S>
bool is_wound_one_way(const mesh_geometry<S, d3>& mesh) {
  const auto order = [&](std::uint32_t i, std::uint32_t j) {
    return compare(mesh.vertices[i], mesh.vertices[j]);
  };
  const index_list sorted = sorted_indices(mesh.vertices.size(), order);
  index_list place(sorted.size());
  for (std::uint32_t k = 1; k < sorted.size(); ++k) {
    place[sorted[k]] = order(sorted[k - 1], sorted[k]) == 0 ? place[sorted[k - 1]] : k;
  }
  std::array<std::vector<std::pair<std::uint32_t, std::uint32_t>>, 2> ways;
  for (const triangle_indices& face : mesh.triangles) {
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint32_t from = place[face[k]];
      const std::uint32_t to = place[face[(k + 1) % 3]];
      if (from != to) ways[from < to ? 0 : 1].emplace_back(std::minmax(from, to));
    }
  }
  for (auto& edges : ways) std::sort(edges.begin(), edges.end());
  return ways[0] == ways[1];
}

/// `winding(index)` is 1 or -1 for the side of a triangle that is out, and 0 if it bounds nothing.
template <Scalar S, class Winding>
GRAZE_NOINLINE result<mass::distribution<3>> enclosed_by(const mesh_view<S, d3>& mesh,
                                                         const Winding& winding) {
  const auto corner = [&](std::uint32_t i) {
    const mass::place<3> p = mass::exact(mesh.geometry->vertices[i]);
    return mesh.placement != nullptr ? mass::stretched(p, mass::exact(mesh.placement->scale)) : p;
  };
  mass::enclosed_solid<3> inside;
  for (std::uint32_t i = 0; i < mesh.geometry->triangles.size(); ++i) {
    const auto& [a, b, c] = mesh.geometry->triangles[i];
    const bool flipped = winding(i) < 0;
    if (winding(i) != 0) inside.add(corner(a), corner(flipped ? c : b), corner(flipped ? b : c));
  }
  auto out = mass::solid<3>(inside.total());
  if (mesh.placement != nullptr) out.place_in(mesh.placement->frame);
  return out;
}

template <Scalar S>
result<mass::distribution<3>> enclosed_by(const mesh_view<S, d3>& mesh) {
  if (!is_wound_one_way(*mesh.geometry)) return errc::mixed_winding;
  return enclosed_by(mesh, [](std::uint32_t) { return 1; });
}

}  // namespace GRAZE_PER_TARGET::detail
