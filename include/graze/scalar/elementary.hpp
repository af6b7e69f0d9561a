// Elementary functions that give the same bits everywhere: they compute in integers alone.
//
// A fixed-point, float or double result is rounded to nearest from more than 100 correct bits.
// A `rational` one is exact where it is a fraction, and otherwise rounded to odd. Angles are in
// radians and may have any size. Zero is +0; NaN and infinity are `not_finite`.
//
// Write `graze::sin(x)` in full: unqualified, a double finds the C library's function first.
#pragma once

#include <graze/scalar/elementary/circular.hpp>
#include <graze/scalar/elementary/evaluate.hpp>
#include <graze/scalar/elementary/exponential.hpp>
#include <graze/scalar/elementary/inverse.hpp>
#include <graze/scalar/elementary/whole.hpp>

namespace GRAZE_PER_TARGET::detail {

/// The value, saturated or not. A `rational` has no end to saturate at.
template <Scalar S>
constexpr S saturating(const result<measured<S>>& x) {
  if (x->saturated && sign(x->value) == 0) raise(errc::out_of_range);
  return x->value;
}

template <Scalar S>
constexpr result<S> unless_saturated(const result<measured<S>>& x) {
  if (!x) return x.error();
  return detail::in_range(*x);
}

template <class Function, Scalar S>
constexpr result<measured<S>> on_finite(const Function& f, const S& x) {
  if (!is_finite(x)) return errc::not_finite;
  return detail::evaluate(f, x);
}

template <class Function, Scalar S>
constexpr result<measured<S>> on_unit_interval(const Function& f, const S& x) {
  if (is_finite(x) && less(S{1}, magnitude(x))) return errc::outside_domain;
  return on_finite(f, x);
}

template <Scalar S>
constexpr result<measured<S>> logarithm_of(const S& x) {
  if (is_finite(x) && sign(unwrapped(x)) <= 0) return errc::outside_domain;
  return on_finite(soft::logarithm{}, x);
}

template <Scalar S>
constexpr result<measured<S>> power_of(const S& base, const S& exponent) {
  if (!is_finite(base) || !is_finite(exponent)) return errc::not_finite;
  const int side = sign(unwrapped(base));
  const auto& y = unwrapped(exponent);
  if (side == 0) {
    if (sign(y) < 0) return errc::division_by_zero;
    return measured<S>{sign(y) == 0 ? S{1} : S{0}};
  }
  if (side < 0 && compare(round_down(y), y) != 0) return errc::outside_domain;
  return detail::evaluate(soft::power{side < 0 && is_odd(y)}, base, exponent);
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <Scalar S>
constexpr S sin(const S& angle) {
  return detail::evaluate(detail::soft::sine{}, angle).value;
}

template <Scalar S>
constexpr S cos(const S& angle) {
  return detail::evaluate(detail::soft::cosine{}, angle).value;
}

/// Saturates.
template <Scalar S>
constexpr S tan(const S& angle) {
  return detail::evaluate(detail::soft::tangent{}, angle).value;
}

/// `out_of_range` where `tan` would saturate.
template <Scalar S>
constexpr result<S> try_tan(const S& angle) {
  return detail::unless_saturated(detail::on_finite(detail::soft::tangent{}, angle));
}

/// In [-π/2, π/2]. An argument outside [-1, 1] is `outside_domain`.
template <Scalar S>
constexpr result<S> try_asin(const S& x) {
  return detail::unless_saturated(detail::on_unit_interval(detail::soft::arcsine{}, x));
}

template <Scalar S>
constexpr S asin(const S& x) {
  return graze::try_asin(x).value();
}

/// In [0, π]. An argument outside [-1, 1] is `outside_domain`; a format too narrow for the angle
/// gives `out_of_range`.
template <Scalar S>
constexpr result<S> try_acos(const S& x) {
  return detail::unless_saturated(detail::on_unit_interval(detail::soft::arccosine{}, x));
}

/// Saturates in a format too narrow for the angle.
template <Scalar S>
constexpr S acos(const S& x) {
  return detail::saturating(detail::on_unit_interval(detail::soft::arccosine{}, x));
}

/// The angle of the point (x, y), in (-π, π] before rounding. It is 0 at the origin, and -0
/// counts as +0. Saturates in a format too narrow for the angle.
template <Scalar S>
constexpr S atan2(const S& y, const S& x) {
  return detail::evaluate(detail::soft::arctangent{}, y, x).value;
}

template <Scalar S>
constexpr S atan(const S& x) {
  return graze::atan2(x, S{1});
}

/// Saturates. A `rational` result beyond 2^±1048576 is `out_of_range`.
template <Scalar S>
constexpr S exp(const S& x) {
  return detail::saturating(detail::on_finite(detail::soft::exponential{}, x));
}

/// `out_of_range` where `exp` would saturate.
template <Scalar S>
constexpr result<S> try_exp(const S& x) {
  return detail::unless_saturated(detail::on_finite(detail::soft::exponential{}, x));
}

/// The natural logarithm. Zero and negative arguments are `outside_domain`. Saturates.
template <Scalar S>
constexpr S log(const S& x) {
  return detail::saturating(detail::logarithm_of(x));
}

/// Also `out_of_range` where `log` would saturate.
template <Scalar S>
constexpr result<S> try_log(const S& x) {
  return detail::unless_saturated(detail::logarithm_of(x));
}

/// 0⁰ is 1, and a negative power of 0 is `division_by_zero`. A negative base needs a whole
/// exponent, or is `outside_domain`. Saturates as `exp` does. A `rational` fraction whose odd
/// parts would exceed about 65,536 bits is rounded like an irrational result.
template <Scalar S>
constexpr S pow(const S& base, const std::type_identity_t<S>& exponent) {
  return detail::saturating(detail::power_of(base, exponent));
}

/// Also `out_of_range` where `pow` would saturate.
template <Scalar S>
constexpr result<S> try_pow(const S& base, const std::type_identity_t<S>& exponent) {
  return detail::unless_saturated(detail::power_of(base, exponent));
}

/// Correctly rounded. A negative argument is `outside_domain`.
template <Scalar S>
constexpr result<S> try_sqrt(const S& x) {
  if (!is_finite(x)) return errc::not_finite;
  if (detail::sign(detail::unwrapped(x)) < 0) return errc::outside_domain;
  return detail::evaluate(detail::soft::root{}, x).value;
}

template <Scalar S>
constexpr S sqrt(const S& x) {
  return graze::try_sqrt(x).value();
}

template <Scalar S>
constexpr S abs(const S& x) {
  if (!is_finite(x)) detail::raise(errc::not_finite);
  if constexpr (detail::Ieee<S>) {
    using grid = detail::ieee_grid<S>;
    return grid::value(static_cast<std::int64_t>(number::magnitude_of(grid::index(x))));
  } else {
    return detail::magnitude(x);
  }
}

/// The greatest whole number that is at most x.
template <Scalar S>
constexpr S floor(const S& x) {
  if (!is_finite(x)) detail::raise(errc::not_finite);
  return detail::round_down(x);
}

}  // namespace graze
