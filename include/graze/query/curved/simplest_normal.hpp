// Where shapes with whole numbers tie, the normal mostly has whole numbers too, though a root of a
// high degree gave it. Exact arithmetic is far quicker on those.
#pragma once

#include <graze/number/roots.hpp>
#include <graze/query/curved/view.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// A guess, from its first digits, at a vector of short fractions that has a unit vector's
/// direction.
GRAZE_NOINLINE inline std::optional<triple<lazy_real>> fractions_along(arithmetic<lazy_real>& in,
                                                                       const triple<lazy_real>& n) {
  const triple<coarse> rough = abs(roughly(n).at);
  const lazy_real longest = abs(n[rough.x > 0.5 ? 0 : rough.y > 0.5 ? 1 : 2]);
  triple<lazy_real> out;
  for (std::size_t k = 0; k < 3; ++k) {
    const number::tracked_long part = (n[k] / longest).enclosure(2 * number::usual_limbs);
    const auto found = part.is_unknown ? std::nullopt : short_fraction(part, 180);
    if (!found) return std::nullopt;
    out[k] = in(found->top) / in(found->bottom);
  }
  return out;
}

/// The normal n of a root of p, in the simplest form that can be shown to equal it. `angle_of(n)`
/// is a multiple of the cosine and sine that n has, and `all` are the roots at `place`.
template <std::same_as<lazy_real> T, class NormalAt, class AngleOf>
triple<T> simplest_normal(const view<T>& seen, const tracked& place, const triple<T>& n,
                          const T& root, std::span<const lazy_real> all,
                          std::span<const lazy_real> p, const NormalAt& normal_at,
                          const AngleOf& angle_of) {
  arithmetic<T>& in = *seen.numbers;
  const auto guess = seen.gone.depth() == 0 ? fractions_along(in, n) : std::nullopt;
  if (!guess) return n;
  const auto [x, y] = angle_of(*guess);
  if (sign_of(y) == 0) return n;
  const T u = abs(y) / (abs(x) + sqrt(x * x + y * y));
  const auto is_apart = [&](const T& other) {
    return known_sign((u - other).enclosure(number::usual_limbs)).value_or(0) != 0;
  };
  const auto is_only = [&](const T& other) { return is_apart(other) == (&other != &root); };
  if (!std::ranges::all_of(all, is_only) ||
      sign_of(in(place.slip) - abs(u - in(place.value))) <= 0 ||
      sign_of(number::value_of(p, u)) != 0)
    return n;
  const auto own = normal_at(u);
  return own && seen.is_null(cross(*own, *guess)) ? direction_of(*guess) : n;
}

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
