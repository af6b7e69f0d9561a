// Every property, over the pair table, in each scalar and dimension.
#include "properties/properties.hpp"
#include "properties/campaign.hpp"
#include "tests/settings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

namespace graze::harness {
namespace {

bool is_simple(const schema* type) {
  static constexpr std::array<std::string_view, 10> names{"point",   "ball",      "aabb",     "obb",
                                                          "segment", "capsule",   "triangle", "ray",
                                                          "plane",   "half_space"};
  return std::ranges::count(names, type->name) != 0;
}

bool every_pair(const cell&) { return true; }
bool simple_pairs(const cell& pair) { return is_simple(pair.a) && is_simple(pair.b); }
/// A curved shape can take a second to measure against a frustum whose corners lie far apart.
bool no_frustum(const cell& pair) { return pair.a->name != "frustum" && pair.b->name != "frustum"; }
bool each_shape(const cell& pair) { return pair.a == pair.b; }
bool can_rest(const cell& pair) {
  static constexpr std::array<std::string_view, 4> names{"aabb", "obb", "capsule", "triangle"};
  return std::ranges::count(names, pair.a->name) != 0 &&
         std::ranges::count(names, pair.b->name) != 0;
}
bool on_slopes(const cell& pair) { return pair.b->name == "half_space"; }
bool along_paths(const cell& pair) { return pair.a->name == "ray" || pair.a->name == "segment"; }

constexpr std::array scalar_names{"fixed64", "float", "double", "rational"};

struct row {
  const char* name = nullptr;
  property check{};
  bool (*covers)(const cell&) = nullptr;
  /// Scenes per cell for each of `scalar_names`. Below 1, it is the share of cells that get one.
  std::array<double, 4> cases{};
  /// Whether it takes the pairs with a cylinder or cone in place of the others.
  bool curved = false;
};

// What a scene costs sets these. Later rows add scenes where only a few cells reach a query.
constexpr std::array rows{
    row{"Agreement", agrees_with_rational, every_pair, {4, 1, 0.5, 0}},
    row{"Decisions", decisions_are_certified, every_pair, {8, 2, 1, 1}},
    row{"Distances", distances_are_certified, every_pair, {4, 0.5, 0.125, 1}},
    row{"Casts", casts_are_certified, every_pair, {4, 0.5, 0.125, 1}},
    row{"Contacts", contacts_are_certified, every_pair, {4, 0.5, 0.125, 0.5}},
    row{"Margins", margins_are_certified, every_pair, {2, 0.25, 0.125, 0.25}},
    row{"Moves", moves_keep_their_guarantees, every_pair, {2, 0.5, 0.125, 0.25}},
    row{"Between", sweeps_between_are_certified, simple_pairs, {1, 0.5, 0.5, 0.25}},
    row{"Extents", extents_are_certified, each_shape, {32, 16, 8, 8}},
    row{"ArgumentOrder", argument_order_does_not_matter, every_pair, {2, 0.25, 0.125, 0.125}},
    row{"Place", place_does_not_matter, every_pair, {2, 0.25, 0.125, 0.125}},
    row{"VertexOrder", vertex_order_does_not_matter, every_pair, {2, 0.25, 0.125, 0.125}},
    row{"Related", related_queries_agree, every_pair, {2, 0.25, 0.125, 0.125}},
    row{"ClosedForms", closed_forms_agree_with_general, simple_pairs, {32, 8, 2, 2}},
    row{"Paths", casts_are_certified, along_paths, {24, 4, 1, 4}},
    row{"Resting", contacts_are_certified, can_rest, {32, 8, 2, 4}},
    row{"Slopes", moves_keep_their_guarantees, on_slopes, {12, 4, 1, 1}},
    row{"CurvedAgreement", agrees_with_rational, every_pair, {0.25, 0.125, 0.125, 0}, true},
    row{"CurvedDecisions", decisions_are_certified, every_pair, {1, 0.25, 0.25, 0.25}, true},
    row{"CurvedDistances", distances_are_certified, every_pair, {0.5, 0.125, 0.125, 0.125}, true},
    row{"CurvedCasts", casts_are_certified, every_pair, {0.5, 0.125, 0.125, 0.125}, true},
    row{"CurvedContacts", contacts_are_certified, every_pair, {1, 0.25, 0.25, 0.25}, true},
    row{"CurvedMargins", margins_are_certified, every_pair, {0.25, 0.125, 0.125, 0.125}, true},
    row{"CurvedMoves", moves_keep_their_guarantees, every_pair, {0.5, 0.125, 0, 0}, true},
    row{"CurvedArgumentOrder",
        argument_order_does_not_matter,
        every_pair,
        {1, 0.125, 0, 0.125},
        true},
    row{"CurvedPlace", place_does_not_matter, every_pair, {0.25, 0.125, 0, 0.125}, true},
    row{"CurvedVertexOrder", vertex_order_does_not_matter, no_frustum, {0.25, 0.125, 0, 0}, true},
    row{"CurvedRelated", related_queries_agree, every_pair, {1, 0.125, 0, 0.125}, true}};

struct variant {
  const row* rule;
  std::size_t scalar_index;
  std::size_t dimension;

