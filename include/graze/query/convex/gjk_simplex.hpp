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

  /// Some of the old corners, with the new one.
  struct choice {
    unsigned kept = 0;
    double gap_squared = 0;
    point normal;
    std::array<coarse, N> weights{};
  };

 public:
  short_list<rough_difference<N>, N + 1> corners;
  /// Those of all corners but the last in the nearest point.
  std::array<coarse, N> weights{};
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
  GRAZE_WHOLE bool add(const rough_difference<N>& c) {
    const choice best = best_with(c.at);
    if (!(best.gap_squared < gap_squared)) return false;
    std::size_t size = 0;
    for (std::size_t k = 0; k < corners.size(); ++k) {
      corners[size] = corners[k];
      weights[size] = best.weights[k];
      size += best.kept >> k & 1;
    }
    corners.shorten_to(size);
    corners.push(c);
    gap_squared = best.gap_squared;
    normal = best.normal;
    return true;
  }

 private:
  static constexpr double least_divisor = 0x1p-900;

  static choice nearer(const choice& p, const choice& q) {
    return q.gap_squared < p.gap_squared ? q : p;
  }

  [[nodiscard]] choice best_with(const point& a) const {
    if (corners.size() == 1) return on_edge(a, 0);
    if constexpr (N == 3) {
      if (corners.size() == 3) return in_tetrahedron(a);
    }
    return on_triangle(a, 0, 1);
  }

  [[nodiscard]] choice on_edge(const point& a, std::size_t i) const {
    const point step = corners[i].at - a;
    const coarse part = -dot(a, step);
    const coarse whole = dot(step, step);
    if (!(part > 0 && whole > least_divisor)) return {0, dot(a, a).value, a};
    const coarse share = part < whole ? part / whole : 1;
    const point p = a + step * share;
    choice out{1U << i, dot(p, p).value, p};
    if constexpr (N == 2)
      out.normal = perpendicular(step) * coarse{cross(step, a) < 0 ? -1.0 : 1.0};
    out.weights[i] = share;
    return out;
  }

  [[nodiscard]] choice on_triangle(const point& a, std::size_t i, std::size_t j) const {
    const point x = corners[i].at - a;
    const point y = corners[j].at - a;
    const auto n = cross(x, y);
    const coarse size = dot(n, n);
    const coarse u = dot(n, cross(y, a));
    const coarse v = dot(n, cross(a, x));
    if (u > 0 && v > 0 && u + v < size && size > least_divisor) {
      const coarse scale = 1 / size;
      const point p = a + (x * u + y * v) * scale;
      choice out{1U << i | 1U << j, dot(p, p).value, p};
      if constexpr (N == 3) out.normal = n * coarse{dot(n, a) < 0 ? -1.0 : 1.0};
      out.weights[i] = u * scale;
      out.weights[j] = v * scale;
      return out;
    }
    if (u > 0 && v < 0) return on_edge(a, i);
    if (v > 0 && u < 0) return on_edge(a, j);
    return nearer(on_edge(a, i), on_edge(a, j));
  }

  [[nodiscard]] choice in_tetrahedron(const point& a) const {
    const point x = corners[0].at - a, y = corners[1].at - a, z = corners[2].at - a;
    const point yz = cross(y, z);
    const coarse volume = dot(x, yz);
    const point from = a * coarse{volume < 0 ? 1.0 : -1.0};
    const std::array parts{dot(from, yz), dot(from, cross(z, x)), dot(from, cross(x, y))};
    if (parts[0] > 0 && parts[1] > 0 && parts[2] > 0 && abs(volume) > least_divisor) {
      const coarse sum = parts[0] + parts[1] + parts[2];
      const coarse scale = 1 / (sum > abs(volume) ? sum : abs(volume));
      const point p = a + (x * parts[0] + y * parts[1] + z * parts[2]) * scale;
      return {7, dot(p, p).value, p, {parts[0] * scale, parts[1] * scale, parts[2] * scale}};
    }
    choice best{0, dot(a, a).value, a};
    for (std::size_t k = 0; k < 3; ++k) {
      if (!(parts[k] > 0)) best = nearer(best, on_triangle(a, k == 0 ? 1 : 0, k == 2 ? 1 : 2));
    }
    return best;
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
