#pragma once

#include <graze/query/move/escape.hpp>

namespace GRAZE_PER_TARGET {

/// The shortest displacement after which `a` penetrates nothing, to within rounding: zero if it is
/// free already. The error is `out_of_range` if there is none in range.
///
/// Among several pieces, a round shape's way may be longer than the shortest, but no longer than
/// if each round shape were its bounding box. A one-sided obstacle pushes only to its front.
template <Movable A, Obstacles<A> B>
result<vec_of<A>> try_push_out(const A& a, const B& obstacles) {
  const auto found = detail::find_escape<scalar_of<A>, dimension_of<A>>(
      {detail::moving_form(a), obstacles}, nullptr);
  if (!found) return errc::out_of_range;
  return *found;
}

template <Movable A, Obstacles<A> B>
vec_of<A> push_out(const A& a, const B& obstacles) {
  return try_push_out(a, obstacles).value();
}

}  // namespace GRAZE_PER_TARGET
