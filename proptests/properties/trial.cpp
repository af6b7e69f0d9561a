#include "properties/trial.hpp"

#include "data/text.hpp"
#include "replay/replay.hpp"

#include <utility>

namespace graze::harness {
namespace {

std::string outcome_of(const value& answer) {
  if (answer.is(value::kind::flag) || answer.is_null()) return to_json(answer);
  if (answer.is(value::kind::word) || answer.is_error()) {
    return answer.text().substr(0, answer.text().find(':'));
  }
  return "value";
}

}  // namespace

std::size_t outcomes::count(const std::string& kind) const {
  const auto found = counts.find(kind);
  return found == counts.end() ? 0 : found->second;
}

outcomes& outcomes::operator+=(const outcomes& more) {
  for (const auto& [kind, times] : more.counts) counts[kind] += times;
  asked += more.asked;
  errors += more.errors;
  escalated += more.escalated;
  return *this;
}

void fail(std::string_view rule, const std::vector<const reply*>& evidence, const value* expect) {
  std::string text{rule};
  for (const reply* got : evidence) {
    text += '\n' + replay_line(got->asked, *got->in, expect) + "\n  gave " + to_json(got->answer);
  }
  throw violation{text};
}

void require_answer(const reply& got, const value& expect, std::string_view rule) {
  if (got.answer != expect) fail(rule, {&got}, &expect);
}

reply trial::ask(request asked) const {
  const std::size_t before = escalation_count();
  value answer = in_->answer(asked);
  outcomes& seen = (*counts_)[asked.query];
  ++seen.asked;
  if (answer.is_error()) ++seen.errors;
  ++seen.counts[outcome_of(answer)];
  if (escalation_count() != before) ++seen.escalated;
  return {std::move(asked), in_, std::move(answer)};
}

reply trial::ask(const std::string& query, std::vector<value> args) const {
  return ask({query, value::list(std::move(args)), dimension_});
}

}  // namespace graze::harness
