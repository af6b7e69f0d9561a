// Verbs that steer or turn a body for one time step. Each stores what the physics helper in its
// comment returns, so an error leaves the body as it was.
#pragma once

#include <graze/math/gameplay/body.hpp>
#include <graze/math/physics/steering.hpp>
#include <graze/math/physics/turning.hpp>

namespace graze {

/// It has a position, and a rotation that can be set: a `rotation`, a `yaw` or a `ccw_angle`.
template <class B>
concept TurningBody =
    requires(B& b, const detail::body_vec<B>& p, const detail::body_scalar<B>& angle) {
      detail::set_body_rotation(b, graze::face_toward(detail::body_rotation(b), p, p, angle));
    };

/// `steer` toward `seek_velocity`: chases the target, and runs past it.
template <MovingBody B>
constexpr void seek(B& body, const detail::body_vec<B>& target, const detail::body_scalar<B>& speed,
                    const detail::body_scalar<B>& acceleration, const detail::body_scalar<B>& dt) {
  const auto desired = graze::seek_velocity(detail::body_position(body), target, speed);
  detail::set_body_velocity(body,
                            graze::steer(detail::body_velocity(body), desired, acceleration, dt));
}

/// `steer` toward `flee_velocity`.
template <MovingBody B>
constexpr void flee(B& body, const detail::body_vec<B>& threat, const detail::body_scalar<B>& speed,
                    const detail::body_scalar<B>& acceleration, const detail::body_scalar<B>& dt) {
  const auto desired = graze::flee_velocity(detail::body_position(body), threat, speed);
  detail::set_body_velocity(body,
                            graze::steer(detail::body_velocity(body), desired, acceleration, dt));
}

/// `steer` toward `arrive_velocity`: brakes in time to stop on the target.
template <MovingBody B>
constexpr void arrive(B& body, const detail::body_vec<B>& target,
                      const detail::body_scalar<B>& speed,
                      const detail::body_scalar<B>& acceleration,
                      const detail::body_scalar<B>& dt) {
  const auto desired =
      graze::arrive_velocity(detail::body_position(body), target, speed, acceleration, dt);
  detail::set_body_velocity(body,
                            graze::steer(detail::body_velocity(body), desired, acceleration, dt));
}

/// `home_in_velocity`: turns its velocity toward the target, and keeps its speed.
template <MovingBody B>
constexpr void home_in(B& body, const detail::body_vec<B>& target,
                       const detail::body_scalar<B>& max_angle) {
  detail::set_body_velocity(
      body, graze::home_in_velocity(detail::body_position(body), detail::body_velocity(body),
                                    target, max_angle));
}

/// `face_toward`: turns its rotation toward the target.
template <TurningBody B>
constexpr void face_toward(B& body, const detail::body_vec<B>& target,
                           const detail::body_scalar<B>& max_angle) {
  detail::set_body_rotation(
      body, graze::face_toward(detail::body_rotation(body), detail::body_position(body), target,
                               max_angle));
}

/// The same in 3D, with another up than +y.
template <TurningBody B>
  requires(detail::body_vec<B>::dimension::size == 3)
constexpr void face_toward(B& body, const detail::body_vec<B>& target,
                           const detail::body_scalar<B>& max_angle, const detail::body_vec<B>& up) {
  detail::set_body_rotation(
      body, graze::face_toward(detail::body_rotation(body), detail::body_position(body), target,
                               max_angle, up));
}

}  // namespace graze
