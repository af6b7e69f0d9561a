#pragma once

#include <graze/query/bounds.hpp>
#include <graze/query/convex/pair.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// A box round all that the shape passes along `motion`, grown by `margin`; none if no box holds
/// it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr std::optional<aabb<S, D>> swept_window(const core<S, D>& shape,
                                                                const motion_of<S, D>& motion,
                                                                const S& margin = S{0}) {
  const auto box = core_bounds(shape);
  if (!box) return std::nullopt;
  const auto end = [&](const vec<S, D>& from, bool low) {
    return make_vec<D>([&](std::size_t k) -> S {
      const bool moves = compare(motion.to[k], motion.from[k]) == (low ? -1 : 1);
      if (!moves && sign(margin) == 0) return from[k];
      const auto formula = [&](auto lift) {
        return lift(from[k]) + lift.offset(motion.from[k], moves ? motion.to[k] : motion.from[k]) +
               negated_if(low, lift(margin));
      };
      return measure<S>(formula, low ? rounding::down : rounding::up);
    });
  };
  return aabb<S, D>::from_min_max(end(box->min(), true), end(box->max(), false));
}

}  // namespace GRAZE_PER_TARGET::detail
