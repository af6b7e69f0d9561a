// The usual closed forms for round shapes and triangles, with their usual tolerances.
#pragma once

#include <graze/query/results/hit.hpp>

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
using segment = graze::segment<float, d3>;
using triangle = graze::triangle<float, d3>;
using hit = graze::hit<float, d3>;

inline constexpr float epsilon = 1e-6F;
inline constexpr float endless = std::numeric_limits<float>::max();

inline bool intersects(const ball& a, const ball& b) {
  const vec d = b.center() - a.center();
  const float reach = a.radius() + b.radius();
  return dot(d, d) <= reach * reach;
}

/// Möller and Trumbore, for both sides of the triangle.
inline bool crosses(const vec& origin, const vec& direction, const triangle& tri, float& t) {
  const vec ab = tri.b() - tri.a();
  const vec ac = tri.c() - tri.a();
  const vec p = cross(direction, ac);
  const float determinant = dot(ab, p);
  if (std::abs(determinant) < epsilon) return false;
  const float inverse = 1 / determinant;
  const vec s = origin - tri.a();
  const float u = dot(s, p) * inverse;
  if (u < 0 || u > 1) return false;
  const vec q = cross(s, ab);
  const float v = dot(direction, q) * inverse;
  if (v < 0 || u + v > 1) return false;
  t = dot(ac, q) * inverse;
  return t >= 0;
}

inline bool intersects(const ray& r, const triangle& tri) {
  float t = 0;
  return crosses(r.origin(), r.direction(), tri, t);
}

inline bool intersects(const segment& s, const triangle& tri) {
  float t = 0;
  return crosses(s.a(), s.b() - s.a(), tri, t) && t <= 1;
}

inline bool intersects(const ray& r, const ball& b) {
  const vec offset = b.center() - r.origin();
  const float closing = clamp(dot(offset, r.direction()), 0, endless);
  const float outside = dot(offset, offset) - b.radius() * b.radius();
  return closing * closing >= outside * dot(r.direction(), r.direction());
}

/// The squared distance from zero to the segment from p to p + u.
inline float squared_gap(const vec& p, const vec& u) {
  const vec foot = p + u * clamp(-dot(p, u) / dot(u, u), 0, 1);
  return dot(foot, foot);
}

inline bool intersects(const capsule& a, const ball& b) {
  const float reach = a.radius() + b.radius();
  return squared_gap(a.a() - b.center(), a.b() - a.a()) <= reach * reach;
}

/// Ericson's closest points of r + s·u and t·v, for s and t from zero to their ends.
inline float squared_gap(const vec& r, const vec& u, const vec& v, float s_end = 1,
                         float t_end = 1) {
  const float a = dot(u, u), b = dot(u, v), c = dot(u, r), e = dot(v, v), f = dot(v, r);
  float s = 0;
  float t = 0;
  if (a <= epsilon) {
    if (e > epsilon) t = clamp(f / e, 0, t_end);
  } else if (e <= epsilon) {
    s = clamp(-c / a, 0, s_end);
  } else {
    const float determinant = a * e - b * b;
    if (determinant != 0) s = clamp((b * f - c * e) / determinant, 0, s_end);
    t = b * s + f;
    if (t < 0) {
      t = 0;
      s = clamp(-c / a, 0, s_end);
    } else if (t_end == 1 && t > e) {
      t = 1;
      s = clamp((b - c) / a, 0, s_end);
    } else {
      t /= e;
    }
  }
  const vec d = r + u * s - v * t;
  return dot(d, d);
}

inline bool intersects(const capsule& p, const capsule& q) {
  const float reach = p.radius() + q.radius();
  return squared_gap(p.a() - q.a(), p.b() - p.a(), q.b() - q.a()) <= reach * reach;
}

inline bool intersects(const ray& r, const capsule& q) {
  return squared_gap(r.origin() - q.a(), r.direction(), q.b() - q.a(), endless) <=
         q.radius() * q.radius();
}

/// Rays that are not coplanar, as nearly none are, need no closest points.
inline bool intersects(const ray& p, const ray& q) {
  const vec r = p.origin() - q.origin();
  const vec normal = cross(p.direction(), q.direction());
  const float height = dot(r, normal);
  constexpr float limit = 100 * epsilon * epsilon;
  return height * height <= limit * dot(normal, normal) &&
         squared_gap(r, p.direction(), q.direction(), endless, endless) <= limit;
}

