#pragma once

#include <graze/math/stepwise.hpp>

namespace GRAZE_PER_TARGET::detail {

/// rate·dt, rounded once, for a rate that is not negative and a positive dt. It saturates, and so
/// is still a limit that the next helper accepts.
template <Scalar S>
constexpr S over_time_step(const S& rate, const S& dt) {
  require_size(rate);
  require_step(dt);
  return measure<S>([&](auto lift) { return lift(rate) * lift(dt); });
}

}  // namespace GRAZE_PER_TARGET::detail
