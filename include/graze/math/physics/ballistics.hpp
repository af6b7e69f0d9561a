// Flight under a constant acceleration g, such as (0, -9.81).
#pragma once

#include <graze/math/vectors.hpp>

namespace GRAZE_PER_TARGET::detail {

inline constexpr auto flight = [](const auto& p, const auto& v, const auto& g, const auto& t,
                                  const auto& two) { return p + v * t + (g * t) * (t / two); };

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// (p + v·t) + (g·t)·(t/2)
template <Scalar S, Dimension D>
constexpr vec<S, D> ballistic_position(const vec<S, D>& p, const vec<S, D>& v, const vec<S, D>& g,
                                       const detail::like<S>& t) {
  return detail::in_steps(detail::flight, p, v, g, t, S{2});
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

/// ballistic_position(p, v, g, time_to_apex(v, g)); `out_of_range` if neither that time nor the
/// apex fits.
template <Scalar S, Dimension D>
constexpr vec<S, D> ballistic_apex(const vec<S, D>& p, const vec<S, D>& v, const vec<S, D>& g) {
  const measured<S> time = graze::time_to_apex(v, g);
  if constexpr (ExactScalar<S>) {
    const auto apex = [](const auto& from, const auto& u, const auto& a, const auto& two) {
      return detail::flight(from, u, a, -dot(u, a) / dot(a, a), two);
    };
    if (time.saturated) return detail::in_range(detail::in_one_step(apex, p, v, g, S{2})).value();
  }
  return graze::ballistic_position(p, v, g, detail::in_range(time).value());
}

/// (to - from)/t - g·(t/2): the velocity that arrives after a positive time t.
template <Scalar S, Dimension D>
constexpr vec<S, D> launch_velocity(const vec<S, D>& from, const vec<S, D>& to, const vec<S, D>& g,
                                    const detail::like<S>& t) {
  detail::require_step(t);
  const auto launch = [](const auto& a, const auto& b, const auto& pull, const auto& time,
                         const auto& two) {
    const auto mean = number::per_axis<D::size>([&](const auto& x) { return x / time; }, b - a);
    return mean - pull * (time / two);
  };
  return detail::in_steps(launch, from, to, g, t, S{2});
}

/// √(2·gravity·height), rounded once: the upward speed that peaks at that height. Neither may be
/// negative. Saturates.
template <Scalar S>
constexpr S takeoff_speed(const S& height, const detail::like<S>& gravity) {
  detail::require_size(height);
  detail::require_size(gravity);
  return detail::measure<S>([&](auto lift) {
    return number::surd{number::zero{}, lift.unit(S{1}), scaled<1>(lift(gravity) * lift(height)),
                        number::one{}};
  });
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
  const auto position = [](const auto& from, const auto& u, const auto& a, const auto& t) {
    return from + (u + a * t) * t;
  };
  return {detail::in_steps(position, p, v, g, dt), graze::add_along(v, g, dt)};
}

}  // namespace graze
