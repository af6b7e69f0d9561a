// Uniform random shapes never touch. This moves one to where an answer changes.
#pragma once

#include <graze/testing/palette.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>

namespace graze::testing {

/// Where a case is put, relative to the last place at which a predicate holds.
enum class boundary_side : unsigned char {
  inside,   ///< One step before that place.
  on,       ///< At it.
  outside,  ///< One step past it.
};

}  // namespace graze::testing

namespace GRAZE_PER_TARGET::detail::gen {

using testing::boundary_side;

/// Whether the answer holds with the moving part at this offset; nothing if it cannot go there.
using offset_test = std::function<std::optional<bool>(const coords&)>;

inline boundary_side any_side(sampler& roll) {
  return roll.one_in(3)   ? boundary_side::outside
         : roll.one_in(3) ? boundary_side::inside
                          : boundary_side::on;
}

/// A palette on which a boundary is often met exactly, or else with every digit in use.
inline spread spread_for_boundary(sampler& roll) {
  return roll.one_in(3) ? spread::cluster : spread::lattice;
}

inline std::optional<coords> offset_outside(const coords& inside, const offset_test& holds,
                                            const palette& from) {
  for (int attempt = 0; attempt < 8; ++attempt) {
    coords away = times(from.vector(inside.size()), 1 + 2 * attempt);
    // Along one axis, a face can be reached exactly.
    if (from.roll().one_in(2))
      away = along_axis(away.size(), from.roll().below(away.size()), away[0]);
    away = from.numbers().held(plus(inside, away));
    if (holds(away) == false) return away;
  }
  return {};
}

/// Halves the stretch between an offset at which the answer holds and one at which it does not.
/// False if the moving part cannot go somewhere on the way.
inline bool bisect(coords& yes, coords& no, const offset_test& holds, const number_line& numbers) {
  const exact half = exact{1} / 2;
  // Floating point and fractions can go on halving far below the size of the shapes.
  for (long left = std::min(numbers.digits, 64L) + 8; left > 0; --left) {
    coords middle = numbers.held(times(plus(yes, no), half));
    if (middle == yes || middle == no) break;
    const std::optional<bool> answer = holds(middle);
    if (!answer) return false;
    (*answer ? yes : no) = std::move(middle);
  }
  return true;
}

/// From an offset at which the answer holds, goes to where it ends. Nothing if it finds no end.
inline std::optional<coords> boundary_offset(const coords& start, const offset_test& holds,
                                             boundary_side side, const palette& from) {
  const number_line& numbers = from.numbers();
  coords yes = numbers.held(start);
  if (holds(yes) != true) return {};
  std::optional<coords> no = offset_outside(yes, holds, from);
  if (!no || !bisect(yes, *no, holds, numbers)) return {};
  if (side != boundary_side::inside) return side == boundary_side::on ? yes : *no;
  coords further = numbers.held(plus(times(yes, 2), *no, -1));
  if (holds(further) != true) return {};
  return further;
}

}  // namespace GRAZE_PER_TARGET::detail::gen
