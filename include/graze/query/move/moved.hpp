// The core of `translated(shape, displacement)`, made without allocating.
#pragma once

#include <graze/query/convex/body.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// A borrowed list moves by a frame, so it needs one from the start.
template <Scalar S, Dimension D>
constexpr core<S, D> movable(core<S, D> shape) {
  if (shape.borrowed && shape.frame_count == 0) shape.place_in({});
  return shape;
}

/// For a `movable` core; empty if a place would leave the range, or rounding would leave a
/// cylinder or cone no length. It points to `displacement`.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<core<S, D>> moved(const core<S, D>& shape,
                                                         const vec<S, D>& displacement) {
  core<S, D> out = shape;
  if (shape.frame_count > 0) {
    const auto position = moved_point(shape.origin(), displacement);
    if (!position) return std::nullopt;
    out.frames[1] = {*position, shape.frames[1].rotation()};
    return out;
  }
  for (int i = 0; i < shape.vertex_count; ++i) {
    const vec<S, D> place = shape.from_planes() ? shape.origin() : shape.vertex(i);
    const auto sum = moved_point(place, displacement);
    if (!sum) return std::nullopt;
    if (sums_are_exact<S> || out.dented || is_sum(*sum, place, displacement)) continue;
    out.solid = shape.curves != nullptr || (shape.has_lines() && shape.solid);
    out.dented = shape.kind != layout::box && !shape.has_lines();
  }
  out.shift = &displacement;
  if (out.curves != nullptr && compare(out.vertex(0), out.vertex(1)) == 0) return std::nullopt;
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail
