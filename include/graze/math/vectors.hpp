// Products of vectors and components along a direction. d and n stand for unit vectors, and are
// used as given.
#pragma once

#include <graze/math/scalars.hpp>

namespace GRAZE_PER_TARGET::detail {

inline constexpr auto dot_product = [](const auto& a, const auto& b) { return dot(a, b); };
inline constexpr auto cross_product = [](const auto& a, const auto& b) { return cross(a, b); };
inline constexpr auto rejection = [](const auto& v, const auto& n) { return v - n * dot(v, n); };

inline constexpr auto plus_multiple = [](const auto& v, const auto& d, const auto& k) {
  return v + d * k;
};

inline constexpr auto offset_along = [](const auto& from, const auto& to, const auto& d) {
  return dot(to - from, d);
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// (a.x·b.x + a.y·b.y) + a.z·b.z
template <Scalar S, Dimension D>
constexpr S dot(const vec<S, D>& a, const vec<S, D>& b) {
  return detail::in_steps(detail::dot_product, a, b);
}

/// a.x·b.y - a.y·b.x
template <Scalar S>
constexpr S cross(const vec<S, d2>& a, const vec<S, d2>& b) {
  return detail::in_steps(detail::cross_product, a, b);
}

/// (a.y·b.z - a.z·b.y, a.z·b.x - a.x·b.z, a.x·b.y - a.y·b.x)
template <Scalar S>
constexpr vec<S, d3> cross(const vec<S, d3>& a, const vec<S, d3>& b) {
  return detail::in_steps(detail::cross_product, a, b);
}

/// (-y, x): a quarter turn counter-clockwise.
template <Scalar S>
constexpr vec<S, d2> perpendicular(const vec<S, d2>& v) {
  return stored(number::perpendicular(detail::own(v)));
}

/// (y, -x)
template <Scalar S>
constexpr vec<S, d2> perpendicular_clockwise(const vec<S, d2>& v) {
  detail::require_finite(v);
  return {v.y, -v.x};
}

/// a + (b - a)·t
template <Scalar S, Dimension D>
constexpr vec<S, D> lerp(const vec<S, D>& a, const vec<S, D>& b, const detail::like<S>& t) {
  return detail::in_steps(detail::blend, a, b, t);
}

/// d·(v·d)
template <Scalar S, Dimension D>
constexpr vec<S, D> project(const vec<S, D>& v, const vec<S, D>& d) {
  return detail::in_steps([](const auto& x, const auto& u) { return u * dot(x, u); }, v, d);
}

/// v - n·(v·n)
template <Scalar S, Dimension D>
constexpr vec<S, D> reject(const vec<S, D>& v, const vec<S, D>& n) {
  return detail::in_steps(detail::rejection, v, n);
}

/// v + d·amount
template <Scalar S, Dimension D>
constexpr vec<S, D> add_along(const vec<S, D>& v, const vec<S, D>& d,
                              const detail::like<S>& amount) {
  return detail::in_steps(detail::plus_multiple, v, d, amount);
}

/// v + d·(component - v·d)
template <Scalar S, Dimension D>
constexpr vec<S, D> with_component_along(const vec<S, D>& v, const vec<S, D>& d,
                                         const detail::like<S>& component) {
  return detail::in_steps(
      [](const auto& x, const auto& u, const auto& k) { return x + u * (k - dot(x, u)); }, v, d,
      component);
}

/// with_component_along(v, d, approach(v·d, target, step))
template <Scalar S, Dimension D>
constexpr vec<S, D> approach_component_along(const vec<S, D>& v, const vec<S, D>& d,
                                             const detail::like<S>& target,
                                             const detail::like<S>& step) {
  using detail::own;
  detail::require_step(step);
  if (const auto along = dot(own(v), own(d)); !overflowed(along)) {
    return graze::with_component_along(v, d, graze::approach(stored(along), target, step));
  }
  // The component may not fit, but the change to it does.
  const S wanted = detail::in_steps(
      [](const auto& x, const auto& u, const auto& k) { return k - dot(x, u); }, v, d, target);
  if (!detail::less(step, detail::magnitude(wanted)))
    return graze::with_component_along(v, d, target);
  return graze::add_along(v, d, detail::sign(wanted) < 0 ? S{-step} : step);
}

}  // namespace graze
