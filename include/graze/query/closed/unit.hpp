// The length that a closed form's enclosures count in.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/scalar/enclose.hpp>
#include <graze/shape/core.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// The stored point that a shape's offsets and anchors count from.
template <class T>
constexpr decltype(auto) origin_of(const T& shape) {
  if constexpr (Round<T>) {
    return center_of(shape);
  } else if constexpr (Is<T, obb>) {
    return shape.center();
  } else if constexpr (Is<T, aabb>) {
    return shape.min();
  } else if constexpr (Is<T, core>) {
    return shape.origin();
  } else {
    return shape.a();
  }
}

/// The square of a length that no vertex is further than from that point.
template <Shape T>
double extent_squared([[maybe_unused]] const T& shape) {
  using rough = rough_reader<scalar_of<T>>;
  if constexpr (Round<T>) {
    return 0;
  } else if constexpr (Is<T, obb>) {
    return rough::size_squared(shape.half_extents());
  } else if constexpr (Is<T, aabb>) {
    return rough::size_squared(shape.min(), shape.max());
  } else if constexpr (Rod<T>) {
    return rough::size_squared(shape.a(), shape.b());
  } else {
    return rough::size_squared(shape.a(), shape.b()) + rough::size_squared(shape.a(), shape.c());
  }
}

template <class T>
double radius_size([[maybe_unused]] const T& shape) {
  if constexpr (requires { shape.radius(); }) {
    return rough_reader<scalar_of<T>>::at(shape.radius()).magnitude;
  } else {
    return 0;
  }
}

/// `use(lift)`, in a unit that covers both shapes, the step between them, and a margin of that size
/// beyond their radii. False if there is none.
template <class A, class B, class Use>
bool with_unit(const A& a, const B& b, double margin, const Use& use) {
  using S = scalar_of<A>;
  const double reach = radius_size(a) + radius_size(b) + margin;
  const double span = (rough_reader<S>::size_squared(origin_of(a), origin_of(b)) + reach * reach) +
                      (extent_squared(a) + extent_squared(b));
  return span < 0x1p899 && number::overflow_is_infinite() &&
         use(enclosing_lifter<number::coarse, S>::fitting(span));
}

/// A shape's radius, or zero.
template <number::Real T, Scalar S, class Thick>
number::enclosed<T> enclosed_radius(const enclosing_lifter<T, S>& lift, const Thick& shape) {
  return number::widened<number::enclosed<T>>(thickness(lift, shape));
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
