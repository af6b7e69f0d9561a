#include "prove/flat_oracle.hpp"

#include "reference/region.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <utility>

namespace graze::harness {
namespace {

using spot = figure::spot;

/// Twice the least common multiple of the squared norms of the rotations in halves.
constexpr int scale = 80;
/// Times the shortest direction, this is past every other shape.
constexpr int ray_length = 40;

long long whole(const exact& x) {
  if (x.get_den() != 1) throw std::logic_error{"a figure's coordinate is not a whole number"};
  return x.get_num().get_si();
}

spot whole(const coords& p) { return {whole(p[0]), whole(p[1])}; }
spot from_to(const spot& p, const spot& q) { return {q[0] - p[0], q[1] - p[1]}; }
long long inner(const spot& u, const spot& v) { return u[0] * v[0] + u[1] * v[1]; }
spot across(const spot& u) { return {-u[1], u[0]}; }
bool below(long long x, long long limit, bool strictly) {
  return strictly ? x < limit : x <= limit;
}

std::pair<long long, long long> extent(const figure& x, const spot& axis) {
  long long low = inner(x.points.front(), axis);
  long long high = low;
  for (const spot& p : x.points) {
    low = std::min(low, inner(p, axis));
    high = std::max(high, inner(p, axis));
  }
  return {low, high};
}

/// Whether `test(p, q)` holds for two of the points. The edges are among these chords.
template <class Test>
bool any_chord(const figure& x, const Test& test) {
  for (std::size_t i = 0; i < x.points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (test(x.points[i], x.points[j])) return true;
    }
  }
  return false;
}

/// By separating axes: the normals of the edges, and x and y for shapes that lie in one line.
bool hulls_meet(const figure& a, const figure& b, bool strictly) {
  const auto separates = [&](const spot& axis) {
    const auto [a_low, a_high] = extent(a, axis);
    const auto [b_low, b_high] = extent(b, axis);
    return !below(a_low, b_high, strictly) || !below(b_low, a_high, strictly);
  };
  const auto edge = [&](const spot& p, const spot& q) { return separates(across(from_to(p, q))); };
  return !separates({1, 0}) && !separates({0, 1}) && !any_chord(a, edge) && !any_chord(b, edge);
}

/// Whether a corner of a is within `reach` of a corner or an edge of b.
bool corner_within(const figure& a, const figure& b, long long reach, bool strictly) {
  return std::ranges::any_of(a.points, [&](const spot& x) {
    const auto near_corner = [&](const spot& p) {
      return below(inner(from_to(p, x), from_to(p, x)), reach * reach, strictly);
    };
    const auto near_edge = [&](const spot& p, const spot& q) {
      const spot step = from_to(p, q);
      const long long along = inner(from_to(p, x), step);
      const long long off = inner(from_to(p, x), across(step));
      return 0 < along && along < inner(step, step) &&
             below(off * off, reach * reach * inner(step, step), strictly);
    };
    return std::ranges::any_of(b.points, near_corner) || any_chord(b, near_edge);
  });
}

bool meets_wall(const figure& wall, const figure& x, bool strictly) {
  const auto within_radius = [&](long long gap) {
    const long long limit = x.radius * x.radius * inner(wall.normal, wall.normal);
    return gap < 0 || below(gap * gap, limit, strictly);
  };
  const auto [low, high] = extent(x, wall.normal);
  return within_radius(low - wall.level) && (wall.solid || within_radius(wall.level - high));
}

}  // namespace

figure::figure(const value& shape) : solid(shape.text() == "half_space") {
  if (const value* given = shape.find("normal")) {
    const coords n = coords_of(*given);
    normal = whole(n * 2);
    level = whole((dot(n, coords_of(shape["origin"])) + shape["offset"].number()) * 2 * scale);
    return;
  }
  region set = region_of(shape, format::fractions(0));
  if (!set.bounded()) set.points.push_back(set.points[0] + set.directions[0] * ray_length);
  for (const coords& p : set.points) points.push_back(whole(p * scale));
  radius = whole(set.radius * scale);
}

bool figures_meet(const figure& a, const figure& b, bool strictly) {
  if (a.points.empty()) return meets_wall(a, b, strictly);
  if (b.points.empty()) return meets_wall(b, a, strictly);
  const long long reach = a.radius + b.radius;
  if (reach == 0) return hulls_meet(a, b, strictly);
  return corner_within(a, b, reach, strictly) || corner_within(b, a, reach, strictly) ||
         hulls_meet(a, b, false);
}

bool figure_contains(const figure& a, const figure& b) {
  const long long room = a.radius - b.radius;
  if (a.points.size() == 1) {
    return room >= 0 && std::ranges::all_of(b.points, [&](const spot& p) {
             return inner(from_to(a.points[0], p), from_to(a.points[0], p)) <= room * room;
           });
  }
  return std::ranges::all_of(std::array<spot, 2>{{{1, 0}, {0, 1}}}, [&](const spot& axis) {
    const auto [a_low, a_high] = extent(a, axis);
    const auto [b_low, b_high] = extent(b, axis);
    return a_low <= b_low + room && b_high - room <= a_high;
  });
}

}  // namespace graze::harness
