// Products of vectors and components along a direction. d and n stand for unit vectors, and are
// used as given.
#pragma once

#include <graze/math/scalars.hpp>

namespace graze {

/// (a.x·b.x + a.y·b.y) + a.z·b.z
template <Scalar S, Dimension D>
constexpr S dot(const vec<S, D>& a, const vec<S, D>& b) {
  return stored(number::dot(detail::own(a), detail::own(b)));
}

/// a.x·b.y - a.y·b.x
template <Scalar S>
constexpr S cross(const vec<S, d2>& a, const vec<S, d2>& b) {
  return stored(number::cross(detail::own(a), detail::own(b)));
}

/// (a.y·b.z - a.z·b.y, a.z·b.x - a.x·b.z, a.x·b.y - a.y·b.x)
template <Scalar S>
constexpr vec<S, d3> cross(const vec<S, d3>& a, const vec<S, d3>& b) {
  return stored(number::cross(detail::own(a), detail::own(b)));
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
  using detail::own;
  return stored(own(a) + (own(b) - own(a)) * own(t));
}

/// d·(v·d)
template <Scalar S, Dimension D>
constexpr vec<S, D> project(const vec<S, D>& v, const vec<S, D>& d) {
  using detail::own;
  return stored(own(d) * dot(own(v), own(d)));
}

/// v - n·(v·n)
template <Scalar S, Dimension D>
constexpr vec<S, D> reject(const vec<S, D>& v, const vec<S, D>& n) {
  using detail::own;
  return stored(own(v) - own(n) * dot(own(v), own(n)));
}

/// v + d·amount
template <Scalar S, Dimension D>
constexpr vec<S, D> add_along(const vec<S, D>& v, const vec<S, D>& d,
                              const detail::like<S>& amount) {
  using detail::own;
  return stored(own(v) + own(d) * own(amount));
}

/// v + d·(component - v·d)
template <Scalar S, Dimension D>
constexpr vec<S, D> with_component_along(const vec<S, D>& v, const vec<S, D>& d,
                                         const detail::like<S>& component) {
  using detail::own;
  return stored(own(v) + own(d) * (own(component) - dot(own(v), own(d))));
}

/// with_component_along(v, d, approach(v·d, target, step))
template <Scalar S, Dimension D>
constexpr vec<S, D> approach_component_along(const vec<S, D>& v, const vec<S, D>& d,
                                             const detail::like<S>& target,
                                             const detail::like<S>& step) {
  return graze::with_component_along(v, d, graze::approach(graze::dot(v, d), target, step));
}

}  // namespace graze
