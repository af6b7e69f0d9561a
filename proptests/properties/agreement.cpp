#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "properties/witness.hpp"

#include <graze/number/error.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>

namespace graze::harness {
namespace {

void round_all(value& tree, const format& numbers, const std::string& query, rounding mode) {
  if (tree.text() == "anchor") return;
  if (tree.is(value::kind::number)) tree = numbers.round(tree.number(), mode);
  for (std::size_t i = 0; i < tree.size(); ++i) {
    round_all(tree[i], numbers, query,
              tree.is(value::kind::record) ? rounding_of(query, tree.key(i)) : mode);
  }
}

bool has_unfit_point(const value& tree) {
  return std::ranges::any_of(tree.items(), [&](const value& item) {
    return (tree.is(value::kind::list) && item.saturated()) || has_unfit_point(item);
  });
}

void clear_marks(value& tree) {
  if (tree.saturated()) tree = value::number(tree.number());
  for (value& item : tree.items()) clear_marks(item);
}

bool has_anchor(const value& tree, const std::function<bool(const value&)>& test) {
  if (tree.text() == "anchor") return test(tree);
  return std::ranges::any_of(tree.items(),
                             [&](const value& item) { return has_anchor(item, test); });
}

bool has_anchor(const value& tree) {
  return has_anchor(tree, [](const value&) { return true; });
}

/// An anchor reaches sixteen ranges along its frame's axes.
bool has_unfit_anchor(const value& tree, const format& numbers) {
  return has_anchor(tree, [&](const value& anchor) {
    return is_beyond(coords_of(anchor["local"]), numbers, 16);
  });
}

/// What a narrower scalar must answer, given the exact answer.
value narrowed(value answer, const format& numbers, const std::string& query) {
  round_all(answer, numbers, query, rounding::nearest);
  if (query == "bounds") {
    clear_marks(answer);
  } else if (answer.find("t") != nullptr) {
    answer.set("saturated", value::flag(answer["t"].saturated()));
    if (has_unfit_point(answer["point"])) answer.set("point", {});
  } else if (answer.find("saturated") != nullptr) {
    answer.set("saturated", value::flag(answer["depth"].saturated()));
  } else if (has_unfit_point(answer)) {
    return value::error(message(errc::out_of_range));
  }
  return answer;
}

}  // namespace

bool agrees(const value& answer, const value& truth, const format& numbers,
            const std::string& query) {
  static const format& fractions = scalar_named("rational").numbers;
  const value expect = narrowed(truth, numbers, query);
  if (!has_anchor(expect)) return answer == expect;
  if (answer.is_error("out_of_range")) return has_unfit_anchor(expect, numbers);
  return same_answer(answer, numbers, expect, fractions);
}

bool require_agreement(const reply& got) {
  static const scalar& reference = scalar_named("rational");
  const format& numbers = got.in->numbers;
  const request wide = widened(got.asked, numbers);
  const reply truth{wide, &reference, reference.answer(wide)};
  // Only a scalar with a range has a box for this. `extents_are_certified` checks that box.
  if (wide.query == "bounds" && truth.answer.is_error("unbounded")) return false;
  if (agrees(got.answer, truth.answer, numbers, wide.query)) return true;
  constexpr std::string_view rule = "the answer is not rational's, rounded";
  const value expect = narrowed(truth.answer, numbers, wide.query);
  if (has_anchor(expect)) fail(rule, {&got, &truth});
  fail(rule, {&got}, &expect);
}

void agrees_with_rational(const trial& run, const scene& given) {
  for (const request& asked : requests_for(given, run.in())) {
    if (!depends_on_scalar(asked)) require_agreement(run.ask(asked));
  }
}

}  // namespace graze::harness
