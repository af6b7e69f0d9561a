#include "replay/replay.hpp"

#include "data/text.hpp"
#include "replay/expectation.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <istream>
#include <ostream>
#include <string_view>
#include <utility>

namespace graze::harness {
namespace {

using kind = value::kind;

const value* optional_key(const value& line, const std::string& key, kind type, const char* what) {
  const value* found = line.find(key);
  if (found != nullptr && !found->is(type)) throw input_error{in_quotes(key) + " must be " + what};
  return found;
}

const value& required_key(const value& line, const std::string& key, kind type, const char* what) {
  const value* found = optional_key(line, key, type, what);
  if (found == nullptr) throw input_error{"the key " + in_quotes(key) + " is missing"};
  return *found;
}

bool lists_scalar(const value& line, const scalar& in) {
  const value* names = optional_key(line, "scalars", kind::list, "a list of names");
  if (names == nullptr) return true;
  bool listed = false;
  for (const value& name : names->items()) {
    require_scalar_name(name.text());
    listed = listed || name.text() == in.name;
  }
  return listed;
}

exact allowance(const value& line) {
  const value* within = optional_key(line, "within", kind::word, "a number");
  exact out = within == nullptr ? 0 : parse_number(within->text());
  if (out < 0) throw input_error{"'within' must not be negative"};
  return out;
}

bool any_saturated(const value& tree) {
  return tree.saturated() || std::ranges::any_of(tree.items(), any_saturated);
}

class session {
 public:
  session(const scalar& in, std::ostream& answers, std::ostream& remarks, case_observer observe)
      : in_(&in), answers_(&answers), remarks_(&remarks), observe_(std::move(observe)) {}

  [[nodiscard]] const replay_totals& totals() const { return totals_; }

  void next_line(std::string_view text) {
    ++line_number_;
    // Joining files leaves a byte-order mark at the start of any line.
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    const std::size_t start = text.find_first_not_of(" \t");
    if (start == std::string_view::npos) return;
    ++totals_.cases;
    try {
      if (text[start] != '{')
        throw input_error{"a case is a JSON object on one line, not " + in_quotes(text)};
      const value answer = run(parse_json(text));
      *answers_ << "{\"answer\": " << to_json(answer) << "}\n";
    } catch (const std::exception& problem) {
      refuse(problem.what());
    }
    // A program at the other end of a pipe may wait for each answer.
    answers_->flush();
  }

  void refuse_encoding() {
    line_number_ = totals_.cases = 1;
    refuse("the file is UTF-16; save it as UTF-8");
  }

 private:
  [[nodiscard]] std::string where() const { return "line " + std::to_string(line_number_) + ": "; }

  void refuse(const std::string& cause) {
    ++totals_.errors;
    *answers_ << "{\"error\": " << to_json(value::word(where() + cause)) << "}\n";
  }

  void warn_of_unknown_keys(const value& line) const {
    static constexpr std::array<std::string_view, 7> known{"query",  "args",    "scalars", "expect",
                                                           "within", "general", "note"};
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (std::ranges::count(known, line.key(i)) == 0) {
        *remarks_ << where() << "ignored the unknown key " << in_quotes(line.key(i)) << '\n';
      }
    }
  }

  value run(const value& line) {
    warn_of_unknown_keys(line);
    const std::string& query = required_key(line, "query", kind::word, "a name").text();
    request asked = in_->prepare(query, required_key(line, "args", kind::list, "a list"));
    const value* general = optional_key(line, "general", kind::flag, "true or false");
    asked.general = general != nullptr && general->is_true();
    const value* expect = lists_scalar(line, *in_) ? line.find("expect") : nullptr;
    const exact within = allowance(line);

    value answer = in_->answer(asked);
    if (observe_) observe_(line_number_, asked, answer);
    if (answer.is_error()) throw input_error{query + ": " + answer.text()};
    if (any_saturated(answer)) *remarks_ << where() << "the answer saturated\n";
    if (expect == nullptr) return answer;
    if (!meets(answer, *expect, in_->numbers, query, within)) {
      ++totals_.missed;
      *remarks_ << where() << "expected " << to_json(*expect) << ", got " << to_json(answer)
                << '\n';
    }
    ++totals_.checked;
    return answer;
  }

  const scalar* in_;
  std::ostream* answers_;
  std::ostream* remarks_;
  case_observer observe_;
  std::size_t line_number_ = 0;
  replay_totals totals_;
};

}  // namespace

replay_totals replay(std::istream& cases, const scalar& in, std::ostream& answers,
                     std::ostream& remarks, const case_observer& observe) {
  session run{in, answers, remarks, observe};
  std::string text;
  for (bool first = true; std::getline(cases, text); first = false) {
    if (first && (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))) {
      run.refuse_encoding();
      break;
    }
    // A line ends with LF, CRLF or CR.
    std::string_view rest = text;
    do {
      const std::size_t end = std::min(rest.find('\r'), rest.size());
      run.next_line(rest.substr(0, end));
      rest.remove_prefix(std::min(end + 1, rest.size()));
    } while (!rest.empty());
  }
  return run.totals();
}

std::string replay_line(const request& asked, const scalar& in, const value* expect) {
  value line = value::record().set("query", value::word(asked.query)).set("args", asked.args);
  if (asked.general) line.set("general", value::flag(true));
  line.set("scalars", value::list({value::word(in.name)}));
  if (expect != nullptr) line.set("expect", *expect);
  return to_json(line);
}

}  // namespace graze::harness
