// Flight under a constant acceleration g, such as (0, -9.81).
#pragma once

#include <graze/math/vectors.hpp>

namespace graze {

/// (p + v·t) + (g·t)·(t/2)
template <Scalar S, Dimension D>
constexpr vec<S, D> ballistic_position(const vec<S, D>& p, const vec<S, D>& v, const vec<S, D>& g,
                                       const detail::like<S>& t) {
  using detail::own;
  return stored(own(p) + own(v) * own(t) + (own(g) * own(t)) * (own(t) / own(S{2})));
}

/// v + g·t
template <Scalar S, Dimension D>
constexpr vec<S, D> ballistic_velocity(const vec<S, D>& v, const vec<S, D>& g,
                                       const detail::like<S>& t) {
  return graze::add_along(v, g, t);
}

/// max(0, -(v·g)/(g·g)), rounded once. No gravity is `zero_direction`.
template <Scalar S, Dimension D>
constexpr measured<S> time_to_apex(const vec<S, D>& v, const vec<S, D>& g) {
  detail::require_finite(v);
  detail::require_direction(g);
  return detail::search<S>([&](auto lift) {
    const auto climb = -dot(lift(v), lift(g));
    if (lift.sign(climb) <= 0) return measured<S>{};
    return lift.round(number::quotient(climb, length_squared(lift(g))));
  });
}

/// ballistic_position(p, v, g, time_to_apex(v, g)); `out_of_range` if that time is.
template <Scalar S, Dimension D>
constexpr vec<S, D> ballistic_apex(const vec<S, D>& p, const vec<S, D>& v, const vec<S, D>& g) {
  return graze::ballistic_position(p, v, g, detail::in_range(graze::time_to_apex(v, g)).value());
}

/// (to - from)/t - g·(t/2): the velocity that arrives after a positive time t.
template <Scalar S, Dimension D>
constexpr vec<S, D> launch_velocity(const vec<S, D>& from, const vec<S, D>& to, const vec<S, D>& g,
                                    const detail::like<S>& t) {
  using detail::own;
  detail::require_step(t);
  const auto mean = number::per_axis<D::size>([&](const auto& part) { return part / own(t); },
                                              own(to) - own(from));
  return stored(mean - own(g) * (own(t) / own(S{2})));
}

template <Scalar S, Dimension D>
struct ballistic_state {
  vec<S, D> position;
  vec<S, D> velocity;

  friend bool operator==(const ballistic_state&, const ballistic_state&) = default;
};

/// Semi-implicit Euler: v' = v + g·dt, and then p' = p + v'·dt. The step must be positive.
template <Scalar S, Dimension D>
constexpr ballistic_state<S, D> euler_step(const vec<S, D>& p, const vec<S, D>& v,
                                           const vec<S, D>& g, const detail::like<S>& dt) {
  detail::require_step(dt);
  const vec<S, D> velocity = graze::add_along(v, g, dt);
  return {graze::add_along(p, velocity, dt), velocity};
}

}  // namespace graze
