// Shows that the properties can fail.
#include "data/text.hpp"
#include "properties/campaign.hpp"
#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "replay/replay.hpp"
#include "tests/settings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iostream>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

namespace graze::harness {
namespace {

/// The first replay line in a description.
std::string line_in(const std::string& description) {
  const std::size_t start = description.find("\n{") + 1;
  return description.substr(start, description.find('\n', start) - start);
}

replay_totals replayed(const value& line, const scalar& in) {
  std::istringstream cases{
      to_json(value{line}.set("scalars", value::list({value::word(in.name)})))};
  std::ostringstream ignored;
  return replay(cases, in, ignored, ignored);
}

class Plain : public ::testing::TestWithParam<std::tuple<std::string, std::size_t>> {
 protected:
  static campaign plan(property check) {
    const auto& [name, dimension] = GetParam();
    campaign out{check, &scalar_named("plain-" + name), &scalar_named(name), pair_table(dimension)};
    out.seed = seed();
    return out;
  }
};

void agrees_on_intersects(const trial& run, const scene& given) {
  const reply got = run.ask("intersects", {given.a, given.b});
  if (got.answer.is_error()) return;
  require_answer(got, scalar_named("rational").answer(widened(got.asked, run.numbers())),
                 "rational decides otherwise");
}

TEST_P(Plain, IsCaughtInAWrongDecisionThatReplays) {
  campaign search = plan(agrees_on_intersects);
  search.styles = {regime::boundary};
  search.cases = 20;
  search.most_failures = 1;
  const report done = run(search);
  ASSERT_EQ(done.failures.size(), 1U);
  const counterexample& failure = done.failures.front();
  std::cout << failure.description << '\n';
  EXPECT_LT(complexity(failure.shrunk), complexity(failure.found));

  const value line = parse_json(line_in(failure.description));
  EXPECT_TRUE(line["expect"].is(value::kind::flag));
  EXPECT_EQ(replayed(line, *search.in).missed, 1U);
  EXPECT_TRUE(replayed(line, *search.guide).passed());
}

/// Running every cell to its end also shows that plain arithmetic terminates.
TEST_P(Plain, FailsThePropertiesInManyCells) {
  for (const property check : {agrees_with_rational, decisions_are_certified}) {
    campaign search = plan(check);
    search.cases = regimes.size();
    search.most_failures = search.cells.size();
    search.shrinks = false;
    EXPECT_GT(run(search).failures.size(), search.cells.size() / 10);
  }
}

TEST(PlainCurves, EveryDecisionEnds) {
  const property ask_all = [](const trial& run, const scene& given) {
    for (const char* query : {"intersects", "penetrates", "contains"}) {
      const reply got = run.ask(query, {given.a, given.b});
      require(got.answer.is(value::kind::flag) || got.answer.is_error(), "it gave no answer", got);
    }
  };
  for (const std::string name : {"fixed64", "float"}) {
    campaign search{ask_all, &scalar_named("plain-" + name), &scalar_named(name), curved_pairs()};
    search.seed = seed();
    search.cases = 1;
    const report done = run(search);
    EXPECT_TRUE(done.failures.empty()) << name;
    EXPECT_GT(done.total().at("intersects").count("true"), 0U) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Control, Plain,
                         ::testing::Combine(::testing::Values("fixed64", "float"),
                                            ::testing::Values(2U, 3U)),
                         [](const auto& v) {
                           return std::get<0>(v.param) + '_' +
                                  std::to_string(std::get<1>(v.param)) + 'd';
                         });

/// Changes the first thing in an answer: a decision to its opposite, a number by a few units.
void spoil(value& answer) {
  if (answer.is(value::kind::flag)) {
    answer = value::flag(!answer.is_true());
  } else if (answer.is(value::kind::number)) {
    answer = value::number(answer.number() + power_of_two(-29));
  } else if (answer.is(value::kind::word)) {
    answer = value::word(answer.text() == "intersecting" ? "apart" : "intersecting");
  } else if (answer.size() > 0) {
    spoil(answer[0]);
  }
}

void certified_throughout(const trial& run, const scene& given) {
  for (const property check : {decisions_are_certified, distances_are_certified,
                               extents_are_certified, casts_are_certified, contacts_are_certified,
                               margins_are_certified, moves_keep_their_guarantees}) {
    check(run, given);
  }
}

bool is_geometric(const entry& overload) {
  return std::ranges::any_of(overload.parameters,
                             [](const schema& type) { return type.type != schema::kind::number; });
}

/// A small cell whose shapes an overload takes.
cell cell_for(const entry& overload) {
  const auto type = [&](std::size_t i) {
    const bool named =
        i < overload.parameters.size() && overload.parameters[i].type == schema::kind::record;
    return &shape_schema(named ? overload.parameters[i].name : "capsule", 2);
  };
  return {type(0), type(1), 2};
}

/// So a query cannot join the table without a check that shares no code with it.
TEST(Reference, CatchesAFaultInEachOverloadOfEachQuery) {
  const scalar& sound = scalar_named("fixed64");
  for (std::size_t i = 0; i < sound.flat.size(); ++i) {
    const entry& overload = sound.flat[i];
    if (!is_geometric(overload)) continue;
    scalar faulty = sound;
    faulty.flat[i].call = [&](const request& asked) {
      value answer = overload.call(asked);
      spoil(answer);
      return answer;
    };
    campaign search{certified_throughout, &faulty, &sound, {cell_for(overload)}};
    search.cases = 200;
    search.seed = seed();
    search.shrinks = false;
    const report done = run(search);
    ASSERT_EQ(done.failures.size(), 1U) << overload.name << ", entry " << i;
    EXPECT_NE(done.failures[0].description.find("\"query\":"), std::string::npos)
        << overload.name << ": " << done.failures[0].description;
  }
}

/// Moves the number that `countdown` reaches by one raw unit. Of an anchor only the remainder
/// counts, which may be off by the rounding of all its parts.
void nudge(value& tree, int& countdown, int units = 1) {
  if (tree.is(value::kind::number) && countdown-- == 0) {
    tree = value::number(tree.number() + units * power_of_two(-32));
  }
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const bool is_anchor = tree.text() == "anchor";
    if (!is_anchor || tree.key(i) == "remainder") nudge(tree[i], countdown, is_anchor ? 4 : units);
  }
}

TEST(Reference, CatchesOneRawUnitInEachNumberOfACurvedAnswer) {
  const scalar& sound = scalar_named("fixed64");
  const auto scene_from = [&](const std::string& start) {
    const value args = sound
                           .prepare("contact", parse_json(R"([{"type": "segment", "a": )" + start +
                                                          R"(, "b": [4, 1, 3]},
      {"type": "cone", "apex": [1, 3, 0], "base": [0, 0, 1], "radius": 2}, [-5, 1, -4]])"))
                           .args;
    return scene{args[0], args[1], args[2], args[2], {}};
  };
  const scene apart = scene_from("[3, -2, 1]"), crossing = scene_from("[-2, 0, 1.25]");
  const auto expect_caught = [&](const std::string& query, property check, const scene& given) {
    tally counts;
    check({sound, 3, counts}, given);
    for (int index = 0;; ++index) {
      bool is_nudged = false;
      scalar faulty = sound;
      for (entry& overload : faulty.spatial) {
        if (overload.name != query) continue;
        overload.call = [&, call = overload.call](const request& asked) {
          value answer = call(asked);
          int countdown = index;
          nudge(answer, countdown);
          is_nudged = is_nudged || countdown < 0;
          return answer;
        };
      }
      try {
        check({faulty, 3, counts}, given);
      } catch (const violation&) {
        continue;
      }
      EXPECT_TRUE(index > 0 && !is_nudged) << query << ", number " << index;
      return;
    }
  };
  expect_caught("distance", distances_are_certified, apart);
  expect_caught("distance_squared", distances_are_certified, apart);
  expect_caught("closest_points", distances_are_certified, apart);
  expect_caught("closest_points", distances_are_certified, crossing);
  expect_caught("contact", contacts_are_certified, crossing);
  expect_caught("sweep", casts_are_certified, apart);
  expect_caught("interval", casts_are_certified, crossing);
}

/// What the property finds wrong with the manifold of a crate on a floor, once `change` has had its
/// points.
std::string complaint_about(const std::function<void(std::vector<value>&)>& change) {
  scalar faulty = scalar_named("fixed64");
  for (entry& overload : faulty.spatial) {
    if (overload.name != "manifold") continue;
    overload.call = [&change, sound = overload.call](const request& asked) {
      value answer = sound(asked);
      value points = answer["points"];
      EXPECT_EQ(points.size(), 4U);
      change(points.items());
      return answer.set("points", points);
    };
  }
  const value args = faulty
                         .prepare("contact", parse_json(R"([
    {"type": "aabb", "min": [-8, -1, -8], "max": [8, 0, 8]},
    {"type": "aabb", "min": [1, "-1/64", 1], "max": [2, 1, 3]}, [0, 1, 0]])"))
                         .args;
  tally counts;
  try {
    contacts_are_certified({faulty, 3, counts}, {args[0], args[1], args[2], {}, {}});
  } catch (const violation& broken) {
    return broken.what();
  }
  return {};
}

TEST(Reference, WantsEveryPointOfAManifold) {
  EXPECT_EQ(complaint_about([](std::vector<value>&) {}), "");
  const std::string rule = "the points are not the reference's 4";
  for (const std::size_t kept : {1U, 2U, 3U}) {
    EXPECT_TRUE(complaint_about([&](auto& points) { points.resize(kept); }).starts_with(rule))
        << kept;
  }
  const auto repeat = [](std::vector<value>& points) {
    points[1].set("on_a", points[0]["on_a"]).set("on_b", points[0]["on_b"]);
  };
  EXPECT_TRUE(complaint_about(repeat).starts_with(rule));
}

}  // namespace
}  // namespace graze::harness
