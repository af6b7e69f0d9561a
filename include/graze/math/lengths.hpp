// Lengths, unit vectors and the angle between vectors. The squares are exact and each result is
// rounded once, so nothing overflows on the way and no vector is too small.
#pragma once

#include <graze/math/stepwise.hpp>
#include <graze/scalar/elementary.hpp>

namespace GRAZE_PER_TARGET::detail {

/// The direction from `from` to a different point `to`.
template <Scalar S, Dimension D>
constexpr vec<S, D> unit_offset(const vec<S, D>& from, const vec<S, D>& to) {
  return measure_vec<S>([&](auto lift) { return unit_along(lift.offset(from, to)); });
}

/// The sign of |to - from| - reach, for reach ≥ 0.
template <Scalar S, Dimension D>
constexpr int compare_reach(const vec<S, D>& from, const vec<S, D>& to, const S& reach) {
  return decide<S>([&](auto lift) {
    return lift.sign(length_squared(lift.offset(from, to)) - square(lift(reach)));
  });
}

/// The cosine and the sine of the angle from a to b, each rounded once. In 3D the sine is never
/// negative.
template <Scalar S, Dimension D>
constexpr vec<S, d2> cos_sin_between(const vec<S, D>& a, const vec<S, D>& b) {
  require_direction(a);
  require_direction(b);
  return search<S>([&](auto lift) {
    const auto scale = length_squared(lift(a)) * length_squared(lift(b));
    const auto area = cross(lift(a), lift(b));
    const S cosine = lift.round(number::surd{number::zero{}, dot(lift(a), lift(b)), scale, scale});
    if constexpr (D::size == 2) {
      return vec<S, d2>{cosine, lift.round(number::surd{number::zero{}, area, scale, scale})};
    } else {
      return vec<S, d2>{cosine, lift.round(number::surd{number::zero{}, lift.unit(S{1}),
                                                        length_squared(area) * scale, scale})};
    }
  });
}

template <Scalar S, Dimension D>
constexpr S turn_between(const vec<S, D>& a, const vec<S, D>& b) {
  const vec<S, d2> turn = cos_sin_between(a, b);
  return graze::atan2(turn.y, turn.x);
}

/// The vector of that length from `from` toward a different point `to`, rounded once.
template <Scalar S, Dimension D>
constexpr vec<S, D> offset_of_length(const vec<S, D>& from, const vec<S, D>& to, const S& length) {
  return measure_vec<S>([&](auto lift) {
    const auto unit = unit_along(lift.offset(from, to));
    return surd_vec{unit.a, unit.b * lift(length), unit.c, unit.d};
  });
}

/// `to` if it is within step ≥ 0, else the point that far toward it, rounded once.
template <Scalar S, Dimension D>
constexpr vec<S, D> step_toward(const vec<S, D>& from, const vec<S, D>& to, const S& step) {
  if (compare_reach(from, to, step) <= 0) return to;
  return measure_vec<S>([&](auto lift) {
    const auto way = lift.offset(from, to);
    const auto size = length_squared(way);
    return surd_vec{lift(from) * size, way * lift(step), size, size};
  });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <Scalar S, Dimension D>
constexpr measured<S> distance_squared(const vec<S, D>& a, const vec<S, D>& b) {
  detail::require_finite(a, b);
  return detail::measure<S>([&](auto lift) { return length_squared(lift.offset(a, b)); });
}

template <Scalar S, Dimension D>
constexpr measured<S> distance(const vec<S, D>& a, const vec<S, D>& b) {
  detail::require_finite(a, b);
  return detail::measure<S>([&](auto lift) { return detail::length_of(lift, lift.offset(a, b)); });
}

template <Scalar S, Dimension D>
constexpr measured<S> length_squared(const vec<S, D>& v) {
  return graze::distance_squared(vec<S, D>{}, v);
}

template <Scalar S, Dimension D>
constexpr measured<S> length(const vec<S, D>& v) {
  return graze::distance(vec<S, D>{}, v);
}

/// v/|v|. `zero_direction` for the zero vector, and for no other.
template <Scalar S, Dimension D>
constexpr result<vec<S, D>> try_normalize(const vec<S, D>& v) {
  if (!is_finite(v)) return errc::not_finite;
  if (detail::is_zero(v)) return errc::zero_direction;
  return detail::unit_offset(vec<S, D>{}, v);
}

template <Scalar S, Dimension D>
constexpr vec<S, D> normalize(const vec<S, D>& v) {
  return graze::try_normalize(v).value();
}

/// v/|v|, or `fallback` as given for the zero vector.
template <Scalar S, Dimension D>
constexpr vec<S, D> normalize_or(const vec<S, D>& v, const vec<S, D>& fallback) {
  detail::require_finite(v, fallback);
  return graze::try_normalize(v).value_or(fallback);
}

template <Scalar S, Dimension D>
constexpr vec<S, D> normalize_or_zero(const vec<S, D>& v) {
  return graze::normalize_or(v, vec<S, D>{});
}

/// (to - from)/|to - from|, or zero if the points coincide.
template <Scalar S, Dimension D>
constexpr vec<S, D> direction_between(const vec<S, D>& from, const vec<S, D>& to) {
  detail::require_finite(from, to);
  return detail::compare(from, to) == 0 ? vec<S, D>{} : detail::unit_offset(from, to);
}

/// v if |v| ≤ limit, else v·limit/|v|. Being rounded, that may be longer by a last place.
template <Scalar S, Dimension D>
constexpr vec<S, D> clamp_length(const vec<S, D>& v, const detail::like<S>& limit) {
  detail::require_finite(v);
  detail::require_size(limit);
  if (detail::compare_reach(vec<S, D>{}, v, limit) <= 0) return v;
  return detail::offset_of_length(vec<S, D>{}, v, limit);
}

/// `target` if it is within a positive `step`, else the point that far toward it.
template <Scalar S, Dimension D>
constexpr vec<S, D> approach(const vec<S, D>& current, const vec<S, D>& target,
                             const detail::like<S>& step) {
  detail::require_finite(current, target);
  detail::require_step(step);
  return detail::step_toward(current, target, step);
}

/// Zero if |v| ≤ amount, else v - v·amount/|v|. A negative amount is `negative_size`.
template <Scalar S, Dimension D>
constexpr vec<S, D> shorten_by(const vec<S, D>& v, const detail::like<S>& amount) {
  detail::require_finite(v);
  detail::require_size(amount);
  return detail::step_toward(v, vec<S, D>{}, amount);
}

/// |v|·d, or its opposite if the exact v·d is negative. Saturates.
template <Scalar S, Dimension D>
constexpr vec<S, D> redirect_along(const vec<S, D>& v, const vec<S, D>& d) {
  detail::require_finite(v, d);
  return detail::measure_vec<S>([&](auto lift) {
    const bool backward = lift.sign(dot(lift(v), lift(d))) < 0;
    return detail::surd_vec{number::column<number::zero, D::size>{}, negated_if(backward, lift(d)),
                            length_squared(lift(v)), number::one{}};
  });
}

/// In [0, pi()], within three units in the last place. A zero vector is `zero_direction`.
template <Scalar S, Dimension D>
constexpr S angle_between(const vec<S, D>& a, const vec<S, D>& b) {
  return detail::magnitude(detail::turn_between(a, b));
}

/// The same in [-pi(), pi()], positive when b lies counter-clockwise of a.
template <Scalar S>
constexpr S signed_angle_between(const vec<S, d2>& a, const vec<S, d2>& b) {
  return detail::turn_between(a, b);
}

}  // namespace graze
