#include "prove/inquiry.hpp"

#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "prove/work.hpp"
#include "replay/replay.hpp"

#include <graze/number/error.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace graze::harness {
namespace {

struct named_property {
  const char* name;
  property check;
  bool for_straight = true;
  bool for_curved = false;
};

/// Agreeing with `rational` checks only the arithmetic. These check the algorithms.
constexpr std::array<named_property, 14> independent_checks{
    {{"reference_decisions", decisions_are_certified, true, true},
     {"reference_distances", distances_are_certified, true, true},
     {"reference_extents", extents_are_certified},
     {"reference_casts", casts_are_certified, true, true},
     {"reference_contacts", contacts_are_certified, true, true},
     {"reference_margins", margins_are_certified, true, true},
     {"reference_moves", moves_keep_their_guarantees},
     {"law_moves", moves_keep_their_guarantees, false, true},
     {"reference_between", sweeps_between_are_certified},
     {"law_argument_order", argument_order_does_not_matter, true, true},
     {"law_place", place_does_not_matter, true, true},
     {"law_vertex_order", vertex_order_does_not_matter, true, true},
     {"law_related", related_queries_agree, true, true},
     {"law_closed_forms", closed_forms_agree_with_general}}};

/// In this order, any four in a row are well mixed.
constexpr std::array rotation{regime::boundary,   regime::uniform,  regime::lattice,
                              regime::magnitudes, regime::boundary, regime::cluster,
                              regime::degenerate, regime::resting,  regime::ends};

regime regime_at(std::uint64_t turn, const format& numbers) {
  // Fractions have no range to fill, and no raw unit to step by.
  if (numbers.holds_fractions()) return turn % 2 == 0 ? regime::lattice : regime::degenerate;
  return rotation[turn % rotation.size()];
}

/// The rule that it breaks, if any. What a factory refuses breaks none.
std::optional<std::string> fault_in(const std::function<void()>& check) {
  try {
    check();
  } catch (const violation& broken) {
    return broken.what();
  } catch (const input_error&) {
    return {};
  }
  return {};
}

bool has_number(const value& tree) {
  return tree.is(value::kind::number) || std::ranges::any_of(tree.items(), has_number);
}

void compare_answers(const inquiry& task, const scene& given, bool touch) {
  std::vector<request> requests;
  if (fault_in([&] { requests = requests_for(given, *task.in); })) return;
  for (request& asked : requests) {
    if (!task.wants(asked.query) || depends_on_scalar(asked)) continue;
    const std::size_t before = escalation_count();
    value answer;
    try {
      answer = task.in->answer(asked);
    } catch (const input_error&) {
      // A plain factory can refuse what the exact one took.
      if (task.has_filter()) throw;
      continue;
    }
    const bool by_filter = task.has_filter() && escalation_count() == before;
    const reply got{std::move(asked), task.in, std::move(answer)};
    if (!task.compare(got)) continue;
    task.row(got.asked.query).add(is_hit(got.answer), touch, by_filter);
    task.compared() += credit_for(is_decision(got.asked.query), got.answer);
  }
}

void check_property(const inquiry& task, const named_property& rule,
                    const rc::Shrinkable<scene>& drawn, bool hit, bool touch) {
  const auto fault = [in = task.in, rule](const scene& x, tally& seen) {
    return fault_in([&] { rule.check({*in, x.dimension(), seen}, x); });
  };
  tally seen;
  const auto found = fault(drawn.value(), seen);
  outcomes all;
  for (const auto& [query, part] : seen) all += part;
  if (all.asked == 0 && !found) return;
  task.row(rule.name).add(hit, touch, task.has_filter() && all.escalated == 0);
  if (!found) return;
  task.note(rule.name, *found, [fault, drawn] {
    tally uncounted;
    const auto fails = [&](const scene& x) { return fault(x, uncounted).has_value(); };
    return fault(least_failing(drawn, fails), uncounted).value();
  });
}

void inquire(const inquiry& task, const scalar& guide, sampler& roll) {
  const auto drawn = roll.shrinkable(scenes(task.pair, task.style, guide));
  const scene given = drawn.value();
  const auto holds = [&](const char* query) {
    return guide.answer({query, value::list({given.a, given.b}), given.dimension()}).is_true();
  };
  const bool hit = holds("intersects");
  const bool touch = hit && !holds("penetrates");
  if (!task.in->numbers.holds_fractions()) compare_answers(task, given, touch);
  for (const named_property& rule : independent_checks) {
    if (task.wants(rule.name)) check_property(task, rule, drawn, hit, touch);
  }
  if (!task.in->numbers.is_fixed()) return;
  try {
    (task.out->asked.nearby > 0 ? visit_neighbours : walk)(task, given, roll);
  } catch (const input_error&) {
    // A plain factory can refuse what the exact one took.
    if (task.has_filter()) throw;
  }
}

std::set<std::string> queries_for(const cell& pair, const scalar& in, const row_test& wanted) {
  std::set<std::string> out;
  const auto offer = [&](const std::string& query) {
    if (wanted({query, pair.dimension, pair.a->name, pair.b->name})) out.insert(query);
  };
  if (!in.numbers.holds_fractions()) {
    for (const entry& overload : in.queries(pair.dimension)) offer(overload.name);
  }
  // They ask queries that the plain scalars' tables lack.
  if (in.name.starts_with("plain")) return out;
  for (const named_property& rule : independent_checks) {
    if (!(pair.curved() ? rule.for_curved : rule.for_straight)) continue;
    if (rule.check != extents_are_certified || pair.a == pair.b) offer(rule.name);
  }
  return out;
}

}  // namespace

