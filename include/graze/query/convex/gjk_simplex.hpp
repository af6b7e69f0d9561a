// GJK's simplex in doubles: the point nearest to zero of up to N + 1 differences.
#pragma once

#include <graze/query/convex/short_list.hpp>
#include <graze/query/convex/simplex_cache.hpp>
#include <graze/query/convex/vertex_table.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// A vertex of `b` less one of `a`.
template <std::size_t N>
struct rough_difference {
  rough_vector<N> at;
  vertex_ids ids;
};

template <std::size_t N>
class gjk_simplex {
  using coarse = number::coarse;
  using point = rough_vector<N>;

  /// The new corner with `count` old ones, of which i and j are the first. It has no arrays and no
  /// copy of it is const, or g++ would keep it in memory.
  struct choice {
    double gap_squared = 0;
    point normal;
    std::size_t count = 0, i = 0, j = 1;
    number::column<coarse, 3> weights{};
  };

 public:
  short_list<rough_difference<N>, N + 1> corners;
  /// Those of all corners but the last in the nearest point.
  number::column<coarse, 3> weights{};
  double gap_squared = 0;
  /// Toward that point, but better where it is near. Of any length.
  point normal;

  explicit gjk_simplex(const rough_difference<N>& first)
      : gap_squared(dot(first.at, first.at).value), normal(first.at) {
    corners.push(first);
  }

  [[nodiscard]] bool is_full() const { return corners.is_full(); }

  [[nodiscard]] bool has(const rough_difference<N>& c) const {
    bool found = false;
    for (std::size_t k = 0; k < corners.size(); ++k) {
      found = found || (corners[k].ids[0] == c.ids[0] && corners[k].ids[1] == c.ids[1]);
    }
    return found;
  }

  /// False, and unchanged, unless that brings it nearer.
  GRAZE_FLATTEN bool add(const rough_difference<N>& c) {
    choice best = best_with(c.at);
    if (!(best.gap_squared < gap_squared)) return false;
    if (best.count > 0) corners[0] = corners[best.i];
    if (best.count > 1) corners[1] = corners[best.j];
    corners.shorten_to(best.count);
    weights = best.weights;
    corners.push(c);
    gap_squared = best.gap_squared;
    normal = best.normal;
    return true;
  }

 private:
  static constexpr double least_divisor = 0x1p-900;

  static coarse sign_like(coarse x) { return number::unit_like(x.value); }

  static choice nearer(choice p, choice q) {
    if (q.gap_squared < p.gap_squared) return q;
    return p;
  }

  [[nodiscard]] choice best_with(const point& a) const {
    if (corners.size() == 1) return on_edge(a, 0);
    if constexpr (N == 3) {
      if (corners.size() == 3) return in_tetrahedron(a);
    }
    return on_triangle(a, 0, 1);
  }

  [[nodiscard]] choice on_edge(const point& a, std::size_t i) const {
    point step = corners[i].at - a;
    coarse part = -dot(a, step);
    coarse whole = dot(step, step);
    if (!(part > 0 && whole > least_divisor)) return {dot(a, a).value, a};
    coarse held = part < whole ? part : whole, share = held / whole;
    // The next support point need not wait for the division.
    point toward = a * whole + step * held;
    if constexpr (N == 2) toward = perpendicular(step) * sign_like(cross(step, a));
    return {length_squared(a + step * share).value, toward, 1, i, 1, {share, 0, 0}};
  }

  [[nodiscard]] choice on_triangle(const point& a, std::size_t i, std::size_t j) const {
    point x = corners[i].at - a;
    point y = corners[j].at - a;
    auto n = cross(x, y);
    coarse size = dot(n, n);
    coarse u = dot(n, cross(y, a));
    coarse v = dot(n, cross(a, x));
    if (u > 0 && v > 0 && u + v < size && size > least_divisor) {
      coarse scale = 1 / size;
      point p = a + (x * u + y * v) * scale;
      point toward = p;
      if constexpr (N == 3) toward = n * sign_like(dot(n, a));
      return {dot(p, p).value, toward, 2, i, j, {u * scale, v * scale, 0}};
    }
    if (u > 0 && v < 0) return on_edge(a, i);
    if (v > 0 && u < 0) return on_edge(a, j);
    return nearer(on_edge(a, i), on_edge(a, j));
  }

  [[nodiscard]] choice in_tetrahedron(const point& a) const {
    point x = corners[0].at - a, y = corners[1].at - a, z = corners[2].at - a;
    point yz = cross(y, z);
    coarse volume = dot(x, yz);
    point from = a * -sign_like(volume);
    std::array parts{dot(from, yz), dot(from, cross(z, x)), dot(from, cross(x, y))};
    if (parts[0] > 0 && parts[1] > 0 && parts[2] > 0 && abs(volume) > least_divisor) {
      coarse sum = parts[0] + parts[1] + parts[2];
      coarse scale = 1 / (sum > abs(volume) ? sum : abs(volume));
      point p = a + (x * parts[0] + y * parts[1] + z * parts[2]) * scale;
      return {dot(p, p).value, p, 3, 0, 1, {parts[0] * scale, parts[1] * scale, parts[2] * scale}};
    }
    choice best{dot(a, a).value, a};
    for (std::size_t k = 0; k < 3; ++k) {
      if (!(parts[k] > 0)) best = nearer(best, on_triangle(a, k == 0 ? 1 : 0, k == 2 ? 1 : 2));
    }
    return best;
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
