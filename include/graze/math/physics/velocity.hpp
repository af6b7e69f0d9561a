// Velocities at a surface, whose unit normal n points away from it.
#pragma once

#include <graze/math/vectors.hpp>

namespace graze {

/// max(0, -(v·n))
template <Scalar S, Dimension D>
constexpr S impact_speed(const vec<S, D>& v, const vec<S, D>& n) {
  const S into = detail::in_steps([](const auto& x, const auto& u) { return -dot(x, u); }, v, n);
  return detail::sign(into) > 0 ? into : S{0};
}

/// v - n·(v·n) if v·n < 0, else v.
template <Scalar S, Dimension D>
constexpr vec<S, D> cancel_into(const vec<S, D>& v, const vec<S, D>& n) {
  return detail::sign(graze::dot(v, n)) < 0 ? graze::reject(v, n) : v;
}

/// add_along(cancel_into(v, n), n, speed)
template <Scalar S, Dimension D>
constexpr vec<S, D> jump_off(const vec<S, D>& v, const vec<S, D>& n, const detail::like<S>& speed) {
  if (detail::sign(graze::dot(v, n)) >= 0) return graze::add_along(v, n, speed);
  return detail::in_steps(
      [](const auto& x, const auto& u, const auto& k) { return detail::rejection(x, u) + u * k; },
      v, n, speed);
}

/// v - n·((1 + restitution)·(v·n)) if v·n < 0, else v. A negative restitution is `outside_domain`.
template <Scalar S, Dimension D>
constexpr vec<S, D> bounce(const vec<S, D>& v, const vec<S, D>& n,
                           const detail::like<S>& restitution = S{1}) {
  if (graze::sign(restitution) < 0) detail::raise(errc::outside_domain);
  if (detail::sign(graze::dot(v, n)) >= 0) return v;
  return detail::in_steps([](const auto& x, const auto& u, const auto& one,
                             const auto& e) { return x - u * ((one + e) * dot(x, u)); },
                          v, n, S{1}, restitution);
}

/// v + (-r.y, r.x)·spin: the velocity at offset r of a body that turns counter-clockwise.
template <Scalar S>
constexpr vec<S, d2> point_velocity(const vec<S, d2>& v, const detail::like<S>& spin,
                                    const vec<S, d2>& r) {
  return detail::in_steps(
      [](const auto& x, const auto& w, const auto& arm) { return x + perpendicular(arm) * w; }, v,
      spin, r);
}

/// v + spin × r
template <Scalar S>
constexpr vec<S, d3> point_velocity(const vec<S, d3>& v, const vec<S, d3>& spin,
                                    const vec<S, d3>& r) {
  return detail::in_steps(
      [](const auto& x, const auto& w, const auto& arm) { return x + cross(w, arm); }, v, spin, r);
}

}  // namespace graze
