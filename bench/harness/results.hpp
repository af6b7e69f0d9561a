// What a run found, and how it compares with the targets.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace bench {

inline constexpr std::array scalars{"fixed64", "float", "double"};

struct cell {
  std::string name;
  double nanoseconds = 0;
  /// How many decisions differ from the exact ones.
  std::size_t wrong = 0;
};

struct result {
  std::string name;
  /// Zero if the row makes no decisions.
  std::size_t decisions = 0;
  std::size_t hits = 0;
  std::vector<cell> cells;

  /// The lesser, with a margin or without. Zero if there is no such contender.
  [[nodiscard]] double time_of(const std::string& contender) const;
  /// That of the quickest that is not graze, or zero.
  [[nodiscard]] double baseline() const;
};

using results = std::vector<result>;

/// For each of `scalars`. One with zero is only reported.
using limits = std::array<double, scalars.size()>;

/// graze's own time in another row, whose name has `theirs` in place of `ours`.
struct sibling {
  std::string title, ours, theirs;
};

struct target {
  std::string work;
  /// A regular expression for the names of its rows.
  std::string rows;
  /// The quickest of these counts. With none, it is the same scalar in `beside`.
  std::vector<std::string> against;
  /// On each row, and on their geometric mean.
  limits each{}, mean{};
  sibling beside{};
};

struct ratio {
  std::string row;
  double value = 0;
};

/// How one scalar fares against one target.
struct standing {
  bool bound = false;
  std::vector<ratio> ratios;
  double mean = 0;
  double worst = 0;
  std::vector<ratio> misses;
};

struct verdict {
  const target* goal = nullptr;
  std::array<standing, scalars.size()> by_scalar;
  /// Rows that ran without any baseline of this target.
  std::vector<std::string> skipped;
};

/// One for each target of which some row ran.
std::vector<verdict> judge(const results& all);

/// Whether an extended regular expression matches some part of the text.
bool matches(const std::string& pattern, const std::string& text);

double geometric_mean(const std::vector<ratio>& ratios);

std::string time_text(double nanoseconds);
std::string ratio_text(double value);
std::string against_text(const target& goal);
std::string limit_text(const target& goal);

/// Replaces the generated parts of the page, and draws the plot beside it. After a run of only some
/// groups, it replaces only their lines.
void write_page(const std::string& path, const results& all, bool is_whole);

}  // namespace bench
