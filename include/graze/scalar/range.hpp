// The ends of a scalar's range, as its policy has them.
#pragma once

#include <graze/number/dyadic.hpp>
#include <graze/number/surd.hpp>
#include <graze/scalar/policy.hpp>

#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
struct value_range {
  S lowest;
  S highest;

  [[nodiscard]] constexpr const S& end(bool low) const { return low ? lowest : highest; }
};

/// Where the policy's rounding saturates, for a number larger than even binary128 holds.
template <ExactScalar S>
constexpr std::optional<value_range<S>> probed_range() {
  const auto toward = [](int side) {
    return scalar_policy<S>::round(number::quotient(number::dyadic{side, 20'000}),
                                   rounding::nearest);
  };
  const measured<S> high = toward(1);
  if (!high.saturated) return std::nullopt;
  return value_range<S>{toward(-1).value, high.value};
}

template <ExactScalar S>
const std::optional<value_range<S>>& cached_range() {
  static const auto range = probed_range<S>();
  return range;
}

/// Empty for a scalar whose measurements never saturate at an end.
template <Scalar S>
constexpr std::optional<value_range<S>> range_of() {
  if constexpr (requires { scalar_policy<S>::highest(); }) {
    return value_range<S>{scalar_policy<S>::lowest(), scalar_policy<S>::highest()};
  } else if constexpr (ExactScalar<S>) {
    return std::is_constant_evaluated() ? probed_range<S>() : cached_range<S>();
  } else {
    return std::nullopt;
  }
}

/// Whether x is the lowest value, or the highest if not `low`.
template <Scalar S>
constexpr bool is_range_end(const S& x, bool low) {
  const auto range = range_of<S>();
  return range && x == range->end(low);
}

}  // namespace GRAZE_PER_TARGET::detail
