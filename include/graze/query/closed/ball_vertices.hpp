// A ball's centre against a vertex, an edge or a facet of a shape that stores its vertices.
#pragma once

#include <graze/query/closed/nearest_points.hpp>
#include <graze/query/closed/unit.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// By vertex numbers. A facet is an edge in 2D.
struct vertex_feature {
  /// In the order of their dimensions, in 3D.
  enum class form : unsigned char { vertex, edge, facet };

  form kind = form::vertex;
  std::array<std::size_t, 3> at{};
  /// A facet's normal is the opposite of what the order of its vertices gives.
  bool reversed = false;
};

/// In the shape's own axes, with its vertices counted from `origin`.
template <number::Real T, Scalar S, Dimension D>
struct ball_vertices {
  static constexpr std::size_t N = D::size;
  using form = vertex_feature::form;
  using vector = number::enclosed_column<T, N>;
  using nearest = nearest_points<T, N>;

  enclosing_lifter<T, S> lift;
  const vec<S, D>* points;
  vec<S, D> origin;
  vector center;

  [[nodiscard]] vector vertex(std::size_t i) const { return lift(origin, points[i]); }

  [[nodiscard]] nearest measure(const vertex_feature& own) const {
    vector base = vertex(own.at[0]), offset = center - base;
    const auto heading = [&](std::size_t k) {
      return lift.direction(points[own.at[0]], points[own.at[k]]);
    };
    if (own.kind != form::facet) {
      vector along = own.kind == form::edge ? projected(offset, heading(1)) : vector{};
      return nearest::apart_by(offset - along, base + along);
    }
    vector across;
    if constexpr (N == 2) across = perpendicular(heading(1));
    if constexpr (N == 3) across = cross(heading(1), heading(2));
    vector normal = normalized(negated_if(own.reversed, across));
    auto distance = dot(normal, offset);
    return {distance, normal, {center - normal * tightened(distance), {}}};
  }

  // Proposers.

  /// The edge or one of its ends, with its squared distance.
  [[nodiscard]] vertex_feature nearest_of_edge(std::size_t i, std::size_t j,
                                               double& squared) const {
    auto offset = (center - vertex(i)).mid, step = (vertex(j) - vertex(i)).mid;
    auto part = dot(offset, step), whole = dot(step, step);
    squared = length_squared(offset - step * share_of(part, whole)).value;
    return {part > 0 && part < whole ? form::edge : form::vertex, {part < whole ? i : j, j}};
  }

  /// The facet, or the nearest of its sides that the centre is beyond. Its `corner(k)` run
  /// counter-clockwise round `outward`.
  template <class Corner>
  [[nodiscard]] vertex_feature nearest_of_facet(vertex_feature best, const vector& outward,
                                                std::size_t count, const Corner& corner) const {
    double least = number::largest_double;
    for (std::size_t k = 0, last = count - 1; k < count; last = k++) {
      if (!(inset(corner(last), corner(k), outward).mid < 0)) continue;
      double squared = 0;
      vertex_feature own = nearest_of_edge(corner(last), corner(k), squared);
      if (squared < least) best = own, least = squared;
    }
    return best;
  }

  // Predicates. Each is false in doubt.

  /// Whether the centre's foot on the edge's line is between its ends.
  [[nodiscard]] bool is_between(std::size_t i, std::size_t j) const {
    vector step = vertex(j) - vertex(i);
    return sure_sign(dot(center - vertex(i), step)) > 0 &&
           sure_sign(dot(center - vertex(j), step)) < 0;
  }

  /// Whether vertex i is the vertex or edge's own, or else lies behind it as seen from the centre.
  [[nodiscard]] bool is_behind(const vertex_feature& own, const nearest& found,
                               std::size_t i) const {
    return i == own.at[0] || (own.kind != form::vertex && i == own.at[1]) ||
           sure_sign(dot(found.normal, vertex(i) - vertex(own.at[0]))) < 0;
  }

  /// Whether the centre is seen within a facet.
  template <class Corner>
  [[nodiscard]] bool is_within(const vector& outward, std::size_t count,
                               const Corner& corner) const {
    bool all = true;
    for (std::size_t k = 0, last = count - 1; k < count; last = k++)
      all = all && sure_sign(inset(corner(last), corner(k), outward)) > 0;
    return all;
  }

 private:
  [[nodiscard]] number::enclosed<T> inset(std::size_t i, std::size_t j,
                                          const vector& outward) const {
    return dot(cross(vertex(i) - center, vertex(j) - center), outward);
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
