// How far a cylinder or cone reaches: its bounds and its support.
#pragma once

#include <graze/query/curved/contacts.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

/// A disc reaches its radius times the sine between its axis and the direction.
template <Scalar S>
S end_on_axis(const core<S, d3>& shape, std::size_t axis, bool low) {
  const rounding outward = low ? rounding::down : rounding::up;
  if (shape.frame_count == 0 && shape.stores_vertices()) {
    // An upright shape's end is a sum, which no filter could round outward.
    const std::array ends{shape.vertex(0), shape.vertex(1)};
    const auto is_level = [&](std::size_t k) {
      return compare(ends[0][k % 3], ends[1][k % 3]) == 0;
    };
    if (is_level(axis) || (is_level(axis + 1) && is_level(axis + 2))) {
      const S end =
          low ? lesser(ends[0][axis], ends[1][axis]) : greater(ends[0][axis], ends[1][axis]);
      const vec<S, d3> disc = is_level(axis) ? shape.held[2] : vec<S, d3>{};
      return exactly<S>([&](auto lift) {
        const auto reach = lift(disc.x) + lift(disc.y) + radius_of(lift, shape);
        return S{lift.round(lift(end) + negated_if(low, reach), outward)};
      });
    }
  }
  return search<S>([&](auto lift) {
    const vec<S, d3> zero{};
    const body<decltype(lift), d3> points{lift, shape, zero};
    const auto u = points.edge(0, 1).a;
    const auto size = length_squared(u);
    const auto aside = square(u[(axis + 1) % 3]) + square(u[(axis + 2) % 3]);
    const auto end = [&](int i) -> S {
      const auto p = points.position(i);
      const auto disc = lift(shape.held[2].x) + lift(shape.held[2].y);
      const auto rim = negated_if(low, i == 1 && shape.pointed ? decltype(disc){} : disc);
      const auto centre = p.a[axis] + negated_if(low, radius_of(lift, shape)) * p.d;
      return lift.round(number::surd{centre * size, rim * p.d, aside * size, p.d * size}, outward);
    };
    return S{low ? lesser(end(0), end(1)) : greater(end(0), end(1))};
  });
}

/// An end, and the way from the axis to a point there.
struct support_plan {
  int end = 0;
  exact_vector outward;
};

/// The support along the pair's leaning. Of a whole cap or line, it is the least by x, then y, then
/// z.
inline support_plan plan_support(const geometry& pair) {
  const exact_solid own{pair, 0};
  const triple<dyadic>& u = own.axis.a;
  const triple<dyadic> along = pair.exact({datum::lean}).a;
  const bool pointed = pair[0].kind == form::cone;
  number::curve path;
  int upward = sign_of(dot(along, u));
  if (pointed) upward = upward > 0 ? sign_of(own.steepness(line_on(path, along))) : -1;
  triple<dyadic> w = cross(u, cross(along, u));
  for (std::size_t k = 0; is_null(w); ++k) {
    triple<dyadic> back;
    back[k] = dyadic{-1, 0};
    w = cross(u, cross(back, u));
  }
  // From the first end's rim point to the second's, or to the apex.
  for (std::size_t k = 0; upward == 0; ++k) {
    const dyadic inward = pointed ? w[k] * own.disc.a * own.axis.d : dyadic{};
    upward = sign_of(inward, -(u[k] * own.disc.d), length_squared(w));
  }
  return {upward > 0 ? 1 : 0, {upward > 0 && pointed ? triple<dyadic>{} : w, {1, 0}}};
}

/// `finish(reader, side, point, carrier)` for the support.
template <digits Needs, Scalar S, class Finish>
GRAZE_NOINLINE auto with_support(const core<S, d3>& shape, const vec<S, d3>& direction,
                                 const Finish& finish) {
  measuring_arena room;
  measuring<S> work{{.cores = {&shape, &shape}, .lean = direction}, room};
  const support_plan plan = plan_support(work.pair);
  return refine<Needs>(work, [&](auto& read) {
    const auto& own = read.seen[0];
    auto p = own.end(plan.end);
    if (!is_zero(direction)) p = p + direction_of(read.seen.lean(0)) * own.radius;
    if (!is_null(plan.outward.a))
      p = p +
          direction_of(read.seen.converted(plan.outward, magnitude_of(plan.outward))) * own.disc;
    return finish(read, 0, p, carrier{.end = plan.end});
  });
}

/// The least radius round p that holds the shape.
template <Scalar S>
GRAZE_NOINLINE measured<S> furthest_from(const core<S, d3>& shape, const vec<S, d3>& p) {
  const core<S, d3> center{layout::cloud, 1, p};
  measuring_arena room;
  measuring<S> work{{.cores = {&shape, &center}}, room};
  return refine(work, [&]<class T>(reader<S, T>& read) {
    const measured_solid<T>& own = read.seen[0];
    T furthest{};
    for (const int i : {0, 1}) {
      const triple<T> offset = own.end(i) - read.seen.vertex(1, 0);
      const T aside = length(cross(offset, own.axis)) + (work.pair[0].has_rim(i) ? own.disc : T{});
      furthest = most(furthest, square(aside) + square(dot(offset, own.axis)));
    }
    return read.length(sqrt(furthest) + own.radius, rounding::up);
  });
}

}  // namespace GRAZE_PER_TARGET::detail::curved
