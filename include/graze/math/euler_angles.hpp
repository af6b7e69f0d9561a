// Rotations to and from angles about the axes.
//
// The matrix of turns about the axes i, j, k has the column k (±sin b, ∓sin a·cos b, cos a·cos b)
// and the row i (cos b·cos c, ∓cos b·sin c, ±sin b). The entries are exact, so each pair gives its
// angle in full however small cos b is, and gimbal lock is an exact test.
#pragma once

#include <graze/linear/rotation_forms.hpp>
#include <graze/scalar/elementary.hpp>

#include <array>
#include <cstddef>

namespace graze {

/// The order of three turns, each about the body's own axis as the earlier ones left it. So `yxz`
/// is yaw, pitch and then roll, and its matrix is Ry·Rx·Rz.
enum class euler_order : unsigned char { xyz, xzy, yxz, yzx, zxy, zyx };

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

constexpr result<std::array<std::size_t, 3>> axes_of(euler_order order) {
  constexpr std::array<std::array<std::size_t, 3>, 6> axes{
      {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};
  const auto index = static_cast<std::size_t>(order);
  if (index >= axes.size()) return errc::outside_domain;
  return axes[index];
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Turns by angles.x about x, angles.y about y and angles.z about z, counter-clockwise, in the
/// given order. The half angles' sines and cosines are rounded, and then their exact product.
template <Scalar S>
constexpr result<rotation<S, d3>> try_rotation_from_euler(const vec<S, d3>& angles,
                                                          euler_order order = euler_order::yxz) {
  if (!is_finite(angles)) return errc::not_finite;
  const auto axes = detail::axes_of(order);
  if (!axes) return axes.error();
  std::array<std::array<S, 4>, 3> turns{};
  for (std::size_t n = 0; n < 3; ++n) {
    const auto half = detail::half_angle(angles[(*axes)[n]]);
    turns[n][0] = half.cos;
    turns[n][1 + (*axes)[n]] = half.sin;
  }
  return detail::unit_rotation<S, d3>(detail::search<S>([&](auto lift) {
    const auto turn = [&](std::size_t n) {
      const auto& [w, x, y, z] = turns[n];
      return std::array{lift.unit(w), lift.unit(x), lift.unit(y), lift.unit(z)};
    };
    const auto exact = detail::product(detail::product(turn(0), turn(1)), turn(2));
    std::array<S, 4> parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = lift.round(exact[i]);
    return parts;
  }));
}

template <Scalar S>
constexpr rotation<S, d3> rotation_from_euler(const vec<S, d3>& angles,
                                              euler_order order = euler_order::yxz) {
  return graze::try_rotation_from_euler(angles, order).value();
}

/// The reverse. The second turn is in [-π/2, π/2] and the others in [-π, π]. Where the second is
/// exactly a quarter turn, the third is 0.
/// Near that, a last bit of q can move much of the first angle into the third.
template <Scalar S>
constexpr vec<S, d3> to_euler(const rotation<S, d3>& q, euler_order order = euler_order::yxz) {
  const auto axes = detail::axes_of(order).value();
  const std::size_t i = axes[0], j = axes[1], k = axes[2];
  const bool cyclic = j == (i + 1) % 3;
  // The cosine and sine of each turn.
  const auto turns = detail::search<S>([&](auto lift) {
    const auto exact = detail::turn_of(lift, q);
    const auto& m = exact.rows;
    const auto unit = [&](const auto& cosine, const auto& sine, bool negate) -> vec<S, d2> {
      using pair = number::column<decltype(-sine), 2>;
      return detail::round_vec(lift,
                               detail::unit_along(pair{cosine, number::negated_if(negate, sine)}));
    };
    const auto level = square(m[k][k]) + square(m[j][k]);
    const vec<S, d2> second{
        lift.round(number::surd{number::zero{}, lift.unit(S{1}), level, exact.norm}),
        lift.round(number::quotient(number::negated_if(!cyclic, m[i][k]), exact.norm))};
    if (lift.sign(level) == 0) {
      return std::array{unit(m[j][j], m[k][j], !cyclic), second, vec<S, d2>{S{1}, S{0}}};
    }
    return std::array{unit(m[k][k], m[j][k], cyclic), second, unit(m[i][i], m[i][j], cyclic)};
  });
  vec<S, d3> angles;
  for (std::size_t n = 0; n < 3; ++n) angles[axes[n]] = graze::atan2(turns[n].y, turns[n].x);
  return angles;
}

/// The reverse of `rotation_from_angle`, in [-π, π].
template <Scalar S>
constexpr S to_angle(const rotation<S, d2>& q) {
  const matrix<S, 2> m = graze::to_matrix(q);
  return graze::atan2(m.rows[1][0], m.rows[0][0]);
}

}  // namespace graze
