// Verbs that change a body's velocity. Each stores what the physics helper in its comment returns,
// so an error leaves the body as it was. n is a surface's unit normal.
#pragma once

#include <graze/math/gameplay/body.hpp>
#include <graze/math/physics/ballistics.hpp>
#include <graze/math/physics/drag.hpp>
#include <graze/math/physics/impulses.hpp>
#include <graze/math/physics/steering.hpp>
#include <graze/math/physics/velocity.hpp>

namespace graze {

/// `jump_off`: ends the motion into the surface, and leaves it at that speed.
template <MovingBody B>
constexpr void jump_off(B& body, const detail::body_vec<B>& n,
                        const detail::body_scalar<B>& speed) {
  detail::set_body_velocity(body, graze::jump_off(detail::body_velocity(body), n, speed));
}

/// `cancel_into`: ends the motion into the surface. Returns its `impact_speed`.
template <MovingBody B>
constexpr detail::body_scalar<B> land(B& body, const detail::body_vec<B>& n) {
  const auto v = detail::body_velocity(body);
  detail::set_body_velocity(body, graze::cancel_into(v, n));
  return graze::impact_speed(v, n);
}

/// `bounce`
template <MovingBody B>
constexpr void bounce(B& body, const detail::body_vec<B>& n,
                      const detail::body_scalar<B>& restitution = detail::body_scalar<B>{1}) {
  detail::set_body_velocity(body, graze::bounce(detail::body_velocity(body), n, restitution));
}

/// `dash_velocity`: goes that way alone, at that speed or more.
template <MovingBody B>
constexpr void dash(B& body, const detail::body_vec<B>& direction,
                    const detail::body_scalar<B>& speed) {
  detail::set_body_velocity(body,
                            graze::dash_velocity(detail::body_velocity(body), direction, speed));
}

/// `knock_back_velocity`: is thrown away from the source, and by `lift` upward.
template <MovingBody B>
constexpr void knock_back(B& body, const detail::body_vec<B>& source,
                          const detail::body_scalar<B>& speed,
                          const detail::body_scalar<B>& lift = {}) {
  detail::set_body_velocity(
      body, graze::knock_back_velocity(detail::body_position(body), detail::body_velocity(body),
                                       source, speed, lift));
}

/// `launch_velocity`: leaps so as to reach the target after a time t, under gravity g.
template <MovingBody B>
constexpr void leap_to(B& body, const detail::body_vec<B>& target, const detail::body_vec<B>& g,
                       const detail::body_scalar<B>& t) {
  detail::set_body_velocity(body,
                            graze::launch_velocity(detail::body_position(body), target, g, t));
}

/// `run_velocity`: speeds up or slows down along the unit vector d, and keeps its other motion.
template <MovingBody B>
constexpr void run_along(B& body, const detail::body_vec<B>& d, const detail::body_scalar<B>& speed,
                         const detail::body_scalar<B>& acceleration,
                         const detail::body_scalar<B>& dt) {
  detail::set_body_velocity(
      body, graze::run_velocity(detail::body_velocity(body), d, speed, acceleration, dt));
}

/// `surface_friction`: slides toward a stop.
template <MovingBody B>
constexpr void skid(B& body, const detail::body_vec<B>& n,
                    const detail::body_scalar<B>& deceleration, const detail::body_scalar<B>& dt) {
  detail::set_body_velocity(
      body, graze::surface_friction(detail::body_velocity(body), n, deceleration, dt));
}

/// `linear_drag`
template <MovingBody B>
constexpr void apply_drag(B& body, const detail::body_scalar<B>& rate,
                          const detail::body_scalar<B>& dt) {
  detail::set_body_velocity(body, graze::linear_drag(detail::body_velocity(body), rate, dt));
}

/// `add_impulse`
template <MovingBody B>
constexpr void apply_impulse(B& body, const detail::body_vec<B>& impulse,
                             const detail::body_scalar<B>& inverse_mass = detail::body_scalar<B>{
                                 1}) {
  detail::set_body_velocity(body,
                            graze::add_impulse(detail::body_velocity(body), impulse, inverse_mass));
}

/// `ballistic_velocity`: gains g·dt, and is not moved. It suits a body that a query will move.
template <MovingBody B>
constexpr void apply_gravity(B& body, const detail::body_vec<B>& g,
                             const detail::body_scalar<B>& dt) {
  detail::set_body_velocity(body, graze::ballistic_velocity(detail::body_velocity(body), g, dt));
}

/// `euler_step`: gains g·dt and moves on, through any obstacle.
template <PlaceableBody B>
constexpr void fly(B& body, const detail::body_vec<B>& g, const detail::body_scalar<B>& dt) {
  const auto next =
      graze::euler_step(detail::body_position(body), detail::body_velocity(body), g, dt);
  detail::set_body_position(body, next.position);
  detail::set_body_velocity(body, next.velocity);
}

}  // namespace graze
