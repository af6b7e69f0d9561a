// Against a plane, only a shape's furthest point along the normal matters.
#pragma once

#include <graze/query/convex/curved_queries.hpp>
#include <graze/query/convex/facets.hpp>
#include <graze/query/convex/overhang.hpp>
#include <graze/shape/frustum.hpp>
#include <graze/shape/plane.hpp>
#include <graze/shape/point.hpp>

#include <cstddef>

namespace graze {

enum class plane_side : unsigned char { back, intersecting, front };

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail {

/// Whether the cross product of a plane's two tangents is against its normal. Its sign is that of
/// the normal's largest part, on which `body` builds the tangents.
template <Scalar S>
constexpr bool tangents_turn_inward(const core<S, d3>& boundary) {
  const vec<S, d3>& n = boundary.planes[0].normal;
  return sign(n[largest_axis(n)]) < 0;
}

/// The sign of how far the shape reaches behind the plane or, if `ahead`, in front of it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int reach_past(const core<S, D>& boundary, const core<S, D>& shape,
                                        bool ahead) {
  if constexpr (D::size == 3) {
    if (shape.curves != nullptr) {
      const facet wall{0, direction_id(0), direction_id(2)};
      return shape.curves->reach_behind({&shape, &boundary}, wall,
                                        ahead != tangents_turn_inward(boundary));
    }
  }
  return search<S>([&](auto lift) {
    const vec<S, D> origin = shape.origin();
    const body<decltype(lift), D> wall{lift, boundary, origin};
    const body<decltype(lift), D> points{lift, shape, origin};
    int cursor = 0;
    return overhang(lift, points, radius_of(lift, shape), negated_if(ahead, wall.inward()),
                    wall.position(0), cursor);
  });
}

template <bool Strict, Scalar S, Dimension D, bool Solid, BoundedShape B>
constexpr bool closed_form(const basic_plane<S, D, Solid>& a, const B& b) {
  const auto shape = core_of(b);
  const auto reaches = [&](bool ahead) {
    return reach_past(a.core(), shape, ahead) >= (Strict ? 1 : 0);
  };
  return reaches(false) && (Solid || reaches(true));
}

}  // namespace detail

/// The side that the whole shape is on; the normal points to the front. Touching is `intersecting`.
template <Scalar S, Dimension D, bool Solid, Shape B>
  requires InSpace<B, S, D>
constexpr plane_side side_of(const basic_plane<S, D, Solid>& boundary, const B& shape) {
  const auto points = detail::core_of(shape);
  if (detail::reach_past(boundary.core(), points, false) < 0) return plane_side::front;
  if (detail::reach_past(boundary.core(), points, true) < 0) return plane_side::back;
  return plane_side::intersecting;
}

template <Scalar S, Dimension D, bool Solid>
constexpr plane_side side_of(const basic_plane<S, D, Solid>& boundary, const vec<S, D>& p) {
  return side_of(boundary, point{p});
}

/// Whether the shape lies wholly outside one of the frustum's planes. What is culled never
/// intersects, but near an edge a shape may be apart and not culled.
template <Scalar S, Dimension D, Shape B>
  requires InSpace<B, S, D>
constexpr bool is_culled(const frustum<S, D>& view, const B& shape) {
  const auto points = detail::core_of(shape);
  const auto planes = view.core().planes;
  auto wall = detail::plane_core(planes[0], true);
  wall.place_in(view.frame());
  for (std::size_t k = 0; k < planes.size(); ++k) {
    wall.planes = planes.subspan(k, 1);
    if (detail::reach_past(wall, points, false) < 0) return true;
  }
  return false;
}

}  // namespace GRAZE_PER_TARGET
