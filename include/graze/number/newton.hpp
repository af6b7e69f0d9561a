// A guess at a root, for an enclosure to start from.
#pragma once

#include <graze/number/coarse.hpp>

#include <concepts>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// Newton's method from t, for a function that rises through zero between `low` and `high`.
/// `f(t)` gives its value and derivative. It ends after a step below `noise`, or gives up.
template <std::invocable<coarse> F>
coarse rising_root(const F& f, coarse low, coarse t, coarse high, coarse noise) {
  coarse last = high - low;
  for (int count = 0; count < 64; ++count) {
    const auto [value, slope] = f(t);
    if (sign_of(value) == 0) return t;
    (sign_of(value) < 0 ? low : high) = t;
    coarse step = sign_of(slope) > 0 ? value / slope : last;
    const bool is_newton = abs(step) < last * 0.75 && !(t - step < low) && !(t - step > high);
    if (!is_newton) step = t - shifted(low + high, -1);
    t = t - step;
    last = abs(step);
    if (!(last > (is_newton ? noise : shifted(noise * noise, 8)))) break;
  }
  return t;
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
