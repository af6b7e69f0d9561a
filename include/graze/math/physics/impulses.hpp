// Sudden changes of velocity. A mass is given by its inverse, which is 0 for what cannot be moved.
#pragma once

#include <graze/linear/matrix.hpp>
#include <graze/math/lengths.hpp>
#include <graze/math/physics/velocity.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// The direction from `source` to p, or +y where they coincide.
template <Scalar S, Dimension D>
constexpr vec<S, D> away_from(const vec<S, D>& source, const vec<S, D>& p) {
  const vec<S, D> d = graze::direction_between(source, p);
  return is_zero(d) ? vec<S, D>{S{0}, S{1}} : d;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// v + impulse·inverse_mass
template <Scalar S, Dimension D>
constexpr vec<S, D> add_impulse(const vec<S, D>& v, const vec<S, D>& impulse,
                                const detail::like<S>& inverse_mass) {
  detail::require_size(inverse_mass);
  return graze::add_along(v, impulse, inverse_mass);
}

/// v + (force·inverse_mass)·dt
template <Scalar S, Dimension D>
constexpr vec<S, D> add_force(const vec<S, D>& v, const vec<S, D>& force,
                              const detail::like<S>& inverse_mass, const detail::like<S>& dt) {
  detail::require_size(inverse_mass);
  detail::require_step(dt);
  return detail::in_steps(
      [](const auto& x, const auto& f, const auto& w, const auto& t) { return x + (f * w) * t; }, v,
      force, inverse_mass, dt);
}

/// spin + (r × impulse)·inverse_inertia, for an impulse at offset r from the centre of mass.
template <Scalar S>
constexpr S add_angular_impulse(const S& spin, const vec<S, d2>& r, const vec<S, d2>& impulse,
                                const detail::like<S>& inverse_inertia) {
  detail::require_size(inverse_inertia);
  return detail::in_steps([](const auto& w, const auto& arm, const auto& j,
                             const auto& k) { return w + cross(arm, j) * k; },
                          spin, r, impulse, inverse_inertia);
}

/// spin + inverse_inertia·(r × impulse), with the tensor in world axes.
template <Scalar S>
constexpr vec<S, d3> add_angular_impulse(const vec<S, d3>& spin, const vec<S, d3>& r,
                                         const vec<S, d3>& impulse,
                                         const matrix<S, 3>& inverse_inertia) {
  return detail::make_vec<d3>([&](std::size_t i) {
    const auto& row = inverse_inertia.rows[i];
    return detail::in_steps([](const auto& w, const auto& arm, const auto& j,
                               const auto& k) { return w + dot(k, cross(arm, j)); },
                            spin[i], r, impulse, vec<S, d3>{row[0], row[1], row[2]});
  });
}

/// n·(((1 + restitution)·((va - vb)·n))/(inverse_mass_a + inverse_mass_b)): the impulse on b when
/// two bodies meet, where the unit normal n points from a to b. Give a its opposite. It is zero if
/// they are not closing, or neither can move. A negative restitution is `outside_domain`.
template <Scalar S, Dimension D>
constexpr vec<S, D> collision_impulse(const vec<S, D>& va, const detail::like<S>& inverse_mass_a,
                                      const vec<S, D>& vb, const detail::like<S>& inverse_mass_b,
                                      const vec<S, D>& n, const detail::like<S>& restitution) {
  detail::require_size(inverse_mass_a);
  detail::require_size(inverse_mass_b);
  if (graze::sign(restitution) < 0) detail::raise(errc::outside_domain);
  if (detail::sign(detail::in_steps(detail::offset_along, vb, va, n)) <= 0) return {};
  if (detail::sign(inverse_mass_a) == 0 && detail::sign(inverse_mass_b) == 0) return {};
  const auto impulse = [](const auto& a, const auto& wa, const auto& b, const auto& wb,
                          const auto& u, const auto& one,
                          const auto& e) { return u * (((one + e) * dot(a - b, u)) / (wa + wb)); };
  return detail::in_steps(impulse, va, inverse_mass_a, vb, inverse_mass_b, n, S{1}, restitution);
}

/// d·(strength·(1 - distance(center, p)/radius)), and zero from the radius on: a blast. d points
/// from the centre to p, or along +y at the centre. A negative strength pulls.
template <Scalar S, Dimension D>
constexpr vec<S, D> radial_impulse(const vec<S, D>& center, const vec<S, D>& p,
                                   const detail::like<S>& strength, const detail::like<S>& radius) {
  detail::require_finite(strength);
  detail::require_size(radius);
  const S apart = graze::distance(center, p);
  if (!detail::less(apart, radius)) return {};
  return detail::in_steps([](const auto& d, const auto& k, const auto& one, const auto& x,
                             const auto& r) { return d * (k * (one - x / r)); },
                          detail::away_from(center, p), strength, S{1}, apart, radius);
}

/// d·max(speed, v·d), where d is normalize(direction): all other motion ends, and a body that is
/// already faster that way is not slowed.
template <Scalar S, Dimension D>
constexpr vec<S, D> dash_velocity(const vec<S, D>& v, const vec<S, D>& direction,
                                  const detail::like<S>& speed) {
  detail::require_size(speed);
  const vec<S, D> d = graze::normalize(direction);
  if (detail::less(speed, graze::dot(v, d))) return graze::project(v, d);
  return stored(detail::own(d) * detail::own(speed));
}

/// jump_off(v, d, speed), and then `lift` more along +y. d points from the source to p, or along +y
/// where they coincide.
template <Scalar S, Dimension D>
constexpr vec<S, D> knock_back_velocity(const vec<S, D>& p, const vec<S, D>& v,
                                        const vec<S, D>& source, const detail::like<S>& speed,
                                        const detail::like<S>& lift = S{0}) {
  detail::require_size(speed);
  vec<S, D> out = graze::jump_off(v, detail::away_from(source, p), speed);
  out.y = stored(detail::own(out.y) + detail::own(lift));
  return out;
}

}  // namespace graze
