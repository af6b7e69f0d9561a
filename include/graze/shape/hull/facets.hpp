// Joins a hull's triangles into facets, so that a query need not prove again that they are flat.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/shape/core.hpp>
#include <graze/shape/hull/topology.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

struct hull_facets {
  /// In the order of their first triangles.
  std::vector<hull_facet> all;
  index_list corners;
};

/// For `hull_facet::normal`.
template <Scalar S>
std::array<float, 3> rough_normal(const vec<S, d3>& a, const vec<S, d3>& b, const vec<S, d3>& c) {
  std::array<float, 3> out{};
  if constexpr (number::filter_enabled && std::same_as<stage_at<S, 0>, filter_stage>) {
    bool doubt = false;
    const lifter<S, filter_stage, true> lift{doubt};
    const auto normal = cross(lift.offset(a, b), lift.offset(a, c));
    const number::tracked size = sqrt(length_squared(normal));
    for (std::size_t k = 0; k < 3; ++k) {
      const number::tracked part = normal[k] / size;
      // The other half is for the float's own rounding.
      if (!(part.error() < facet_normal_error / 4)) return {};
      out[k] = static_cast<float>(part.value);
    }
  }
  return out;
}

/// A facet's corners start at the first vertex of its first triangle.
template <Scalar S>
hull_facets facets_of(std::span<const vec<S, d3>> points, const hull_topology& hull) {
  const auto edge = [&](std::uint32_t from, std::uint32_t to) {
    const auto begin = hull.neighbours.begin();
    return static_cast<std::size_t>(std::lower_bound(begin + hull.first_neighbour[from],
                                                     begin + hull.first_neighbour[from + 1], to) -
                                    begin);
  };
  // For each edge, the triangle on its left and that triangle's third vertex.
  std::vector<std::array<std::uint32_t, 2>> left(hull.neighbours.size());
  for (std::uint32_t i = 0; i < hull.faces.size(); ++i) {
    const index_triple& face = hull.faces[i];
    for (std::size_t k = 0; k < 3; ++k)
      left[edge(face[k], face[(k + 1) % 3])] = {i, face[(k + 2) % 3]};
  }

  hull_facets out;
  std::vector<bool> taken(hull.faces.size());
  std::vector<std::array<std::uint32_t, 2>> waiting;
  for (std::uint32_t i = 0; i < hull.faces.size(); ++i) {
    if (taken[i]) continue;
    taken[i] = true;
    const auto [a, b, c] = hull.faces[i];
    const auto first = static_cast<std::uint32_t>(out.corners.size());
    // Every vertex is a corner, so the triangles form a tree, and a walk round it meets the sides
    // in order.
    for (waiting = {{c, a}, {b, c}, {a, b}}; !waiting.empty();) {
      const auto [from, to] = waiting.back();
      waiting.pop_back();
      const auto [beyond, tip] = left[edge(to, from)];
      if (taken[beyond] || orientation(points[a], points[b], points[c], points[tip]) != 0) {
        out.corners.push_back(from);
        continue;
      }
      taken[beyond] = true;
      waiting.insert(waiting.end(), {{tip, to}, {from, tip}});
    }
    out.all.push_back({first, static_cast<std::uint32_t>(out.corners.size()) - first, i,
                       rough_normal(points[a], points[b], points[c])});
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
