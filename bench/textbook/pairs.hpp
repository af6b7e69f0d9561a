// The usual closed forms, with their usual tolerances.
#pragma once

#include <graze/query/cast/hit.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>

#include "linear.hpp"

namespace textbook {

using aabb = graze::aabb<float, d3>;
using ball = graze::ball<float, d3>;
using capsule = graze::capsule<float, d3>;
using obb = graze::obb<float, d3>;
using ray = graze::ray<float, d3>;
using triangle = graze::triangle<float, d3>;
using hit = graze::hit<float, d3>;

inline constexpr float epsilon = 1e-6F;

inline bool intersects(const ball& a, const ball& b) {
  const vec d = b.center() - a.center();
  const float reach = a.radius() + b.radius();
  return dot(d, d) <= reach * reach;
}

inline bool intersects(const aabb& a, const ball& b) {
  const vec& c = b.center();
  const vec d = c - vec{clamp(c.x, a.min().x, a.max().x), clamp(c.y, a.min().y, a.max().y),
                        clamp(c.z, a.min().z, a.max().z)};
  return dot(d, d) <= b.radius() * b.radius();
}

/// Möller and Trumbore, for both sides of the triangle.
inline bool crosses(const ray& r, const triangle& tri, float& t) {
  const vec ab = tri.b() - tri.a();
  const vec ac = tri.c() - tri.a();
  const vec p = cross(r.direction(), ac);
  const float determinant = dot(ab, p);
  if (std::abs(determinant) < epsilon) return false;
  const float inverse = 1 / determinant;
  const vec s = r.origin() - tri.a();
  const float u = dot(s, p) * inverse;
  if (u < 0 || u > 1) return false;
  const vec q = cross(s, ab);
  const float v = dot(r.direction(), q) * inverse;
  if (v < 0 || u + v > 1) return false;
  t = dot(ac, q) * inverse;
  return t >= 0;
}

inline bool intersects(const ray& r, const triangle& tri) {
  float t = 0;
  return crosses(r, tri, t);
}

/// Gottschalk's fifteen separating axes.
inline bool intersects(const obb& a, const obb& b) {
  const frame first{a.center(), axes_of(a.rotation())};
  const std::array<vec, 3> second = axes_of(b.rotation());
  const vec t = first.local_point(b.center());
  const vec& p = a.half_extents();
  const vec& q = b.half_extents();
  std::array<vec, 3> r, size;
  GRAZE_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    GRAZE_UNROLL
    for (std::size_t j = 0; j < 3; ++j) {
      r[i][j] = dot(first.axes[i], second[j]);
      size[i][j] = std::abs(r[i][j]) + epsilon;
    }
    if (std::abs(t[i]) > p[i] + dot(size[i], q)) return false;
  }
  GRAZE_UNROLL
  for (std::size_t j = 0; j < 3; ++j) {
    const float radii = q[j] + p.x * size[0][j] + p.y * size[1][j] + p.z * size[2][j];
    if (std::abs(t.x * r[0][j] + t.y * r[1][j] + t.z * r[2][j]) > radii) return false;
  }
  GRAZE_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    GRAZE_UNROLL
    for (std::size_t j = 0; j < 3; ++j) {
      const std::size_t k = (i + 1) % 3, l = (i + 2) % 3, m = (j + 1) % 3, n = (j + 2) % 3;
      const float radii =
          p[k] * size[l][j] + p[l] * size[k][j] + q[m] * size[i][n] + q[n] * size[i][m];
      if (std::abs(t[l] * r[k][j] - t[k] * r[l][j]) > radii) return false;
    }
  }
  return true;
}

/// Ericson's closest points of two segments.
inline bool intersects(const capsule& p, const capsule& q) {
  const vec u = p.b() - p.a();
  const vec v = q.b() - q.a();
  const vec r = p.a() - q.a();
  const float a = dot(u, u), b = dot(u, v), c = dot(u, r), e = dot(v, v), f = dot(v, r);
  float s = 0;
  float t = 0;
  if (a <= epsilon) {
    if (e > epsilon) t = clamp(f / e, 0, 1);
  } else if (e <= epsilon) {
    s = clamp(-c / a, 0, 1);
  } else {
    const float determinant = a * e - b * b;
    if (determinant != 0) s = clamp((b * f - c * e) / determinant, 0, 1);
    t = b * s + f;
    if (t < 0) {
      t = 0;
      s = clamp(-c / a, 0, 1);
    } else if (t > e) {
      t = 1;
      s = clamp((b - c) / a, 0, 1);
    } else {
      t /= e;
    }
  }
  const vec d = r + u * s - v * t;
  const float reach = p.radius() + q.radius();
  return dot(d, d) <= reach * reach;
}

inline bool contains(const obb& a, const capsule& b) {
  const frame box{a.center(), axes_of(a.rotation())};
  const auto holds = [&](const vec& end) {
    const vec p = box.local_point(end);
    const vec& h = a.half_extents();
    return std::min({h.x - std::abs(p.x), h.y - std::abs(p.y), h.z - std::abs(p.z)}) >= b.radius();
  };
  return holds(b.a()) && holds(b.b());
}

inline hit hit_at(const ray& r, float t, const vec& normal) {
  return {.t = t, .point = r.origin() + r.direction() * t, .normal = normal};
}

inline std::optional<hit> raycast(const ray& r, const triangle& tri) {
  float t = 0;
  if (!crosses(r, tri, t)) return std::nullopt;
  const vec normal = normalized(cross(tri.b() - tri.a(), tri.c() - tri.a()));
  return hit_at(r, t, dot(normal, r.direction()) > 0 ? -normal : normal);
}

/// Slabs. `enters` gets the time at which the ray enters each.
inline bool crosses(const ray& r, const aabb& box, vec& enters) {
  float leave = std::numeric_limits<float>::max();
  GRAZE_UNROLL
  for (std::size_t k = 0; k < 3; ++k) {
    const float inverse = 1 / r.direction()[k];
    const float low = (box.min()[k] - r.origin()[k]) * inverse;
    const float high = (box.max()[k] - r.origin()[k]) * inverse;
    enters[k] = std::min(low, high);
    leave = std::min(leave, std::max(low, high));
  }
  return std::max(std::max(enters.x, enters.y), std::max(enters.z, 0.0F)) <= leave;
}

inline bool intersects(const ray& r, const aabb& box) {
  vec enters;
  return crosses(r, box, enters);
}

inline std::optional<hit> raycast(const ray& r, const aabb& box) {
  vec enters;
  if (!crosses(r, box, enters)) return std::nullopt;
  const float enter = std::max(std::max(enters.x, enters.y), enters.z);
  if (enter <= 0) return hit{.started_inside = true, .point = r.origin()};
  const auto part = [&](float t, float step) {
    return t == enter ? std::copysign(1.0F, -step) : 0;
  };
  const vec& d = r.direction();
  return hit_at(r, enter, {part(enters.x, d.x), part(enters.y, d.y), part(enters.z, d.z)});
}

}  // namespace textbook
