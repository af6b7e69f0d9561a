// GJK on an approximation. It only proposes: what it reports is vouched for by a separating
// direction, or by a weighted mean of points of the shapes, each with the approximation's margin to
// spare.
#pragma once

#include <graze/query/curved/approximate_pair.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// Up to four differences, the newest first, and the point of their hull that is nearest to zero.
struct simplex {
  using V = triple<coarse>;

  std::array<V, 4> points;
  std::size_t size;
  /// A weighted mean of the points.
  V nearest;
  /// Along `nearest`, but better where that is short.
  V normal;

  [[nodiscard]] double gap_squared() const { return dot(nearest, nearest).value; }

  static simplex of(const V& a) { return {{a}, 1, a, a}; }

  static simplex of(const V& a, const V& b) {
    const V step = b - a;
    const coarse part = -dot(a, step);
    const coarse whole = dot(step, step);
    if (!(part > 0 && whole > 0x1p-200)) return of(a);
    const V p = a + step * least(part / whole, coarse{1});
    return {{a, b}, 2, p, radial(a, step)};
  }

  static simplex of(const V& a, const V& b, const V& c) {
    const V n = cross(b - a, c - a);
    const coarse size = dot(n, n);
    const coarse u = dot(n, cross(c - a, a));
    const coarse v = dot(n, cross(a, b - a));
    if (u > 0 && v > 0 && u + v < size && size > 0x1p-200) {
      return {{a, b, c}, 3, a + ((b - a) * u + (c - a) * v) * (1 / size), dot(n, a) < 0 ? -n : n};
    }
    if (u > 0 && v < 0) return of(a, b);
    if (v > 0 && u < 0) return of(a, c);
    return nearer(of(a, b), of(a, c));
  }

  static simplex of(const V& a, const V& b, const V& c, const V& d) {
    const V x = b - a, y = c - a, z = d - a;
    const coarse volume = dot(x, cross(y, z));
    const V from = volume < 0 ? a : -a;
    const V weights{dot(from, cross(y, z)), dot(from, cross(z, x)), dot(from, cross(x, y))};
    const coarse total = most(weights.x + weights.y + weights.z, abs(volume));
    simplex best = of(a);
    if (weights.x > 0 && weights.y > 0 && weights.z > 0 && total > 0x1p-200) {
      const V p = a + (x * weights.x + y * weights.y + z * weights.z) * (1 / total);
      return {{a, b, c, d}, 4, p, p};
    }
    if (!(weights.x > 0)) best = nearer(best, of(a, c, d));
    if (!(weights.y > 0)) best = nearer(best, of(a, b, d));
    if (!(weights.z > 0)) best = nearer(best, of(a, b, c));
    return best;
  }

  [[nodiscard]] simplex with(const V& added) const {
    if (size == 1) return of(added, points[0]);
    if (size == 2) return of(added, points[0], points[1]);
    return of(added, points[0], points[1], points[2]);
  }

 private:
  static const simplex& nearer(const simplex& p, const simplex& q) {
    return q.gap_squared() < p.gap_squared() ? q : p;  // NOLINT(*-return-const-ref-from-parameter)
  }
};

struct screening {
  /// Of the depth; 0 if it is not known.
  int sign = 0;
  /// The shapes without their radii are no further apart than this.
  double gap = 8;
  /// The best separating direction that was seen, from A toward B.
  triple<coarse> normal{};
  /// How far apart they are along it.
  double floor = -number::largest_double;
  /// A difference of the shapes, shorter than the gap.
  triple<coarse> nearest{};
};

class screen {
  using V = triple<coarse>;

 public:
  /// With A moved by `shift`.
  explicit screen(const approximate_pair& approx, const V& shift = {})
      : approx_(&approx), shift_(shift) {
    const solid& a = approx[0];
    const coarse height = dot(a.ends[1] - a.ends[0], a.axis);
    const bool pointed = a.kind == form::cone;
    const coarse inner = pointed ? a.disc * a.run / (1 + a.rise) : least(a.disc, height * 0.5);
    center_ = pointed ? a.ends[0] + a.axis * inner : a.middle();
    if (inner > 8 * approximation_margin) shrink_ = 2 * approximation_margin / inner.value;
  }

