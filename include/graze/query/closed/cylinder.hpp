// A point or ball against a cylinder, in the plane through it and the axis.
#pragma once

#include <graze/query/forms.hpp>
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

}  // namespace GRAZE_PER_TARGET::detail
