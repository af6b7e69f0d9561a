// The shortest way out of two 3D triangles that cross, by separating axes: the two normals, and the
// cross products of their edges. The axis of least overlap is a facet's, so if it is the only one,
// it pairs a face with one vertex or an edge with an edge.
#pragma once

#include <graze/query/closed/nearest_points.hpp>
#include <graze/query/closed/unit.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

struct triangle_features {
  /// The side whose face makes the normal, or 2 for two edges.
  std::size_t face = 0;
  /// A vertex of each. An edge runs from it to the next.
  std::array<std::size_t, 2> at{};
  bool reversed = false;
  /// No other axis overlaps less than this.
  double next_overlap = number::largest_double;
};

template <number::Real T, Scalar S>
class triangle_pair {
  using features = triangle_features;
  using vector = number::enclosed_column<T, 3>;
  using nearest = nearest_points<T, 3>;

 public:
  triangle_pair(const enclosing_lifter<T, S>& lift, const triangle<S, d3>& a,
                const triangle<S, d3>& b)
      : lift_(lift),
        points_{{{&a.a(), &a.b(), &a.c()}, {&b.a(), &b.b(), &b.c()}}},
        lead_(lift(a.a(), b.a())) {}

  [[nodiscard]] features propose() const {
    std::array arms{vertex(0, 1), vertex(0, 2), vertex(1, 1), vertex(1, 2)};
    std::array edges{std::array{arms[0].mid, (arms[1] - arms[0]).mid, -arms[1].mid},
                     std::array{arms[2].mid, (arms[3] - arms[2]).mid, -arms[3].mid}};
    // The bounds of the middle edge serve for all.
    const auto edge = [&](std::size_t side, std::size_t i) {
      vector out = arms[1] - arms[0];
      out.mid = edges[side][i];
      return out;
    };
    features out;
    std::size_t best = 0;
    double least = number::largest_double, least_bound = least;
    for (std::size_t k = 0; k < 11; ++k) {
      vector axis =
          k < 9 ? cross(edge(0, k / 3), edge(1, k % 3)) : cross(edge(k - 9, 0), edge(k - 9, 1));
      auto size = length(axis);
      if (sure_sign(size) <= 0) return {.next_overlap = 0};
      auto [ahead, behind] = overlaps_along(axis, arms);
      auto inverse = number::exactly<T>(1, 1) / size;
      auto overlap = minimum(ahead, behind) * inverse;
      const bool is_best = overlap.mid < least;
      const double bound = lower_bound(overlap), beaten = is_best ? least_bound : bound;
      const double other_way = lower_bound(maximum(ahead, behind) * inverse);
      out.next_overlap = std::min({out.next_overlap, beaten, other_way});
      if (!is_best) continue;
      best = k, least = overlap.mid.value, least_bound = bound;
      out.reversed = behind.mid < ahead.mid;
    }
    out.face = best < 9 ? 2 : best - 9;
    out.at = {best < 9 ? best / 3 : 0, best < 9 ? best % 3 : 0};
    if (best >= 9) {
      const std::size_t other = 1 - out.face;
      auto inward =
          negated_if(out.reversed != (other == 0), cross(edges[out.face][0], edges[out.face][1]));
      const double second = dot(inward, edges[other][0]).value,
                   third = -dot(inward, edges[other][2]).value;
      out.at[other] = std::min(second, third) > 0 ? 0 : second < third ? 1 : 2;
    }
    return out;
  }

  [[nodiscard]] nearest measure(const features& own) const {
    vector first = vertex(0, own.at[0]), second = vertex(1, own.at[1]);
    vector offset = (lead_ + second) - first;
    if (own.face == 2) {
      nearest out =
          nearest::of_lines(heading(0, own.at[0]), heading(1, own.at[1]), offset, own.reversed);
      return {out.distance, out.normal, {first + out.feet[0], second + out.feet[1]}};
    }
    vector n =
        normalized(negated_if(own.reversed, cross(heading(own.face, 0), heading(own.face, 1))));
    auto distance = dot(n, offset);
    vector slide = offset - n * tightened(distance);
    if (own.face == 0) return {distance, n, {first + slide, second}};
    return {distance, n, {first, second - slide}};
  }

  [[nodiscard]] bool confirms(const features& own, const nearest& found) const {
    bool all = sure_sign(found.distance) < 0 && upper_bound(-found.distance) < own.next_overlap;
    for (std::size_t side = 0; side < 2; ++side) {
      // The vertices that are no part of the feature lie behind it.
      for (std::size_t step = own.face == 2 ? 2 : 1; side != own.face && step < 3; ++step) {
        vector away = vertex(side, (own.at[side] + step) % 3) - vertex(side, own.at[side]);
        all = all && sure_sign(dot(found.normal, away)) == (side == 0 ? -1 : 1);
      }
    }
    return all;
  }

  [[nodiscard]] std::optional<stored_difference<S>> stored_foot(const features& own, std::size_t k,
                                                                std::size_t side = 0) const {
    if (own.face != 1 - side) return std::nullopt;
    return {{(*points_[side][0])[k], (*points_[side][own.at[side]])[k]}};
  }

 private:
  [[nodiscard]] vector vertex(std::size_t side, std::size_t i) const {
    return lift_(*points_[side][0], *points_[side][i]);
  }

  [[nodiscard]] vector heading(std::size_t side, std::size_t i) const {
    return lift_.direction(*points_[side][i], *points_[side][(i + 1) % 3]);
  }

  /// How far the first reaches past the second along the axis and against it, times its length.
  [[nodiscard]] std::array<number::enclosed<T>, 2> overlaps_along(
      const vector& axis, const std::array<vector, 4>& arms) const {
    auto p = dot(axis, arms[0]), q = dot(axis, arms[1]), r = dot(axis, arms[2]),
         s = dot(axis, arms[3]);
    auto apart = dot(axis, lead_);
    return {(maximum(maximum(p, q), {}) - minimum(minimum(r, s), {})) - apart,
            (maximum(maximum(r, s), {}) - minimum(minimum(p, q), {})) + apart};
  }

  enclosing_lifter<T, S> lift_;
  std::array<std::array<const vec<S, d3>*, 3>, 2> points_;
  vector lead_;
};

template <number::Real T, Scalar S>
triangle_pair<T, S> closed_pair(const enclosing_lifter<T, S>& lift, const triangle<S, d3>& a,
                                const triangle<S, d3>& b) {
  return {lift, a, b};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
