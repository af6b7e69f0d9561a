// What a check is told, and what it found.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <ostream>
#include <string>
#include <vector>

namespace graze::testing {

struct check_options {
  /// The predicate's name in reports and saved cases. `check_scalar` has names of its own.
  std::string name = "predicate";
  /// Generated cases, of which every other is put on a boundary. 0 runs only the saved ones.
  std::size_t cases = 1000;
  std::uint64_t seed = 1;
  /// If given, the cases in this file are run first, and a new counterexample is added to it.
  std::filesystem::path saved{};
};

struct counterexample {
  /// Shrunk, as one line of JSON that `load_case` reads.
  std::string line;
  /// The two answers, as JSON. `got` is an object with an "error" if the predicate threw.
  std::string got;
  std::string expected;
  /// Whether it came from the file.
  bool was_saved = false;
};

struct check_report {
  /// The cases that were compared, and those of them that came from the file, or lay on a boundary.
  std::size_t cases = 0;
  std::size_t saved = 0;
  std::size_t on_boundary = 0;
  /// Cases that the oracle refused by throwing. They are not among `cases`.
  std::size_t refused = 0;
  /// How often each true answer came up, so that a pass on misses alone can be seen.
  std::map<std::string, std::size_t> answers{};
  std::vector<counterexample> failures{};

  /// A check that compared nothing has not passed.
  [[nodiscard]] bool passed() const { return failures.empty() && cases > 0; }

  friend std::ostream& operator<<(std::ostream& out, const check_report& report) {
    out << (report.passed() ? "passed" : "failed") << " after " << report.cases << " cases ("
        << report.on_boundary << " on a boundary, " << report.saved << " saved)";
    if (report.refused > 0) out << "; the oracle refused " << report.refused << " more";
    for (const auto& [answer, times] : report.answers) out << ", " << times << " x " << answer;
    for (const counterexample& failure : report.failures) {
      out << '\n' << failure.line << "\n  gave " << failure.got;
    }
    return out;
  }
};

}  // namespace graze::testing
