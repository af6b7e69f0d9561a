// Laws: changes to a scene that must leave answers as they were.
#include "generate/shapes.hpp"
#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "properties/witness.hpp"
#include "reference/region.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace graze::harness {
namespace {

constexpr std::array symmetric{"intersects", "penetrates", "intersects_strict", "distance",
                               "distance_squared"};
constexpr std::array sweeps{"sweep", "sweep_strict", "sweep_touches", "sweep_penetrates"};

value without(value answer, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (answer.find(key) != nullptr) answer.set(key, {});
  }
  return answer;
}

std::optional<value> if_held(const coords& v, const format& numbers) {
  const bool held =
      std::ranges::all_of(v, [&](const exact& x) { return numbers.round(x).number() == x; });
  return held ? std::optional{value_of(v)} : std::nullopt;
}

bool same_depth(const reply& x, const reply& y) {
  return without(x.answer, {"normal"}) == without(y.answer, {"normal"});
}

/// The answers that name no place. Without a motion for the copy, those of shapes at rest.
void require_same_relation(const trial& run, const scene& given, const value& a, const value& b,
                           const std::optional<value>& motion, std::string_view rule) {
  const auto compare = [&](const char* query) {
    const reply before = run.ask(query, {given.a, given.b});
    const reply after = run.ask(query, {a, b});
    require(before.answer == after.answer, rule, before, after);
  };
  std::ranges::for_each(symmetric, compare);
  compare("classify");
  const reply deep_before = run.ask("separation", {given.a, given.b});
  const reply deep_after = run.ask("separation", {a, b});
  require(same_depth(deep_before, deep_after), rule, deep_before, deep_after);
  if (!motion) return;
  for (const char* query : {"sweep", "sweep_strict"}) {
    const reply before = run.ask(query, {given.a, given.motion, given.b});
    const reply after = run.ask(query, {a, *motion, b});
    require(
        without(before.answer, {"point", "normal"}) == without(after.answer, {"point", "normal"}),
        rule, before, after);
  }
}

/// Nothing if a place would be rounded, or leave the range.
std::optional<value> moved_exactly(const value& shape, const coords& shift, const format& numbers) {
  auto out = moved(shape, shift, numbers);
  return out == moved(shape, shift, scalar_named("rational").numbers) ? out : std::nullopt;
}

/// The same set of points, with its vertices or planes in another order.
value reordered(value shape) {
  if (const value* inner = shape.find("shape")) return shape.set("shape", reordered(*inner));
  if (const value* base = shape.find("footprint")) return shape.set("footprint", reordered(*base));
  if (shape.find("b") != nullptr) std::swap(shape[0], shape[1]);
  if (shape.find("c") != nullptr) std::swap(shape[1], shape[2]);
  if (shape.find("points") != nullptr || shape.find("planes") != nullptr) {
    std::ranges::reverse(shape[0].items());
  }
  return shape;
}

/// Where caps or sides face one another, or would once the shapes had backed apart, the first
/// shape's middle picks the points. So two pairs may differ, if each lies in the shapes and spans
/// the same gap, to within rounding.
bool are_tied(const trial& run, const scene& given, const value& x, const value& y) {
  const bool both_curved =
      traits_of(given.a, given.dimension()).curved && traits_of(given.b, given.dimension()).curved;
  if (!both_curved || x.is_error() || y.is_error()) return false;
  const std::array points{coords_of(x[0]), coords_of(x[1]), coords_of(y[0]), coords_of(y[1])};
  exact room = 0;
  for (const coords& p : points) {
    for (const exact& part : p) room = std::max<exact>(room, 2 * run.numbers().step(part));
  }
  for (std::size_t k = 0; k < points.size(); ++k) {
    const value place = value::record("point").set("at", value_of(points[k]));
    const reply order =
        run.ask("compare_distance", {k % 2 == 0 ? given.a : given.b, place, value::number(room)});
    if (order.answer.number() > 0) return false;
  }
  return std::ranges::all_of((points[1] - points[0]) - (points[3] - points[2]),
                             [&](const exact& part) { return abs(part) <= room; });
}

/// A path's own order is its direction.
bool reads_order(const request& asked) {
  static constexpr std::array<std::string_view, 3> along_path{"raycast", "interval",
                                                              "intersection_point"};
  return std::ranges::count(along_path, asked.query) != 0;
}

}  // namespace