  /// If `deciding`, it stops at a known sign and gives only that; else at a fair bound on the gap,
  /// or one below `enough`.
  [[nodiscard]] GRAZE_NOINLINE GRAZE_FLATTEN screening run(bool deciding, double enough = 0) const {
    const outline& b = approx_->b();
    const double margin = approximation_margin * (1 + extent(shift_).value);
    simplex held = first_guess();
    const double within = approx_->reach + (shrink_ > 0 ? 2 * approximation_margin : 0) - margin;
    const auto finished = [&](screening found, int sign) {
      found.sign = sign;
      found.gap = length(found.nearest).value + margin;
      return found;
    };
    screening out;
    for (int step = 0; step < (deciding ? 12 : 48); ++step) {
      out.nearest = held.nearest;
      if (within > 0 && held.gap_squared() < within * within)
        return deciding ? screening{1} : finished(out, 1);
      const V n = unit(held.normal);
      if (held.size == 4 || !(extent(held.normal) > 0x1p-300)) break;

      const V on_a = (*approx_)[0].support(held.normal);
      const V swept = dot(n, approx_->motion) > 0 ? approx_->motion + shift_ : shift_;
      const V on_b = lowest(held.normal);
      const double level = dot(n, on_b - on_a - swept).value;
      if (deciding) {
        // An open frustum may come near again far along a sum of its directions.
        if ((b.directions <= 1 || b.has_lines) && level > approx_->reach + margin) return {-1};
      } else if (level > out.floor) {
        out.floor = level;
        out.normal = n;
      }
      if (!deciding && most(out.floor / 0.97, enough) > length(held.nearest)) break;

      const simplex next = held.with(on_b - shrunk(on_a) - swept);
      if (!(next.gap_squared() < held.gap_squared())) break;
      held = next;
    }
    return finished(out, 0);
  }

  /// The difference of the shapes at rest that lies lowest along n.
  [[nodiscard]] GRAZE_NOINLINE GRAZE_FLATTEN V difference(const V& n) const {
    return lowest(n) - (*approx_)[0].support(n);
  }

 private:
  [[nodiscard]] V shrunk(const V& p) const { return p + (center_ - p) * coarse{shrink_}; }

  /// From A's middle to B and back. That often finds a common point, or else a good direction.
  [[nodiscard]] simplex first_guess() const {
    const V on_b = near_on_b((*approx_)[0].middle() + shift_) - shift_;
    const V on_a = (*approx_)[0].nearest(on_b);
    simplex out = simplex::of(on_b - shrunk(on_a));
    if (out.gap_squared() > 0x1p-40) out.normal = on_b - on_a;
    return out;
  }

  [[nodiscard]] V near_on_b(const V& p) const {
    const outline& b = approx_->b();
    if (b.kind != form::straight) return (*approx_)[1].nearest(p);
    if (b.vertices > 2 && !b.is_box) return approx_->middle();
    const V first = approx_->vertex(0);
    if (b.vertices == 1) return first;
    const auto along = [&](int i) {
      const V step = approx_->vertex(i) - first;
      return step * clamped(dot(p - first, step), dot(step, step));
    };
    return first + (b.is_box ? along(1) + along(2) + along(4) : along(1));
  }

  /// Directions end where they are past all of A.
  [[nodiscard]] V lowest(const V& n) const {
    const outline& b = approx_->b();
    if (b.kind != form::straight) return (*approx_)[1].support(-n);
    V p = approx_->lowest(n);
    for (int k = 0; k < b.directions; ++k) {
      const V way = approx_->direction(k);
      if (dot(n, way) < 0) p = p + way * (32 * (1 + extent(shift_)));
    }
    return p;
  }

  const approximate_pair* approx_;
  V shift_;
  /// A is shrunk toward the centre of its inscribed ball, until a ball of twice the margin fits
  /// round each point. Then touching that proves penetration, with no volume to certify.
  V center_;
  double shrink_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
