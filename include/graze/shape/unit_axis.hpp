#pragma once

#include <graze/linear/measure.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Whether v is unit to within rounding: |v|² is within 8 steps of 1, a step being the scalar's
/// spacing at 1. Ordinary normalising code stays within half of that.
template <Scalar S, Dimension D>
constexpr bool is_unit(const vec<S, D>& v) {
  const S step = [] {
    if constexpr (requires { scalar_policy<S>::unit_tolerance(); }) {
      return scalar_policy<S>::unit_tolerance();
    } else {
      return scalar_policy<S>::spacing(S{1});
    }
  }();
  // The exact stage gives an axis only the bits for less than 2, however coarse the scalar.
  return every_axis<D>([&](std::size_t i) { return magnitude(v[i]) - S{1} < S{1}; }) &&
         decide<S>([&](auto lift) {
           const auto miss = abs(length_squared(lift(v)) - lift(S{1}));
           return lift.sign(miss - scaled<3>(lift(step))) <= 0;
         });
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
