// A caller's allowance for rounded input: up to half of it counts as touching.
#pragma once

#include <graze/shape/polygon/edges.hpp>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
errc check_quantum(const S& quantum) {
  if (!is_finite(quantum)) return errc::not_finite;
  return sign(quantum) < 0 ? errc::negative_size : errc{};
}

template <Scalar S>
void require_quantum(const S& quantum) {
  if (const errc code = check_quantum(quantum); code != errc{}) raise(code);
}

/// Whether it is longer than half the quantum.
template <Scalar S>
bool is_wide(const drop<S>& way, const S& quantum) {
  return search<S>([&](auto lift) {
    const auto x = way.squared(lift);
    return lift.sign(scaled<2>(x.a) - square(lift(quantum)) * x.d) > 0;
  });
}

}  // namespace GRAZE_PER_TARGET::detail
