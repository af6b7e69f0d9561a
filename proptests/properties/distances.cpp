#include "properties/curved.hpp"
#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "properties/witness.hpp"
#include "reference/gap.hpp"

#include <array>
#include <cstddef>

namespace graze::harness {
namespace {

void check_comparisons(const trial& run, const scene& given, const region& a,
                       const reference::separation& apart, const exact& limit) {
  constexpr std::string_view rule = "the reference orders the distances otherwise";
  require_answer(run.ask("compare_distance", {given.a, given.b, value::number(limit)}),
                 value::number(compare(apart, {limit * limit, 0})), rule);
  const value c = rival_of(given, run.in());
  const int order = compare(apart, reference::separation_of(a, region_of(c, run.numbers())));
  require_answer(run.ask("compare_distance", {given.a, given.b, c}), value::number(order), rule);
  require_answer(run.ask("compare_distance", {c, given.a, given.b, given.a}), value::number(-order),
                 rule);
}

void check_closest_to(const trial& run, const value& shape, const region& a, const value& place) {
  const coords p = place.is(value::kind::list) ? coords_of(place)
                                               : region_of(place, run.numbers()).points.front();
  const coords gap = core_gap(a, {{p}});
  const auto truth = dot(gap, gap) <= a.radius * a.radius ? step_along(p, gap, 0)
                                                          : step_along(p - gap, gap, a.radius);
  const reply point = run.ask("closest_point", {shape, place});
  require(is_rounded_point(point.answer, truth, run.numbers()), not_rounded, point);
  const reply anchor = run.ask("closest_anchor", {shape, place});
  require(is_anchor_for(anchor.answer, truth, run.numbers()), not_rounded, anchor);
}

/// Points on the shapes that are as near as the shapes are, each to within its own `slack`.
void check_nearest(const reply& got, const region& a, const region& b, const coords& gap,
                   const std::array<coords, 2>& points, const std::array<exact, 2>& slacks) {
  require(reference::within(a, {{points[0]}}, slacks[0]) &&
              reference::within(b, {{points[1]}}, slacks[1]),
          "a closest point is not on its shape", got);
  const exact radii = a.radius + b.radius;
  const auto offset =
      dot(gap, gap) <= radii * radii ? step_along(gap * 0, gap, 0) : step_along(gap, gap, -radii);
  for (std::size_t i = 0; i < offset.size(); ++i) {
    require(abs(points[1][i] - points[0][i] - offset[i].middle) <=
                slacks[0] + slacks[1] + offset[i].error,
            "the closest points are not the shortest way apart", got);
  }
}

void check_closest_pair(const trial& run, const scene& given, const region& a, const region& b) {
  const format& numbers = run.numbers();
  const coords gap = core_gap(a, b);
  const reply anchors = run.ask("closest_anchors", {given.a, given.b});
  const reply points = run.ask("closest_points", {given.a, given.b});
  if (anchors.answer.is_error()) {
    return require(anchors.answer.is_error("out_of_range") && points.answer == anchors.answer &&
                       may_lack_anchors(given, numbers),
                   "only points far out of range have no anchors", anchors, points);
  }
  const std::array held{place_of(anchors["on_a"], numbers), place_of(anchors["on_b"], numbers)};
  const std::array fine{anchor_slack(anchors["on_a"], numbers),
                        anchor_slack(anchors["on_b"], numbers)};
  check_nearest(anchors, a, b, gap, held, fine);
  if (points.answer.is_error()) {
    return require(points.answer.is_error("out_of_range") &&
                       (is_beyond(held[0], numbers, 1) || is_beyond(held[1], numbers, 1)),
                   "the closest points can be represented", points, anchors);
  }
  const std::array rounded{coords_of(points["on_a"]), coords_of(points["on_b"])};
  for (std::size_t i = 0; i < 2; ++i) {
    require(lies_on(rounded[i], {{held[i]}}, numbers, fine[i]),
            "the closest points are not the closest anchors, rounded", points, anchors);
  }
  if (a.radius == 0 && b.radius == 0 && a.bounded() && b.bounded()) {
    require(is_least_in_both(rounded[0], a, swept(b, gap, -1, -1), numbers),
            "a lesser pair of points is as near", points);
  }
}

}  // namespace

void distances_are_certified(const trial& run, const scene& given) {
  if (is_curved(given, run.numbers()))
    return check_with_enough_bits(check_curved_distances, run, given);
  const region a = region_of(given.a, run.numbers());
  const region b = region_of(given.b, run.numbers());
  const reference::separation apart = reference::separation_of(a, b);
  const reply length = run.ask("distance", {given.a, given.b});
  require(is_rounded(length.answer, length_of(apart), run.numbers()), not_rounded, length);

  // Without radii the square is a fraction, even where the distance is not.
  const estimate area = apart.radii == 0 ? estimate{apart.squared} : square(length_of(apart));
  const reply squared = run.ask("distance_squared", {given.a, given.b});
  require(is_rounded(squared.answer, area, run.numbers()), not_rounded, squared);

  check_comparisons(run, given, a, apart, length.answer.number());
  check_closest_to(run, given.a, a, place_for(given));
  if (is_pointed(given)) check_closest_pair(run, given, a, b);
}

}  // namespace graze::harness