  [[nodiscard]] std::string name() const {
    return std::string{rule->name} + '_' + scalar_names[scalar_index] + '_' +
           std::to_string(dimension) + 'd';
  }
};

void PrintTo(const variant& v, std::ostream* out) { *out << v.name(); }

std::vector<variant> variants() {
  std::vector<variant> out;
  for (const row& rule : rows) {
    for (std::size_t i = 0; i < scalar_names.size(); ++i) {
      if (rule.cases[i] == 0) continue;
      if (!rule.curved) out.push_back({&rule, i, 2});
      out.push_back({&rule, i, 3});
    }
  }
  return out;
}

campaign plan_for(const variant& v) {
  const scalar& in = scalar_named(scalar_names[v.scalar_index]);
  const double cases = v.rule->cases[v.scalar_index] * static_cast<double>(scale());
  campaign plan{v.rule->check, &in, &in, {}};
  plan.seed = seed();
  plan.cases = std::max<std::size_t>(static_cast<std::size_t>(cases), 1);
  plan.both_outcomes = v.rule->covers == every_pair && cases >= 4;
  // These put a rim a hair from a nearest point, or a long side a hair from parallel to an edge.
  if (v.rule->curved) plan.styles.insert(plan.styles.end(), {regime::ends, regime::degenerate});
  // Fractions have no range to fill, and no raw unit to step by.
  if (in.numbers.holds_fractions()) plan.styles = {regime::lattice};
  // Measuring a curved pair whose floats lie far apart in size can take many seconds.
  if (v.rule->curved && in.numbers.is_floating())
    plan.styles = {regime::lattice, regime::degenerate, regime::cluster, regime::resting};
  sampler roll{plan.seed};
  for (const cell& pair : v.rule->curved ? curved_pairs() : pair_table(v.dimension)) {
    if (v.rule->covers(pair) && static_cast<double>(roll.below(1024)) < cases * 1024) {
      plan.cells.push_back(pair);
    }
  }
  return plan;
}

/// Enough for a share to be steady from seed to seed.
constexpr std::size_t many = 400;

/// Each way that a query can answer must be at least 1% of its answers.
void expect_varied_outcomes(const report& done) {
  static const std::vector<std::vector<std::string>> families{
      {"true", "false"},
      {"null", "value"},
      {"disjoint", "intersecting", "contained"},
      {"back", "intersecting", "front"}};
  const tally total = done.total();
  EXPECT_FALSE(total.empty());
  for (const auto& [query, seen] : total) {
    for (const auto& family : families) {
      if (seen.asked < many || seen.count(family.front()) == 0) continue;
      for (const auto& kind : family)
        EXPECT_GE(seen.count(kind) * 100, seen.asked) << query << ' ' << kind;
    }
    // These are what it would answer if it were given only misses, or only bad input.
    const std::size_t dull = seen.count("false") + seen.count("null") + seen.count("disjoint");
    if (seen.asked >= many) {
      EXPECT_LE(dull * 100, seen.asked * 99) << query;
      EXPECT_LE(seen.errors * 2, seen.asked) << query;
    }
  }
  for (const std::string& pair : done.one_sided) ADD_FAILURE() << pair << " had only one outcome";
}

/// Input on the boundary must touch, and reach the exact stage.
void expect_close_calls(const report& done) {
  const auto boundary = done.scenes.find(regime::boundary);
  if (boundary == done.scenes.end() || boundary->second < many / 2) return;
  EXPECT_GE(done.touches.at(regime::boundary) * 100, boundary->second * 3);
  outcomes all;
  for (const auto& [query, seen] : done.counts.at(regime::boundary)) all += seen;
  EXPECT_GE(all.escalated * 100, all.asked * 15);
}

class Property : public ::testing::TestWithParam<variant> {};

TEST_P(Property, Holds) {
  const report done = run(plan_for(GetParam()));
  std::cout << to_string(done);
  for (const counterexample& failure : done.failures) ADD_FAILURE() << failure.description;
  if (!done.failures.empty()) return;
  expect_varied_outcomes(done);
  expect_close_calls(done);
  if (GetParam().rule->check == decisions_are_certified && !GetParam().rule->curved &&
      GetParam().scalar_index == 0) {
    const outcomes& generic = done.counts.at(regime::uniform).at("intersects");
    EXPECT_LE(generic.escalated * 4, generic.asked) << "the filter decides too little";
  }
}

INSTANTIATE_TEST_SUITE_P(All, Property, ::testing::ValuesIn(variants()),
                         [](const auto& v) { return v.param.name(); });

}  // namespace
}  // namespace graze::harness
