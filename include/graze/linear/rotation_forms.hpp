// Rotations from angles; rotations and poses to and from matrices.
#pragma once

#include <graze/linear/matrix.hpp>
#include <graze/linear/pose.hpp>
#include <graze/scalar/elementary/half_angle.hpp>

#include <array>
#include <cstddef>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

/// The rotation of a rounded unit quaternion, which `plain` arithmetic can carry just past ±1.
template <Scalar S, Dimension D>
constexpr result<rotation<S, D>> unit_rotation(typename rotation<S, D>::component_array parts) {
  for (S& part : parts) part = lesser(greater(part, S{-1}), S{1});
  return rotation<S, D>::try_from_components(parts);
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Counter-clockwise, in radians.
template <Scalar S>
constexpr result<rotation<S, d2>> try_rotation_from_angle(const S& angle) {
  if (!is_finite(angle)) return errc::not_finite;
  const auto half = detail::half_angle(angle);
  return rotation<S, d2>::try_make(half.cos, half.sin);
}

template <Scalar S>
constexpr rotation<S, d2> rotation_from_angle(const S& angle) {
  return try_rotation_from_angle(angle).value();
}

/// Counter-clockwise as seen from the tip of `axis`, which may have any length but zero.
/// The half angle's sine is rounded, and then its product with the exact unit axis.
template <Scalar S>
constexpr result<rotation<S, d3>> try_rotation_from_axis_angle(
    const vec<S, d3>& axis, const std::type_identity_t<S>& angle) {
  if (!detail::all_finite(axis, angle)) return errc::not_finite;
  if (detail::is_zero(axis)) return errc::zero_direction;
  const auto half = detail::half_angle(angle);
  const vec<S, d3> v = detail::measure_vec<S>([&](auto lift) {
    const auto unit = detail::unit_along(lift(axis));
    return detail::surd_vec{unit.a, unit.b * lift(half.sin), unit.c, unit.d};
  });
  return detail::unit_rotation<S, d3>({half.cos, v.x, v.y, v.z});
}

template <Scalar S>
constexpr rotation<S, d3> rotation_from_axis_angle(const vec<S, d3>& axis,
                                                   const std::type_identity_t<S>& angle) {
  return try_rotation_from_axis_angle(axis, angle).value();
}

/// Each entry rounded once.
template <Scalar S, Dimension D>
constexpr matrix<S, D::size> to_matrix(const rotation<S, D>& q) {
  return detail::search<S>([&](auto lift) {
    const auto exact = detail::turn_of(lift, q);
    matrix<S, D::size> out;
    for (std::size_t i = 0; i < D::size; ++i) {
      for (std::size_t j = 0; j < D::size; ++j) {
        out.rows[i][j] = lift.round(number::quotient(exact.rows[i][j], exact.norm));
      }
    }
    return out;
  });
}

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// For a rotation matrix, 4qqᵀ: each row is the quaternion, times one of its components.
template <class Lift, Scalar S>
constexpr auto outer_square(Lift lift, const matrix<S, 2>& m) {
  const auto at = [&](std::size_t i, std::size_t j) { return lift(m.rows[i][j]); };
  const auto two = lift(S{1}) + lift(S{1});
  const auto trace = at(0, 0) + at(1, 1);
  using row = std::array<decltype(two + trace), 2>;
  return std::array{row{two + trace, at(1, 0) - at(0, 1)}, row{at(1, 0) - at(0, 1), two - trace}};
}

template <class Lift, Scalar S>
constexpr auto outer_square(Lift lift, const matrix<S, 3>& m) {
  const auto at = [&](std::size_t i, std::size_t j) { return lift(m.rows[i][j]); };
  const auto unit = lift(S{1});
  const auto wx = at(2, 1) - at(1, 2), wy = at(0, 2) - at(2, 0), wz = at(1, 0) - at(0, 1);
  const auto xy = at(0, 1) + at(1, 0), xz = at(0, 2) + at(2, 0), yz = at(1, 2) + at(2, 1);
  using row = std::array<decltype(wx + wx), 4>;
  return std::array{row{(unit + at(0, 0)) + (at(1, 1) + at(2, 2)), wx, wy, wz},
                    row{wx, (unit + at(0, 0)) - (at(1, 1) + at(2, 2)), xy, xz},
                    row{wy, xy, (unit + at(1, 1)) - (at(0, 0) + at(2, 2)), yz},
                    row{wz, xz, yz, (unit + at(2, 2)) - (at(0, 0) + at(1, 1))}};
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The unit quaternion of a matrix that is a rotation up to rounding, with its largest component
/// positive. A scaling, shear or mirror is `not_a_rotation`: that is, a matrix with an entry more
/// than 1/64 from the result's.
template <Scalar S, std::size_t N>
  requires(N == 2 || N == 3)
constexpr result<rotation<S, detail::dimension_for<N>>> try_rotation_from_matrix(
    const matrix<S, N>& m) {
  using target = rotation<S, detail::dimension_for<N>>;
  if (!is_finite(m)) return errc::not_finite;
  return detail::search<S>([&](auto lift) -> result<target> {
    const auto rows = detail::outer_square(lift, m);
    // The diagonal sums to 4, so its largest entry marks a row that is far from zero.
    std::size_t best = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
      if (lift.sign(rows[i][i] - rows[best][best]) > 0) best = i;
    }
    const auto exact = detail::turn_of(rows[best]);
    for (std::size_t i = 0; i < N * N; ++i) {
      const auto miss = lift(m.rows[i / N][i % N]) * exact.norm - exact.rows[i / N][i % N];
      if (lift.sign(scaled<6>(abs(miss)) - exact.norm) > 0) return errc::not_a_rotation;
    }
    typename target::component_array parts;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i] = lift.round(number::surd{number::zero{}, rows[best][i], exact.norm, exact.norm});
    }
    return detail::unit_rotation<S, detail::dimension_for<N>>(parts);
  });
}

