// GJK on a core plus a radius, and van den Bergen's ray cast on top of it.
#pragma once

#include <graze/shape/convex_view.hpp>
#include <graze/shape/posed.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "boxes.hpp"
#include "simplex.hpp"

namespace textbook {

inline constexpr int most_steps = 32;
inline constexpr float tolerance = 1e-4F;

template <class Support>
struct body {
  Support furthest;
  vec inside;
  float radius = 0;
};

template <class Support>
body(Support, vec, float) -> body<Support>;

inline auto body_of(const vec& p) {
  return body{[p](const vec&) { return p; }, p, 0};
}

inline auto body_of(const capsule& c) {
  return body{[&c](const vec& d) { return dot(c.b() - c.a(), d) > 0 ? c.b() : c.a(); }, c.a(),
              c.radius()};
}

inline auto body_of(const triangle& t) {
  const auto furthest = [&t](const vec& d) {
    const float a = dot(t.a(), d), b = dot(t.b(), d), c = dot(t.c(), d);
    return a > std::max(b, c) ? t.a() : b > c ? t.b() : t.c();
  };
  return body{furthest, t.a(), 0};
}

inline auto body_of(const obb& box) {
  const auto furthest = [&h = box.half_extents(),
                         place = frame{box.center(), axes_of(box.rotation())}](const vec& d) {
    const vec s = place.local_direction(d);
    return place.world_point(
        {std::copysign(h.x, s.x), std::copysign(h.y, s.y), std::copysign(h.z, s.z)});
  };
  return body{furthest, box.center(), 0};
}

/// Scans every vertex, so its time is linear in their number.
inline auto body_of(const graze::posed<graze::convex_view<float, d3>>& hull) {
  const auto furthest = [points = hull.shape().points(),
                         place = frame{hull.position(), axes_of(hull.rotation())}](const vec& d) {
    const vec s = place.local_direction(d);
    const vec* best = points.data();
    float most = dot(*best, s);
    for (const vec& p : points) {
      if (const float along = dot(p, s); along > most) most = along, best = &p;
    }
    return place.world_point(*best);
  };
  return body{furthest, hull.position(), 0};
}

/// With `Decide`, it stops as soon as it knows whether the result is zero.
template <bool Decide, class A, class B>
float gap(const body<A>& a, const body<B>& b) {
  const float reach = a.radius + b.radius;
  simplex corners;
  vec v = a.inside - b.inside;
  for (int step = 0; step < most_steps; ++step) {
    const float size = dot(v, v);
    if (size <= reach * reach + tolerance * tolerance) return 0;
    const vec w = a.furthest(-v) - b.furthest(v);
    const float bound = dot(v, w);
    if (Decide && bound > 0 && bound * bound > reach * reach * size) return 1;
    if (step > 0 && size - bound <= tolerance * size) break;
    corners.add(w);
    v = corners.reduce_toward({});
  }
  return std::max(std::sqrt(dot(v, v)) - reach, 0.0F);
}

template <class A, class B>
bool search_meets(const A& a, const B& b) {
  return gap<true>(body_of(a), body_of(b)) == 0;
}

template <class A, class B>
graze::measured<float> distance(const A& a, const B& b) {
  return {gap<false>(body_of(a), body_of(b))};
}

/// Gives t and the normal, but no witness.
template <class A, class B>
std::optional<hit> cast(const body<A>& a, const vec& motion, const body<B>& b, float limit) {
  const float reach = a.radius + b.radius;
  simplex corners;
  float t = 0;
  vec v = a.inside - b.inside;
  for (int step = 0; step < most_steps; ++step) {
    const float length = std::sqrt(dot(v, v));
    if (length <= reach + tolerance) break;
    const vec p = b.furthest(v) - a.furthest(-v);
    if (const float clear = dot(v, motion * t - p) - reach * length; clear > 0) {
      const float closing = -dot(v, motion);
      if (closing <= 0) return std::nullopt;
      t += clear / closing;
      if (t > limit) return std::nullopt;
    }
    corners.add(p);
    v = -corners.reduce_toward(motion * t);
  }
  if (t == 0) return hit{.started_inside = true};
  return hit{.t = t, .normal = normalized(v)};
}

inline std::optional<hit> raycast(const ray& r, const capsule& target) {
  const auto found = cast(body_of(r.origin()), r.direction(), body_of(target), 1e30F);
  return found && found->normal ? hit_at(r, found->t, *found->normal) : found;
}

template <class A, class B>
std::optional<hit> sweep(const A& a, const vec& motion, const B& b) {
  return cast(body_of(a), motion, body_of(b), 1);
}

}  // namespace textbook
