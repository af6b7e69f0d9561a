// The length that a prepared pair counts in. No vertex, radius or offset exceeds it.
#pragma once

#include <graze/query/convex/pair.hpp>
#include <graze/scalar/enclose.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// The square of a length that no vertex is further than from the core's origin.
template <Scalar S, Dimension D>
double extent_squared(const core<S, D>& shape) {
  using rough = rough_reader<S>;
  if (shape.kind == layout::axis) {
    const double length =
        rough::at(shape.held[1].x).magnitude + rough::at(shape.held[1].y).magnitude;
    return length * length * rough::size_squared(shape.held[0]);
  }
  if (shape.vertex_count == 1 && shape.frame_count == 0) return 0;
  const auto [low, high] = shape.vertex_box();
  if (shape.frame_count == 0) return rough::size_squared(low, high);
  double sum = 0;
  GRAZE_UNROLL
  for (std::size_t k = 0; k < D::size; ++k) {
    const double below = rough::at(low[k]).magnitude, above = rough::at(high[k]).magnitude;
    sum += number::square(number::coarse{below > above ? below : above}).value;
  }
  return sum;
}

/// The square of a pair's unit. For a cast it also covers the offset at which the shapes touch.
template <Scalar S, Dimension D>
GRAZE_WHOLE double span_squared(const core_pair<S, D>& cores, bool is_cast) {
  using rough = rough_reader<S>;
  const auto larger = [](double x, double y) { return x > y ? x : y; };
  double reach = rough::at(cores.margin).magnitude;
  double offset = rough::size_squared(cores.a->origin(), cores.b->origin());
  std::array<double, 2> sizes{};
  GRAZE_UNROLL
  for (int side = 0; side < 2; ++side) {
    const core<S, D>& shape = cores[side];
    reach += rough::at(shape.radius).magnitude + rough::at(shape.margin).magnitude;
    sizes[side == 0 ? 0 : 1] = extent_squared(shape);
    if (shape.frame_count == 2)
      offset = 2 * (offset + rough::size_squared(shape.frames[0].position()));
  }
  reach *= reach;
  return larger(offset, is_cast ? 3 * (sizes[0] + sizes[1] + reach)
                                : larger(reach, larger(sizes[0], sizes[1])));
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
