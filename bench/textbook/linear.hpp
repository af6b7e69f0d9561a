// Plain float arithmetic for the baselines. They read graze's shapes, so both sides get the same
// stored numbers, but call none of its queries.
#pragma once

#include <graze/linear/rotation.hpp>
#include <graze/linear/vec.hpp>

#include <array>
#include <cmath>

namespace textbook {

using graze::d3;
using vec = graze::vec<float, d3>;

inline float dot(const vec& a, const vec& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

inline vec cross(const vec& a, const vec& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline vec normalized(const vec& v) { return v * (1 / std::sqrt(dot(v, v))); }

/// In the form that compiles to two instructions and no branch.
inline float clamp(float x, float low, float high) {
  const float raised = x > low ? x : low;
  return raised < high ? raised : high;
}

/// A rotation's local axes. Like most engines, it takes the quaternion to be of unit length.
inline std::array<vec, 3> axes_of(const graze::rotation<float, d3>& q) {
  const auto [w, x, y, z] = q.components();
  const float x2 = x + x, y2 = y + y, z2 = z + z;
  return {{{1 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2},
           {x * y2 - w * z2, 1 - x * x2 - z * z2, y * z2 + w * x2},
           {x * z2 + w * y2, y * z2 - w * x2, 1 - x * x2 - y * y2}}};
}

struct frame {
  vec origin;
  std::array<vec, 3> axes;

  [[nodiscard]] vec local_direction(const vec& v) const {
    return {dot(v, axes[0]), dot(v, axes[1]), dot(v, axes[2])};
  }
  [[nodiscard]] vec local_point(const vec& p) const { return local_direction(p - origin); }
  [[nodiscard]] vec world_direction(const vec& v) const {
    return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
  }
  [[nodiscard]] vec world_point(const vec& p) const {
    return origin + axes[0] * p.x + axes[1] * p.y + axes[2] * p.z;
  }
};

}  // namespace textbook
