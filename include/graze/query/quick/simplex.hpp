// GJK's simplex in doubles: the point nearest to zero of up to N + 1 differences.
#pragma once

#include <graze/query/quick/short_list.hpp>
#include <graze/query/quick/sketch.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

template <std::size_t N>
class simplex {
  using point = column<coarse, N>;

  /// Some of the old corners, with the new one.
  struct choice {
    unsigned kept;
    double gap_squared;
    point normal;
  };

 public:
  short_list<corner<N>, N + 1> corners;
  /// Of a weighted mean of the corners, so it bounds the true gap whatever else was rounded.
  double gap_squared = 0;
  /// Toward that mean, but better where it is near. Of any length.
  point normal;

  explicit simplex(const corner<N>& first)
      : gap_squared(dot(first.at, first.at).value), normal(first.at) {
    corners.push(first);
  }

  [[nodiscard]] bool is_full() const { return corners.is_full(); }

  [[nodiscard]] bool has(const corner<N>& c) const {
    bool found = false;
    for (std::size_t k = 0; k < corners.size(); ++k) {
      found = found || (corners[k].ids[0] == c.ids[0] && corners[k].ids[1] == c.ids[1]);
    }
    return found;
  }

  /// False, and unchanged, unless that brings it nearer.
  GRAZE_WHOLE bool add(const corner<N>& c) {
    const choice best = best_with(c.at);
    if (!(best.gap_squared < gap_squared)) return false;
    std::size_t size = 0;
    for (std::size_t k = 0; k < corners.size(); ++k) {
      corners[size] = corners[k];
      size += best.kept >> k & 1;
    }
    corners.shorten_to(size);
    corners.push(c);
    gap_squared = best.gap_squared;
    normal = best.normal;
    return true;
  }

  /// Whether zero is strictly inside, where each corner may be off by `rough_error · span`.
  [[nodiscard]] bool surely_encloses(double span) const {
    if (!is_full()) return false;
    const point &a = corners[0].at, &b = corners[1].at, &c = corners[2].at;
    std::array<coarse, N + 1> parts;
    if constexpr (N == 2) {
      parts = {cross(b, c), cross(c, a), cross(a, b)};
    } else {
      const point& d = corners[3].at;
      const point ab = cross(a, b), cd = cross(c, d);
      parts = {dot(b, cd), -dot(a, cd), dot(ab, d), -dot(ab, c)};
    }
    const double error = 4 * rough_error * span * span * (N == 3 ? span : 1);
    const coarse side = parts[0] < 0 ? -1 : 1;
    bool all = true;
    for (const coarse part : parts) all = all && part * side > error;
    return all;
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
    const point p = a + step * (part < whole ? part / whole : 1);
    if constexpr (N == 2) {
      return {1U << i, dot(p, p).value, perpendicular(step) * cross(step, a)};
    } else {
      return {1U << i, dot(p, p).value, p};
    }
  }

  [[nodiscard]] choice on_triangle(const point& a, std::size_t i, std::size_t j) const {
    const point x = corners[i].at - a;
    const point y = corners[j].at - a;
    const auto n = cross(x, y);
    const coarse size = dot(n, n);
    const coarse u = dot(n, cross(y, a));
    const coarse v = dot(n, cross(a, x));
    if (u > 0 && v > 0 && u + v < size && size > least_divisor) {
      const point p = a + (x * u + y * v) * (1 / size);
      if constexpr (N == 2) {
        return {3, dot(p, p).value, p};
      } else {
        return {1U << i | 1U << j, dot(p, p).value, n * coarse{dot(n, a) < 0 ? -1.0 : 1.0}};
      }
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
    const std::array weights{dot(from, yz), dot(from, cross(z, x)), dot(from, cross(x, y))};
    if (weights[0] > 0 && weights[1] > 0 && weights[2] > 0 && abs(volume) > least_divisor) {
      const coarse sum = weights[0] + weights[1] + weights[2];
      const point p = a + (x * weights[0] + y * weights[1] + z * weights[2]) *
                              (1 / (sum > abs(volume) ? sum : abs(volume)));
      return {7, dot(p, p).value, p};
    }
    choice best{0, dot(a, a).value, a};
    for (std::size_t k = 0; k < 3; ++k) {
      if (!(weights[k] > 0)) best = nearer(best, on_triangle(a, k == 0 ? 1 : 0, k == 2 ? 1 : 2));
    }
    return best;
  }
};

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
