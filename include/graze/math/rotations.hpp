// Rotations from directions, and the way from one rotation to another. Each step is exact and then
// rounded, so a rotation's norm and a direction's length do not matter.
#pragma once

#include <graze/linear/rotation_forms.hpp>
#include <graze/math/angles.hpp>
#include <graze/math/lengths.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <class T, class U, std::size_t N>
constexpr auto quaternion_dot(const std::array<T, N>& a, const std::array<U, N>& b) {
  if constexpr (N == 2) {
    return a[0] * b[0] + a[1] * b[1];
  } else {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
  }
}

/// The shorter way from one rotation to another: the unit quaternions start·cos x + tangent·sin x,
/// as x runs from 0 to half the angle between them. This is Shoemake's slerp in an orthonormal
/// basis, where nothing is divided by the sine of a small angle.
template <Scalar S, Dimension D>
struct great_arc {
  using quaternion = typename rotation<S, D>::component_array;

  quaternion start{};
  quaternion tangent{};
  /// (cos, sin) of the whole angle.
  vec<S, d2> end;

  /// Empty if a and b are the same geometry.
  static constexpr std::optional<great_arc> between(const rotation<S, D>& a,
                                                    const rotation<S, D>& b) {
    return search<S>([&](auto lift) -> std::optional<great_arc> {
      const auto p = lift_rotation(lift, a);
      const auto q = lift_rotation(lift, b);
      const auto pp = quaternion_dot(p, p);
      const auto pq = quaternion_dot(p, q);
      const auto scale = pp * quaternion_dot(q, q);
      const auto area_squared = scale - pq * pq;
      if (lift.sign(area_squared) <= 0) return std::nullopt;
      const auto over_root = [&](const auto& top, const auto& bottom) -> S {
        return lift.round(number::surd{number::zero{}, top, bottom, bottom});
      };
      const bool opposed = lift.sign(pq) < 0;
      const auto tangent_squared = pp * area_squared;
      great_arc out;
      for (std::size_t i = 0; i < p.size(); ++i) {
        out.start[i] = over_root(p[i], pp);
        out.tangent[i] =
            over_root(number::negated_if(opposed, q[i] * pp - p[i] * pq), tangent_squared);
      }
      out.end = {lift.round(number::quotient(pq * pq - area_squared, scale)),
                 lift.round(number::surd{number::zero{}, scaled<1>(abs(pq)), area_squared, scale})};
      return out;
    });
  }

  /// `pi` refuses a format so narrow that the angle could saturate.
  [[nodiscard]] constexpr S angle() const { return lesser(graze::atan2(end.y, end.x), pi<S>()); }

  /// The rotation that is turned that far from the start.
  [[nodiscard]] constexpr rotation<S, D> at(const S& turned) const {
    const cos_sin<S> half = half_angle(turned);
    const quaternion parts = search<S>([&](auto lift) {
      quaternion out;
      for (std::size_t i = 0; i < out.size(); ++i) {
        out[i] = lift.round(lift.unit(start[i]) * lift.unit(half.cos) +
                            lift.unit(tangent[i]) * lift.unit(half.sin));
      }
      return out;
    });
    return unit_rotation<S, D>(parts).value();
  }
};

/// (cos, sin) of half the angle of a unit vector. The two forms are in proportion, and each is
/// used where it does not cancel.
template <Scalar S>
constexpr vec<S, d2> bisected(const vec<S, d2>& turn) {
  return measure_vec<S>([&](auto lift) {
    const auto longer = lift.unit(S{1}) + abs(lift.unit(turn.x));
    using pair = number::column<decltype(-longer), 2>;
    if (sign(turn.x) >= 0) return unit_along(pair{longer, lift.unit(turn.y)});
    return unit_along(
        pair{lift.unit(magnitude(turn.y)), number::negated_if(sign(turn.y) < 0, longer)});
  });
}

/// The direction of a × b, unless that is zero.
template <Scalar S>
constexpr std::optional<vec<S, d3>> unit_cross(const vec<S, d3>& a, const vec<S, d3>& b) {
  return search<S>([&](auto lift) -> std::optional<vec<S, d3>> {
    const auto normal = cross(lift(a), lift(b));
    if (lift.leading_sign(normal) == 0) return std::nullopt;
    return round_vec(lift, unit_along(normal)).value;
  });
}

/// The axis of the shortest turn from a to b. Where they are in line it is as near +y as it can be,
/// so that a character who turns round stays upright.
template <Scalar S>
constexpr vec<S, d3> turning_axis(const vec<S, d3>& a, const vec<S, d3>& b) {
  if (const auto axis = unit_cross(a, b)) return *axis;
  const vec<S, d3> last_resort{S{0}, S{0}, S{1}};
  const auto level = unit_cross(vec<S, d3>{S{0}, S{1}, S{0}}, a);
  return level ? unit_cross(a, *level).value_or(last_resort) : last_resort;
}

