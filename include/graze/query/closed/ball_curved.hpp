// A point or ball against a cylinder or cone, in the plane through it and the axis.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/shape/cone.hpp>
#include <graze/shape/cylinder.hpp>

namespace GRAZE_PER_TARGET::detail {

template <bool Strict, Scalar S, Round B>
constexpr bool closed_form(const cylinder<S>& a, const B& b) {
  return decide<S>([&](auto lift) {
    const auto axis = lift.offset(a.a(), a.b());
    const auto offset = lift.offset(a.a(), center_of(b));
    const auto disc = lift(a.radius());
    const auto reach = thickness(lift, b);
    // These are lengths past the nearer cap and from the axis, times the axis's length.
    const auto size = length_squared(axis);
    const auto beyond = scaled<-1>(abs(scaled<1>(dot(offset, axis)) - size) - size);
    const auto aside_squared = length_squared(cross(offset, axis));

    if (!closes<Strict>(lift.sign(aside_squared - square(disc + reach) * size))) return false;
    if (lift.sign(beyond) < 0) return true;
    const auto over_cap = square(beyond) - square(reach) * size;
    if (!closes<Strict>(lift.sign(over_cap))) return false;
    if (lift.sign(aside_squared - square(disc) * size) <= 0) return true;
    return closes<Strict>(lift.sign(over_cap + aside_squared + square(disc) * size,
                                    -scaled<1>(disc), aside_squared * size));
  });
}

template <bool Strict, Scalar S, Round B>
constexpr bool closed_form(const cone<S>& a, const B& b) {
  return decide<S>([&](auto lift) {
    const auto axis = lift.offset(a.base(), a.apex());
    const auto offset = lift.offset(a.base(), center_of(b));
    const auto disc = lift(a.radius());
    const auto reach = thickness(lift, b);
    const auto size = length_squared(axis);
    const auto along = dot(offset, axis);
    const auto aside_squared = length_squared(cross(offset, axis));
    // The square of the distance from the axis times `size`.
    const auto radial = aside_squared * size;

    if (lift.sign((along - size) * size, -disc, radial) >= 0) {
      const auto from_apex = lift.offset(a.apex(), center_of(b));
      return closes<Strict>(lift.sign(length_squared(from_apex) - square(reach)));
    }
    if (lift.sign(aside_squared - square(disc) * size) <= 0) {
      if (lift.sign(along) <= 0)
        return closes<Strict>(lift.sign(square(along) - square(reach) * size));
    } else if (lift.sign((along + square(disc)) * size, -disc, radial) <= 0) {
      return closes<Strict>(
          lift.sign((length_squared(offset) + square(disc) - square(reach)) * size,
                    -scaled<1>(disc), radial));
    }
    // The side is √radial - inset away, in units of the axis's length times the slant's.
    const auto inset = disc * (size - along);
    if (lift.sign(inset) > 0 && lift.sign(radial - square(inset)) < 0) return true;
    const auto limit = square(reach) * size * (size + square(disc));
    return closes<Strict>(lift.sign(radial + square(inset) - limit, -scaled<1>(inset), radial));
  });
}

}  // namespace GRAZE_PER_TARGET::detail