template <Scalar S, std::size_t N>
  requires(N == 2 || N == 3)
constexpr rotation<S, detail::dimension_for<N>> rotation_from_matrix(const matrix<S, N>& m) {
  return try_rotation_from_matrix(m).value();
}

/// The homogeneous matrix: the rotation's, with the position as a last column, over (0, …, 0, 1).
template <Scalar S, Dimension D>
constexpr matrix<S, D::size + 1> to_matrix(const pose<S, D>& frame) {
  const auto turn = to_matrix(frame.rotation());
  const auto position = detail::without_negative_zero(frame.position());
  matrix<S, D::size + 1> out;
  for (std::size_t i = 0; i < D::size; ++i) {
    for (std::size_t j = 0; j < D::size; ++j) out.rows[i][j] = turn.rows[i][j];
    out.rows[i].back() = position[i];
  }
  out.rows.back().back() = S{1};
  return out;
}

/// The reverse. A last row other than exactly (0, …, 0, 1) is `not_a_rotation` too.
template <Scalar S, std::size_t N>
  requires(N == 3 || N == 4)
constexpr result<pose<S, detail::dimension_for<N - 1>>> try_pose_from_matrix(
    const matrix<S, N>& m) {
  using D = detail::dimension_for<N - 1>;
  if (!is_finite(m)) return errc::not_finite;
  if (detail::compare(m.rows.back().back(), S{1}) != 0) return errc::not_a_rotation;
  matrix<S, D::size> turn;
  vec<S, D> position;
  for (std::size_t i = 0; i < D::size; ++i) {
    if (detail::sign(m.rows.back()[i]) != 0) return errc::not_a_rotation;
    for (std::size_t j = 0; j < D::size; ++j) turn.rows[i][j] = m.rows[i][j];
    position[i] = m.rows[i].back();
  }
  return detail::assemble<pose<S, D>>(result<vec<S, D>>{position}, try_rotation_from_matrix(turn));
}

template <Scalar S, std::size_t N>
  requires(N == 3 || N == 4)
constexpr pose<S, detail::dimension_for<N - 1>> pose_from_matrix(const matrix<S, N>& m) {
  return try_pose_from_matrix(m).value();
}

}  // namespace graze