template <Scalar S, Dimension D>
constexpr errc check_directions(const vec<S, D>& a, const vec<S, D>& b) {
  if (!all_finite(a, b)) return errc::not_finite;
  return is_zero(a) || is_zero(b) ? errc::zero_direction : errc{};
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The angle of the shortest turn from a to b, in [0, pi()].
template <Scalar S, Dimension D>
constexpr S angle_between(const rotation<S, D>& a, const rotation<S, D>& b) {
  const auto way = detail::great_arc<S, D>::between(a, b);
  return way ? way->angle() : S{0};
}

/// The share t of the shortest turn from a to b, at a steady rate. It is a itself at 0 and b itself
/// at 1, and goes on beyond them; `out_of_range` if the angle turned does not fit. Half a turn
/// apart, it heads for b's components rather than their negatives.
template <Scalar S, Dimension D>
constexpr result<rotation<S, D>> try_slerp(const rotation<S, D>& a, const rotation<S, D>& b,
                                           const detail::like<S>& t) {
  if (!is_finite(t)) return errc::not_finite;
  if (detail::sign(t) == 0) return a;
  if (detail::compare(t, S{1}) == 0) return b;
  const auto way = detail::great_arc<S, D>::between(a, b);
  if (!way) return a;
  const S whole = way->angle();
  const auto turned = detail::measure<S>([&](auto lift) { return lift(whole) * lift(t); });
  if (turned.saturated) return errc::out_of_range;
  return way->at(turned.value);
}

template <Scalar S, Dimension D>
constexpr rotation<S, D> slerp(const rotation<S, D>& a, const rotation<S, D>& b,
                               const detail::like<S>& t) {
  return graze::try_slerp(a, b, t).value();
}

/// The shortest turn from one direction to another, of any lengths but zero. Between opposites it
/// is counter-clockwise in 2D. In 3D it is about the axis nearest to +y, or about +z if they are
/// vertical.
template <Scalar S, Dimension D>
constexpr result<rotation<S, D>> try_rotation_between(const vec<S, D>& from, const vec<S, D>& to) {
  if (const errc why = detail::check_directions(from, to); why != errc{}) return why;
  const vec<S, d2> half = detail::bisected(detail::cos_sin_between(from, to));
  if constexpr (D::size == 2) {
    return detail::unit_rotation<S, D>({half.x, half.y});
  } else {
    const auto v = detail::offset_of_length(vec<S, D>{}, detail::turning_axis(from, to), half.y);
    return detail::unit_rotation<S, D>({half.x, v.x, v.y, v.z});
  }
}

template <Scalar S, Dimension D>
constexpr rotation<S, D> rotation_between(const vec<S, D>& from, const vec<S, D>& to) {
  return graze::try_rotation_between(from, to).value();
}

/// Turns +x to `forward`, which has any length but zero.
template <Scalar S>
constexpr result<rotation<S, d2>> try_look_rotation(const vec<S, d2>& forward) {
  return graze::try_rotation_between(vec<S, d2>{S{1}, S{0}}, forward);
}

template <Scalar S>
constexpr rotation<S, d2> look_rotation(const vec<S, d2>& forward) {
  return graze::try_look_rotation(forward).value();
}

/// Turns +z to `forward`, and +y as near to `up` as that allows. Both have any length but zero.
/// If they are in line, it is rotation_between(+z, forward).
template <Scalar S>
constexpr result<rotation<S, d3>> try_look_rotation(const vec<S, d3>& forward,
                                                    const vec<S, d3>& up = {S{0}, S{1}, S{0}}) {
  if (const errc why = detail::check_directions(forward, up); why != errc{}) return why;
  const auto x = detail::unit_cross(up, forward);
  if (!x) return graze::try_rotation_between(vec<S, d3>{S{0}, S{0}, S{1}}, forward);
  const vec<S, d3> y = detail::turning_axis(forward, *x);
  const vec<S, d3> z = graze::normalize(forward);
  matrix<S, 3> axes;
  for (std::size_t i = 0; i < 3; ++i) axes.rows[i] = {(*x)[i], y[i], z[i]};
  return graze::try_rotation_from_matrix(axes);
}

template <Scalar S>
constexpr rotation<S, d3> look_rotation(const vec<S, d3>& forward,
                                        const vec<S, d3>& up = {S{0}, S{1}, S{0}}) {
  return graze::try_look_rotation(forward, up).value();
}

}  // namespace graze
