// The first point of a triangle along a cone's axis.
//
// On an edge it is a vertex, the apex, or where the edge crosses the cone's side. Within the face
// it is the first point of the face's whole plane, which lies on the line of the side that leans
// most toward that plane. Each takes one square root.
#pragma once

#include <graze/query/slab/cuts.hpp>
#include <graze/query/slab/rod.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>

namespace graze {

/// An edge includes its ends, and the first that holds a point names it.
enum class triangle_part : unsigned char { ab, bc, ca, face };

template <Spatial P>
struct cone_entry {
  /// Along the axis: 0 at the apex, and 1 or the given height at the base.
  scalar_of<P> t{};
  P point{};
  triangle_part part = triangle_part::ab;

  friend bool operator==(const cone_entry&, const cone_entry&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail::cuts {

/// The apex is at zero, and the base's centre at `axis`.
template <class Lift, class T>
class entry_search {
  using V = triple<T>;

 public:
  std::optional<root_point<T>> best;
  triangle_part part = triangle_part::ab;

  GRAZE_NOINLINE entry_search(Lift lift, const V& axis, const T& radius,
                              const std::array<V, 3>& vertices)
      : lift_(lift), axis_(axis), radius_(radius), size_(length_squared(axis)) {
    const auto& [a, b, c] = vertices;
    try_vertex(a, triangle_part::ab);
    try_edge(a, b - a, triangle_part::ab);
    try_vertex(b, triangle_part::ab);
    try_edge(b, c - b, triangle_part::bc);
    try_vertex(c, triangle_part::bc);
    try_edge(c, a - c, triangle_part::ca);
    try_face(vertices);
  }

 private:
  /// For p = q, it is positive within the endless double cone, and zero on its side.
  [[nodiscard]] T inwardness(const V& p, const V& q) const {
    return radius_ * radius_ * dot(p, axis_) * dot(q, axis_) -
           size_ * dot(cross(p, axis_), cross(q, axis_));
  }

  void try_vertex(const V& p, triangle_part where) {
    if (lift_.sign(inwardness(p, p)) >= 0) offer(point_at(p), where);
  }

  /// Its points come in order, so that the first of a level edge stays.
  GRAZE_NOINLINE void try_edge(const V& from, const V& step, triangle_part where) {
    const stroke<T> edge{point_at(from), step};
    const auto try_at = [&](const root<T>& t) {
      if (is_fraction(lift_, t)) offer(edge.at(t), where);
    };
    const T bend = inwardness(step, step);
    const T slope = inwardness(from, step);
    const T start = inwardness(from, from);
    if (const int curve = lift_.sign(bend); curve != 0) {
      const T rest = slope * slope - bend * start;
      const int count = 1 + lift_.sign(rest);
      const T one{number::one{}};
      for (int i = 0; i < count; ++i)
        try_at({curve > 0 ? -slope : slope, i == 0 ? -one : one, rest, abs(bend)});
    } else if (const int way = lift_.sign(slope); way != 0) {
      try_at({way > 0 ? -start : start, T{}, T{}, scaled<1>(abs(slope))});
    } else if (lift_.sign(start) == 0) {
      // All of its line lies on the side, and so it passes through the apex.
      if (const auto apex = edge.cut(lift_, axis_, T{})) offer(*apex, where);
    }
  }

  GRAZE_NOINLINE void try_face(const std::array<V, 3>& vertices) {
    const V n = cross(vertices[1] - vertices[0], vertices[2] - vertices[0]);
    if (lift_.sign(length_squared(n)) == 0) return;
    const auto try_point = [&](const std::optional<root_point<T>>& p) {
      for (std::size_t k = 0; p && k < 3; ++k) {
        const V inward = cross(n, vertices[(k + 1) % 3] - vertices[k]);
        if (lift_.sign(moved(*p, -vertices[k]).along(inward)) < 0) return;
      }
      if (p) offer(*p, triangle_part::face);
    };
    const T level = dot(n, vertices[0]);
    if (lift_.sign(level) == 0) return try_point(point_at(V{}));
    const V aside = cross(axis_, n);
    if (lift_.sign(length_squared(aside)) == 0)
      return try_point(stroke<T>{point_at(V{}), axis_}.cut(lift_, n, level));
    for_each_spoke(lift_, axis_, radius_, aside, T{}, [&](const root_point<T>& w) {
      if (lift_.sign(level) * lift_.sign(w.along(n)) >= 0)
        try_point(slant(V{}, axis_, w).cut(lift_, n, level));
    });
  }

  /// For a point of the endless double cone.
  GRAZE_NOINLINE void offer(const root_point<T>& p, triangle_part where) {
    const root<T> height = p.along(axis_);
    if (!lies_between(lift_, height, T{}, size_)) return;
    if (best && order(lift_, height, best->along(axis_)) >= 0) return;
    best = p;
    part = where;
  }

  Lift lift_;
  V axis_;
  T radius_;
  T size_;
};

/// A cone's axis, or else its apex as a ray's origin; and the t at its base.
template <Scalar S>
struct funnel {
  core<S, d3> axis;
  S height;
};

template <Scalar S>
funnel<S> funnel_of(const vec<S, d3>& apex, const vec<S, d3>& direction, const S& height,
                    const S& radius) {
  require_finite(apex, direction, height, radius);
  if (sign(height) < 0 || sign(radius) < 0) raise(errc::negative_size);
  if (sign(height) == 0) raise(errc::zero_size);
  if (!is_unit(direction)) raise(errc::not_unit);
  core<S, d3> line{layout::cloud, 1, apex, direction};
  line.direction_count = 1;
  line.radius = radius;
  return {line, height};
}

/// What rounding p / unit to `local` lost, as an anchor holds it.
template <Scalar S, class Lift>
vec<S, d3> remainder_of(Lift lift, const root_point<dyadic>& p, const dyadic& unit,
                        const vec<S, d3>& local) {
  return make_vec<d3>([&](std::size_t k) {
    const curved::exact_length held = curved::exact_length_of(local[k], unit.home());
    const root<dyadic> rest{p.a[k] * held.d - held.a * p.d * unit, p.b[k] * held.d, p.c,
                            p.d * held.d};
    return rounded<S>(lift, rest, shifted(unit, remainder_power<S>())).value;
  });
}

/// Works in the triangle's frame. P is a vector or an anchor.
template <Spatial P, Scalar S>
GRAZE_NOINLINE std::optional<cone_entry<P>> enter_cone(const funnel<S>& beam,
                                                       const triangle<S, d3>& face,
                                                       const pose<S, d3>& frame) {
  constexpr bool anchored = std::same_as<P, anchor<S, d3>>;
  const auto gather = [&](auto lift, auto& given) {
    const auto add_turned = [&](const auto& v) {
      if constexpr (anchored) {
        const auto inverse = turn_of(lift, frame.rotation().inverse());
        given.add(inverse * v.a, inverse.norm * v.d);
      } else {
        given.add(v.a, v.d);
      }
    };
    const body<decltype(lift), d3> ends{lift, beam.axis, frame.position()};
    add_turned(ends.position(beam.axis.vertex_count - 1));
    if (beam.axis.direction_count > 0) {
      add_turned(over(lift(beam.axis.held[1]) * lift(beam.height)));
    } else {
      add_turned(ends.edge(1, 0));
    }
    given.add(lengths(radius_of(lift, beam.axis), lift(beam.height), number::zero{}));
    for (const vec<S, d3>& p : {face.a(), face.b(), face.c()}) given.add(lift(p));
  };
  const auto finish = [&](auto lift, const auto& given) -> std::optional<cone_entry<P>> {
    const auto& [apex, axis, sizes, a, b, c] = given.at;
    const entry_search found{lift, axis, sizes.x, std::array{a - apex, b - apex, c - apex}};
    if (!found.best) return std::nullopt;
    const S t =
        rounded<S>(lift, found.best->along(axis * sizes.y), length_squared(axis) * given.unit);
    const auto place = moved(*found.best, apex);
    const vec<S, d3> local = rounded<S>(lift, place, given.unit).value;
    if constexpr (anchored) {
      return cone_entry<P>{
          t, {frame, local, remainder_of(lift, place, given.unit, local)}, found.part};
    } else {
      return cone_entry<P>{t, local, found.part};
    }
  };
  // A remainder needs twice the digits of a scalar, which no filter has.
  if constexpr (anchored) {
    return solve_exactly<S, 6>(gather, finish);
  } else {
    return solve<S, 6>(gather, finish);
  }
}

template <class T>
concept FramedOrBareTriangle = Shape<T> && (std::same_as<T, triangle<scalar_of<T>, d3>> ||
                                            std::same_as<T, posed<triangle<scalar_of<T>, d3>>>);

template <Scalar S>
auto enter_cone(const funnel<S>& beam, const triangle<S, d3>& face) {
  return enter_cone<vec<S, d3>>(beam, face, pose<S, d3>{});
}

template <Scalar S>
auto enter_cone(const funnel<S>& beam, const posed<triangle<S, d3>>& face) {
  return enter_cone<anchor<S, d3>>(beam, face.shape(), face.frame());
}

}  // namespace detail::cuts

/// Of a triangle's points in a cone, the nearest to the apex along the axis; empty if they are
/// apart. Ties go to AB, BC, CA and then the face: on an edge to the point nearest its first
/// vertex, and on the face to the point on the axis. For a posed triangle the point is an anchor in
/// its frame, and else a vector.
template <detail::cuts::Cone C, detail::cuts::FramedOrBareTriangle T>
  requires ShapePair<C, T>
auto first_in_cone(const C& beam, const T& face) {
  using S = scalar_of<C>;
  return detail::cuts::enter_cone(detail::cuts::funnel<S>{detail::cuts::rod_of(beam).axis, S{1}},
                                  face);
}

/// The same for the cone whose base is centred exactly on apex + height·direction, with t from 0 to
/// `height`. The direction must be unit to within rounding (`not_unit`), and is then used as
/// stored. A height of zero is `zero_size`; a negative height or radius is `negative_size`.
template <Scalar S, detail::cuts::FramedOrBareTriangle T>
  requires InSpace<T, S, d3>
auto first_in_cone(const vec<S, d3>& apex, const vec<S, d3>& direction,
                   const std::type_identity_t<S>& height, const std::type_identity_t<S>& radius,
                   const T& face) {
  return detail::cuts::enter_cone(detail::cuts::funnel_of(apex, direction, height, radius), face);
}

}  // namespace GRAZE_PER_TARGET
