#include "reference/relations.hpp"

#include "reference/curved/pair.hpp"
#include "reference/gap.hpp"

#include <algorithm>
#include <cstddef>

namespace graze::harness::reference {
namespace {

/// Vectors that span the core, from its first point.
std::vector<coords> edges_of(const region& a) {
  std::vector<coords> out = a.directions;
  for (std::size_t i = 1; i < a.points.size(); ++i) out.push_back(a.points[i] - a.points[0]);
  return out;
}

/// The origin is interior to b - a when the generators, seen from it, reach every direction.
bool cores_penetrate(const region& a, const region& b) {
  std::vector<coords> seen = b.directions;
  for (const coords& d : a.directions) seen.push_back(-d);
  for (const coords& p : a.points) {
    for (const coords& q : b.points) seen.push_back(q - p);
  }
  const std::size_t n = a.dimension();
  for (std::size_t axis = 0; axis < n; ++axis) {
    if (!in_cone(axis_vector(n, axis), seen)) return false;
  }
  return in_cone(coords(n, -1), seen);
}

/// Whether the plane through `base`, if it supports a's core, has every point `depth` behind it.
bool clears(const region& a, const coords& base, const coords& normal,
            const std::vector<coords>& points, const exact& depth) {
  const exact level = dot(normal, base);
  const bool supports =
      std::ranges::all_of(a.points, [&](const coords& p) { return dot(normal, p) <= level; }) &&
      std::ranges::all_of(a.directions, [&](const coords& d) { return dot(normal, d) <= 0; });
  return !supports || std::ranges::all_of(points, [&](const coords& p) {
    const exact behind = level - dot(normal, p);
    return behind >= 0 && behind * behind >= depth * depth * dot(normal, normal);
  });
}

/// Tries every plane that the core's generators span, which includes each of its facets.
bool lie_deep(const region& a, const std::vector<coords>& points, const exact& depth) {
  if (rank_of(edges_of(a)) < a.dimension()) return false;
  for (std::size_t first = 0; first < a.points.size(); ++first) {
    const coords& base = a.points[first];
    const std::vector<coords> edges = edges_of(
        {{a.points.begin() + static_cast<std::ptrdiff_t>(first), a.points.end()}, a.directions});
    for (const auto& choice : choices(edges.size(), a.dimension() - 1)) {
      const coords normal = normal_to({edges[choice.front()], edges[choice.back()]});
      if (!clears(a, base, normal, points, depth) || !clears(a, base, -normal, points, depth)) {
        return false;
      }
    }
  }
  return true;
}

/// The sign of a + b√c.
int sign_with_root(const exact& a, const exact& b, const exact& c) {
  const int first = sgn(a);
  const int second = sgn(b) * sgn(c);
  if (first * second >= 0) return first != 0 ? first : second;
  return first * sgn(a * a - b * b * c);
}

}  // namespace

bool has_interior(const region& a) {
  return a.radius > 0 || a.curved() || rank_of(edges_of(a)) == a.dimension();
}

bool can_penetrate(const region& a, const region& b) {
  region both{a.points, edges_of(b), a.radius + b.radius};
  both.directions.insert(both.directions.end(), a.directions.begin(), a.directions.end());
  return a.curved() || b.curved() || has_interior(both);
}

separation separation_of(const region& a, const region& b) {
  const coords gap = core_gap(a, b);
  return {dot(gap, gap), a.radius + b.radius};
}

bool within(const region& a, const region& b, const exact& reach) {
  if (a.curved() || b.curved()) return curved::pair{a, b}.depth_sign(reach) >= 0;
  const auto [squared, radii] = separation_of(a, b);
  return squared <= (radii + reach) * (radii + reach);
}

bool intersects(const region& a, const region& b) { return within(a, b, 0); }

bool penetrates(const region& a, const region& b) {
  if (a.curved() || b.curved()) return curved::pair{a, b}.depth_sign() > 0;
  const auto [squared, radii] = separation_of(a, b);
  return radii > 0 ? squared < radii * radii : squared == 0 && cores_penetrate(a, b);
}

bool contains(const region& a, const region& b) {
  if (a.curved() || b.curved()) return curved::pair{a, b}.a_contains_b();
  const exact spare = a.radius - b.radius;
  const region shrunk{a.points, a.directions, std::max<exact>(spare, 0)};
  return std::ranges::all_of(b.points,
                             [&](const coords& p) { return intersects(shrunk, {{p}}); }) &&
         std::ranges::all_of(b.directions,
                             [&](const coords& d) { return in_cone(d, a.directions); }) &&
         (spare >= 0 || lie_deep(a, b.points, -spare));
}

int compare(const separation& x, const separation& y) {
  const bool x_apart = x.squared > x.radii * x.radii;
  const bool y_apart = y.squared > y.radii * y.radii;
  if (!x_apart || !y_apart) return static_cast<int>(x_apart) - static_cast<int>(y_apart);
  // √x + k against √y, where both sides are positive: square them.
  const exact k = y.radii - x.radii;
  return sign_with_root(x.squared + k * k - y.squared, 2 * k, x.squared);
}

}  // namespace graze::harness::reference
