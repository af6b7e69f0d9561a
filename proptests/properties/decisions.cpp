#include "properties/curved.hpp"
#include "properties/properties.hpp"
#include "reference/relations.hpp"

#include <algorithm>

namespace graze::harness {
namespace {

/// The half-space that a plane or half-space bounds from the front (1) or from behind (-1).
value behind(const value& plane, int side) {
  return value::record("half_space")
      .set("origin", plane["origin"])
      .set("normal", value_of(coords_of(plane["normal"]) * side))
      .set("offset", value::number(plane["offset"].number() * side));
}

void check_side(const trial& run, const scene& given, const region& b) {
  const auto reaches = [&](int side) {
    return reference::intersects(region_of(behind(given.a, side), run.numbers()), b);
  };
  const char* side = !reaches(1) ? "front" : !reaches(-1) ? "back" : "intersecting";
  require_answer(run.ask("side_of", {given.a, given.b}), value::word(side), differs);
}

void check_cull(const trial& run, const scene& given, const region& b) {
  const value& frame = given.a["frame"];
  const bool culled = std::ranges::any_of(given.a["planes"].items(), [&](const value& plane) {
    const value wall = value::record("posed")
                           .set("position", frame["position"])
                           .set("rotation", frame["rotation"])
                           .set("shape", plane);
    return !reference::intersects(region_of(wall, run.numbers()), b);
  });
  require_answer(run.ask("is_culled", {given.a, given.b}), value::flag(culled), differs);
}

void check_orientation(const trial& run, const region& a, const region& b) {
  std::vector<coords> points{a.points.front(), b.points.front(), a.points.back(), b.points.back()};
  points.resize(a.dimension() + 1);
  std::vector<value> args;
  for (coords& p : points) {
    for (exact& x : p) x = run.numbers().round(x).number();
    args.push_back(value_of(p));
  }
  const coords normal = normal_to({points[1] - points[0], points[a.dimension() - 1] - points[0]});
  require_answer(run.ask("orientation", args),
                 value::number(sgn(dot(normal, points.back() - points[0]))), differs);
}

void check_decisions(const trial& run, const scene& given) {
  const region a = region_of(given.a, run.numbers());
  const region b = region_of(given.b, run.numbers());
  const auto check = [&](const char* query, const value& truth) {
    require_answer(run.ask(query, {given.a, given.b}), truth, differs);
  };
  const bool meet = reference::intersects(a, b);
  const bool deep = meet && reference::penetrates(a, b);
  const bool held = meet && reference::contains(a, b);
  check("intersects", value::flag(meet));
  check("penetrates", value::flag(deep));
  check("intersects_strict",
        value::flag(deep && (reference::has_interior(a) || reference::has_interior(b))));
  check("contains", value::flag(held));
  check("classify", value::word(held ? "contained" : meet ? "intersecting" : "disjoint"));
  check_orientation(run, a, b);
  if (given.a.text() == "plane" || given.a.text() == "half_space") check_side(run, given, b);
  if (given.a.text() == "frustum") check_cull(run, given, b);
}

}  // namespace

void decisions_are_certified(const trial& run, const scene& given) {
  if (is_curved(given, run.numbers())) return check_with_enough_bits(check_decisions, run, given);
  check_decisions(run, given);
}

}  // namespace graze::harness
