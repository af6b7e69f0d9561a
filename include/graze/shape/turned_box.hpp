// The least upright box round a box that has been turned, rounded outward and clipped to the range.
#pragma once

#include <graze/linear/pose.hpp>
#include <graze/shape/aabb_operations.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// Whether it turns about axis k, or not at all.
template <Scalar S, Dimension D>
constexpr bool keeps_axis(const rotation<S, D>& q, std::size_t k) {
  return (k == 0 || sign(q.x()) == 0) && (k == 1 || sign(q.y()) == 0) &&
         (k == 2 || sign(q.z()) == 0);
}

/// For the box between two corners, grown by `radius` and `margin`, in a frame.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr aabb<S, D> turned_box(const pose<S, D>& frame, const vec<S, D>& min,
                                               const vec<S, D>& max, const S& radius = S{0},
                                               const S& margin = S{0}) {
  const bool is_sharp = sign(radius) == 0 && sign(margin) == 0;
  return search<S>([&](auto lift) {
    const auto turn = turn_of(lift, frame.rotation());
    const auto middle =
        lift(frame.position()) * turn.norm + scaled<-1>(turn * (lift(min) + lift(max)));
    const auto diagonal = lift.offset(min, max);
    std::array<vec<S, D>, 2> ends;
    for (std::size_t k = 0; k < D::size; ++k) {
      if (is_sharp && keeps_axis(frame.rotation(), k)) {
        // An upright body's height is seldom rounded at all, which no filter can tell.
        ends[0][k] = sum_of(frame.position()[k], min[k], rounding::down);
        ends[1][k] = sum_of(frame.position()[k], max[k], rounding::up);
        continue;
      }
      const auto half =
          scaled<-1>(dot(abs(turn.rows[k]), diagonal)) + (lift(radius) + lift(margin)) * turn.norm;
      ends[0][k] = lift.round(number::quotient(middle[k] - half, turn.norm), rounding::down);
      ends[1][k] = lift.round(number::quotient(middle[k] + half, turn.norm), rounding::up);
    }
    return aabb<S, D>::from_min_max(ends[0], ends[1]);
  });
}

/// A window of the frame as it lies in the world. None stands for everywhere.
template <Scalar S, Dimension D>
constexpr std::optional<aabb<S, D>> window_from(const pose<S, D>& frame, const aabb<S, D>& box) {
  if (has_open_end(box)) return std::nullopt;
  return turned_box(frame, box.min(), box.max());
}

/// A window of the world as it lies in the frame.
template <Scalar S, Dimension D>
constexpr std::optional<aabb<S, D>> window_in(const pose<S, D>& frame,
                                              const std::optional<aabb<S, D>>& box) {
  if (!box || has_open_end(*box)) return std::nullopt;
  const auto back = make_vec<D>([&](std::size_t k) { return negative(frame.position()[k]); });
  const auto min = sum_of(box->min(), back, rounding::down);
  const auto max = sum_of(box->max(), back, rounding::up);
  if (min.saturated || max.saturated ||
      !every_axis<D>([&](std::size_t k) { return !is_range_end(frame.position()[k], true); }))
    return std::nullopt;
  return turned_box(pose<S, D>{{}, frame.rotation().inverse()}, min.value, max.value);
}

}  // namespace GRAZE_PER_TARGET::detail
