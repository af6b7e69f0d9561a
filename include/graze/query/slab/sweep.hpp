// A circle that moves in X/Z, against the part of a triangle or box that lies in a slab. The (x, y)
// of its path are the world's (x, z).
#pragma once

#include <graze/query/results/hit.hpp>
#include <graze/query/slab/range.hpp>
#include <graze/query/slab/rod.hpp>
#include <graze/query/slab/shadow.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>

namespace GRAZE_PER_TARGET {

namespace detail::cuts {

template <class T>
concept TriangleOrBox = PosedOrBare3d<T, triangle, aabb, obb>;

/// The centre starts at `start` and moves by (to - from)·stretch, while t goes from 0 to `total`.
template <Scalar S>
struct chord {
  vec<S, d2> start;
  motion_of<S, d2> motion;
  S stretch;
  S total;
};

template <Scalar S>
GRAZE_NOINLINE std::optional<hit<S, d3>> sweep_in_slab(const chord<S>& path, const S& radius,
                                                       const slab<S>& layer,
                                                       const core<S, d3>& shape) {
  require_finite(radius, path.total);
  if (const errc code = check_slab(layer); code != errc{}) raise(code);
  if (sign(radius) < 0 || sign(path.total) < 0) raise(errc::negative_size);
  const auto at_bottom = [&](const vec<S, d2>& p) { return vec<S, d3>{p.x, layer.bottom, p.y}; };
  const vec<S, d3> origin = at_bottom(path.start);
  const auto gather = [&](auto lift, auto& given) {
    given.add(lift.offset(at_bottom(path.motion.from), at_bottom(path.motion.to)) *
              lift(path.stretch));
    given.add(lengths(lift(radius), lift.offset(layer.bottom, layer.top), lift(path.total)));
    given.add(lift(origin));
    const body<decltype(lift), d3> points{lift, shape, origin};
    for (int i = 0; i < shape.vertex_count; ++i) {
      const auto p = points.position(i);
      given.add(p.a, p.d);
    }
  };
  return solve<S, 3 + 8>(gather, [&](auto lift, const auto& given) -> std::optional<hit<S, d3>> {
    using T = decltype(given.unit);
    const auto& [reach, top, total] = given.at[1];
    const shadow<decltype(lift), T> target{lift, std::span{given.at}.subspan(3, given.size - 3),
                                           top};
    const circle_cast cast{lift, target, given.at[0], reach};
    if (cast.from_start) return hit<S, d3>{.started_inside = true};
    if (!cast.first) return std::nullopt;
    const auto& [t, point, normal] = *cast.first;
    return hit<S, d3>{
        .t = rounded<S>(lift, root<T>{t.a * total, t.b * total, t.c, t.d}, given.unit).value,
        .point = if_in_range(rounded<S>(lift, moved(point, given.at[2]), given.unit)),
        .normal = rounded<S>(lift, normal, T{number::one{}}).value};
  });
}

}  // namespace detail::cuts

/// The first touch of a circle whose centre follows the segment, with t from 0 to `total_distance`.
/// The point is the lowest of the shape's in the slab that the circle touches then. The normal is
/// level, and out of the shape's shadow: of several, the one most opposed to the motion. A negative
/// radius or total is `negative_size`; a total of zero is `zero_size`, unless the path is a point.
template <Scalar S, detail::cuts::TriangleOrBox B>
  requires InSpace<B, S, d3>
std::optional<hit<S, d3>> slab_sweep(const segment<S, d2>& path,
                                     const std::type_identity_t<S>& radius, const slab<S>& layer,
                                     const B& shape,
                                     const std::type_identity_t<S>& total_distance = S{1}) {
  detail::require_finite(total_distance);
  if (detail::sign(total_distance) == 0 && detail::compare(path.a(), path.b()) != 0)
    detail::raise(errc::zero_size);
  return detail::cuts::sweep_in_slab<S>({path.a(), {path.a(), path.b()}, S{1}, total_distance},
                                        radius, layer, shape.core());
}

/// The same along a ray, with t in units of its direction, up to `max_distance`. The end need not
/// be representable.
template <Scalar S, detail::cuts::TriangleOrBox B>
  requires InSpace<B, S, d3>
std::optional<hit<S, d3>> slab_sweep(const ray<S, d2>& path, const std::type_identity_t<S>& radius,
                                     const slab<S>& layer, const B& shape,
                                     const std::type_identity_t<S>& max_distance) {
  return detail::cuts::sweep_in_slab<S>(
      {path.origin(), {{}, path.direction()}, max_distance, max_distance}, radius, layer,
      shape.core());
}

}  // namespace GRAZE_PER_TARGET
