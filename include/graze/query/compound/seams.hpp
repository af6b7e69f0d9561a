// A thin obstacle can get into a moving compound along a seam, and penetrate none of its pieces.
// The compound knows its seams as a target, so it is asked with the two changing places.
#pragma once

#include <graze/query/compound/obstacles.hpp>
#include <graze/query/compound/window.hpp>
#include <graze/query/convex/solid.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// Whether `test(piece)` holds for one in the window that stops things from every side.
template <Scalar S, Dimension D, class Test>
bool any_two_sided(const obstacle_list<S, D>& pieces, const std::optional<aabb<S, D>>& window,
                   piece_source<S, D>& source, const Test& test) {
  return pieces.any({.window = window, .source = &source}, [&](const core<S, D>& piece) {
    const bool is_one_sided = source.sides.winding != 0 && !source.sides.is_solid_behind;
    return !source.front && !is_one_sided && test(piece);
  });
}

/// Whether `test(gate)` holds for one that stands for the mover where `other` would get in. A gate
/// reaches outside the mover, so it counts against that piece alone.
template <Scalar S, Dimension D, class Test>
bool any_gate_for(const obstacle_list<S, D>& mover, const motion_of<S, D>& motion,
                  const core<S, D>& other, const Test& test) {
  if (can_penetrate(other, core<S, D>{layout::cloud, 2, motion.from, motion.to})) return false;
  piece_source<S, D> source;
  const motion_of<S, D> back{motion.to, motion.from};
  return mover.any({swept_window(other, back), &other, back.from, back.to, false, &source},
                   [&](const core<S, D>& own) { return source.is_gate && test(own); });
}

}  // namespace GRAZE_PER_TARGET::detail
