// Laws: what one query's answer implies of another's.
#include "properties/properties.hpp"

namespace graze::harness {
namespace {

void check_decisions(const trial& run, const scene& given, const reply& meet, const reply& deep) {
  const reply strict = run.ask("intersects_strict", {given.a, given.b});
  const reply held = run.ask("contains", {given.a, given.b});
  const reply kind = run.ask("classify", {given.a, given.b});
  require(!strict.is_true() || deep.is_true(), "strict implies penetrates", strict, deep);
  require(!deep.is_true() || meet.is_true(), "penetrates implies intersects", deep, meet);
  require(!held.is_true() || meet.is_true(), "contains implies intersects", held, meet);
  require((kind.answer.text() == "contained") == held.is_true() &&
              (kind.answer.text() == "disjoint") != meet.is_true(),
          "classify sums up intersects and contains", kind, meet, held);
  require_answer(run.ask("contains", {given.a, given.a}), value::flag(true), "a contains itself");

  const reply order = run.ask("compare_distance", {given.a, given.b, value::number(0)});
  const reply length = run.ask("distance", {given.a, given.b});
  require(order.answer.number() == (meet.is_true() ? 0 : 1) &&
              (!meet.is_true() || length.answer.number() == 0),
          "the distance is zero just when they intersect", order, length, meet);
  if (given.a.text() == "frustum") {
    const reply culled = run.ask("is_culled", {given.a, given.b});
    require(!culled.is_true() || !meet.is_true(), "what is culled is apart", culled, meet);
  }
}

void check_sweeps(const trial& run, const scene& given, const reply& meet, const reply& deep) {
  const reply touch = run.ask("sweep", {given.a, given.motion, given.b});
  const reply enter = run.ask("sweep_strict", {given.a, given.motion, given.b});
  const auto from_inside = [](const reply& hit) {
    return !hit.missed() && hit["started_inside"].is_true();
  };
  require(from_inside(touch) == meet.is_true(), "sweep starts as intersects says", touch, meet);
  require(from_inside(enter) == deep.is_true(), "sweep_strict starts as penetrates says", enter,
          deep);
  require(enter.missed() || (!touch.missed() && touch["t"].number() <= enter["t"].number()),
          "they touch no later than they penetrate", touch, enter);
}

void check_path(const trial& run, const scene& given, const reply& meet) {
  const reply hit = run.ask("raycast", {given.a, given.b});
  const reply part = run.ask("interval", {given.a, given.b});
  require(hit.missed() != meet.is_true() && part.missed() != meet.is_true(),
          "a path hits what it intersects", hit, part, meet);
  if (hit.missed()) return;
  require(hit["t"] == part["enter"] && hit["started_inside"] == part["starts_inside"] &&
              part["enter"].number() <= part["exit"].number(),
          "the interval starts at the hit", hit, part);
  if (given.a.text() != "ray") return;
  const value start = value::record("point").set("at", given.a["origin"]);
  const reply swept = run.ask("sweep", {start, given.a["direction"], given.b});
  require(swept.missed() ? hit["t"].number() >= 1 : swept["t"] == hit["t"],
          "a ray is a swept point", hit, swept);
}

}  // namespace

void related_queries_agree(const trial& run, const scene& given) {
  const reply meet = run.ask("intersects", {given.a, given.b});
  const reply deep = run.ask("penetrates", {given.a, given.b});
  check_decisions(run, given, meet, deep);
  check_sweeps(run, given, meet, deep);
  if (given.a.text() == "ray" || given.a.text() == "segment") check_path(run, given, meet);
}

}  // namespace graze::harness
