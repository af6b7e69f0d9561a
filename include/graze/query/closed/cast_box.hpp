// A path against a box. It is inside while it is inside the slab of every axis, so it enters with
// the slab that it enters last.
#pragma once

#include <graze/query/results/hit.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// In the box's axes: from the path's start to the two sides of each slab, and the path's step.
template <class Side, class Step>
struct slabs {
  Side low;
  Side high;
  Step step;
};

template <class Side, class Step>
slabs(Side, Side, Step) -> slabs<Side, Step>;

template <class Lift, Path P, Box B>
constexpr auto slabs_of(Lift lift, const P& path, const B& box) {
  if constexpr (Is<B, aabb>) {
    return slabs{lift.offset(start_of(path), box.min()), lift.offset(start_of(path), box.max()),
                 step_of(lift, path)};
  } else {
    const auto matrix = turn_of(lift, box.rotation());
    const auto center = matrix.back(lift.offset(start_of(path), box.center()));
    const auto half = lift(box.half_extents()) * matrix.norm;
    return slabs{center - half, center + half, matrix.back(step_of(lift, path))};
  }
}

struct box_entry {
  bool hits = false;
  /// The sign of the step on `axis`; 0 from a start inside.
  int heading = 0;
  std::size_t axis = 0;
};

template <Path P, Box B>
constexpr box_entry enter_box(const P& path, const B& box) {
  constexpr std::size_t N = dimension_of<P>::size;
  const auto formula = [](auto lift, const P& line, const B& target) -> box_entry {
    const auto sides = slabs_of(lift, line, target);
    const auto speed = abs(sides.step);
    decltype(-sides.low) front, back;
    box_entry entry{true};
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      const int heading = lift.sign(sides.step[k]);
      front[k] = heading < 0 ? -sides.high[k] : sides.low[k];
      back[k] = heading < 0 ? -sides.low[k] : sides.high[k];
      if (lift.sign(back[k]) < 0) return {};
      if (lift.sign(front[k]) <= 0) continue;
      if (heading == 0) return {};
      const std::size_t last = entry.axis;
      if (entry.heading == 0 || lift.sign(front[k] * speed[last] - front[last] * speed[k]) > 0) {
        entry = {true, heading, k};
      }
    }
    if (entry.heading == 0) return entry;
    const std::size_t last = entry.axis;
    if (Is<P, segment> && lift.sign(front[last] - speed[last]) > 0) return {};
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      if (k != last && lift.sign(front[last] * speed[k] - back[k] * speed[last]) > 0) return {};
    }
    return entry;
  };
  return decide<scalar_of<P>>(formula, path, box);
}

template <Path P, Box B>
constexpr std::optional<hit_for<P>> closed_cast(const P& path, const B& box) {
  using S = scalar_of<P>;
  const box_entry entry = enter_box(path, box);
  if (!entry.hits) return std::nullopt;
  if (entry.heading == 0) return hit_from_inside(path);
  vec_of<P> normal;
  normal[entry.axis] = S(-entry.heading);
  if constexpr (Is<B, obb>) normal = box.rotation().apply(normal);
  return search<S>([&](auto lift) {
    const auto sides = slabs_of(lift, path, box);
    const auto& side = entry.heading < 0 ? sides.high : sides.low;
    return hit_at(lift, path, number::quotient(abs(side[entry.axis]), abs(sides.step[entry.axis])),
                  normal);
  });
}

}  // namespace GRAZE_PER_TARGET::detail
