// Distances whose nearest points are stored ones.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/shape/aabb_operations.hpp>

namespace GRAZE_PER_TARGET::detail {

/// |q - p| less the radii of a and b, or zero.
template <class A, class B, Scalar S, Dimension D>
constexpr measured<S> gap_between(const A& a, const vec<S, D>& p, const B& b, const vec<S, D>& q,
                                  bool squared) {
  return search<S>([&](auto lift) -> measured<S> {
    const auto size = length_squared(lift.offset(p, q));
    const auto reach = thickness(lift, a) + thickness(lift, b);
    if (lift.sign(size - square(reach)) <= 0) return {};
    if (!squared) return lift.round(number::surd{-reach, lift.unit(S{1}), size, number::one{}});
    return lift.round(number::surd{size + square(reach), -scaled<1>(reach), size, number::one{}});
  });
}

template <Round A, Round B>
constexpr auto closed_distance(const A& a, const B& b, bool squared) {
  return gap_between(a, center_of(a), b, center_of(b), squared);
}

template <Scalar S, Dimension D, Round B>
constexpr auto closed_distance(const aabb<S, D>& a, const B& b, bool squared) {
  return gap_between(a, clamp(center_of(b), a), b, center_of(b), squared);
}

template <Scalar S, Dimension D>
constexpr auto closed_distance(const aabb<S, D>& a, const aabb<S, D>& b, bool squared) {
  const vec<S, D> p = clamp(b.min(), a);
  return gap_between(a, p, b, clamp(p, b), squared);
}

}  // namespace GRAZE_PER_TARGET::detail
