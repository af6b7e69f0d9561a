// The velocity that is left after a time step dt. Each is the solution of its law, so a long step
// never reverses the motion, and two short steps equal a long one up to rounding.
#pragma once

#include <graze/math/lengths.hpp>
#include <graze/math/physics/time_step.hpp>
#include <graze/math/vectors.hpp>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
constexpr stepwise<S> decay(const S& rate, const S& dt) {
  return own(graze::exp(negative(over_time_step(rate, dt))));
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// v·exp(-rate·dt): drag in proportion to the speed.
template <Scalar S, Dimension D>
constexpr vec<S, D> linear_drag(const vec<S, D>& v, const detail::like<S>& rate,
                                const detail::like<S>& dt) {
  return stored(detail::own(v) * detail::decay(rate, dt));
}

/// The same for a speed, or a spin in 2D.
template <Scalar S>
constexpr S linear_drag(const S& v, const detail::like<S>& rate, const detail::like<S>& dt) {
  return stored(detail::own(v) * detail::decay(rate, dt));
}

/// v/(1 + (k·|v|)·dt): drag of k times the square of the speed, as in air. `out_of_range` if |v|
/// does not fit.
template <Scalar S, Dimension D>
constexpr vec<S, D> quadratic_drag(const vec<S, D>& v, const detail::like<S>& k,
                                   const detail::like<S>& dt) {
  detail::require_size(k);
  detail::require_step(dt);
  const auto slowed = [](const auto& x, const auto& one, const auto& c, const auto& speed,
                         const auto& t) { return x / (one + (c * speed) * t); };
  return detail::in_steps(slowed, v, S{1}, k, detail::in_range(graze::length(v)).value(), dt);
}

/// add_along(shorten_by(reject(v, n), deceleration·dt), n, v·n): sliding along a surface slows at a
/// steady rate and stops, and the motion along its unit normal n is kept.
template <Scalar S, Dimension D>
constexpr vec<S, D> surface_friction(const vec<S, D>& v, const vec<S, D>& n,
                                     const detail::like<S>& deceleration,
                                     const detail::like<S>& dt) {
  const S loss = detail::over_time_step(deceleration, dt);
  return graze::add_along(graze::shorten_by(graze::reject(v, n), loss), n, graze::dot(v, n));
}

}  // namespace graze
