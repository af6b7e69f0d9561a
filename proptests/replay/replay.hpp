// Runs cases, one JSON object a line. docs/reference/testing.md has the format.
#pragma once

#include "table/table.hpp"

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string>

namespace graze::harness {

struct replay_totals {
  std::size_t cases = 0;
  std::size_t errors = 0;
  /// Cases whose expectation applies to the scalar, and those of them that missed it.
  std::size_t checked = 0;
  std::size_t missed = 0;

  [[nodiscard]] bool passed() const { return errors == 0 && missed == 0; }
};

/// Is shown each case that could be asked: its line's number, the request and the answer.
using case_observer = std::function<void(std::size_t, const request&, const value&)>;

/// Prints one line per case to `answers`, and missed expectations and warnings to `remarks`.
replay_totals replay(std::istream& cases, const scalar& in, std::ostream& answers,
                     std::ostream& remarks, const case_observer& observe = {});

/// The line that asks this again. A null `expect` is still an expectation, so it goes by pointer.
std::string replay_line(const request& asked, const scalar& in, const value* expect = nullptr);

}  // namespace graze::harness
