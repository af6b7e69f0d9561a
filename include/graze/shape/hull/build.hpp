// The exact convex hull of a set of points. This file holds all that looks at coordinates.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/shape/hull/face_order.hpp>
#include <graze/shape/hull/loop.hpp>
#include <graze/shape/hull/surface.hpp>
#include <graze/shape/hull/topology.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// 0 to count - 1, sorted by the three-way `order`, and by number among equals.
template <std::invocable<std::uint32_t, std::uint32_t> Order>
index_list sorted_indices(std::size_t count, const Order& order) {
  index_list out(count);
  for (std::uint32_t i = 0; i < count; ++i) out[i] = i;
  std::sort(out.begin(), out.end(), [&](std::uint32_t a, std::uint32_t b) {
    const int found = order(a, b);
    return found != 0 ? found < 0 : a < b;
  });
  return out;
}

/// The first index of each distinct point, in lexicographic order of the points.
template <Scalar S, Dimension D>
index_list distinct_points(std::span<const vec<S, D>> points) {
  const auto order = [&](std::uint32_t a, std::uint32_t b) {
    return compare(points[a], points[b]);
  };
  index_list ids = sorted_indices(points.size(), order);
  const auto same = [&](std::uint32_t a, std::uint32_t b) { return order(a, b) == 0; };
  ids.erase(std::unique(ids.begin(), ids.end(), same), ids.end());
  return ids;
}

/// For each of `ids`, how many of them have a lesser coordinate on `axis`.
template <Scalar S>
index_list ranks_along(std::size_t axis, std::span<const vec<S, d3>> points,
                       const index_list& ids) {
  const auto order = [&](std::uint32_t a, std::uint32_t b) {
    return compare(points[ids[a]][axis], points[ids[b]][axis]);
  };
  const index_list sorted = sorted_indices(ids.size(), order);
  index_list rank(ids.size());
  for (std::uint32_t i = 1; i < sorted.size(); ++i) {
    rank[sorted[i]] = order(sorted[i - 1], sorted[i]) == 0 ? rank[sorted[i - 1]] : i;
  }
  return rank;
}

/// The sign of one component of (b - a) × (c - a).
template <Scalar S>
int turn_about(std::size_t axis, const vec<S, d3>& a, const vec<S, d3>& b, const vec<S, d3>& c) {
  const auto flat = [axis](const vec<S, d3>& p) {
    return vec<S, d2>{p[(axis + 1) % 3], p[(axis + 2) % 3]};
  };
  return orientation(flat(a), flat(b), flat(c));
}

/// Positions in `ids` of points that span them all: the first, the last, and the first to leave
/// the line and then the plane of those before.
struct spanning_points {
  std::size_t dimensions = 1;
  std::array<std::uint32_t, 4> position{};  ///< In positive orientation, if there are four.
  std::size_t axis = 0;                     ///< The first on which the plane's normal is not zero.
};

template <Scalar S>
spanning_points find_span(std::span<const vec<S, d3>> points, const index_list& ids) {
  const auto last = static_cast<std::uint32_t>(ids.size() - 1);
  const vec<S, d3>& a = points[ids[0]];
  const vec<S, d3>& b = points[ids[last]];
  for (std::uint32_t third = 1; third < last; ++third) {
    const vec<S, d3>& c = points[ids[third]];
    std::size_t axis = 0;
    while (axis < 3 && turn_about(axis, a, b, c) == 0) ++axis;
    if (axis == 3) continue;
    for (std::uint32_t fourth = third + 1; fourth < last; ++fourth) {
      const int side = orientation(a, b, c, points[ids[fourth]]);
      if (side > 0) return {3, {0, last, third, fourth}, axis};
      if (side < 0) return {3, {0, last, fourth, third}, axis};
    }
    return {2, {0, last, third}, axis};
  }
  return {1, {0, last}, 0};
}

/// The hull of the distinct, sorted points `ids`.
template <Scalar S>
hull_topology spatial_hull(std::span<const vec<S, d3>> points, index_list ids) {
  const auto side = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    return orientation(points[ids[a]], points[ids[b]], points[ids[c]], points[ids[d]]);
  };
  // Points that are not corners have a say in how flat faces are cut. If the first pass finds
  // any, a second goes without them.
  for (bool pruned = false;; pruned = true) {
    const spanning_points span = find_span(points, ids);
    if (span.dimensions < 3) {
      const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return span.dimensions == 2 ? turn_about(span.axis, points[a], points[b], points[c]) : 0;
      };
      return {boundary_loop(ids, turn), {}, {}, {}};
    }
    const hull_surface surface{static_cast<std::uint32_t>(ids.size()), span.position, side};
    index_list corners = pruned ? index_list{} : surface.corners();
    if (corners.empty() || corners.size() == ids.size()) {
      return solid_topology(ids, surface.triangles());
    }
    for (std::uint32_t& v : corners) v = ids[v];
    ids = std::move(corners);
  }
}

/// The convex hull of `points`, which are finite and at least one. Its vertices are the extreme
/// points only, and it depends on those alone: not on their order, other points or the scalar.
///
/// A flat hull is a loop from the lexicographically least point. It runs counter-clockwise; in
/// 3D, about the normal whose first component other than zero is positive. A solid hull's
/// vertices are in lexicographic order.
///
/// With `plain<T>` it may be wrong, but its indices are in range and any surface is closed.
template <Scalar S, Dimension D>
hull_topology build_hull(std::span<const vec<S, D>> points) {
  const index_list ids = distinct_points(points);
  if constexpr (D::size == 2) {
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
      return orientation(points[a], points[b], points[c]);
    };
    return {boundary_loop(ids, turn), {}, {}, {}};
  } else {
    hull_topology hull = spatial_hull(points, ids);
    if (hull.faces.empty()) return hull;
    order_faces(hull.faces,
                {ranks_along(0, points, hull.source), ranks_along(1, points, hull.source),
                 ranks_along(2, points, hull.source)});
    return hull;
  }
}

}  // namespace GRAZE_PER_TARGET::detail