void argument_order_does_not_matter(const trial& run, const scene& given) {
  constexpr std::string_view rule = "swapping the shapes changes the answer";
  for (const char* query : symmetric) {
    const reply ab = run.ask(query, {given.a, given.b});
    const reply ba = run.ask(query, {given.b, given.a});
    require(ab.answer == ba.answer, rule, ab, ba);
  }
  const reply deep_ab = run.ask("separation", {given.a, given.b});
  const reply deep_ba = run.ask("separation", {given.b, given.a});
  require(same_depth(deep_ab, deep_ba), rule, deep_ab, deep_ba);
  // Where radii overlap, the common point is as far from a's core as a's radius allows.
  const bool rounded =
      region_of(given.a, run.numbers()).radius + region_of(given.b, run.numbers()).radius > 0;
  if (is_pointed(given) && !(rounded && run.ask("penetrates", {given.a, given.b}).is_true())) {
    const reply ab = run.ask("closest_points", {given.a, given.b});
    const reply ba = run.ask("closest_points", {given.b, given.a});
    value swapped = ba.answer;
    if (!swapped.is_error()) std::swap(swapped[0], swapped[1]);
    // Each of two endless shapes has its own first end.
    const bool two_orders = !traits_of(given.a, given.dimension()).bounded &&
                            !traits_of(given.b, given.dimension()).bounded;
    require(two_orders || ab.answer == swapped || are_tied(run, given, ab.answer, swapped), rule,
            ab, ba);
  }
  const auto back = if_held(-coords_of(given.motion), run.numbers());
  if (!back) return;
  for (const char* query : sweeps) {
    const reply ab = run.ask(query, {given.a, given.motion, given.b});
    const reply ba = run.ask(query, {given.b, *back, given.a});
    value mirrored = without(ba.answer, {"point"});
    if (const value* normal = mirrored.find("normal"); normal != nullptr && !normal->is_null()) {
      mirrored.set("normal", value_of(-coords_of(*normal)));
    }
    require(without(ab.answer, {"point"}) == mirrored, rule, ab, ba);
  }
}

void place_does_not_matter(const trial& run, const scene& given) {
  const coords shift = coords_of(given.shift);
  const auto a = moved_exactly(given.a, shift, run.numbers());
  const auto b = moved_exactly(given.b, shift, run.numbers());
  if (a && b) {
    require_same_relation(run, given, *a, *b, given.motion, "a translation changes the answer");
  }
  if (traits_of(given.a, shift.size()).frames == 2 ||
      traits_of(given.b, shift.size()).frames == 2) {
    return;
  }
  value frame = value::record("posed").set("position", given.shift).set("rotation", given.turn);
  const value posed_a = frame.set("shape", given.a);
  const value posed_b = frame.set("shape", given.b);
  const coords motion = turned(coords_of(given.motion), coords_of(given.turn));
  require_same_relation(run, given, posed_a, posed_b, if_held(motion, run.numbers()),
                        "a rigid frame changes the answer");
}

void vertex_order_does_not_matter(const trial& run, const scene& given) {
  for (const request& asked : requests_for(given, run.in())) {
    // A manifold names its points by vertex numbers, and sorts them so.
    if (depends_on_scalar(asked) || asked.query == "manifold") continue;
    request other = asked;
    for (std::size_t i = reads_order(asked) ? 1 : 0; i < other.args.size(); ++i) {
      other.args[i] = reordered(other.args[i]);
    }
    if (other.args == asked.args) continue;
    const reply before = run.ask(asked);
    const reply after = run.ask(other);
    require(same_answer(before.answer, run.numbers(), after.answer, run.numbers()),
            "the order of vertices changes the answer", before, after);
  }
}

void closed_forms_agree_with_general(const trial& run, const scene& given) {
  static constexpr std::array<std::string_view, 9> with_closed_forms{
      "intersects", "intersects_strict", "penetrates", "contains", "classify",
      "distance",   "distance_squared",  "bounds",     "raycast"};
  for (request& asked : requests_for(given, run.in())) {
    if (std::ranges::count(with_closed_forms, asked.query) == 0) continue;
    const reply closed = run.ask(asked);
    asked.general = true;
    const reply general = run.ask(asked);
    const bool by_face = asked.query == "raycast" && gives_face_normal(given.b, given.dimension());
    require(by_face ? without(closed.answer, {"normal"}) == without(general.answer, {"normal"})
                    : closed.answer == general.answer,
            "the closed form and the general algorithm differ", closed, general);
  }
}

}  // namespace graze::harness
