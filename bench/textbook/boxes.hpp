// The usual closed forms for boxes. An obb's are an aabb's, in the box's own frame.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>

#include "pairs.hpp"

namespace textbook {

template <class T>
concept Box = std::same_as<T, aabb> || std::same_as<T, obb>;

struct shift {
  vec origin;

  [[nodiscard]] static vec local_direction(const vec& v) { return v; }
  [[nodiscard]] vec local_point(const vec& p) const { return p - origin; }
};

inline shift frame_of(const aabb& box) { return {(box.min() + box.max()) * 0.5F}; }
inline frame frame_of(const obb& box) { return {box.center(), axes_of(box.rotation())}; }
inline vec half_of(const aabb& box) { return (box.max() - box.min()) * 0.5F; }
inline vec half_of(const obb& box) { return box.half_extents(); }

inline bool intersects(const aabb& a, const aabb& b) {
  const auto overlap = [&](std::size_t k) {
    return static_cast<int>(std::max(a.min()[k], b.min()[k]) <= std::min(a.max()[k], b.max()[k]));
  };
  return (overlap(0) & overlap(1) & overlap(2)) != 0;
}

inline bool intersects(const aabb& a, const ball& b) {
  const vec& c = b.center();
  const vec d = c - vec{clamp(c.x, a.min().x, a.max().x), clamp(c.y, a.min().y, a.max().y),
                        clamp(c.z, a.min().z, a.max().z)};
  return dot(d, d) <= b.radius() * b.radius();
}

inline bool intersects(const obb& a, const ball& b) {
  const vec c = frame_of(a).local_point(b.center());
  const vec& h = a.half_extents();
  const vec d = c - vec{clamp(c.x, -h.x, h.x), clamp(c.y, -h.y, h.y), clamp(c.z, -h.z, h.z)};
  return dot(d, d) <= b.radius() * b.radius();
}

/// Gottschalk's fifteen separating axes.
template <Box A>
bool intersects(const A& a, const obb& b) {
  const auto first = frame_of(a);
  const std::array<vec, 3> second = axes_of(b.rotation());
  const auto cosine = [&](std::size_t i, std::size_t j) {
    return first.local_direction(second[j])[i];
  };
  const vec t = first.local_point(b.center());
  const vec p = half_of(a);
  const vec& q = b.half_extents();
  std::array<vec, 3> r, size;
  GRAZE_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    GRAZE_UNROLL
    for (std::size_t j = 0; j < 3; ++j) {
      r[i][j] = cosine(i, j);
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

/// Akenine-Möller's thirteen axes.
template <Box A>
bool intersects(const A& box, const triangle& t) {
  const auto own = frame_of(box);
  const vec half = half_of(box);
  const vec a = own.local_point(t.a()), b = own.local_point(t.b()), c = own.local_point(t.c());
  GRAZE_UNROLL
  for (std::size_t k = 0; k < 3; ++k) {
    const float low = std::min(std::min(a[k], b[k]), c[k]),
                high = std::max(std::max(a[k], b[k]), c[k]);
    if (std::max(low, -high) > half[k]) return false;
  }
  const auto parts = [&](const vec& on, const vec& to, const vec& off) {
    const vec e = to - on;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t j = (i + 1) % 3;
      const float p = on[i] * e[j] - on[j] * e[i], q = off[i] * e[j] - off[j] * e[i];
      const float reach = half[i] * std::abs(e[j]) + half[j] * std::abs(e[i]);
      if (std::max(std::min(p, q), -std::max(p, q)) > reach) return true;
    }
    return false;
  };
  if (parts(a, b, c) || parts(b, c, a) || parts(c, a, b)) return false;
  const vec n = cross(b - a, c - a);
  return std::abs(dot(n, a)) <= dot(half, {std::abs(n.x), std::abs(n.y), std::abs(n.z)});
}

/// Slabs. `enters` gets the time at which the ray enters each.
inline bool crosses(const vec& origin, const vec& direction, const vec& least, const vec& most,
                    vec& enters, float leave = endless) {
  GRAZE_UNROLL
  for (std::size_t k = 0; k < 3; ++k) {
    const float inverse = 1 / direction[k];
    const float low = (least[k] - origin[k]) * inverse;
    const float high = (most[k] - origin[k]) * inverse;
    enters[k] = std::min(low, high);
    leave = std::min(leave, std::max(low, high));
  }
  return std::max(std::max(enters.x, enters.y), std::max(enters.z, 0.0F)) <= leave;
}

inline bool intersects(const ray& r, const aabb& box) {
  vec enters;
  return crosses(r.origin(), r.direction(), box.min(), box.max(), enters);
}

/// `d` is the ray's direction in the box's frame, and `to_world` turns a normal back.
template <class Turn>
std::optional<hit> hit_on_box(const ray& r, const vec& d, const vec& enters, const Turn& to_world) {
  const float enter = std::max(std::max(enters.x, enters.y), enters.z);
  if (enter <= 0) return hit{.started_inside = true, .point = r.origin()};
  const auto part = [&](float t, float step) {
    return t == enter ? std::copysign(1.0F, -step) : 0;
  };
  return hit_at(r, enter,
                to_world({part(enters.x, d.x), part(enters.y, d.y), part(enters.z, d.z)}));
}

inline std::optional<hit> raycast(const ray& r, const aabb& box) {
  vec enters;
  if (!crosses(r.origin(), r.direction(), box.min(), box.max(), enters)) return std::nullopt;
  return hit_on_box(r, r.direction(), enters, [](const vec& normal) { return normal; });
}

inline std::optional<hit> raycast(const ray& r, const obb& box) {
  const frame own = frame_of(box);
  const vec d = own.local_direction(r.direction());
  vec enters;
  if (!crosses(own.local_point(r.origin()), d, -box.half_extents(), box.half_extents(), enters))
    return std::nullopt;
  return hit_on_box(r, d, enters, [&](const vec& normal) { return own.world_direction(normal); });
}

inline bool intersects(const ray& r, const obb& box) {
  const frame own = frame_of(box);
  vec enters;
  return crosses(own.local_point(r.origin()), own.local_direction(r.direction()),
                 -box.half_extents(), box.half_extents(), enters);
}

/// Ericson's moving sphere: the axis against the grown box, and then against the edges by which it
/// enters that.
template <Box A>
bool intersects(const A& box, const capsule& c) {
  const auto own = frame_of(box);
  // The margin keeps an axis that lies in a face from giving zero times infinity.
  const float reach = c.radius() + epsilon;
  const vec half = half_of(box), grown = half + vec{reach, reach, reach};
  const vec from = own.local_point(c.a()), axis = own.local_direction(c.b() - c.a());
  vec enters;
  if (!crosses(from, axis, -grown, grown, enters, 1)) return false;
  const vec p = from + axis * std::max(std::max(enters.x, enters.y), std::max(enters.z, 0.0F));
  const auto beyond = [&](std::size_t k) { return static_cast<int>(std::abs(p[k]) > half[k]); };
  const int sides = beyond(0) + beyond(1) + beyond(2);
  if (sides <= 1) return true;
  const vec corner{std::copysign(half.x, p.x), std::copysign(half.y, p.y),
                   std::copysign(half.z, p.z)};
  for (std::size_t k = 0; k < 3; ++k) {
    if (sides == 2 && beyond(k) != 0) continue;
    vec edge{};
    edge[k] = -2 * corner[k];
    if (squared_gap(from - corner, axis, edge) <= c.radius() * c.radius()) return true;
  }
  return false;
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

}  // namespace textbook
