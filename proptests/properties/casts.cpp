#include "properties/curved.hpp"
#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "properties/witness.hpp"
#include "reference/course.hpp"
#include "reference/gap.hpp"

#include <algorithm>
#include <cstddef>

namespace graze::harness {
namespace {

/// They meet by a little after t, and not by a little before.
bool is_first_moment(const value& t, const course& way, const format& numbers,
                     const exact& unit = 1) {
  const exact room = slack(t.number(), numbers);
  if (t.saturated()) return t.number() == numbers.highest() && !way.meets(0, t.number() / unit);
  return way.meets(0, (t.number() + room) / unit) && !way.meets(0, (t.number() - room) / unit);
}

bool is_last_moment(const value& t, const course& way, const format& numbers, const exact& unit) {
  const exact room = slack(t.number(), numbers);
  if (t.saturated()) return t.number() == numbers.highest() && way.meets(t.number() / unit, {});
  return way.meets((t.number() - room) / unit, {}) && !way.meets((t.number() + room) / unit, {});
}

/// Of the outward normals, the most opposed is along what remains of the motion once the part that
/// leads into b - a is taken away. It needs the exact t, so fractions and no radii.
bool is_most_opposed(const coords& normal, const course& way, const exact& t,
                     const format& numbers) {
  region inward{{coords(normal.size())}, way.target.directions};
  for (const coords& d : way.mover.directions) inward.directions.push_back(-d);
  for (const coords& p : way.mover.points) {
    for (const coords& q : way.target.points) inward.directions.push_back(q - p - way.motion * t);
  }
  const coords best = core_gap(inward, {{-way.motion}});
  return is_rounded_point(value_of(normal), step_along(best * 0, best, 1), numbers);
}

void check_contact(const reply& got, const course& way, const format& numbers, bool face_normal) {
  require(!got["normal"].is_null(), "a hit from outside has a normal", got);
  const coords normal = coords_of(got["normal"]);
  require(is_unit(normal, numbers), "the normal is not unit", got);
  require(dot(normal, way.motion) <= doubt(normal, way.motion, numbers),
          "the normal does not face the motion", got);
  const exact& t = got["t"].number();
  const bool sharp = way.mover.radius == 0 && way.target.radius == 0;
  if (numbers.holds_fractions() && sharp && !face_normal) {
    require(is_most_opposed(normal, way, t, numbers), "another normal is more opposed", got);
  }
  if (got["point"].is_null()) return;

  const coords point = coords_of(got["point"]);
  const exact room = slack(point, numbers);
  require(
      lies_on(point, way.target, numbers) && lies_behind(way.target, normal, point, room, numbers),
      "the point and normal do not support the shape that was hit", got);
  if (got["t"].saturated()) return;
  exact drift;
  for (const exact& x : way.motion) drift += abs(x) * slack(t, numbers);
  const region there = swept(way.mover, way.motion, t, t);
  require(lies_on(point, there, numbers, drift) &&
              lies_behind(there, -normal, point, room + drift, numbers),
          "the point and normal do not support the shape that moved", got);
  if (numbers.holds_fractions() && sharp && there.bounded() && way.target.bounded()) {
    require(is_least_in_both(point, there, way.target, numbers), "a lesser point is shared", got);
  }
}

/// Returns whether it is a hit from outside.
bool check_hit(const reply& got, const course& way, const format& numbers) {
  require(got.missed() != way.meets(0, {}), differs, got);
  if (got.missed()) return false;
  require(got["started_inside"].is_true() == way.meets_at(0), differs, got);
  require(
      got["saturated"].is_true() == got["t"].saturated() && is_first_moment(got["t"], way, numbers),
      "t is not the first moment, rounded", got);
  if (!got["started_inside"].is_true()) return true;
  require(got["t"].number() == 0 && got["normal"].is_null(), "from inside there is no normal", got);
  return false;
}

void check_interval(const reply& got, const course& way, const format& numbers,
                    const exact& total) {
  require(got.missed() != way.meets(0, {}), differs, got);
  if (got.missed()) return;
  const bool endless = !way.end && in_cone(way.motion, way.target.directions);
  require(got["starts_inside"].is_true() == way.meets_at(0) &&
              got["ends_inside"].is_true() == (way.end && way.meets_at(1)) &&
              got["endless"].is_true() == endless,
          differs, got);
  require(is_first_moment(got["enter"], way, numbers, total) &&
              (endless ? got["exit"] == got["enter"]
                       : is_last_moment(got["exit"], way, numbers, total)),
          "the ends are not the first and last moments, rounded", got);
}

void check_path(const trial& run, const value& path, const scene& given, const region& b) {
  const format& numbers = run.numbers();
  const bool is_ray = path.text() == "ray";
  const coords start = coords_of(path[0]);
  course way{{{start}}, is_ray ? coords_of(path[1]) : coords_of(path[1]) - start, b};
  if (is_ray) way.end.reset();

  const reply hit = run.ask("raycast", {path, given.b});
  if (check_hit(hit, way, numbers)) {
    check_contact(hit, way, numbers, gives_face_normal(given.b, start.size()));
    require(!hit["point"].is_null() || (is_ray && !numbers.holds_fractions()),
            "the point can be represented", hit);
  } else if (!hit.missed()) {
    require(hit["point"] == path[0], "from inside, the point is the start", hit);
  }
  check_interval(run.ask("interval", {path, given.b}), way, numbers, 1);
  if (is_ray) return;
  if (const value& total = given.shift[0]; total.number() > 0) {
    check_interval(run.ask("interval", {path, given.b, total}), way, numbers, total.number());
  }
  if (given.b.text() == "segment") {
    require_answer(run.ask("intersection_point", {path, given.b}),
                   hit.missed() ? value{} : hit["point"], "that is not the first shared point");
  }
}

void check_upright_capsule(const trial& run, const scene& given, const region& a, const region& b) {
  const auto held = [&](coords v) {
    for (exact& x : v) x = run.numbers().round(x).number();
    return v;
  };
  // As like the moving shape as it can be, since the scene is built round that.
  const coords start = held(a.points.front());
  const coords end = held(start + coords_of(given.motion));
  const coords sizes = held({abs(a.points.back()[1] - start[1]) * 2, a.radius});
  const coords half{0, sizes[0] / 2};
  const course way{{{start - half, start + half}, {}, sizes[1]}, end - start, b, true};
  require_answer(run.ask("upright_capsule_sweep_enters",
                         {value_of(start), value_of(end), value::number(sizes[0]),
                          value::number(sizes[1]), given.b}),
                 value::flag(reference::has_interior(b) && way.meets(0, {})), differs);
}

}  // namespace

void casts_are_certified(const trial& run, const scene& given) {
  if (is_curved(given, run.numbers()))
    return check_with_enough_bits(check_curved_casts, run, given);
  const region a = region_of(given.a, run.numbers());
  const region b = region_of(given.b, run.numbers());
  const std::vector args{given.a, given.motion, given.b};
  for (const bool strict : {false, true}) {
    const course way{a, coords_of(given.motion), b, strict};
    const reply hit = run.ask(strict ? "sweep_strict" : "sweep", args);
    if (check_hit(hit, way, run.numbers())) {
      check_contact(hit, way, run.numbers(), false);
      require(!run.numbers().holds_fractions() || hit["point"].is_null() != is_pointed(given),
              "only two planes or half-spaces have no witness", hit);
    }
    require_answer(run.ask(strict ? "sweep_penetrates" : "sweep_touches", args),
                   value::flag(!hit.missed()), differs);
  }
  if (given.a.text() == "ray" || given.a.text() == "segment") check_path(run, given.a, given, b);
  if (given.dimension() == 2) check_upright_capsule(run, given, a, b);
}

}  // namespace graze::harness
