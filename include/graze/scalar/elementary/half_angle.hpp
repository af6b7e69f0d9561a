// What a rotation needs of the elementary functions.
#pragma once

#include <graze/scalar/elementary/circular.hpp>
#include <graze/scalar/elementary/evaluate.hpp>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
struct cos_sin {
  S cos;
  S sin;
};

/// The cosine and sine of angle/2, each in [-1, 1]. The halving is exact.
template <Scalar S>
constexpr cos_sin<S> half_angle(const S& angle) {
  return {detail::evaluate(soft::half_cosine{}, angle).value,
          detail::evaluate(soft::half_sine{}, angle).value};
}

}  // namespace GRAZE_PER_TARGET::detail