/// The plane if the centre is over the face, else the three edges.
inline bool intersects(const ball& s, const triangle& t) {
  const std::array<vec, 3> p{t.a() - s.center(), t.b() - s.center(), t.c() - s.center()};
  const vec normal = cross(p[1] - p[0], p[2] - p[0]);
  const float limit = s.radius() * s.radius();
  const float height = dot(p[0], normal);
  if (height * height > limit * dot(normal, normal)) return false;
  bool over = true;
  GRAZE_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    const vec edge = p[(i + 1) % 3] - p[i];
    if (squared_gap(p[i], edge) <= limit) return true;
    over = over && dot(cross(p[i], edge), normal) >= 0;
  }
  return over;
}

/// Ericson's cases: the axis crosses the face, an end is near the face, or the axis is near an
/// edge.
inline bool intersects(const capsule& c, const triangle& t) {
  const std::array<vec, 3> p{t.a(), t.b(), t.c()};
  const vec normal = cross(p[1] - p[0], p[2] - p[0]), axis = c.b() - c.a();
  const float limit = c.radius() * c.radius();
  const float from = dot(c.a() - p[0], normal), to = dot(c.b() - p[0], normal);
  const bool crossing = from * to < 0;
  if (!crossing && std::min(from * from, to * to) > limit * dot(normal, normal)) return false;
  const vec nearest = crossing                ? c.a() + axis * (from / (from - to))
                      : from * from < to * to ? c.a()
                                              : c.b();
  const auto inside = [&](std::size_t i) {
    return dot(cross(p[(i + 1) % 3] - p[i], nearest - p[i]), normal) >= 0;
  };
  const auto near_edge = [&](std::size_t i) {
    return squared_gap(c.a() - p[i], axis, p[(i + 1) % 3] - p[i]) <= limit;
  };
  return (inside(0) && inside(1) && inside(2)) || near_edge(0) || near_edge(1) || near_edge(2);
}

/// Whether an edge of p has all of q beyond it, in the plane of both.
inline bool has_parting_edge(const std::array<vec, 3>& p, const vec& normal,
                             const std::array<vec, 3>& q) {
  for (std::size_t i = 0; i < 3; ++i) {
    const vec out = cross(p[(i + 1) % 3] - p[i], normal);
    if (std::min({dot(q[0], out), dot(q[1], out), dot(q[2], out)}) > dot(p[i], out)) return true;
  }
  return false;
}

/// Möller's test: each crosses the other's plane, in intervals that overlap.
inline bool intersects(const triangle& a, const triangle& b) {
  const std::array<vec, 3> p{a.a(), a.b(), a.c()}, q{b.a(), b.b(), b.c()};
  const auto heights = [](const std::array<vec, 3>& of, const vec& base, const vec& normal) {
    return vec{dot(of[0] - base, normal), dot(of[1] - base, normal), dot(of[2] - base, normal)};
  };
  const vec m = cross(p[1] - p[0], p[2] - p[0]), g = heights(q, p[0], m);
  if (g.x * g.y > 0 && g.x * g.z > 0) return false;
  const vec n = cross(q[1] - q[0], q[2] - q[0]), h = heights(p, q[0], n);
  if (h.x * h.y > 0 && h.x * h.z > 0) return false;
  if (std::abs(h.x) + std::abs(h.y) + std::abs(h.z) < epsilon) {
    return !has_parting_edge(p, m, q) && !has_parting_edge(q, n, p);
  }
  const vec line = cross(m, n);
  const auto interval = [&](const std::array<vec, 3>& of, const vec& d) {
    const auto from = [&](std::size_t i, std::size_t j, std::size_t k) {
      const float x = dot(of[i], line);
      const float first = x + (dot(of[j], line) - x) * d[i] / (d[i] - d[j]);
      const float second = x + (dot(of[k], line) - x) * d[i] / (d[i] - d[k]);
      return std::array{std::min(first, second), std::max(first, second)};
    };
    if (d.x * d.y > 0) return from(2, 0, 1);
    if (d.x * d.z > 0) return from(1, 0, 2);
    if (d.y * d.z > 0 || d.x != 0) return from(0, 1, 2);
    return d.y != 0 ? from(1, 0, 2) : from(2, 0, 1);
  };
  const auto first = interval(p, h), second = interval(q, g);
  return std::max(first[0], second[0]) <= std::min(first[1], second[1]);
}

inline hit hit_at(const ray& r, float t, const vec& normal) {
  return {.t = t, .point = r.origin() + r.direction() * t, .normal = normal};
}

inline std::optional<hit> raycast(const ray& r, const triangle& tri) {
  float t = 0;
  if (!crosses(r.origin(), r.direction(), tri, t)) return std::nullopt;
  const vec normal = normalized(cross(tri.b() - tri.a(), tri.c() - tri.a()));
  return hit_at(r, t, dot(normal, r.direction()) > 0 ? -normal : normal);
}

}  // namespace textbook
