// What a check is told, and what it found.
#pragma once

#include <graze/testing/palette.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <ostream>
#include <stdexcept>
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
  /// The one spread that every case is drawn from. Without it, each takes one at random.
  std::optional<spread> style{};
  /// The greatest error of a measurement that passes, in units in the last place.
  double tolerance = 0.5;
  /// An answer smaller than this has its error counted in the last place of this. In floating point
  /// a true answer near zero would otherwise make any error look vast.
  double scale = 0;
};

/// The function under test may throw this for input that it does not claim to handle.
struct refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct counterexample {
  /// Shrunk, as one line of JSON that `load_case` reads.
  std::string line;
  /// The two answers, as JSON. `got` is an object with an "error" if the predicate threw.
  std::string got;
  std::string expected;
  /// Whether it came from the file.
  bool was_saved = false;
  /// The error in units in the last place, if both answers are numbers.
  std::optional<double> ulps{};

  friend std::ostream& operator<<(std::ostream& out, const counterexample& x) {
    out << x.line << "\n  gave " << x.got << " for " << x.expected;
    if (x.ulps) out << ", which is off by " << *x.ulps << " ulps";
    return out;
  }
};

struct check_report {
  /// The cases that were compared, and those of them that came from the file, or lay on a boundary.
  std::size_t cases = 0;
  std::size_t saved = 0;
  std::size_t on_boundary = 0;
  /// Cases that were refused by throwing. They are not among `cases`.
  std::size_t refused = 0;
  /// How often each true answer came up, so that a pass on misses alone can be seen.
  std::map<std::string, std::size_t> answers{};
  std::vector<counterexample> failures{};
  /// Cases with a wrong decision, a hit for a miss or the reverse, an exception, NaN or infinity.
  std::size_t mismatches = 0;
  /// A measurement's errors in the other cases, in units in the last place, from least to greatest.
  std::vector<double> ulps{};
  /// The case with the greatest of them, shrunk while it kept at least half of that error.
  std::optional<counterexample> worst{};

  /// A check that compared nothing has not passed.
  [[nodiscard]] bool passed() const { return failures.empty() && cases > 0; }

  friend std::ostream& operator<<(std::ostream& out, const check_report& report) {
    out << (report.passed() ? "passed" : "failed") << " after " << report.cases << " cases ("
        << report.on_boundary << " on a boundary, " << report.saved << " saved)";
    if (report.refused > 0) out << "; " << report.refused << " more were refused";
    for (const auto& [answer, times] : report.answers) out << ", " << times << " x " << answer;
    if (!report.ulps.empty()) {
      out << "\nerror in ulps: median " << report.ulps[report.ulps.size() / 2] << ", greatest "
          << report.ulps.back() << "; " << report.mismatches << " mismatches";
    }
    for (const counterexample& failure : report.failures) out << '\n' << failure;
    if (report.worst && report.failures.empty()) out << '\n' << *report.worst;
    return out;
  }
};

}  // namespace graze::testing
