// Shapes as plain numbers, from which each contender makes its own. Every number fits both `float`
// and `fixed64`, so all get the same shapes.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace bench {

struct place {
  double x = 0, y = 0, z = 0;

  friend place operator+(const place& a, const place& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend place operator-(const place& a, const place& b) { return a + b * -1; }
  friend place operator*(const place& a, double k) { return {a.x * k, a.y * k, a.z * k}; }
  friend double dot(const place& a, const place& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend place cross(const place& a, const place& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  [[nodiscard]] double length() const { return std::hypot(x, y, z); }
};

/// The nearest that both `float` and `fixed64` hold.
place stored(const place& p);

struct quaternion {
  double w = 1, x = 0, y = 0, z = 0;

  [[nodiscard]] double norm() const { return w * w + x * x + y * y + z * z; }
  [[nodiscard]] quaternion times(double k) const { return {w * k, x * k, y * k, z * k}; }
  [[nodiscard]] quaternion unit() const { return times(1 / std::sqrt(norm())); }
};

inline quaternion product(const quaternion& a, const quaternion& b) {
  return {
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

inline place turned(const place& p, const quaternion& q) {
  const quaternion r = product(product(q, {0, p.x, p.y, p.z}), {q.w, -q.x, -q.y, -q.z});
  return {r.x / q.norm(), r.y / q.norm(), r.z / q.norm()};
}

/// The least rotation that points z along an axis.
inline quaternion z_toward(const place& axis) {
  const quaternion q{axis.length() + axis.z, -axis.y, axis.x, 0};
  return q.norm() == 0 ? quaternion{0, 1, 0, 0} : q.unit();
}

/// A hull has 24 vertices, a polytope 8 to 32 and a boulder 1,000. The last four are 2D, and lie at
/// z = 0.
enum class kind : unsigned char {
  ray,
  segment,
  aabb,
  obb,
  capsule,
  ball,
  triangle,
  hull,
  polytope,
  boulder,
  cylinder,
  cone,
  octagon,
  rectangle,
  capsule2d,
  circle
};

inline constexpr std::array kind_names{
    "ray",      "segment", "aabb",     "obb",  "capsule", "ball",      "triangle", "hull",
    "polytope", "boulder", "cylinder", "cone", "octagon", "rectangle", "capsule",  "circle"};

constexpr bool is_flat(kind what) { return what >= kind::octagon; }

struct figure {
  kind what{};
  /// Its centre, ends or corners. A cone's apex comes first.
  std::array<place, 3> at{};
  /// A box's half extents, or a ray's direction.
  place extent{};
  double radius = 0;
  quaternion turn{};
  /// A hull's or an octagon's own points, which last as long as the program.
  const std::vector<place>* outline = nullptr;
};

/// In a sweep, `a` moves.
struct trial {
  figure a, b;
  place motion;
  /// In a pile, the same two bodies have the same number in every frame.
  std::size_t pair = 0;
  /// They were placed so that they just touch.
  bool is_tie = false;
};

using trials = std::vector<trial>;

/// Shapes about 2 wide, with centres within `range` of zero on each axis.
std::vector<figure> scattered(kind what, std::size_t count, double range, unsigned seed);

template <class T, class Make>
auto each_of(const std::vector<T>& all, const Make& make) {
  std::vector<decltype(make(all[0]))> out;
  out.reserve(all.size());
  for (const T& one : all) out.push_back(make(one));
  return out;
}

}  // namespace bench
