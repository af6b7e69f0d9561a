// Signs, clamps, interpolation and rounding of single numbers.
#pragma once

#include <graze/math/stepwise.hpp>
#include <graze/scalar/elementary.hpp>

namespace GRAZE_PER_TARGET::detail {

inline constexpr auto blend = [](const auto& a, const auto& b, const auto& t) {
  return a + (b - a) * t;
};

inline constexpr auto blend_share = [](const auto& a, const auto& b, const auto& v) {
  return (v - a) / (b - a);
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// -1, 0 or 1.
// Constrained by only a part of `Scalar`, so that `detail::sign` wins where both are found.
template <detail::HasPolicy S>
constexpr int sign(const S& v) {
  detail::require_finite(v);
  return detail::sign(v);
}

/// -1 or 1, and `fallback` at zero.
template <Scalar S>
constexpr S sign_or(const S& v, const detail::like<S>& fallback) {
  detail::require_finite(fallback);
  const int side = graze::sign(v);
  return side == 0 ? fallback : static_cast<S>(side);
}

/// min(max(v, low), high). `unsorted` if high < low.
template <Scalar S>
constexpr S clamp(const S& v, const detail::like<S>& low, const detail::like<S>& high) {
  detail::require_finite(v, low, high);
  if (detail::less(high, low)) detail::raise(errc::unsorted);
  return detail::lesser(detail::greater(v, low), high);
}

template <Scalar S>
constexpr S clamp01(const S& v) {
  return graze::clamp(v, S{0}, S{1});
}

/// pow(clamp01(t), exponent)
template <Scalar S>
constexpr S pow01(const S& t, const detail::like<S>& exponent) {
  return graze::pow(graze::clamp01(t), exponent);
}

/// min(current + step, target) if current < target, else max(current - step, target).
/// The step must be positive.
template <Scalar S>
constexpr S approach(const S& current, const detail::like<S>& target, const detail::like<S>& step) {
  using detail::own;
  detail::require_finite(target);
  detail::require_step(step);
  if (detail::less(current, target))
    return detail::lesser(stored(own(current) + own(step)), target);
  return detail::greater(stored(own(current) - own(step)), target);
}

/// a + (b - a)·t
template <Scalar S>
constexpr S lerp(const S& a, const detail::like<S>& b, const detail::like<S>& t) {
  return detail::in_steps(detail::blend, a, b, t);
}

/// (v - a)/(b - a). `division_by_zero` if a = b.
template <Scalar S>
constexpr S inverse_lerp(const S& a, const detail::like<S>& b, const detail::like<S>& v) {
  return detail::in_steps(detail::blend_share, a, b, v);
}

/// lerp(to_a, to_b, inverse_lerp(from_a, from_b, v))
template <Scalar S>
constexpr S remap(const S& v, const detail::like<S>& from_a, const detail::like<S>& from_b,
                  const detail::like<S>& to_a, const detail::like<S>& to_b) {
  return detail::in_steps(
      [](const auto& x, const auto& a, const auto& b, const auto& c, const auto& d) {
        return detail::blend(c, d, detail::blend_share(a, b, x));
      },
      v, from_a, from_b, to_a, to_b);
}

/// floor(v + 1/2), with the sum taken exactly.
template <Scalar S>
constexpr S round_half_up(const S& v) {
  using detail::own;
  const auto whole = own(graze::floor(v));
  const auto part = own(v) - whole;
  return stored(whole + own(detail::less(stored(part + part), S{1}) ? S{0} : S{1}));
}

/// round(clamp(v, -1, 1)·steps)/steps, with ties to even and +0 for zero. `steps` must be positive.
template <Scalar S>
constexpr S quantize(const S& v, int steps = 127) {
  using detail::own;
  if (steps <= 0) detail::raise(errc::step_not_positive);
  const auto count = own(static_cast<S>(steps));
  // On the magnitude, the fraction is exact also in floating point.
  const S size = stored(own(detail::magnitude(graze::clamp(v, S{-1}, S{1}))) * count);
  const S whole = graze::floor(size);
  const auto part = own(size) - own(whole);
  const int past_half = detail::compare(stored(part + part), S{1});
  const bool up = past_half > 0 || (past_half == 0 && detail::is_odd(whole));
  const S level = stored((own(whole) + own(up ? S{1} : S{0})) / count);
  return detail::sign(v) < 0 ? detail::negative(level) : level;
}

}  // namespace graze
