// Compares two functions of the same arguments: on saved cases, then on generated ones.
#pragma once

#include <graze/testing/answer.hpp>
#include <graze/testing/cases.hpp>
#include <graze/testing/report.hpp>
#include <graze/testing/saved.hpp>

#include <rapidcheck.h>

#include <algorithm>
#include <cstddef>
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
  answerer tested;
  answerer oracle;
  /// The decision that boundary and resting cases follow, if there is one.
  answerer guide;
  std::string (*spell)(const draft&) = nullptr;
  draft (*load)(case_reader&) = nullptr;
  /// A measurement goes through all its cases, to find the worst. Others stop at a failure.
  bool measures = false;
  /// A last change to each generated case.
  draft (*adjust)(draft, const signature&, sampler&) = nullptr;
};

/// Adds what it finds to a report.
class comparison_run {
 public:
  comparison_run(const comparison& both, const testing::check_options& options,
                 testing::check_report& out)
      : both_(&both), options_(&options), out_(&out) {
    if (!is_finite(options.scale) || !(options.scale >= 0 && options.tolerance >= 0)) {
      throw std::invalid_argument{"a check's scale and tolerance are numbers, and not negative"};
    }
  }

  void run() {
    if (rerun_saved()) run_generated();
    std::ranges::sort(out_->ulps);
  }

 private:
  struct verdict {
    answer got;
    answer truth;
    std::optional<double> ulps;

    [[nodiscard]] bool mismatch() const { return !ulps && got.text != truth.text; }
  };

  [[nodiscard]] std::optional<verdict> judge(const draft& x) const {
    const std::optional<answer> truth = both_->oracle(x);
    const std::optional<answer> got = truth ? both_->tested(x) : std::nullopt;
    if (!truth || !got) return {};
    return verdict{*got, *truth,
                   ulps_between(*got, *truth, both_->args->numbers, exact_of(options_->scale))};
  }

  [[nodiscard]] bool fails(const verdict& found) const {
    return found.mismatch() || found.ulps > options_->tolerance;
  }

  std::optional<verdict> judge_and_count(const draft& x) {
    std::optional<verdict> found = judge(x);
    ++(found ? out_->cases : out_->refused);
    if (!found) return {};
    if (found->mismatch()) ++out_->mismatches;
    if (found->ulps) out_->ulps.push_back(*found->ulps);
    if (both_->guide) ++out_->answers[found->truth.numbers.empty() ? found->truth.text : "value"];
    return found;
  }

  [[nodiscard]] rc::Shrinkable<draft> draw(rc::Gen<draft> cases, sampler& roll) const {
    if (both_->adjust != nullptr) {
      cases = sampled([cases, both = both_](sampler& inner) {
        return both->adjust(inner(cases), *both->args, inner);
      });
    }
    return roll.shrinkable(with_shrinks(std::move(cases), *both_->args));
  }

  /// Case i, and whether it is on a boundary. Where the search finds no edge, it is drawn freely.
  [[nodiscard]] std::pair<rc::Shrinkable<draft>, bool> draw(std::size_t i, sampler& roll) const {
    const std::optional<spread>& style = options_->style;
    const bool rests = style ? style == spread::resting : i % 8 == 2;
    if (both_->guide && (rests || i % 2 == 1)) {
      const auto decision = [this](const draft& x) {
        const std::optional<answer> found = both_->guide(x);
        return found ? std::optional{found->text} : std::nullopt;
      };
      const edge_search search{both_->args, decision, {}, 20};
      const auto drawn =
          draw(rests ? resting_cases(search) : boundary_cases(search, {}, style), roll);
      try {
        drawn.value();
        return {drawn, !rests};
      } catch (const rc::GenerationFailure&) {
        return {draw(free_cases(*both_->args, style), roll), false};
      }
    }
    return {draw(free_cases(*both_->args, style), roll), false};
  }

  void run_generated() {
    sampler roll{options_->seed, both_->name + both_->note};
    std::optional<rc::Shrinkable<draft>> mismatch;
    std::optional<rc::Shrinkable<draft>> worst;
    std::optional<double> most;
    for (std::size_t i = 0; i < options_->cases && (both_->measures || !mismatch); ++i) {
      const auto [drawn, on_boundary] = draw(i, roll);
      const std::optional<verdict> found = judge_and_count(drawn.value());
      if (!found) continue;
      if (on_boundary) ++out_->on_boundary;
      if (found->mismatch() && !mismatch) mismatch = drawn;
      if (found->ulps > most) std::tie(worst, most) = std::pair{drawn, found->ulps};
    }
    if (mismatch) keep(shrunk(*mismatch, [](const verdict& x) { return x.mismatch(); }));
    if (!worst || !most) return;
    const bool too_great = *most > options_->tolerance;
    out_->worst = shrunk(
        *worst, [&](const verdict& x) { return x.ulps >= *most / 2 && (!too_great || fails(x)); });
    if (out_->worst->ulps > options_->tolerance) keep(*out_->worst);
  }

  template <class Test>
  testing::counterexample shrunk(const rc::Shrinkable<draft>& drawn, const Test& still) const {
    const draft least = least_failing(drawn, [&](const draft& simpler) {
      const std::optional<verdict> found = judge(simpler);
      return found && still(*found);
    });
    return example_at(least, judge(least).value());
  }

  void keep(const testing::counterexample& failure) const {
    out_->failures.push_back(failure);
    if (!options_->saved.empty()) append_line(options_->saved, failure.line);
  }

  /// A measurement's line expects nothing, as its answer need not have the form of a query's.
  [[nodiscard]] testing::counterexample example_at(const draft& x, const verdict& found) const {
    return {"{\"query\":" + to_json(both_->name) + ",\"args\":" + both_->spell(x) +
                (both_->measures ? "" : ",\"expect\":" + found.truth.text) +
                (both_->note.empty() ? "" : ",\"note\":" + to_json(both_->note)) + '}',
            found.got.text, found.truth.text, false, found.ulps};
  }

  /// The oracle is asked afresh, since it may have been the one at fault.
  bool rerun_saved() {
    const std::size_t before = out_->failures.size();
    std::size_t number = 0;
    for (const std::string& line : lines_of(options_->saved)) {
      ++number;
      if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
      std::optional<draft> kept;
      try {
        case_reader in{line};
        if (in.text_of("query") == both_->name &&
            (both_->note.empty() || in.text_of("note") == both_->note)) {
          kept = both_->load(in);
        }
      } catch (const load_error& problem) {
        throw std::runtime_error{options_->saved.string() + ", case on line " +
                                 std::to_string(number) + ": " + problem.what()};
      }
      const std::optional<verdict> found = kept ? judge_and_count(*kept) : std::nullopt;
      if (!kept || !found) continue;
      ++out_->saved;
      if (fails(*found)) out_->failures.emplace_back(example_at(*kept, *found)).was_saved = true;
    }
    return out_->failures.size() == before;
  }

  const comparison* both_;
  const testing::check_options* options_;
  testing::check_report* out_;
};

inline testing::check_report report_of(const comparison& both,
                                       const testing::check_options& options) {
  testing::check_report out;
  comparison_run{both, options, out}.run();
  return out;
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
