// Rounds an enclosure to a scalar, if all of it rounds the same way.
#pragma once

#include <graze/number/arithmetic.hpp>
#include <graze/scalar/enclose.hpp>

#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// A `plain` scalar rounds as the one that it wraps.
template <Scalar S, class Surd>
measured<S> round_surd(const Surd& x, rounding mode) {
  if constexpr (ExactScalar<S>) {
    return scalar_policy<S>::round(x, mode);
  } else {
    const auto inner = scalar_policy<typename S::value_type>::round(x, mode);
    return {S{inner.value}, inner.saturated};
  }
}

template <Scalar S>
bool is_same(const measured<S>& x, const measured<S>& y) {
  return x.saturated == y.saturated && compare(x.value, y.value) == 0;
}

template <Scalar S>
std::optional<measured<S>> round_enclosure([[maybe_unused]] number::tracked x,
                                           [[maybe_unused]] rounding mode) {
  if constexpr (RoundsFromDouble<S>) {
    if (const auto found = scalar_policy<S>::round_if_certain(x, mode)) return measured<S>{*found};
  }
  return std::nullopt;
}

/// For a scalar that rounds from two doubles. It is quicker than `round_ends`, and gives up sooner.
template <Scalar S>
GRAZE_WHOLE std::optional<S> round_split(const number::tracked_quad& x, rounding mode) {
  using policy = scalar_policy<S>;
  const auto [head, tail] = x.split();
  const std::optional<S> found = policy::round_if_certain(head, tail);
  if (!found || mode == rounding::nearest) return found;
  if (mode != rounding::down || !(*found > 0)) return std::nullopt;
  const auto side = known_sign(number::exactly_tracked(head - *found) + tail);
  if (side > 0) return found;
  // Below a power of two the step is shorter.
  const S step = policy::spacing(*found), below = *found - step;
  return side == -1 && !(policy::spacing(below) < step) ? std::optional{below} : std::nullopt;
}

template <Scalar S, number::TwoLimbs T>
GRAZE_NOINLINE std::optional<measured<S>> round_ends(const T& x, rounding mode) {
  const auto ends = x.ends();
  if (!ends) return std::nullopt;
  const measured<S> low = round_surd<S>(number::quotient(ends->front()), mode);
  const measured<S> high = round_surd<S>(number::quotient(ends->back()), mode);
  return is_same(low, high) ? std::optional{low} : std::nullopt;
}

template <Scalar S, number::TwoLimbs T>
std::optional<measured<S>> round_enclosure(const T& x, rounding mode) {
  if (x.is_zero()) return measured<S>{};
  if constexpr (RoundsFromDouble<S>) {
    if (const auto found = scalar_policy<S>::round_if_certain(x.shortened(), mode))
      return measured<S>{*found};
  } else if constexpr (requires(double head, number::tracked tail) {
                         scalar_policy<S>::round_if_certain(head, tail);
                       }) {
    if (const auto found = round_split<S>(x, mode)) return measured<S>{*found};
  }
  return round_ends<S>(x, mode);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
