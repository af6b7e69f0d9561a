// Reynolds's steering behaviours. Each gives the velocity that a body at p would like to have. Add
// up several if you wish, and let `steer` move the body's own velocity toward the sum.
#pragma once

#include <graze/math/lengths.hpp>
#include <graze/math/physics/time_step.hpp>
#include <graze/math/vectors.hpp>

namespace graze {

/// approach(v, desired, acceleration·dt), or v if that step is zero.
template <Scalar S, Dimension D>
constexpr vec<S, D> steer(const vec<S, D>& v, const vec<S, D>& desired,
                          const detail::like<S>& acceleration, const detail::like<S>& dt) {
  detail::require_finite(v, desired);
  return detail::step_toward(v, desired, detail::over_time_step(acceleration, dt));
}

/// approach_component_along(v, d, speed, acceleration·dt), or v if that step is zero: steering
/// along the unit vector d alone. The speed may be negative.
template <Scalar S, Dimension D>
constexpr vec<S, D> run_velocity(const vec<S, D>& v, const vec<S, D>& d,
                                 const detail::like<S>& speed, const detail::like<S>& acceleration,
                                 const detail::like<S>& dt) {
  detail::require_finite(v, d, speed);
  const S step = detail::over_time_step(acceleration, dt);
  return detail::sign(step) == 0 ? v : graze::approach_component_along(v, d, speed, step);
}

/// Straight at the target at that speed, rounded once. Zero at the target.
template <Scalar S, Dimension D>
constexpr vec<S, D> seek_velocity(const vec<S, D>& p, const vec<S, D>& target,
                                  const detail::like<S>& speed) {
  detail::require_finite(p, target);
  detail::require_size(speed);
  if (detail::compare(p, target) == 0) return {};
  return detail::offset_of_length(p, target, speed);
}

/// seek_velocity(threat, p, speed)
template <Scalar S, Dimension D>
constexpr vec<S, D> flee_velocity(const vec<S, D>& p, const vec<S, D>& threat,
                                  const detail::like<S>& speed) {
  return graze::seek_velocity(threat, p, speed);
}

/// `seek_velocity`, slowed so that a body that brakes at `acceleration` in steps of dt stops on the
/// target. At a distance x the limit is √(2·acceleration·x) - acceleration·dt/2, or x/dt once
/// 2x ≤ acceleration·dt². The distance is rounded, and then the limit.
template <Scalar S, Dimension D>
constexpr vec<S, D> arrive_velocity(const vec<S, D>& p, const vec<S, D>& target,
                                    const detail::like<S>& speed,
                                    const detail::like<S>& acceleration,
                                    const detail::like<S>& dt) {
  detail::require_size(speed);
  detail::require_size(acceleration);
  detail::require_step(dt);
  const S apart = graze::distance(p, target);
  // Along this curve each step loses acceleration·dt exactly, and x/dt is its tangent.
  const S limit = detail::search<S>([&](auto lift) {
    const auto twice = scaled<1>(lift(apart));
    const auto step = lift(acceleration) * lift(dt);
    if (lift.sign(twice - step * lift(dt)) <= 0) {
      return lift.round(number::quotient(lift(apart), lift(dt)));
    }
    return lift.round(number::surd{-scaled<-1>(step), lift.unit(S{1}), twice * lift(acceleration),
                                   number::one{}});
  });
  return graze::seek_velocity(p, target, detail::lesser(speed, limit));
}

}  // namespace graze
