// A path against a triangle in 3D or a segment in 2D, by Cramer's rule on
// start + t·step = a + u·(b - a) + v·(c - a). A path in the facet's own plane, or a facet that is
// too flat to have one, goes to the general search.
#pragma once

#include <graze/query/cast/general.hpp>

#include <optional>

namespace graze::detail {

template <class T>
concept Facet = (Is<T, triangle> && dimension_of<T>::size == 3) ||
                (Is<T, segment> && dimension_of<T>::size == 2);

template <class Lift, Facet F>
constexpr auto facet_normal(Lift lift, const F& facet) {
  if constexpr (Is<F, triangle>) {
    return cross(lift.offset(facet.a(), facet.b()), lift.offset(facet.a(), facet.c()));
  } else {
    return perpendicular(lift.offset(facet.a(), facet.b()));
  }
}

enum class crossing : unsigned char { none, at_start, from_front, from_behind, in_plane };

template <Path P, Facet F>
constexpr crossing cross_facet(const P& path, const F& facet) {
  const auto formula = [](auto lift, const P& line, const F& target) {
    const auto step = step_of(lift, line);
    const auto offset = lift.offset(target.a(), start_of(line));
    const auto normal = facet_normal(lift, target);
    const auto closing = -dot(step, normal);
    const auto height = dot(offset, normal);
    const int facing = lift.sign(closing);
    if (facing == 0) return lift.sign(height) == 0 ? crossing::in_plane : crossing::none;

    const auto negative = [&](const auto& share) { return lift.sign(share) * facing < 0; };
    const auto moment = cross(offset, step);
    if constexpr (Is<F, triangle>) {
      const auto u = dot(lift.offset(target.a(), target.c()), moment);
      if (negative(u)) return crossing::none;
      const auto v = -dot(lift.offset(target.a(), target.b()), moment);
      if (negative(v) || negative(closing - (u + v))) return crossing::none;
    } else if (negative(-moment) || negative(closing + moment)) {
      return crossing::none;
    }
    const int ahead = lift.sign(height) * facing;
    if (ahead < 0 || (Is<P, segment> && negative(closing - height))) return crossing::none;
    if (ahead == 0) return crossing::at_start;
    return facing > 0 ? crossing::from_front : crossing::from_behind;
  };
  return decide<scalar_of<P>>(formula, path, facet);
}

template <class A, class B>
GRAZE_NOINLINE constexpr bool touch_in_plane(const A& a, const B& b) {
  return cores_meet(a.core(), b.core(), false);
}

/// Two segments have a form of their own.
template <bool Strict, Path P, Facet F>
  requires(!Strict && !(Rod<P> && Rod<F>))
constexpr bool closed_form(const P& path, const F& facet) {
  const crossing found = cross_facet(path, facet);
  return found == crossing::in_plane ? touch_in_plane(path, facet) : found != crossing::none;
}

template <Path P, Facet F>
constexpr std::optional<hit_for<P>> closed_cast(const P& path, const F& facet) {
  const crossing found = cross_facet(path, facet);
  if (found == crossing::none) return std::nullopt;
  if (found == crossing::at_start) return hit_from_inside(path);
  if (found == crossing::in_plane) return general_cast(path, facet.core());
  return search<scalar_of<P>>([&](auto lift) {
    const auto normal = negated_if(found == crossing::from_behind, facet_normal(lift, facet));
    const auto t = number::quotient(dot(lift.offset(facet.a(), start_of(path)), normal),
                                    -dot(step_of(lift, path), normal));
    return hit_at(lift, path, t, round_vec(lift, unit_along(normal)));
  });
}

}  // namespace graze::detail
