// How far shapes reach along a rounded normal. The roundings are the same everywhere, so the moves
// may choose their way by these; only exact tests accept a place.
#pragma once

#include <graze/query/convex/curved_queries.hpp>
#include <graze/query/move/neighbours.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
constexpr bool is_along_axis(const vec<S, D>& v) {
  int count = 0;
  for (std::size_t k = 0; k < D::size; ++k) count += sign(v[k]) != 0 ? 1 : 0;
  return count == 1;
}

/// How far rounding may have tilted a unit normal. One along an axis is seldom rounded at all.
template <Scalar S, Dimension D>
S tilt_of(const vec<S, D>& normal) {
  return is_along_axis(normal) ? S{0} : scalar_policy<S>::spacing(S{1});
}

template <class T, std::size_t N>
constexpr auto taxicab_length(const number::column<T, N>& v) {
  if constexpr (N == 2) return abs(v.x) + abs(v.y);
  if constexpr (N == 3) return abs(v.x) + abs(v.y) + abs(v.z);
}

/// a·b, rounded once.
template <Scalar S, Dimension D>
GRAZE_NOINLINE S rounded_dot(const vec<S, D>& a, const vec<S, D>& b) {
  return measure_short<S>([&](auto lift) { return lift.round(dot(lift(a), lift(b))).value; });
}

/// How far the shape reaches past `from` along a rounded unit normal; none if it has no end that
/// way. If `lenient`, it is the least for any normal that rounds to this one.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<S> reach_along(const core<S, D>& shape, const vec<S, D>& normal,
                                            const vec<S, D>& from, bool lenient = true) {
  if (shape.curves != nullptr) {
    const auto tip = shape.curves->support(shape, normal);
    if (!tip) return std::nullopt;
    return reach_along(core<S, D>{layout::cloud, 1, *tip}, normal, from, lenient);
  }
  const S tilt = lenient ? tilt_of(normal) : S{0};
  if (shape.frame_count + shape.direction_count == 0 && shape.stores_vertices()) {
    const auto level = [&](const vec<S, D>& p) {
      return measure_short<S>([&](auto lift) {
        const auto arm = lift.offset(from, p);
        return lift
            .round(dot(lift(normal), arm) - taxicab_length(arm) * lift(tilt) +
                   radius_of(lift, shape))
            .value;
      });
    };
    S most = level(shape.vertex(0));
    for (int i = 1; i < shape.vertex_count; ++i) most = greater(most, level(shape.vertex(i)));
    return most;
  }
  if (shape.frame_count == 1 && shape.kind == layout::box) {
    return measure<S>([&](auto lift) {
      const auto turn = turn_of(lift, shape.frames[1].rotation());
      const auto along = turn.back(lift(normal));
      const auto arm = lift.offset(from, shape.origin());
      const auto diagonal = lift.offset(shape.held[0], shape.held[1]);
      const auto middle = scaled<-1>(lift(shape.held[0]) + lift(shape.held[1]));
      const auto slack = taxicab_length(arm) + taxicab_length(middle) + taxicab_length(diagonal);
      return number::quotient(
          dot(along, middle) + scaled<-1>(dot(abs(along), diagonal)) +
              (dot(lift(normal), arm) - slack * lift(tilt) + radius_of(lift, shape)) * turn.norm,
          turn.norm);
    });
  }
  return search<S>([&](auto lift) -> std::optional<S> {
    const body<decltype(lift), D> points{lift, shape, from};
    const auto level = [&](const auto& v, const S& slip) {
      return dot(lift(normal), v) - taxicab_length(v) * lift(slip);
    };
    for (int k = 0; k < shape.direction_count; ++k) {
      if (lift.sign(level(points.edge(0, direction_id(k)).a, tilt_of(normal))) > 0)
        return std::nullopt;
    }
    // The greatest of the rounded levels asks for no sign, so a flat side is no tie.
    std::optional<S> most;
    for (int i = 0; i < shape.vertex_count && !lift.in_doubt(); ++i) {
      const auto p = points.position(i);
      const S own =
          lift.round(number::quotient(level(p.a, tilt) + radius_of(lift, shape) * p.d, p.d));
      most = most ? greater(*most, own) : own;
    }
    return most;
  });
}

/// A shape's supporting plane, whose normal points into the shape.
template <Scalar S, Dimension D>
struct supporting_plane {
  vec<S, D> normal{};
  vec<S, D> origin{};
  /// From the plane to `origin`. None if the shape has no such plane.
  std::optional<S> depth{};

  supporting_plane() = default;
  supporting_plane(const core<S, D>& shape, const vec<S, D>& inward)
      : normal(inward),
        origin(shape.origin()),
        depth(reach_along(shape, reversed(inward), origin)) {}

  /// How far the piece sticks out of it. None if that has no end.
  [[nodiscard]] std::optional<S> overlap(const core<S, D>& piece) const {
    const auto reach = depth ? reach_along(piece, normal, origin) : std::nullopt;
    return reach ? std::optional{sum_of(*reach, *depth).value} : std::nullopt;
  }

  /// The piece may be stored more coarsely than the shape, whose unit this is.
  [[nodiscard]] GRAZE_NOINLINE bool covers(const core<S, D>& piece, S unit) const {
    const auto height = overlap(piece);
    const vec<S, D> place = piece.origin();
    for (std::size_t k = 0; k < D::size; ++k) {
      if (sign(normal[k]) != 0) unit = greater(unit, scalar_policy<S>::spacing(place[k]));
    }
    return height && !less(doubled(unit, 2), *height);
  }
};

/// v / |v|, rounded once; none for zero.
template <class Lift, class T, std::size_t N>
auto rounded_unit(Lift lift, const number::column<T, N>& v) {
  using unit = std::optional<vec<typename Lift::scalar, dimension_for<N>>>;
  return lift.sign(length_squared(v)) == 0 ? unit{} : unit{round_vec(lift, unit_along(v)).value};
}

}  // namespace GRAZE_PER_TARGET::detail
