// Between graze's rotations, which have any norm, and a host's quaternions, which are unit.
#pragma once

#include <graze/linear/rotation.hpp>

#include <array>
#include <cstddef>

namespace graze {

/// For an adapter's `to_graze`. Rounding can carry a unit quaternion's component just past 1; then
/// all four are halved, which is the same rotation. The errors are those of the constructor.
template <Scalar S>
constexpr rotation<S, d3> rotation_from_quaternion(const S& w, const S& x, const S& y, const S& z) {
  const auto as_given = rotation<S, d3>::try_make(w, x, y, z);
  if (as_given.error() != errc::not_a_rotation) return as_given.value();
  return {w / S{2}, x / S{2}, y / S{2}, z / S{2}};
}

/// For an adapter's `from_graze`: w, x, y and z. A rotation whose squared norm is within 8 steps of
/// 1 keeps its bits. Any other is divided by its norm, each component rounded once.
template <Scalar S>
constexpr std::array<S, 4> unit_quaternion(const rotation<S, d3>& q) {
  return detail::search<S>([&](auto lift) {
    const auto v = detail::lift_rotation(lift, q);
    const auto norm = (v[0] * v[0] + v[1] * v[1]) + (v[2] * v[2] + v[3] * v[3]);
    const auto allowed = scaled<3>(lift(scalar_policy<S>::spacing(S{1})));
    std::array<S, 4> out = q.components();
    if (lift.sign(abs(norm - lift(S{1})) - allowed) <= 0) return out;
    for (std::size_t i = 0; i < 4; ++i) {
      out[i] = lift.round(number::surd{number::zero{}, v[i], norm, norm});
    }
    return out;
  });
}

}  // namespace graze
