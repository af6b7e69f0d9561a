// Rounds a hit's time and vectors from their enclosures.
#pragma once

#include <graze/query/between/moving_pair.hpp>
#include <graze/scalar/round_enclosure.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

/// Empty if that is in doubt, or out of range.
template <Scalar S, number::Tracked T>
std::optional<S> rounded(const T& x, rounding mode) {
  const auto found = round_enclosure<S>(x, mode);
  return found && !found->saturated ? std::optional{found->value} : std::nullopt;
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
