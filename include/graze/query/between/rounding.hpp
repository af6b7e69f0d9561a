// Rounds an enclosure, if everything in it rounds alike.
#pragma once

#include <graze/number/tracked_quad.hpp>
#include <graze/query/between/moving_pair.hpp>
#include <graze/scalar/enclose.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

template <Scalar S>
std::optional<S> rounded([[maybe_unused]] tracked x, [[maybe_unused]] rounding mode) {
  if constexpr (RoundsFromDouble<S>) return scalar_policy<S>::round_if_certain(x, mode);
  return std::nullopt;
}

template <Scalar S>
GRAZE_NOINLINE std::optional<S> rounded(const number::tracked_quad& x, rounding mode) {
  using policy = scalar_policy<S>;
  if (x.is_zero()) return S{0};
  if (const auto found = rounded<S>(x.shortened(), mode)) return found;
  if constexpr (requires(double head, tracked tail) { policy::round_if_certain(head, tail); }) {
    const auto [head, tail] = x.split();
    const std::optional<S> found = policy::round_if_certain(head, tail);
    if (found && mode == rounding::nearest) return found;
    if (found && mode == rounding::down && *found > 0) {
      const int side = sure_sign(number::exactly_tracked(head - *found) + tail);
      const S step = policy::spacing(*found), below = *found - step;
      if (side > 0) return found;
      // Below a power of two the step is shorter.
      if (side < 0 && !(policy::spacing(below) < step)) return below;
    }
  }
  const auto ends = x.ends();
  if (!ends) return std::nullopt;
  const measured<S> low = policy::round(number::quotient(ends->front()), mode);
  const measured<S> high = policy::round(number::quotient(ends->back()), mode);
  const bool is_sure = !low.saturated && !high.saturated && compare(low.value, high.value) == 0;
  return is_sure ? std::optional{low.value} : std::nullopt;
}

/// Each coordinate to nearest, from the first of the enclosures `form(0)` and on that can tell.
template <Scalar S, std::size_t N, class Form>
std::array<std::optional<S>, N> rounded_parts(int count, const Form& form) {
  std::array<std::optional<S>, N> parts{};
  for (int i = 0; i < count; ++i) {
    const auto near_by = form(i);
    for (std::size_t k = 0; k < N; ++k) {
      if (!parts[k]) parts[k] = rounded<S>(near_by[k], rounding::nearest);
    }
    if (std::ranges::all_of(parts, [](const auto& part) { return part.has_value(); })) break;
  }
  return parts;
}

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
