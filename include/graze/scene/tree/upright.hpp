// Boxes and balls, whose distances a tree compares in closed form.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/shape/aabb_operations.hpp>

namespace GRAZE_PER_TARGET::detail::broad {

/// A box along the axes, which may be a point, with a radius or none.
template <class T>
concept Upright = Round<T> || Is<T, aabb>;

template <Upright T>
auto box_within(const T& shape) {
  if constexpr (Round<T>) {
    return aabb<scalar_of<T>, dimension_of<T>>::from_min_max(center_of(shape), center_of(shape));
  } else {
    return shape;
  }
}

/// Leaving the radii aside.
template <class Lift, Upright A, Upright B>
auto squared_gap(Lift lift, const A& a, const B& b) {
  const auto other = box_within(b);
  const auto own = clamp(other.min(), box_within(a));
  return length_squared(lift.offset(own, clamp(own, other)));
}

}  // namespace GRAZE_PER_TARGET::detail::broad
