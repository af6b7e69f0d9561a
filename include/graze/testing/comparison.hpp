// Compares two functions of the same arguments: on saved cases, then on generated ones.
#pragma once

#include <graze/testing/cases.hpp>
#include <graze/testing/report.hpp>
#include <graze/testing/saved.hpp>
#include <graze/testing/shrink.hpp>

#include <cstddef>
#include <exception>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

namespace GRAZE_PER_TARGET::detail::gen {

struct comparison {
  std::string name;
  /// Tells the saved cases of two comparisons of one name apart.
  std::string note;
  const signature* args = nullptr;
  /// Answers are JSON. Nothing means that a factory or the oracle refused the case.
  answerer tested;
  answerer oracle;
  /// What the boundary search follows. A measurement, which changes everywhere, has none.
  answerer guide;
  std::string (*spell)(const draft&) = nullptr;
  draft (*load)(case_reader&) = nullptr;

  void run(const testing::check_options& options, testing::check_report& out) const {
    if (!rerun_saved(options, out)) return;
    dice roll{options.seed, name + note};
    for (std::size_t i = 0; i < options.cases; ++i) {
      std::optional<draft> drawn;
      if (i % 2 == 1 && guide) drawn = find_boundary(*args, guide, {}, any_side(roll), 20, roll);
      const bool on_boundary = drawn.has_value();
      if (!drawn) {
        drawn =
            draw_case(*args, {roll.pick(testing::spreads), args->numbers, args->dimension, roll});
      }
      if (agrees(*drawn, out, on_boundary ? &out.on_boundary : nullptr)) continue;
      const draft least = shrunk(*std::move(drawn), args->numbers, [&](const draft& simpler) {
        const auto truth = oracle(simpler);
        return truth && tested(simpler) != truth;
      });
      out.failures.push_back(failure_at(least));
      if (!options.saved.empty()) append_line(options.saved, out.failures.back().line);
      return;
    }
  }

 private:
  /// Counts the case, in `kind` too.
  bool agrees(const draft& x, testing::check_report& out, std::size_t* kind) const {
    const auto truth = oracle(x);
    ++(truth ? out.cases : out.refused);
    if (!truth) return true;
    if (kind != nullptr) ++*kind;
    if (guide) ++out.answers[*truth];
    return tested(x) == truth;
  }

  [[nodiscard]] testing::counterexample failure_at(const draft& x) const {
    const std::string truth = oracle(x).value_or("null");
    return {"{\"query\":" + to_json(name) + ",\"args\":" + spell(x) + ",\"expect\":" + truth +
                (note.empty() ? "" : ",\"note\":" + to_json(note)) + '}',
            tested(x).value_or("null"), truth};
  }

  /// The oracle is asked afresh, since it may have been the one at fault.
  bool rerun_saved(const testing::check_options& options, testing::check_report& out) const {
    const std::size_t before = out.failures.size();
    std::size_t number = 0;
    for (const std::string& line : lines_of(options.saved)) {
      ++number;
      if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
      std::optional<draft> kept;
      try {
        case_reader in{line};
        if (in.text_of("query") == name && (note.empty() || in.text_of("note") == note)) {
          kept = load(in);
        }
      } catch (const load_error& problem) {
        throw std::runtime_error{options.saved.string() + ", case on line " +
                                 std::to_string(number) + ": " + problem.what()};
      }
      if (!kept || agrees(*kept, out, &out.saved)) continue;
      out.failures.push_back(failure_at(*kept));
      out.failures.back().was_saved = true;
    }
    return out.failures.size() == before;
  }
};

/// What `f` throws is its answer if it is under test, and else a refusal.
template <class... Ts, class F>
answerer answerer_of(const F& f, bool under_test) {
  return [f, under_test](const draft& x) -> std::optional<std::string> {
    const auto args = build_all<Ts...>(x);
    if (!args) return {};
    try {
      return to_json(std::apply(f, *args));
    } catch (const std::exception& problem) {
      if (!under_test) return {};
      return "{\"error\":" + try_to_json(std::string{problem.what()}).value_or("null") + '}';
    }
  };
}

template <class... Ts, class Tested, class Oracle>
comparison comparison_of(const std::string& name, const Tested& tested, const Oracle& oracle) {
  const answerer under_test = answerer_of<Ts...>(tested, true);
  return {name,
          {},
          &signature_of<Ts...>(),
          under_test,
          answerer_of<Ts...>(oracle, false),
          under_test,
          [](const draft& x) { return std::apply(json_list<Ts...>, build_all<Ts...>(x).value()); },
          [](case_reader& in) { return std::apply(draft_of_all<Ts...>, in.arguments<Ts...>()); }};
}

}  // namespace GRAZE_PER_TARGET::detail::gen
