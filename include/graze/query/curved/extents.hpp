// How far a cylinder or cone reaches: its bounds and its support.
#pragma once

#include <graze/query/curved/contacts.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

/// A disc reaches its radius times the sine between its axis and the direction.
template <Scalar S>
S end_on_axis(const core<S, d3>& shape, std::size_t axis, bool low) {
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
      return lift.round(number::surd{centre * size, rim * p.d, aside * size, p.d * size},
                        low ? rounding::down : rounding::up);
    };
    return S{low ? lesser(end(0), end(1)) : greater(end(0), end(1))};
  });
}

/// The support along the pair's leaning. Of a whole cap or line, it is the least by x, then y, then
/// z.
inline support_task plan_support(const geometry& pair) {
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

/// `finish(reader, slot)` for the support.
template <Scalar S, class Finish>
GRAZE_NOINLINE auto with_support(const core<S, d3>& shape, const vec<S, d3>& direction,
                                 const Finish& finish) {
  source<S> pair{core_pair<S, d3>{&shape, &shape}};
  pair.preferred = direction;
  const workspace room{pair};
  return refine(pair, plan_support(pair), false,
                [&](reader<S>& read) { return finish(read, point_slot(0)); });
}

/// The least radius round p that holds the shape.
template <Scalar S>
measured<S> furthest_from(const core<S, d3>& shape, const vec<S, d3>& p) {
  core<S, d3> round{layout::cloud, 1, p};
  measured<S> rounded =
      measure_pair<S>({.cores = {&shape, &round}}, furthest_task{}, true, [](reader<S>& read) {
        return read.round(read.value(0, read.power()), read.power(), rounding::up);
      });
  // A bound must hold even where the measurement counted as a tie.
  round.radius = rounded.value;
  source<S> pair{core_pair<S, d3>{.a = &round, .b = &shape, .inside_out = true}};
  if (rounded.saturated || holds(pair, 0)) return rounded;
  return measure<S>(
      [&](auto lift) {
        return lift.total(rounded.value, scalar_policy<S>::spacing(rounded.value));
      },
      rounding::up);
}

}  // namespace GRAZE_PER_TARGET::detail::curved
