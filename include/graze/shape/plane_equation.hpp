// The equation behind planes, half-spaces and frusta, and the corners where such planes meet.
#pragma once

#include <graze/linear/measure.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET::detail {

/// normal·(x - origin) = offset. With both terms, a plane through a given point and a plane with
/// a given offset are each stored exactly.
template <Scalar S, Dimension D>
struct plane_equation {
  vec<S, D> normal;
  vec<S, D> origin;
  S offset{};

  /// normal·x on the plane.
  template <class Lift>
  [[nodiscard]] constexpr auto level(Lift lift) const {
    return dot(lift(normal), lift(origin)) + lift(offset);
  }

  /// A point of the plane.
  template <class Lift>
  [[nodiscard]] constexpr auto foot(Lift lift) const {
    const auto n = lift(normal);
    const auto size = length_squared(n);
    return over(lift(origin) * size + n * lift(offset), size);
  }
};

/// Picks planes by number.
using plane_choice = std::array<std::uint8_t, 3>;

/// Where the first two (in 3D, three) chosen planes meet. The divisor is the determinant of their
/// normals, which the order of the choice must make positive.
template <class Lift, Scalar S, Dimension D>
constexpr auto corner_of(Lift lift, const plane_equation<S, D>* planes, const plane_choice& pick) {
  const auto n = [&](std::size_t i) { return lift(planes[pick[i]].normal); };
  const auto level = [&](std::size_t i) { return planes[pick[i]].level(lift); };
  if constexpr (D::size == 2) {
    return over(perpendicular(n(0) * level(1) - n(1) * level(0)), cross(n(0), n(1)));
  } else {
    const auto across = cross(n(1), n(2));
    return over(across * level(0) + cross(n(2), n(0)) * level(1) + cross(n(0), n(1)) * level(2),
                dot(n(0), across));
  }
}

/// The direction of the line in which the first two chosen planes meet. In 2D that line is the
/// first plane, and runs backwards unless the second choice is the same.
template <class Lift, Scalar S, Dimension D>
constexpr auto crease_of(Lift lift, const plane_equation<S, D>* planes, const plane_choice& pick) {
  if constexpr (D::size == 2) {
    return negated_if(pick[0] != pick[1], perpendicular(lift(planes[pick[0]].normal)));
  } else {
    return cross(lift(planes[pick[0]].normal), lift(planes[pick[1]].normal));
  }
}

}  // namespace GRAZE_PER_TARGET::detail
