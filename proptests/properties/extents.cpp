// The queries on one shape.
#include "generate/shapes.hpp"
#include "properties/properties.hpp"
#include "properties/witness.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

namespace graze::harness {
namespace {

/// The least of the core's furthest points, unless it has no end that way.
std::optional<coords> furthest(const region& shape, const coords& along) {
  const auto leads = [&](const coords& d) { return dot(d, along) > 0; };
  if (std::ranges::any_of(shape.directions, leads)) return {};
  coords best = shape.points.front();
  for (const coords& p : shape.points) {
    if (leads(p - best) || (!leads(best - p) && p < best)) best = p;
  }
  return best;
}

/// The point of the core's boundary that is nearest to the plane's own origin.
coords foot_of(const value& shape, const format& numbers) {
  if (const value* inner = shape.find("shape")) {
    value copy = shape;
    copy.set("shape", value::record("point").set("at", value_of(foot_of(*inner, numbers))));
    return region_of(copy, numbers).points.front();
  }
  const coords normal = coords_of(shape["normal"]);
  return coords_of(shape["origin"]) + normal * (shape["offset"].number() / dot(normal, normal));
}

void check_support(const trial& run, const value& shape, const region& a, const value& direction) {
  const coords along = coords_of(direction);
  const reply point = run.ask("support", {shape, direction});
  const reply anchor = run.ask("support_anchor", {shape, direction});
  auto corner = furthest(a, along);
  if (is_zero(along) || !corner) {
    const char* cause = corner ? "zero_direction" : "unbounded";
    return require(point.answer.is_error(cause) && anchor.answer.is_error(cause),
                   "there is no support point", point, anchor);
  }
  if (traits_of(shape, along.size()).has_lines) corner = foot_of(shape, run.numbers());
  const auto truth = step_along(*corner, along, a.radius);
  require(is_rounded_point(point.answer, truth, run.numbers()) &&
              is_anchor_for(anchor.answer, truth, run.numbers()),
          "that is not the least of the furthest points", point, anchor);
}

void check_bounds(const trial& run, const reply& box, const region& a) {
  const format& numbers = run.numbers();
  if (!a.bounded() && numbers.holds_fractions()) {
    return require(box.answer.is_error("unbounded"), "no box holds the shape", box);
  }
  value truth = value::record("aabb");
  for (const int side : {-1, 1}) {
    const char* key = side < 0 ? "min" : "max";
    coords corner(a.dimension(), side < 0 ? numbers.lowest() : numbers.highest());
    for (std::size_t i = 0; i < corner.size(); ++i) {
      const auto end = furthest(a, axis_vector(corner.size(), i) * side);
      if (!end) continue;
      corner[i] = numbers.round((*end)[i] + a.radius * side, rounding_of("bounds", key)).number();
    }
    truth.set(key, value_of(corner));
  }
  require_answer(box, truth, "the bounds are not the least box, rounded outward");
}

void check_ball(const trial& run, const reply& box, const region& a) {
  const format& numbers = run.numbers();
  const reply ball = run.ask("bounding_ball", box.asked.args.items());
  if (!a.bounded()) return require(ball.answer.is_error("unbounded"), "no ball holds it", ball);

  coords center = (coords_of(box["min"]) + coords_of(box["max"])) * exact{1, 2};
  for (exact& x : center) x = numbers.round(x).number();
  // A ball is its own bounding ball, even where its box is clipped or rounded.
  if (!ball.answer.is_error() && a.points.size() == 1 && a.points[0] == coords_of(ball["center"])) {
    center = a.points.front();
  }
  exact squared;
  for (const coords& p : a.points) squared = std::max(squared, dot(p - center, p - center));
  estimate radius = root(squared);
  radius.middle += a.radius;
  if (ball.answer.is_error()) {
    return require(ball.answer.is_error("out_of_range") &&
                       numbers.round(radius.middle + radius.error, rounding::up).saturated(),
                   "the radius fits", ball);
  }
  require(coords_of(ball["center"]) == center &&
              is_rounded(ball["radius"], radius, numbers, rounding::up) &&
              reference::contains(region_of(ball.answer, numbers), a),
          "that is not the least ball round the centre of the bounds", ball, box);
}

void check_translation(const trial& run, const scene& given, const region& a) {
  const format& numbers = run.numbers();
  const coords shift = coords_of(given.shift);
  const reply got = run.ask("translated", {given.a, given.shift});
  const auto by_places = moved(given.a, shift, numbers);
  if (got.answer.is_error()) {
    return require(got.answer.is_error("out_of_range") && !by_places, "every place fits", got);
  }
  // A borrowed list gains a frame, and so moves exactly in any scalar.
  const bool gained_frame =
      traits_of(got.answer, shift.size()).frames > traits_of(given.a, shift.size()).frames;
  require(gained_frame || by_places, "a place left the range", got);
  const region truth = gained_frame ? swept(a, shift, 1, 1) : region_of(*by_places, numbers);
  const region found = region_of(got.answer, numbers);
  require(reference::contains(truth, found) && reference::contains(found, truth),
          "the places did not move by the offset", got);
}

}  // namespace

void extents_are_certified(const trial& run, const scene& given) {
  const region a = region_of(given.a, run.numbers());
  check_support(run, given.a, a, given.motion);
  // Along a plane's normal there is an end, where a random direction finds none.
  if (const value* normal = given.a.find("normal")) check_support(run, given.a, a, *normal);
  const reply box = run.ask("bounds", {given.a});
  check_bounds(run, box, a);
  check_ball(run, box, a);
  // A hull drops its inner points before it moves, and rounding could bring one of them out.
  scene stored = given;
  stored.a = run.ask("shape", {given.a}).answer;
  check_translation(run, stored, a);
}

}  // namespace graze::harness
