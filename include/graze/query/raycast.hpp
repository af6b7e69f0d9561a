#pragma once

#include <graze/query/closed/cast_ball.hpp>
#include <graze/query/closed/cast_box.hpp>
#include <graze/query/closed/cast_facet.hpp>
#include <graze/query/convex/cast.hpp>

#include <optional>

namespace GRAZE_PER_TARGET {

/// The first point of a ray or segment that lies in the shape; t is 0 from a start in or on it.
///
/// At an edge or corner the normal is the outward one that is most opposed to the path. But a box,
/// a 3D triangle and a 2D segment give the normal of a face: for a box, that of its lowest axis.
template <Path P, Shape B>
  requires ShapePair<P, B>
constexpr std::optional<hit_for<P>> raycast(const P& path, const B& shape) {
  if constexpr (requires { detail::closed_cast(path, shape); }) {
    return detail::closed_cast(path, shape);
  } else {
    return detail::general_cast(path, detail::core_of(shape));
  }
}

/// The first point of `a` that lies on `b`, rounded once.
template <Scalar S, Dimension D>
constexpr std::optional<vec<S, D>> intersection_point(const segment<S, D>& a,
                                                      const segment<S, D>& b) {
  const auto found = raycast(a, b);
  return found ? found->point : std::nullopt;
}

}  // namespace GRAZE_PER_TARGET
