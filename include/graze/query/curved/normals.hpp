// Curves of normals in exact numbers, as functions of a parameter s.
#pragma once

#include <graze/query/curved/overlap.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

/// The normals across `axis`; or those of a cone's side, which lean toward its apex.
struct normal_circle {
  triple<dyadic> axis;
  const exact_solid* cone = nullptr;
  bool of_b = false;

  /// Two vectors across the axis, neither much shorter than it.
  [[nodiscard]] std::array<triple<dyadic>, 2> basis() const {
    std::size_t k = 0;
    for (std::size_t i = 1; i < 3; ++i) k = sign_of(abs(axis[i]) - abs(axis[k])) > 0 ? i : k;
    std::array<triple<dyadic>, 2> out{};
    for (std::size_t i = 0; i < 2; ++i) {
      out[i][k] = -axis[(k + 1 + i) % 3];
      out[i][(k + 1 + i) % 3] = axis[k];
    }
    return out;
  }

  /// The direction of v across the axis; if it has none, any.
  [[nodiscard]] triple<dyadic> side_of(const triple<dyadic>& v) const {
    const triple<dyadic> w = cross(axis, cross(v, axis));
    return is_null(w) ? basis()[0] : w;
  }

  /// The normal on the side of w, on a path whose radicand is |w|².
  [[nodiscard]] bearing toward(const bearing& w) const {
    if (cone == nullptr) return w;
    const on_curve rise{{}, polynomial{cone->disc.a * cone->axis.d}, w.x.path};
    const bearing n = w * (length_squared(axis) * cone->disc.d) + axis * rise;
    return of_b ? -n : n;
  }
};

/// from + s·step, on a path that takes its squared length for the radicand.
inline bearing line_on(number::curve& path, const triple<dyadic>& from,
                       const triple<dyadic>& step = {}) {
  const bearing w = number::per_axis<3>(
      [&](const dyadic& x, const dyadic& slope) {
        return on_curve{polynomial{x, slope}, {}, &path};
      },
      from, step);
  path.radicand = length_squared(w).a;
  return w;
}

/// A rim of each shape, in a unit that leaves no fraction. A point of A's is named by a direction
/// w from its centre, on a path whose radicand is |w|².
struct rims {
  triple<dyadic> u;
  triple<dyadic> v;
  /// From B's centre to A's.
  triple<dyadic> offset;
  dyadic first;
  dyadic second;
  dyadic reach;

  rims(const exact_solid& a, const exact_solid& b, const exact_vector& between,
       const exact_length& radii)
      : u(a.axis.a),
        v(b.axis.a),
        offset(between.a * (a.disc.d * b.disc.d * radii.d)),
        first(a.disc.a * between.d * b.disc.d * radii.d),
        second(b.disc.a * between.d * a.disc.d * radii.d),
        reach(radii.a * between.d * a.disc.d * b.disc.d) {}

  /// It parts the discs if any normal does but their own. Each disc cuts a chord from the line
  /// where their planes meet, and the point of equal power to both rims lies between the chords.
  /// The parting plane holds that point's polar direction in each disc.
  [[nodiscard]] triple<dyadic> parting_normal() const {
    const dyadic power = scaled<-1>(length_squared(offset) + square(first) - square(second));
    const triple<dyadic> point = cross(offset, u) * dot(v, offset) + cross(u, v) * power;
    return cross(cross(u, point), cross(v, point - offset * dot(u, cross(v, offset))));
  }

  /// From B's centre to the point, times |w|.
  [[nodiscard]] bearing place(const bearing& w) const {
    return offset * on_curve{{}, polynomial{dyadic{dyadic{1, 0}.view(), first.home()}}, w.x.path} +
           w * first;
  }

  /// Across the tangent there, and the one at the nearest point of B's rim.
  [[nodiscard]] bearing normal(const bearing& w) const {
    return cross(cross(u, w), cross(v, place(w)));
  }

  /// Zero where the distance to B's rim is least.
  [[nodiscard]] on_curve slope(const bearing& w) const {
    const bearing tangent = cross(u, w);
    const bearing turned = cross(v, place(w));
    return square(dot(offset, tangent)) * length_squared(turned) * length_squared(v) -
           square(dot(turned, cross(v, tangent)) * second);
  }

  /// Zero where that distance is the reach.
  [[nodiscard]] on_curve clearance(const bearing& w) const {
    const dyadic rest = length_squared(offset) + square(first) + square(second) - square(reach);
    const on_curve level{dot(offset, w).a * scaled<1>(first), polynomial{rest}, w.x.path};
    return square(level) * length_squared(v) -
           length_squared(cross(v, place(w))) * scaled<2>(square(second));
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved
