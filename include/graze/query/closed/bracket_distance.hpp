// The distances of the simplest pairs, in one enclosure with no search. Each is false where that
// cannot settle the rounding.
#pragma once

#include <graze/query/closed/ball_box.hpp>
#include <graze/query/closed/ball_polytope.hpp>
#include <graze/query/closed/flat_patch.hpp>
#include <graze/query/closed/unit.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <class S>
concept HasBrackets = Enclosable<S> && RoundsFromDouble<S>;

/// `gap(lift, radii)` less both radii.
template <class A, class B, class Gap>
bool round_gap(const A& a, const B& b, scalar_of<A>& out, const Gap& gap) {
  return with_unit(a, b, 0, [&](const auto& lift) {
    auto radii = enclosed_radius(lift, a) + enclosed_radius(lift, b);
    return round_distance(lift, gap(lift, radii) - radii, out);
  });
}

template <Round A, Round B>
  requires HasBrackets<scalar_of<A>>
GRAZE_FLATTEN bool bracket_distance(const A& a, const B& b, scalar_of<A>& out) {
  return round_gap(a, b, out, [&](auto lift, auto) {
    return distance_from_zero(lift(center_of(a), center_of(b)));
  });
}

template <Box A, Round B>
  requires HasBrackets<scalar_of<A>>
GRAZE_FLATTEN bool bracket_distance(const A& a, const B& b, scalar_of<A>& out) {
  return round_gap(a, b, out, [&](auto lift, auto) {
    return distance_from_zero(closed_pair(lift, a, b).outside());
  });
}

template <Rod A, Round B>
  requires HasBrackets<scalar_of<A>>
GRAZE_FLATTEN bool bracket_distance(const A& a, const B& b, scalar_of<A>& out) {
  return round_gap(a, b, out, [&](auto lift, auto) {
    return distance_to_segment(lift(a.a(), center_of(b)), lift(a.a(), a.b()));
  });
}

template <Rod A, Rod B>
  requires HasBrackets<scalar_of<A>>
GRAZE_FLATTEN bool bracket_distance(const A& a, const B& b, scalar_of<A>& out) {
  const auto patch = [&](auto lift) {
    return flat_patch<dimension_of<A>::size>{lift(a.a(), b.a()), -lift(a.a(), a.b()),
                                             lift(b.a(), b.b())};
  };
  // Weights have no unit, so they need not wait for one.
  auto nearest =
      patch(enclosing_lifter<number::coarse, scalar_of<A>>{0}).nearest_in_parallelogram();
  return round_gap(a, b, out,
                   [&](auto lift, auto radii) { return patch(lift).distance(nearest, radii); });
}

template <HasBrackets S, Dimension D, Round B>
GRAZE_FLATTEN bool bracket_distance(const triangle<S, D>& a, const B& b, S& out) {
  return round_gap(a, b, out, [&](auto lift, auto radii) {
    flat_patch<D::size> patch{-lift(a.a(), center_of(b)), lift(a.a(), a.b()), lift(a.a(), a.c()),
                              true};
    return patch.distance(patch.nearest_in_triangle(), radii);
  });
}

template <HasBrackets S, Round B>
GRAZE_WHOLE bool bracket_distance(const core<S, d2>& a, const B& b, S& out) {
  return is_small_polytope(a) && round_gap(a, b, out, [&](auto lift, auto radii) {
           auto pair = closed_pair(lift, a, b);
           auto features = *pair.propose(radii);
           auto found = pair.measure(features);
           return pair.confirms(features, found) ? found.distance : number::unknown<number::coarse>;
         });
}

template <class A, Round B>
  requires HasBrackets<scalar_of<A>> && is_polytope<A> && (dimension_of<A>::size == 2)
bool bracket_distance(const A& a, const B& b, scalar_of<A>& out) {
  return bracket_distance(core_of(a), b, out);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
