// What a property works with: it asks queries, and states what must hold of their answers.
#pragma once

#include "generate/scene.hpp"
#include "table/table.hpp"

#include <cstddef>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace graze::harness {

/// One query's answers, by kind: "true", "false", "null", a word, an error's name or "value".
struct outcomes {
  std::map<std::string, std::size_t> counts;
  std::size_t asked = 0;
  std::size_t errors = 0;
  /// Those for which the filter passed on at least one formula.
  std::size_t escalated = 0;

  [[nodiscard]] std::size_t count(const std::string& kind) const;
  outcomes& operator+=(const outcomes& more);
};

using tally = std::map<std::string, outcomes>;

struct reply {
  request asked;
  const scalar* in;
  value answer;

  const value& operator[](std::string_view key) const { return answer[key]; }
  [[nodiscard]] bool is_true() const { return answer.is_true(); }
  [[nodiscard]] bool missed() const { return answer.is_null(); }
};

/// Its message is the rule that was broken, then a replay line and an answer for each query.
struct violation : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] void fail(std::string_view rule, const std::vector<const reply*>& evidence,
                       const value* expect = nullptr);

template <class... Replies>
void require(bool holds, std::string_view rule, const Replies&... evidence) {
  if (!holds) fail(rule, {&evidence...});
}

inline constexpr std::string_view differs = "the reference decides otherwise";
inline constexpr std::string_view not_rounded = "the answer is not the reference's, rounded";

/// Its replay line carries the expectation.
void require_answer(const reply& got, const value& expect, std::string_view rule);

class trial {
 public:
  trial(const scalar& in, std::size_t dimension, tally& counts)
      : in_(&in), dimension_(dimension), counts_(&counts) {}

  [[nodiscard]] const scalar& in() const { return *in_; }
  [[nodiscard]] const format& numbers() const { return in_->numbers; }

  [[nodiscard]] reply ask(request asked) const;
  [[nodiscard]] reply ask(const std::string& query, std::vector<value> args) const;

 private:
  const scalar* in_;
  std::size_t dimension_;
  tally* counts_;
};

/// Throws `violation`.
using property = void (*)(const trial&, const scene&);

}  // namespace graze::harness
