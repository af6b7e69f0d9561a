#include "reference/patch.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>

namespace graze::harness {
namespace {

/// The points are sorted, so the first and last of a line are its ends.
patch segment_through(const std::vector<coords>& points) {
  const coords from = in_space(points.front()), to = in_space(points.back());
  return {{from, to}, {{from, to}}};
}

/// With `every_vertex`, a side ends at each point that lies on it.
patch polygon_through(const std::vector<coords>& points, const coords& normal, bool every_vertex) {
  patch out{.normal = normal, .origin = points.front()};
  for (const coords& from : points) {
    for (const coords& to : points) {
      const coords inward = normal_to({normal, to - from});
      const auto is_inside = [&](const coords& p) {
        const int side = sgn(dot(p - from, inward));
        const int beyond = sgn(dot(p - from, p - to));
        return side > 0 || (side == 0 && (every_vertex ? beyond >= 0 : beyond <= 0));
      };
      if (from == to || !std::ranges::all_of(points, is_inside)) continue;
      out.corners.push_back(from);
      out.sides.push_back({from, to});
    }
  }
  return out;
}

bool has_line(const region& shape) {
  return std::ranges::any_of(shape.directions, [&](const coords& d) {
    return !is_zero(d) && std::ranges::count(shape.directions, -d) != 0;
  });
}

}  // namespace

coords in_space(coords v) {
  v.resize(3);
  return v;
}

std::vector<patch> patches_of(const region& shape, const coords& outward) {
  const std::vector<coords>& points = shape.points;
  if (has_line(shape)) return {{.normal = in_space(outward), .origin = in_space(points.front())}};
  if (!shape.bounded() || points.size() == 1) return {{}};

  std::vector<patch> best;
  exact best_alignment;
  std::set<std::vector<coords>> met;
  for (const auto& span : choices(points.size(), shape.dimension())) {
    const coords& origin = points[span.front()];
    coords normal = normal_to({points[span[1]] - origin, points[span.back()] - origin});
    if (is_zero(normal)) continue;
    const exact share = dot(normal, outward);
    const exact alignment = share * share / dot(normal, normal);
    if (share < 0) normal = -normal;
    const auto is_behind = [&](const coords& p) { return dot(p - origin, normal) <= 0; };
    if (alignment < best_alignment || !std::ranges::all_of(points, is_behind)) continue;
    std::vector<coords> level = points;
    std::erase_if(level, [&](const coords& p) { return dot(p - origin, normal) != 0; });
    if (!met.insert(level).second) continue;
    if (alignment > best_alignment) best.clear();
    best_alignment = alignment;
    if (shape.dimension() == 2) {
      best.push_back(segment_through(level));
      continue;
    }
    best.push_back(polygon_through(level, normal, false));
    // A prism keeps the vertices that its footprint has in line.
    const patch split = polygon_through(level, normal, true);
    if (split.corners != best.back().corners) best.push_back(split);
  }
  if (best.empty()) best.push_back(segment_through(points));
  return best;
}

}  // namespace graze::harness
