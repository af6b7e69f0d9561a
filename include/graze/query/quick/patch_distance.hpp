// Two rods, or a triangle and a ball: their differences are one flat patch, and a formula finds its
// nearest point.
#pragma once

#include <graze/query/quick/ball.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail::quick {

/// part / whole, within [0, 1], and 0 if that is not a number.
inline coarse share(coarse part, coarse whole) {
  return part > 0 ? (part < whole ? part / whole : 1) : 0;
}

/// The points p + s·u + t·v.
template <std::size_t N>
struct flat_patch {
  column<coarse, N> p, u, v;

  /// For s and t up to 1.
  [[nodiscard]] column<coarse, N> nearest_in_parallelogram() const {
    const coarse uu = dot(u, u), uv = dot(u, v), vv = dot(v, v), pu = dot(p, u), pv = dot(p, v);
    const coarse t = share(-(pv + uv * share(uv * pv - vv * pu, uu * vv - uv * uv)), vv);
    return p + v * t + u * share(-(pu + uv * t), uu);
  }

  /// For s + t up to 1.
  [[nodiscard]] column<coarse, N> nearest_in_triangle() const {
    const coarse uu = dot(u, u), uv = dot(u, v), vv = dot(v, v), pu = dot(p, u), pv = dot(p, v);
    const coarse s = uv * pv - vv * pu, t = uv * pu - uu * pv, whole = uu * vv - uv * uv;
    if (s > 0 && t > 0 && s + t < whole) return p + u * (s / whole) + v * (t / whole);
    const auto on = [](const column<coarse, N>& from, const column<coarse, N>& step) {
      return from + step * share(-dot(from, step), dot(step, step));
    };
    const auto nearer = [](const column<coarse, N>& x, const column<coarse, N>& y) {
      return dot(y, y) < dot(x, x) ? y : x;
    };
    return nearer(nearer(on(p, u), on(p, v)), on(p + u, v - u));
  }
};

/// The patch's point x bounds the distance from above, and the plane across x from below.
template <Quick S, std::size_t N>
std::optional<S> patch_distance(const flat_patch<N>& all, bool is_triangle, double reach) {
  const auto x = is_triangle ? all.nearest_in_triangle() : all.nearest_in_parallelogram();
  const double slack = slack_for(
      checked_span(length_bound(all.p) + length_bound(all.u) + length_bound(all.v) + reach));
  const double most = sqrt(dot(x, x)).value;
  if (most + slack < reach) return S{0};
  const auto lesser = [](coarse a, coarse b) { return a < b ? a : b; };
  const coarse s = lesser(dot(x, all.u), 0), t = lesser(dot(x, all.v), 0);
  const double least = (dot(x, all.p) + (is_triangle ? lesser(s, t) : s + t)).value / most;
  return rounded_gap<S>(most - reach, number::absolute(most - least) + slack);
}

template <Rod A, Rod B>
  requires Quick<scalar_of<A>>
GRAZE_FLATTEN std::optional<scalar_of<A>> simple_distance(const A& a, const B& b) {
  constexpr std::size_t N = dimension_of<A>::size;
  const reader<coarse, scalar_of<A>> read;
  const flat_patch<N> all{number::per_axis<N>(read, a.a(), b.a()),
                          number::per_axis<N>(read, a.b(), a.a()),
                          number::per_axis<N>(read, b.a(), b.b())};
  return patch_distance<scalar_of<A>>(all, false, (radius_in(read, a) + radius_in(read, b)).value);
}

template <Quick S, Dimension D, Round B>
GRAZE_FLATTEN std::optional<S> simple_distance(const triangle<S, D>& a, const B& b) {
  const reader<coarse, S> read;
  const flat_patch<D::size> all{number::per_axis<D::size>(read, center_of(b), a.a()),
                                number::per_axis<D::size>(read, a.a(), a.b()),
                                number::per_axis<D::size>(read, a.a(), a.c())};
  return patch_distance<S>(all, true, radius_in(read, b).value);
}

}  // namespace GRAZE_PER_TARGET::detail::quick
