// Boxes and balls within one another.
#pragma once

#include <graze/query/forms.hpp>

#include <cstddef>

namespace graze::detail {

template <Scalar S, Dimension D>
constexpr bool closed_contains(const aabb<S, D>& a, const aabb<S, D>& b) {
  return every_axis<D>([&](std::size_t i) {
    return !less(b.min()[i], a.min()[i]) && !less(a.max()[i], b.max()[i]);
  });
}

template <Scalar S, Dimension D>
constexpr bool closed_contains(const aabb<S, D>& a, const ball<S, D>& b) {
  return decide<S>([&](auto lift) {
    const auto fits = [&](const S& from, const S& to) {
      return lift.sign(lift.offset(from, to) - lift(b.radius())) >= 0;
    };
    return every_axis<D>([&](std::size_t i) {
      return fits(a.min()[i], b.center()[i]) && fits(b.center()[i], a.max()[i]);
    });
  });
}

template <Scalar S, Dimension D>
constexpr bool closed_contains(const ball<S, D>& a, const ball<S, D>& b) {
  return !less(a.radius(), b.radius()) && decide<S>([&](auto lift) {
    return lift.sign(length_squared(lift.offset(a.center(), b.center())) -
                     square(lift.offset(b.radius(), a.radius()))) <= 0;
  });
}

}  // namespace graze::detail
