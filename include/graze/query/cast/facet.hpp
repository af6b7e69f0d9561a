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

/// `from_a` lifts a corner's offset from the first.
template <Facet F, class Offset>
constexpr auto facet_normal(const F& facet, const Offset& from_a) {
  if constexpr (Is<F, triangle>) {
    return cross(from_a(facet.b()), from_a(facet.c()));
  } else {
    return perpendicular(from_a(facet.b()));
  }
}

struct crossing {
  bool hits = false;
  /// If so, only the general search can tell whether it hits.
  bool in_plane = false;
};

template <Path P, Facet F>
constexpr crossing cross_facet(const P& path, const F& facet) {
  const auto formula = [](auto lift, const P& line, const F& target) -> crossing {
    const auto from_a = [&](const auto& p) { return pooled(lift.offset(target.a(), p)); };
    const auto step = pooled(step_of(lift, line));
    const auto offset = from_a(start_of(line));
    const auto normal = facet_normal(target, from_a);
    const auto closing = -dot(step, normal);
    const auto height = dot(offset, normal);
    const int facing = lift.sign(closing);
    if (facing == 0) [[unlikely]]
      return {.in_plane = lift.sign(height) == 0};

    // Over `closing`, the shares are t and the corners' weights. A branch on each would cost more
    // than it saves.
    const auto moment = cross(offset, step);
    const auto none_negative = [&](const auto&... share) {
      return ((lift.sign(share) * facing) | ...) >= 0;
    };
    bool hits = false;
    if constexpr (Is<F, triangle>) {
      const auto u = dot(from_a(target.c()), moment);
      const auto v = -dot(from_a(target.b()), moment);
      hits = none_negative(height, u, v, closing - (u + v));
    } else {
      hits = none_negative(height, -moment, closing + moment);
    }
    if constexpr (Is<P, segment>) hits &= none_negative(closing - height);
    return {hits};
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
  return found.in_plane ? touch_in_plane(path, facet) : found.hits;
}

template <Path P, Facet F>
constexpr std::optional<hit_for<P>> closed_cast(const P& path, const F& facet) {
  const crossing found = cross_facet(path, facet);
  if (found.in_plane) return general_cast(path, facet.core());
  if (!found.hits) return std::nullopt;
  return search<scalar_of<P>>([&](auto lift) {
    const auto from_a = [&](const auto& p) { return lift.offset(facet.a(), p); };
    const auto front = facet_normal(facet, from_a);
    const auto height = dot(from_a(start_of(path)), front);
    const int side = lift.sign(height);
    if (side == 0) return hit_from_inside(path);
    const auto t = number::quotient(abs(height), abs(dot(step_of(lift, path), front)));
    return hit_at(lift, path, t, round_vec(lift, unit_along(negated_if(side < 0, front))));
  });
}

}  // namespace graze::detail