bool is_hit(const value& answer) {
  if (answer.is(value::kind::flag)) return answer.is_true();
  if (answer.is(value::kind::number)) return answer.number() == 0;
  if (answer.is(value::kind::word)) {
    return answer.text() == "intersecting" || answer.text() == "contained";
  }
  return !answer.is_null() && !answer.is_error();
}

comparisons credit_for(bool decision, const value& answer) {
  if (answer.is_error()) return {};
  return {decision ? 1U : 0U, !decision && has_number(answer) ? 1U : 0U};
}

verdict answer_by(const entry& overload, const request& asked) {
  const std::size_t before = escalation_count();
  try {
    return {overload.call(asked), escalation_count() == before};
  } catch (const error& refusal) {
    return {value::error(refusal.what()), escalation_count() == before};
  }
}

void inquiry::note(const std::string& query, const std::string& description,
                   std::function<std::string()> shrink) const {
  ++row(query).disagreements;
  const std::string where = name(query).path() + ", " + name_of(style) + ": ";
  finding found{unit, where + description};
  if (shrink) found.shrink = [where, shrink = std::move(shrink)] { return where + shrink(); };
  out->keep(query, std::move(found));
}

bool inquiry::compare(const reply& got) const {
  bool compared = false;
  const auto found = fault_in([&] { compared = require_agreement(got); });
  if (!found) return compared;
  note(got.asked.query, *found, [got, description = *found] {
    std::string least = description;
    least_failing(with_shrinks(got.asked, *got.in), [&](const request& simpler) {
      const auto again =
          fault_in([&] { require_agreement({simpler, got.in, got.in->answer(simpler)}); });
      if (again) least = *again;
      return again.has_value();
    });
    return least;
  });
  return true;
}

void inquiry::dispute(reply got, const std::string& otherwise, const value* expect) const {
  for (value& x : got.asked.args.items()) {
    if (x.is(value::kind::built)) x = in->shop(pair.dimension).spell(x);
  }
  const std::uint64_t before = row(got.asked.query).disagreements;
  compare(got);
  if (row(got.asked.query).disagreements != before) return;
  note(got.asked.query, otherwise + '\n' + replay_line(got.asked, *in, expect));
}

work table_work(const settings& asked, const scalar& in, const scalar& guide) {
  if (asked.nearby > 0 && !in.numbers.is_fixed()) {
    throw input_error{"--nearby needs fixed point, in which a shape moves exactly"};
  }
  const row_test wanted = rows_wanted(asked);
  std::vector<std::pair<cell, std::set<std::string>>> cells;
  for (const auto& pairs : {pair_table(2), pair_table(3), curved_pairs()}) {
    for (const cell& pair : pairs) {
      auto queries = queries_for(pair, in, wanted);
      if (!queries.empty()) cells.emplace_back(pair, std::move(queries));
    }
  }
  if (!cells.empty() && asked.cases > std::numeric_limits<std::int64_t>::max() / cells.size()) {
    throw input_error{"too many cases: " + std::to_string(asked.cases) + " for each pair"};
  }
  const auto run = [cells, seed = asked.seed, &in, &guide](std::uint64_t unit, proof& out) {
    const auto& [pair, queries] = cells[unit % cells.size()];
    const std::uint64_t index = unit / cells.size();
    // A scene depends on its pair's name and its index, so a filter does not change it.
    const std::string name = row_name{"", pair.dimension, pair.a->name, pair.b->name}.path();
    const regime style = regime_at(sampler{seed, name}.below(rotation.size()) + index, in.numbers);
    sampler roll{seed, name + '/' + std::to_string(index)};
    inquire({&in, pair, &queries, style, unit, &out}, guide, roll);
  };
  return {asked.cases * cells.size(), run};
}

}  // namespace graze::harness
