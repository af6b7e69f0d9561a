#pragma once

#include <graze/query/convex/curved_queries.hpp>
#include <graze/query/convex/overhang.hpp>
#include <graze/query/convex/surface_point.hpp>

#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail {

/// The least of the vertices that lie furthest along `direction`; none if the shape has no end
/// there.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<int> support_vertex(const core<S, D>& shape,
                                                           const vec<S, D>& direction) {
  return search<S>([&](auto lift) -> std::optional<int> {
    const vec<S, D> origin = shape.origin();
    const body<decltype(lift), D> points{lift, shape, origin};
    if (is_endless(lift, points, lift(direction))) return std::nullopt;
    return extreme_vertex(shape, 0, [&](int i, int j) {
      const auto step = points.edge(i, j).a;
      const int gain = lift.sign(dot(lift(direction), step));
      return gain != 0 ? gain : -lift.leading_sign(step);
    });
  });
}

/// Vertex i, moved by the radius along `direction`, less `from`.
template <class Lift, Scalar S, Dimension D>
constexpr auto supported(Lift lift, const core<S, D>& shape, int i, const vec<S, D>& direction,
                         const vec<S, D>& from) {
  return surface_point{body<Lift, D>{lift, shape, from}.position(i), lift(direction),
                       radius_of(lift, shape), shape.rounded()};
}

/// `finish(core, vertex)` for the support vertex, or the reason that there is none.
template <class Result, class T, class Finish>
constexpr Result with_support(const T& shape, const vec_of<T>& direction, const Finish& finish) {
  if (!is_finite(direction)) return errc::not_finite;
  if (is_zero(direction)) return errc::zero_direction;
  const auto points = core_of(shape);
  const auto vertex = support_vertex(points, direction);
  if (!vertex) return errc::unbounded;
  return finish(points, *vertex);
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr result<vec<S, D>> support_point(const core<S, D>& shape, int vertex,
                                                         const vec<S, D>& direction) {
  if (shape.curves != nullptr) return shape.curves->support(shape, direction);
  return search<S>(
      [&](auto lift) { return supported(lift, shape, vertex, direction, {}).stored(lift); });
}

template <Scalar S, Dimension D>
constexpr result<anchor<S, D>> support_in_frame(const core<S, D>& shape, int vertex,
                                                const vec<S, D>& direction) {
  if (shape.curves != nullptr) return shape.curves->support_anchor(shape, direction);
  const pose<S, D> frame = shape.own_frame();
  return anchor_at(frame, [&](auto lift) {
    return supported(lift, shape, vertex, direction, frame.position());
  });
}

}  // namespace detail

/// A point that lies furthest along `direction`: of several corners, the least by x, then y, then
/// z; of a plane, the point nearest its origin. Errors: `zero_direction`, `unbounded`,
/// `out_of_range`.
template <Shape T>
constexpr result<vec_of<T>> try_support(const T& shape, const vec_of<T>& direction) {
  return detail::with_support<result<vec_of<T>>>(shape, direction, [&](const auto& points, int i) {
    return detail::support_point(points, i, direction);
  });
}

template <Shape T>
constexpr vec_of<T> support(const T& shape, const vec_of<T>& direction) {
  return try_support(shape, direction).value();
}

/// The same point in the shape's own frame, where it need not be representable.
template <Shape T>
constexpr auto try_support_anchor(const T& shape, const vec_of<T>& direction) {
  using answer = result<anchor<scalar_of<T>, dimension_of<T>>>;
  return detail::with_support<answer>(shape, direction, [&](const auto& points, int i) {
    return detail::support_in_frame(points, i, direction);
  });
}

template <Shape T>
constexpr auto support_anchor(const T& shape, const vec_of<T>& direction) {
  return try_support_anchor(shape, direction).value();
}

}  // namespace GRAZE_PER_TARGET
