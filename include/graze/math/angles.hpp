// Angles as plain numbers of radians, in either convention.
#pragma once

#include <graze/math/scalars.hpp>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
const S& cached_pi() {
  static const S value = graze::try_acos(S{-1}).value();
  return value;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// π rounded to S. `out_of_range` in a format too narrow for it.
template <Scalar S>
constexpr S pi() {
  if constexpr (detail::soft::OneLimb<S>) {
    constexpr auto value =
        detail::soft::format<S>::round(detail::soft::real<2>{detail::soft::quarter_pi, 2});
    return detail::in_range(value).value();
  } else {
    return std::is_constant_evaluated() ? graze::try_acos(S{-1}).value() : detail::cached_pi<S>();
  }
}

/// degrees·pi()/180, rounded once.
template <Scalar S>
constexpr S to_radians(const S& degrees) {
  detail::require_finite(degrees);
  return detail::measure<S>(
      [&](auto lift) { return number::quotient(lift(degrees) * lift(pi<S>()), lift(S{180})); });
}

/// radians·180/pi(), rounded once. Saturates.
template <Scalar S>
constexpr S to_degrees(const S& radians) {
  detail::require_finite(radians);
  return detail::measure<S>(
      [&](auto lift) { return number::quotient(lift(radians) * lift(S{180}), lift(pi<S>())); });
}

/// In [-pi(), pi()]. An angle already there is unchanged; any other loses a multiple of the true
/// 2π and is rounded once, so a huge angle keeps its direction.
template <Scalar S>
constexpr S normalize_angle(const S& radians) {
  detail::require_finite(radians);
  if (!detail::less(pi<S>(), detail::magnitude(radians))) return radians;
  return detail::evaluate(detail::soft::principal_angle{}, radians).value;
}

/// In [-pi(), pi()): `normalize_angle`, with -pi() for pi().
template <Scalar S>
constexpr S wrap_angle(const S& radians) {
  const S normalized = graze::normalize_angle(radians);
  return normalized == pi<S>() ? S{-normalized} : normalized;
}

/// The shortest turn: wrap_angle(normalize_angle(to) - normalize_angle(from)).
/// `out_of_range` in a format too narrow for a whole turn.
template <Scalar S>
constexpr S angle_difference(const S& from, const detail::like<S>& to) {
  using detail::own;
  if constexpr (requires { requires S::integer_bits < 4; }) detail::raise(errc::out_of_range);
  return graze::wrap_angle(
      stored(own(graze::normalize_angle(to)) - own(graze::normalize_angle(from))));
}

/// With d = angle_difference(current, target): normalize_angle(target) if |d| ≤ step, else
/// normalize_angle(normalize_angle(current) + sign(d)·step). The step must be positive.
template <Scalar S>
constexpr S approach_angle(const S& current, const detail::like<S>& target,
                           const detail::like<S>& step) {
  using detail::own;
  detail::require_step(step);
  const S turn = graze::angle_difference(current, target);
  if (!detail::less(step, detail::magnitude(turn))) return graze::normalize_angle(target);
  const auto start = own(graze::normalize_angle(current));
  return graze::normalize_angle(
      stored(detail::sign(turn) > 0 ? start + own(step) : start - own(step)));
}

/// The same direction, within half a turn of `reference`: `radians` itself if
/// |radians - reference| ≤ pi(), else reference + angle_difference(reference, radians).
template <Scalar S>
constexpr S nearest_equivalent_angle(const S& radians, const detail::like<S>& reference) {
  using detail::own;
  const S apart = detail::magnitude(stored(own(radians) - own(reference)));
  if (!detail::less(pi<S>(), apart)) return radians;
  return stored(own(reference) + own(graze::angle_difference(reference, radians)));
}

}  // namespace graze
