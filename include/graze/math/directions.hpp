// The two conventions for an angle in the plane, as types that do not mix, and their directions.
#pragma once

#include <graze/math/angles.hpp>

#include <concepts>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// What `yaw` and `ccw_angle` share.
template <class Kind, Scalar S>
class heading {
 public:
  using scalar = S;

  static constexpr Kind from_degrees(const S& degrees) { return Kind{graze::to_radians(degrees)}; }

  [[nodiscard]] constexpr const S& radians() const { return radians_; }
  [[nodiscard]] constexpr S degrees() const { return graze::to_degrees(radians_); }

  friend constexpr bool operator==(const Kind& a, const Kind& b) {
    return compare(a.radians(), b.radians()) == 0;
  }

  /// Turned further by that many radians, in its own sense.
  friend constexpr Kind operator+(const Kind& a, const S& turn) {
    return Kind{stored(own(a.radians()) + own(turn))};
  }
  friend constexpr Kind operator-(const Kind& a, const S& turn) {
    return Kind{stored(own(a.radians()) - own(turn))};
  }

 protected:
  constexpr heading() = default;
  constexpr explicit heading(const S& radians) : radians_(radians) { require_finite(radians); }

 private:
  S radians_{};
};

/// The angle of to - from, counter-clockwise from +x.
template <Scalar S>
constexpr S angle_of_offset(const vec<S, d2>& from, const vec<S, d2>& to) {
  require_finite(from, to);
  const auto offset = measure_vec<S>([&](auto lift) { return over(lift.offset(from, to)); });
  if (!offset.saturated) return graze::atan2(offset.value.y, offset.value.x);
  // Half of any difference is in range.
  const vec<S, d2> half =
      measure_vec<S>([&](auto lift) { return over(number::scaled<-1>(lift.offset(from, to))); });
  return graze::atan2(half.y, half.x);
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Radians counter-clockwise from +x.
template <Scalar S>
class ccw_angle : public detail::heading<ccw_angle<S>, S> {
 public:
  constexpr ccw_angle() = default;
  constexpr explicit ccw_angle(const S& radians) : detail::heading<ccw_angle, S>(radians) {}

  /// atan2(d.y, d.x), which is 0 for the zero vector.
  static constexpr ccw_angle of(const vec<S, d2>& d) { return ccw_angle{graze::atan2(d.y, d.x)}; }

  /// The angle of to - from, also where that difference overflows.
  static constexpr ccw_angle between(const vec<S, d2>& from, const vec<S, d2>& to) {
    return ccw_angle{detail::angle_of_offset(from, to)};
  }

  /// atan2(-n.x, n.y): the angle that turns a body's local +y onto n.
  static constexpr ccw_angle aligning_up_with(const vec<S, d2>& n) {
    return between({S{0}, n.x}, {n.y, S{0}});
  }

  /// (cos, sin)
  [[nodiscard]] constexpr vec<S, d2> direction() const {
    return {graze::cos(this->radians()), graze::sin(this->radians())};
  }
};

/// Radians from +y toward +x, as on a compass.
template <Scalar S>
class yaw : public detail::heading<yaw<S>, S> {
 public:
  constexpr yaw() = default;
  constexpr explicit yaw(const S& radians) : detail::heading<yaw, S>(radians) {}

  /// atan2(d.x, d.y), which is 0 for the zero vector.
  static constexpr yaw of(const vec<S, d2>& d) { return yaw{graze::atan2(d.x, d.y)}; }

  /// The yaw of to - from, also where that difference overflows.
  static constexpr yaw between(const vec<S, d2>& from, const vec<S, d2>& to) {
    return yaw{detail::angle_of_offset<S>({from.y, from.x}, {to.y, to.x})};
  }

  /// (sin, cos)
  [[nodiscard]] constexpr vec<S, d2> direction() const {
    return {graze::sin(this->radians()), graze::cos(this->radians())};
  }
};

/// A `yaw` or a `ccw_angle`.
template <class A>
concept Heading = std::derived_from<A, detail::heading<A, typename A::scalar>>;

/// The same direction: angle_difference(a, pi()/2).
template <Scalar S>
constexpr yaw<S> to_yaw(const ccw_angle<S>& a) {
  return yaw<S>{graze::angle_difference(a.radians(), pi<S>() / S{2})};
}

template <Scalar S>
constexpr ccw_angle<S> to_ccw_angle(const yaw<S>& a) {
  return ccw_angle<S>{graze::angle_difference(a.radians(), pi<S>() / S{2})};
}

template <Heading A>
constexpr A normalize_angle(const A& a) {
  return A{graze::normalize_angle(a.radians())};
}

template <Heading A>
constexpr A wrap_angle(const A& a) {
  return A{graze::wrap_angle(a.radians())};
}

template <Heading A>
constexpr typename A::scalar angle_difference(const A& from, const A& to) {
  return graze::angle_difference(from.radians(), to.radians());
}

template <Heading A>
constexpr A approach_angle(const A& current, const A& target, const typename A::scalar& step) {
  return A{graze::approach_angle(current.radians(), target.radians(), step)};
}

template <Heading A>
constexpr A nearest_equivalent_angle(const A& a, const A& reference) {
  return A{graze::nearest_equivalent_angle(a.radians(), reference.radians())};
}

/// a.direction()·radius
template <Scalar S>
constexpr vec<S, d2> from_polar(const ccw_angle<S>& a, const detail::like<S>& radius = S{1}) {
  return stored(detail::own(a.direction()) * detail::own(radius));
}

/// (cos, sin)·radius, counter-clockwise from +x. The degrees are reduced exactly to [0, 45] before
/// they become radians, so the axes are exact and mirror images are too.
template <Scalar S>
constexpr vec<S, d2> from_polar_degrees(const S& degrees, const detail::like<S>& radius = S{1}) {
  const S given = stored(detail::own(degrees));
  // Only the lowest fixed-point value has no magnitude.
  const result<S> size = detail::checked_magnitude(given);
  S rest = detail::modulo(size ? *size : S{-(given + S{360})}, S{360});
  const auto fold = [&rest](int about) {
    const bool past = detail::less(static_cast<S>(about), rest);
    if (past) rest = static_cast<S>(2 * about) - rest;
    return past;
  };
  const bool below = fold(180) != (detail::sign(given) < 0);
  const bool leftward = fold(90);
  const bool steep = fold(45);
  vec<S, d2> d = ccw_angle<S>::from_degrees(rest).direction();
  if (rest == S{45}) d.y = d.x;
  if (steep) d = {d.y, d.x};
  if (leftward) d.x = detail::negative(d.x);
  if (below) d.y = detail::negative(d.y);
  return stored(detail::own(d) * detail::own(radius));
}

/// (c·v.x - s·v.y, s·v.x + c·v.y), where (c, s) is a.direction().
template <Scalar S>
constexpr vec<S, d2> rotate(const vec<S, d2>& v, const ccw_angle<S>& a) {
  return detail::in_steps(
      [](const auto& d, const auto& p) {
        return number::column{d.x * p.x - d.y * p.y, d.y * p.x + d.x * p.y};
      },
      a.direction(), v);
}

/// The unit vector with y = clamp(d.y, min_y, max_y) that heads the same way as d, or toward +x if
/// d is vertical. Each coordinate is rounded once. `outside_domain` if that y is outside [-1, 1].
template <Scalar S, Dimension D>
constexpr vec<S, D> clamp_elevation(const vec<S, D>& d, const detail::like<S>& min_y,
                                    const detail::like<S>& max_y) {
  detail::require_finite(d);
  const S y = graze::clamp(d.y, min_y, max_y);
  if (detail::less(S{1}, detail::magnitude(y))) detail::raise(errc::outside_domain);
  vec<S, D> level = d;
  level.y = S{0};
  if (detail::is_zero(level)) level.x = S{1};
  vec<S, D> out = detail::measure_vec<S>([&](auto lift) {
    const auto unit = detail::unit_along(lift(level));
    const auto run_squared = (lift.unit(S{1}) - lift.unit(y)) * (lift.unit(S{1}) + lift.unit(y));
    return detail::surd_vec{unit.a, unit.b, unit.c * run_squared, unit.d};
  });
  out.y = y;
  return out;
}

}  // namespace graze

GRAZE_PRECISE_END
