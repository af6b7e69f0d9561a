#pragma once

#include <graze/linear/pose.hpp>
#include <graze/shape/aabb_operations.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// The box round a box of the frame as it lies in the world or, with `inward`, round a box of the
/// world as it lies in the frame. It is rounded outward and clipped; none if an end was open.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<aabb<S, D>> turned_box(const pose<S, D>& frame,
                                                              const aabb<S, D>& box, bool inward) {
  if (has_open_end(box)) return std::nullopt;
  const vec<S, D> origin = inward ? frame.position() : vec<S, D>{};
  const vec<S, D> target = inward ? vec<S, D>{} : frame.position();
  return search<S>([&](auto lift) {
    const auto turn = turn_of(lift, inward ? frame.rotation().inverse() : frame.rotation());
    const auto middle =
        lift(target) * turn.norm +
        scaled<-1>(turn * (lift.offset(origin, box.min()) + lift.offset(origin, box.max())));
    const auto diagonal = lift.offset(box.min(), box.max());
    vec<S, D> low, high;
    for (std::size_t k = 0; k < D::size; ++k) {
      const auto half = scaled<-1>(dot(abs(turn.rows[k]), diagonal));
      low[k] = lift.round(number::quotient(middle[k] - half, turn.norm), rounding::down);
      high[k] = lift.round(number::quotient(middle[k] + half, turn.norm), rounding::up);
    }
    return aabb<S, D>::from_min_max(low, high);
  });
}

}  // namespace GRAZE_PER_TARGET::detail
