// Checks a hull by brute force on small integers. It shares no algorithm with the builder.
#pragma once

#include <graze/shape/hull/topology.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <vector>

namespace graze::detail::hull_checks {

using spot = std::array<std::int64_t, 3>;
using spots = std::vector<spot>;

inline spot minus(spot a, spot b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
inline std::int64_t inner(spot a, spot b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline spot outer(spot a, spot b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline spot normal_of(spot a, spot b, spot c) { return outer(minus(b, a), minus(c, a)); }

/// Whether the origin lies in a segment, triangle or tetrahedron with corners among `v`.
inline bool surround_origin(const spots& v) {
  for (std::size_t i = 0; i < v.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const spot ij = outer(v[i], v[j]);
      if (ij == spot{} && inner(v[i], v[j]) < 0) return true;
      for (std::size_t k = 0; k < j; ++k) {
        const spot jk = outer(v[j], v[k]);
        const spot ki = outer(v[k], v[i]);
        const std::int64_t volume = inner(ij, v[k]);
        if (volume == 0 && inner(ij, jk) > 0 && inner(ij, ki) > 0) return true;
        const auto completes = [&](spot w) {
          return inner(ij, w) * volume < 0 && inner(jk, w) * volume < 0 &&
                 inner(ki, w) * volume < 0;
        };
        if (std::ranges::any_of(v, completes)) return true;
      }
    }
  }
  return false;
}

/// By Carathéodory's theorem, in lexicographic order.
inline spots extreme_points(const spots& points) {
  const std::set<spot> distinct(points.begin(), points.end());
  spots out;
  for (const spot& p : distinct) {
    spots others;
    for (const spot& q : distinct) {
      if (q != p) others.push_back(minus(q, p));
    }
    if (!surround_origin(others)) out.push_back(p);
  }
  return out;
}

inline spots vertices_of(const hull_topology& hull, const spots& points) {
  spots out;
  for (const std::uint32_t i : hull.source) out.push_back(points.at(i));
  return out;
}

/// The faces form a sphere, and the adjacency lists its edges.
inline void check_closed(const hull_topology& hull) {
  std::vector<index_list> edges(hull.source.size());
  for (const index_triple& f : hull.faces) {
    ASSERT_LT(f[0], std::min(f[1], f[2]));
    for (std::size_t i = 0; i < 3; ++i) edges.at(f[i]).push_back(f[(i + 1) % 3]);
  }
  ASSERT_EQ(hull.faces.size(), 2 * hull.source.size() - 4);
  index_list first{0};
  index_list all;
  for (index_list& around : edges) {
    std::ranges::sort(around);
    ASSERT_EQ(std::ranges::adjacent_find(around), around.end());
    all.insert(all.end(), around.begin(), around.end());
    first.push_back(static_cast<std::uint32_t>(all.size()));
  }
  for (std::uint32_t v = 0; v < edges.size(); ++v) {
    for (const std::uint32_t w : edges[v]) ASSERT_TRUE(std::ranges::binary_search(edges.at(w), v));
  }
  ASSERT_EQ(hull.first_neighbour, first);
  ASSERT_EQ(hull.neighbours, all);
}

/// No point is above a face, and some are below each. Takes every `stride`th face.
inline void check_encloses(const hull_topology& hull, const spots& points, std::size_t stride = 1) {
  const spots v = vertices_of(hull, points);
  for (std::size_t i = 0; i < hull.faces.size(); i += stride) {
    const index_triple f = hull.faces[i];
    const spot n = normal_of(v[f[0]], v[f[1]], v[f[2]]);
    const auto height = [&](spot p) { return inner(n, minus(p, v[f[0]])); };
    ASSERT_EQ(height(std::ranges::max(points, {}, height)), 0);
    ASSERT_LT(height(std::ranges::min(points, {}, height)), 0);
  }
}

inline void check_loop(const hull_topology& hull, const spots& points) {
  ASSERT_TRUE(hull.faces.empty() && hull.first_neighbour.empty() && hull.neighbours.empty());
  const spots v = vertices_of(hull, points);
  ASSERT_EQ(v.at(0), std::ranges::min(points));
  if (v.size() < 3) return;
  const spot n = normal_of(v[0], v[1], v[2]);
  ASSERT_GT(n, spot{});
  for (std::size_t i = 0; i < v.size(); ++i) {
    for (const spot& p : points) {
      ASSERT_EQ(inner(n, minus(p, v[0])), 0);
      ASSERT_GE(normal_of(v[i], v[(i + 1) % v.size()], p), spot{});
    }
  }
}

inline void check_against_brute_force(const hull_topology& hull, const spots& points) {
  spots v = vertices_of(hull, points);
  for (const std::uint32_t i : hull.source) {
    ASSERT_EQ(std::ranges::find(points, points[i]) - points.begin(), i);
  }
  if (hull.faces.empty()) {
    check_loop(hull, points);
    std::ranges::sort(v);
  } else {
    check_closed(hull);
    check_encloses(hull, points);
  }
  ASSERT_EQ(v, extreme_points(points));
}

}  // namespace graze::detail::hull_checks
