// What the closed forms of contacts have in common.
//
// `closed_pair(lift, a, b)` holds two shapes in enclosures. It proposes their nearest features in
// plain doubles, measures any features, and confirms by a few signs that they are the only nearest
// ones. A tie is never confirmed, so no tie rule is needed.
//
// Their locals are not const: g++ keeps a const aggregate in memory.
#pragma once

#include <graze/concepts/scalar.hpp>
#include <graze/number/enclosed.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Of two shapes without their radii.
template <number::Real T, std::size_t N>
struct nearest_points {
  using vector = number::enclosed_column<T, N>;

  /// Negative inside.
  number::enclosed<T> distance;
  /// From the first shape toward the second, in the first's axes.
  vector normal;
  /// Each in its shape's own frame.
  std::array<vector, 2> feet;

  static nearest_points apart_by(const vector& step, const vector& first,
                                 const vector& second = {}) {
    auto size = length(step);
    return {size, normalized(step, size), {first, second}};
  }

  /// Of two lines in 3D, whose starts are `lead` apart. The feet count from those starts, and the
  /// normal is along e × f unless it is `reversed`.
  static nearest_points of_lines(const vector& e, const vector& f, const vector& lead,
                                 bool reversed) {
    vector n = normalized(negated_if(reversed, cross(e, f)));
    auto whole = dot(cross(f, n), e);
    return {dot(n, lead),
            n,
            {e * (dot(cross(f, n), lead) / whole), f * (dot(cross(e, n), lead) / whole)}};
  }
};

/// A coordinate that is the difference of two stored numbers. No enclosure could show that a
/// floating-point value is zero, or has no remainder, so a pair names those that it knows.
template <Scalar S>
struct stored_difference {
  S from{}, to{};
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
