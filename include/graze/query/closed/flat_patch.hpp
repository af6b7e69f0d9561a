// The differences of two rods, or of a triangle and a point, are one flat patch. A point of it
// bounds its distance from zero from above, and the plane across that point from below.
#pragma once

#include <graze/number/enclosed.hpp>

#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// The points p + s·u + t·v, for s and t from 0 to 1, and in a triangle s + t too.
template <std::size_t N>
struct flat_patch {
  using coarse = number::coarse;
  using vector = number::enclosed_column<coarse, N>;

  vector p, u, v;
  bool is_triangle = false;

  struct weights {
    coarse s, t;
  };

  /// Given the weights of the point that seems nearest. Zero if that is surely within `enough`.
  [[nodiscard]] number::enclosed<coarse> distance(weights nearest,
                                                  const number::enclosed<coarse>& enough) const {
    vector x = p + u * number::exactly<coarse>(nearest.s.value, 1) +
               v * number::exactly<coarse>(nearest.t.value, 1);
    // Told by squares, so that the branch need not wait for a root.
    if (sure_sign(dot(x, x) - enough * enough) < 0) return {};
    auto most = distance_from_zero(x);
    // At zero there is no plane, and none is needed.
    if (!(most.mid > most.radius())) return between({}, most);
    vector n = number::exactly(x.mid);
    auto along_u = dot(n, u), along_v = dot(n, v);
    auto drop = along_u + along_v;
    const auto lesser = [](coarse first, coarse second) { return first < second ? first : second; };
    drop.mid = is_triangle ? lesser(lesser(along_u.mid, along_v.mid), 0)
                           : lesser(along_u.mid, 0) + lesser(along_v.mid, 0);
    // The plane is nearer than the point by this much, over the length of n.
    auto shortfall = abs(dot(n, n) - (dot(n, p) + drop));
    most.error += upper_bound(shortfall) / (most.mid.value - most.radius());
    return most;
  }

  [[nodiscard]] weights nearest_in_parallelogram() const {
    coarse uu = dot(u.mid, u.mid), uv = dot(u.mid, v.mid), vv = dot(v.mid, v.mid);
    coarse pu = dot(p.mid, u.mid), pv = dot(p.mid, v.mid);
    // The divisions need not wait for each other, and no clamp takes a branch.
    coarse over_uu = 1 / uu, over_vv = 1 / vv;
    coarse s = number::within_one((uv * pv - vv * pu) / (uu * vv - uv * uv));
    coarse t = number::within_one(-pv * over_vv - (uv * over_vv) * s);
    return {number::within_one(-pu * over_uu - (uv * over_uu) * t), t};
  }

  /// Their sum may exceed 1 by a rounding, which their enclosures cover.
  [[nodiscard]] weights nearest_in_triangle() const {
    coarse uu = dot(u.mid, u.mid), uv = dot(u.mid, v.mid), vv = dot(v.mid, v.mid);
    coarse pu = dot(p.mid, u.mid), pv = dot(p.mid, v.mid);
    coarse s = uv * pv - vv * pu, t = uv * pu - uu * pv, whole = uu * vv - uv * uv;
    if (s > 0 && t > 0 && s + t < whole) return {s / whole, t / whole};
    const auto size = [&](const weights& w) {
      return length_squared(p.mid + u.mid * w.s + v.mid * w.t);
    };
    const auto nearer = [&](const weights& x, const weights& y) {
      return size(y) < size(x) ? y : x;
    };
    coarse across = share_of((pu + uu) - (pv + uv), length_squared(v.mid - u.mid));
    return nearer(nearer({share_of(-pu, uu), 0}, {0, share_of(-pv, vv)}), {1 - across, across});
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
