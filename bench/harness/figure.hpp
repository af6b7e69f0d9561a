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

/// The least rotation that points z along an axis.
inline quaternion z_toward(const place& axis) {
  const quaternion q{axis.length() + axis.z, -axis.y, axis.x, 0};
  return q.norm() == 0 ? quaternion{0, 1, 0, 0} : q.unit();
}

/// A hull has 24 vertices and a boulder 1,000. The last three are 2D, and lie at z = 0.
enum class kind : unsigned char {
  ray,
  segment,
  aabb,
  obb,
  capsule,
  ball,
  triangle,
  hull,
  boulder,
  cylinder,
  cone,
  octagon,
  capsule2d,
  circle
};

inline constexpr std::array kind_names{"ray",  "segment",  "aabb",    "obb",     "capsule",
                                       "ball", "triangle", "hull",    "boulder", "cylinder",
                                       "cone", "octagon",  "capsule", "circle"};

constexpr bool is_flat(kind what) { return what >= kind::octagon; }

struct figure {
  kind what{};
  /// Its centre, ends or corners. A cone's apex comes first.
  std::array<place, 3> at{};
  /// An obb's half extents, or a ray's direction.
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
