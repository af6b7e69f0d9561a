#pragma once

#include <graze/query/convex/curved_queries.hpp>
#include <graze/query/convex/overhang.hpp>
#include <graze/query/forms.hpp>
#include <graze/scalar/range.hpp>
#include <graze/shape/aabb_operations.hpp>
#include <graze/shape/turned_box.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail {

/// Shapes whose few points are stored as they lie in the world.
template <class T>
concept HasQuickBounds = Round<T> || Rod<T> || Is<T, triangle> || Is<T, aabb>;

/// For a core whose points are all in `held`, with no frame, direction or margin.
template <Scalar S, Dimension D>
constexpr aabb<S, D> held_bounds(const core<S, D>& shape) {
  const int last = shape.vertex_count - 1;
  auto box = aabb<S, D>::from_min_max(shape.vertex(0), shape.vertex(last));
  if (last == 2) box = merge(box, shape.vertex(1));
  return shape.rounded() ? expand_clipped(box, shape.radius) : box;
}

/// The shape's end on one axis, rounded outward; none if it has no end there.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<S> end_of(const core<S, D>& shape, std::size_t axis,
                                                 bool low) {
  if (shape.curves != nullptr) return shape.curves->end_of(shape, axis, low);
  return search<S>([&](auto lift) -> std::optional<S> {
    const vec<S, D> zero{};
    const body<decltype(lift), D> points{lift, shape, zero};
    vec<S, D> outward;
    outward[axis] = S(low ? -1 : 1);
    if (is_endless(lift, points, lift(outward))) return std::nullopt;
    const auto p = points.position(furthest(lift, points, lift(outward)));
    const auto end = p.a[axis] + negated_if(low, radius_of(lift, shape)) * p.d;
    return lift.round(number::quotient(end, p.d), low ? rounding::down : rounding::up).value;
  });
}

/// For a box in two frames, whose vertices and edges share their divisor.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr aabb<S, D> nested_box_bounds(const core<S, D>& shape) {
  return search<S>([&](auto lift) {
    const vec<S, D> zero{};
    const body<decltype(lift), D> points{lift, shape, zero};
    const auto first = points.position(0);
    const auto x = points.edge(0, 1).a, y = points.edge(0, 2).a;
    const auto z = D::size == 3 ? points.edge(0, 4).a : decltype(x){};
    std::array<vec<S, D>, 2> ends;
    for (std::size_t k = 0; k < D::size; ++k) {
      const auto middle = first.a[k] + scaled<-1>(x[k] + y[k] + z[k]);
      const auto half =
          scaled<-1>(abs(x[k]) + abs(y[k]) + abs(z[k])) + radius_of(lift, shape) * first.d;
      ends[0][k] = lift.round(number::quotient(middle - half, first.d), rounding::down);
      ends[1][k] = lift.round(number::quotient(middle + half, first.d), rounding::up);
    }
    return aabb<S, D>::from_min_max(ends[0], ends[1]);
  });
}

template <Scalar S, Dimension D>
constexpr result<aabb<S, D>> core_bounds(const core<S, D>& shape) {
  if (shape.kind == layout::box && shape.frame_count > 0 && shape.twin == nullptr) {
    if (shape.frame_count == 2) return nested_box_bounds(shape);
    return turned_box(shape.frames[1], shape.held[0], shape.held[1], shape.radius, shape.margin);
  }
  const bool is_listed = shape.list != nullptr || shape.source != nullptr;
  const bool is_held = shape.kind == layout::box || (shape.kind == layout::cloud && !is_listed);
  if (is_held && shape.twin == nullptr && shape.frame_count + shape.direction_count == 0 &&
      sign(shape.margin) == 0 && shape.curves == nullptr) {
    return held_bounds(shape);
  }
  std::array<vec<S, D>, 2> corners;
  for (const bool low : {true, false}) {
    for (std::size_t axis = 0; axis < D::size; ++axis) {
      auto end = end_of(shape, axis, low);
      if (!end) {
        const auto range = range_of<S>();
        if (!range) return errc::unbounded;
        end = range->end(low);
      }
      corners[low ? 0 : 1][axis] = *end;
    }
  }
  return aabb<S, D>::try_make(corners[0], corners[1]);
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr result<ball<S, D>> core_ball(const core<S, D>& shape) {
  if (shape.direction_count > 0) return errc::unbounded;
  const bool is_ball = shape.vertex_count == 1 && shape.frame_count == 0;
  const vec<S, D> center = is_ball ? shape.vertex(0) : core_bounds(shape)->center();
  const measured<S> radius =
      shape.curves != nullptr
          ? shape.curves->furthest_from(shape, center)
          : measure<S>(
                [&](auto lift) {
                  const body<decltype(lift), D> points{lift, shape, center};
                  auto farthest = points.position(0);
                  for (int i = 1; i < shape.vertex_count; ++i) {
                    const auto p = points.position(i);
                    const auto gain = length_squared(p.a) * square(farthest.d) -
                                      length_squared(farthest.a) * square(p.d);
                    if (lift.sign(gain) > 0) farthest = p;
                  }
                  return number::surd{radius_of(lift, shape) * farthest.d, lift.unit(S{1}),
                                      length_squared(farthest.a), farthest.d};
                },
                rounding::up);
  if (radius.saturated) return errc::out_of_range;
  return ball<S, D>::try_make(center, radius.value);
}

}  // namespace detail

/// The least box that holds the shape, rounded outward and clipped to the range: an end at the
/// range's limit counts as infinite. A scalar with no limit gives `unbounded` for an endless shape.
template <Shape T>
constexpr result<aabb<scalar_of<T>, dimension_of<T>>> try_bounds(const T& shape) {
  if constexpr (detail::Is<T, aabb>) {
    return shape;
  } else if constexpr (detail::Is<T, segment>) {
    return aabb<scalar_of<T>, dimension_of<T>>::try_make(shape.a(), shape.b());
  } else if constexpr (detail::HasQuickBounds<T>) {
    return detail::held_bounds(shape.core());
  } else {
    return detail::core_bounds(detail::core_of(shape));
  }
}

template <Shape T>
constexpr aabb<scalar_of<T>, dimension_of<T>> bounds(const T& shape) {
  return try_bounds(shape).value();
}

/// The least ball round the centre of `bounds` that holds the shape; for a ball, itself.
/// Errors: `unbounded`, and `out_of_range` if the radius does not fit.
template <Shape T>
constexpr result<ball<scalar_of<T>, dimension_of<T>>> try_bounding_ball(const T& shape) {
  return detail::core_ball(detail::core_of(shape));
}

template <Shape T>
constexpr ball<scalar_of<T>, dimension_of<T>> bounding_ball(const T& shape) {
  return try_bounding_ball(shape).value();
}

}  // namespace GRAZE_PER_TARGET
