// The point of a rod or a 3D triangle, or another ball's centre, that is nearest to a ball's
// centre.
#pragma once

#include <graze/query/closed/ball_vertices.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// `Count` is that of the shape's vertices.
template <number::Real T, Scalar S, Dimension D, std::size_t Count>
class ball_simplex_pair {
  using form = vertex_feature::form;
  using nearest = nearest_points<T, D::size>;

 public:
  ball_simplex_pair(const enclosing_lifter<T, S>& lift, const std::array<vec<S, D>, Count>& points,
                    const vec<S, D>& center)
      : points_(points),
        center_(&center),
        own_{lift, points_.data(), points[0], lift(points[0], center)} {}

  ball_simplex_pair(const ball_simplex_pair&) = delete;
  ball_simplex_pair& operator=(const ball_simplex_pair&) = delete;
  ~ball_simplex_pair() = default;

  [[nodiscard]] vertex_feature propose() const {
    if constexpr (Count == 1) {
      return {};
    } else if constexpr (Count == 2) {
      double squared = 0;
      return own_.nearest_of_edge(0, 1, squared);
    } else {
      auto outward = cross(own_.vertex(1), own_.vertex(2));
      return own_.nearest_of_facet({form::facet, {0, 1, 2}, dot(outward, own_.center).mid < 0},
                                   outward, Count, corner);
    }
  }

  [[nodiscard]] nearest measure([[maybe_unused]] const vertex_feature& own) const {
    return Count == 1 ? nearest::apart_by(own_.center, {}) : own_.measure(own);
  }

  [[nodiscard]] bool confirms(const vertex_feature& own, const nearest& found) const {
    if (sure_sign(found.distance) <= 0) return false;
    if constexpr (Count == 3) {
      if (own.kind == form::facet)
        return own_.is_within(negated_if(own.reversed, found.normal), Count, corner);
    }
    bool all = own.kind == form::vertex || own_.is_between(own.at[0], own.at[1]);
    GRAZE_UNROLL
    for (std::size_t i = 0; i < Count; ++i) all = all && own_.is_behind(own, found, i);
    return all;
  }

  /// Whether the normal is surely across the world's axis k: the feature runs along that axis, or
  /// has the centre's coordinate on it.
  [[nodiscard]] bool is_across(const vertex_feature& own, std::size_t k) const {
    std::size_t others = 0;
    for (std::size_t i = 0; i < D::size; ++i) others += i != k && is_level(own, i) ? 1U : 0U;
    return is_level(own, k) ? compare(points_[own.at[0]][k], (*center_)[k]) == 0
                            : others == D::size - static_cast<std::size_t>(own.kind);
  }

  [[nodiscard]] std::optional<stored_difference<S>> stored_foot(const vertex_feature& own,
                                                                std::size_t k) const {
    if (is_across(own, k)) return {{points_[0][k], (*center_)[k]}};
    // Only a triangle has no radius to add.
    if (Count < 3 || !is_level(own, k)) return std::nullopt;
    return {{points_[0][k], points_[own.at[0]][k]}};
  }

 private:
  /// Whether all of the feature has one coordinate k.
  [[nodiscard]] bool is_level(const vertex_feature& own, std::size_t k) const {
    bool all = true;
    for (std::size_t i = 1; i < Count && i <= static_cast<std::size_t>(own.kind); ++i)
      all = all && compare(points_[own.at[0]][k], points_[own.at[i]][k]) == 0;
    return all;
  }

  static constexpr auto corner = [](std::size_t k) { return k; };

  std::array<vec<S, D>, Count> points_;
  const vec<S, D>* center_;
  ball_vertices<T, S, D> own_;
};

template <number::Real T, Scalar S, Round A, Round B>
auto closed_pair(const enclosing_lifter<T, S>& lift, const A& a, const B& b) {
  return ball_simplex_pair<T, S, dimension_of<A>, 1>{lift, {center_of(a)}, center_of(b)};
}

template <number::Real T, Scalar S, Rod A, Round B>
auto closed_pair(const enclosing_lifter<T, S>& lift, const A& a, const B& b) {
  return ball_simplex_pair<T, S, dimension_of<A>, 2>{lift, {a.a(), a.b()}, center_of(b)};
}

template <number::Real T, Scalar S, Round B>
auto closed_pair(const enclosing_lifter<T, S>& lift, const triangle<S, d3>& a, const B& b) {
  return ball_simplex_pair<T, S, d3, 3>{lift, {a.a(), a.b(), a.c()}, center_of(b)};
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
