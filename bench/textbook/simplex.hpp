// The nearest point of a simplex, by Ericson's Voronoi regions.
#pragma once

#include <array>
#include <cstddef>
#include <limits>

#include "linear.hpp"

namespace textbook {

class simplex {
 public:
  void add(const vec& p) {
    for (std::size_t i = 0; i < count_; ++i) {
      if (points_[i] == p) return;
    }
    points_[count_++] = p;
  }

  /// The offset from x to the nearest point. Drops the corners which that point does not need.
  vec reduce_toward(const vec& x) {
    std::array<vec, 4> p;
    for (std::size_t i = 0; i < count_; ++i) p[i] = points_[i] - x;
    const nearest found = count_ == 1   ? nearest{p[0], 1}
                          : count_ == 2 ? on_segment(p[0], p[1])
                          : count_ == 3 ? on_triangle(p, 0, 1, 2)
                                        : on_tetrahedron(p);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      if ((found.corners >> i & 1) != 0) points_[kept++] = points_[i];
    }
    count_ = kept;
    return found.point;
  }

 private:
  struct nearest {
    vec point;
    unsigned corners = 0;
  };

  static nearest on_segment(const vec& a, const vec& b) {
    const vec ab = b - a;
    const float along = -dot(a, ab);
    if (along <= 0) return {a, 1};
    if (along >= dot(ab, ab)) return {b, 2};
    return {a + ab * (along / dot(ab, ab)), 3};
  }

  static nearest on_triangle(const std::array<vec, 4>& p, unsigned i, unsigned j, unsigned k) {
    const vec &a = p[i], &b = p[j], &c = p[k];
    const vec ab = b - a, ac = c - a;
    const float a1 = -dot(ab, a), a2 = -dot(ac, a);
    if (a1 <= 0 && a2 <= 0) return {a, 1U << i};
    const float b1 = -dot(ab, b), b2 = -dot(ac, b);
    if (b1 >= 0 && b2 <= b1) return {b, 1U << j};
    const float vc = a1 * b2 - b1 * a2;
    if (vc <= 0 && a1 >= 0 && b1 <= 0) return {a + ab * (a1 / (a1 - b1)), 1U << i | 1U << j};
    const float c1 = -dot(ab, c), c2 = -dot(ac, c);
    if (c2 >= 0 && c1 <= c2) return {c, 1U << k};
    const float vb = c1 * a2 - a1 * c2;
    if (vb <= 0 && a2 >= 0 && c2 <= 0) return {a + ac * (a2 / (a2 - c2)), 1U << i | 1U << k};
    const float va = b1 * c2 - c1 * b2;
    if (va <= 0 && b2 >= b1 && c1 >= c2) {
      return {b + (c - b) * ((b2 - b1) / ((b2 - b1) + (c1 - c2))), 1U << j | 1U << k};
    }
    const vec normal = cross(ab, ac);
    return {normal * (dot(a, normal) / dot(normal, normal)), 1U << i | 1U << j | 1U << k};
  }

  static nearest on_tetrahedron(const std::array<vec, 4>& p) {
    nearest best;
    float least = std::numeric_limits<float>::max();
    for (unsigned i = 0; i < 4; ++i) {
      const unsigned j = (i + 1) % 4, k = (i + 2) % 4, opposite = (i + 3) % 4;
      const vec normal = cross(p[j] - p[i], p[k] - p[i]);
      if (dot(p[i], normal) * dot(p[opposite] - p[i], normal) < 0) continue;
      const nearest found = on_triangle(p, i, j, k);
      if (const float size = dot(found.point, found.point); size < least) {
        least = size;
        best = found;
      }
    }
    return best;
  }

  std::array<vec, 4> points_;
  std::size_t count_ = 0;
};

}  // namespace textbook
