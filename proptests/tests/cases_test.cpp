// Replays files of cases with known answers.
#include "data/text.hpp"
#include "replay/replay.hpp"
#include "tests/stacked_pairs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <ranges>
#include <sstream>
#include <string>

namespace graze::harness {
namespace {

bool has_cases(const scalar& in) { return in.name != "fixed32" && !in.name.starts_with("plain"); }

/// Lines that are left out become blank, so that messages keep the file's line numbers.
void replay_lines(std::istream& file, const scalar& in) {
  std::stringstream chosen;
  std::size_t lines = 0;
  std::size_t count = 0;
  for (std::string text; std::getline(file, text); ++lines) {
    const value line = parse_json(text);
    const bool listed = std::ranges::count(line["scalars"].items(), in.name, &value::text) != 0;
    chosen << (listed ? text : "") << '\n';
    count += listed ? 1 : 0;
  }
  EXPECT_GT(lines, 0U);

  std::stringstream answers;
  std::ostringstream remarks;
  const replay_totals totals = replay(chosen, in, answers, remarks);
  for (std::string text; std::getline(answers, text);) {
    if (text.starts_with("{\"error\"")) remarks << text << '\n';
  }
  EXPECT_TRUE(totals.passed()) << in.name << '\n' << remarks.str();
  EXPECT_EQ(totals.checked, count) << in.name;
  std::cout << in.name << ": " << totals.checked << " of " << lines << " lines checked\n";
}

void replay_with_every_scalar(const std::filesystem::path& path) {
  for (const scalar& in : scalars() | std::views::filter(has_cases)) {
    std::ifstream file{path};
    ASSERT_TRUE(file) << path;
    replay_lines(file, in);
  }
}

TEST(Cases, EveryKindOfPair) {
  const std::string cases = stacked_pairs();
  for (const scalar& in : scalars() | std::views::filter(has_cases)) {
    std::istringstream lines{cases};
    replay_lines(lines, in);
  }
}

TEST(Cases, Pairs) { replay_with_every_scalar(GRAZE_SOURCE_DIR "/proptests/cases/pairs.jsonl"); }
TEST(Cases, Sample) { replay_with_every_scalar(GRAZE_SOURCE_DIR "/proptests/cases/sample.jsonl"); }
TEST(Cases, Worked) { replay_with_every_scalar(GRAZE_SOURCE_DIR "/proptests/cases/worked.jsonl"); }

class SharedCases : public testing::TestWithParam<std::string> {};

TEST_P(SharedCases, Pass) {
  const std::filesystem::path path = GRAZE_SOURCE_DIR "/../shared/cases/" + GetParam() + ".jsonl";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "skipped, for lack of " << path;
  replay_with_every_scalar(path);
}

INSTANTIATE_TEST_SUITE_P(Files, SharedCases,
                         testing::Values("first", "arithmetic", "elementary", "convex", "casts",
                                         "contacts", "polygons", "curved", "reports",
                                         "outside/orientation", "outside/continuous",
                                         "outside/borders", "outside/deforming"),
                         [](const auto& file) {
                           return std::filesystem::path{file.param}.filename().string();
                         });

}  // namespace
}  // namespace graze::harness
