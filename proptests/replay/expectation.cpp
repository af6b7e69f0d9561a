#include "replay/expectation.hpp"

#include "data/text.hpp"

#include <algorithm>
#include <cstddef>

namespace graze::harness {
namespace {

struct comparison {
  const format* numbers;
  std::string_view query;
  exact within;

  [[nodiscard]] bool number(const exact& answer, std::string_view text, rounding mode) const {
    const bool irrational = text.starts_with('~');
    const exact wanted =
        numbers->round(parse_number(text.substr(irrational ? 1 : 0)), mode).number();
    // A fraction can only come within its last kept bit of an irrational.
    const exact units = irrational && numbers->holds_fractions() ? exact{within + 1} : within;
    // At a power of two, the step is that of the side on which the answer lies.
    const exact nearer_zero = std::min<exact>(abs(answer), abs(wanted));
    return abs(answer - wanted) <= units * numbers->step(nearer_zero);
  }

  [[nodiscard]] bool tree(const value& answer, const value& expect, rounding mode) const {
    if (answer.is(value::kind::number) && expect.is(value::kind::word)) {
      return number(answer.number(), expect.text(), mode);
    }
    if (answer.type() != expect.type()) return false;
    if (expect.is(value::kind::record)) return record(answer, expect);
    if (!expect.is(value::kind::list)) return answer == expect;
    return std::ranges::equal(answer.items(), expect.items(),
                              [&](const value& a, const value& e) { return tree(a, e, mode); });
  }

  [[nodiscard]] bool record(const value& answer, const value& expect) const {
    if (!expect.text().empty() && expect.text() != answer.text()) return false;
    for (std::size_t i = 0; i < expect.size(); ++i) {
      const value* found = answer.find(expect.key(i));
      if (found == nullptr || !tree(*found, expect[i], rounding_of(query, expect.key(i)))) {
        return false;
      }
    }
    return true;
  }
};

}  // namespace

bool meets(const value& answer, const value& expect, const format& numbers, std::string_view query,
           const exact& within) {
  return comparison{&numbers, query, within}.tree(answer, expect, rounding::nearest);
}

}  // namespace graze::harness
