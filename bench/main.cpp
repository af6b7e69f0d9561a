// Runs the benchmarks in shuffled rounds, and prints each one's best time beside its baseline's.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr const char* usage =
    "usage: graze_bench [FILTER] [--check] [--benchmark_...]\n"
    "  FILTER   a regular expression for the rows to run, such as obb-obb\n"
    "  --check  exit with 1 if a target is missed\n";

/// The most that fixed64 may take, as a multiple of the baseline's time. A name that ends in a
/// slash stands for all the rows under it.
const std::map<std::string, double> targets{
    {"intersects/ball-ball", 2.5},
    {"intersects/aabb-ball", 2.5},
    {"intersects/ray-triangle", 2.5},
    {"intersects/obb-obb", 2.5},
    {"intersects/capsule-capsule", 2.5},
    {"batch/", 1},
    {"curved-intersects/", 1.5},
    {"curved-contact/", 10},
    {"mesh-ray/file", 0.5},
    {"mesh-ray/million", 0.5},
    {"math/sqrt", 2},
    {"math/sin", 2},
    {"math/atan2", 2},
};

constexpr std::array columns{"textbook", "fixed64", "float", "double", "rational"};

/// Nanoseconds, by column.
using times = std::map<std::string, double>;

/// Keeps the least CPU time of each `ROW/COLUMN`, since noise only ever adds.
struct best_times : benchmark::BenchmarkReporter {
  std::map<std::string, times> rows;

  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const std::string& name = run.run_name.function_name;
      const auto slash = name.rfind('/');
      const double time = run.cpu_accumulated_time * 1e9 / static_cast<double>(run.iterations);
      double& best =
          rows[name.substr(0, slash)].try_emplace(name.substr(slash + 1), time).first->second;
      best = std::min(best, time);
    }
  }
};

/// The textbook's column or else a peer's, whose name has a capital and so sorts first.
std::string baseline_of(const times& row) {
  const std::string& first = row.begin()->first;
  return row.contains("textbook") || first[0] > 'Z' ? "textbook" : first;
}

void print_cell(const times& row, const std::string& column) {
  const std::string baseline = baseline_of(row);
  if (!row.contains(column)) {
    std::printf("%18s", "");
    return;
  }
  const double time = row.at(column);
  if (time < 1e3) {
    std::printf("%7.1f ns", time);
  } else {
    std::printf(time < 1e6 ? "%7.1f us" : "%7.1f ms", time / (time < 1e6 ? 1e3 : 1e6));
  }
  if (column == baseline || !row.contains(baseline)) {
    std::printf("%8s", "");
  } else {
    const double ratio = time / row.at(baseline);
    std::printf(" %5.*fx ", ratio < 10 ? 2 : 0, ratio);
  }
}

struct verdict {
  int met = 0;
  int missed = 0;
};

verdict print_table(const std::map<std::string, times>& rows) {
  verdict out;
  std::printf("%-35s", "time per call, and ratio");
  for (const char* column : columns) std::printf("%10s%8s", column, "");
  std::printf("fixed64 target\n");
  for (const auto& [name, row] : rows) {
    std::printf("%-35s", name.c_str());
    const std::string baseline = baseline_of(row);
    for (const std::string column : columns)
      print_cell(row, column == "textbook" ? baseline : column);
    if (baseline != "textbook") std::printf("beside %s ", baseline.c_str());
    const auto target =
        targets.find(targets.contains(name) ? name : name.substr(0, name.find('/') + 1));
    // The mesh targets are set against CGAL alone.
    if (target != targets.end() && row.contains("fixed64") && row.contains(baseline) &&
        baseline != "Embree") {
      const bool met = row.at("fixed64") <= target->second * row.at(baseline);
      ++(met ? out.met : out.missed);
      std::printf("%.1fx %s", target->second, met ? "met" : "MISSED");
    }
    for (const auto& [peer, time] : row) {
      if (peer[0] <= 'Z' && peer != baseline) std::printf(" (%s %.0f ns)", peer.c_str(), time);
    }
    std::printf("\n");
  }
  std::printf("\nTargets: %d met, %d missed.\n", out.met, out.missed);
  return out;
}

int run(std::vector<std::string> words) {
  // Later options win, so the caller's override these.
  words.insert(words.begin() + 1, {"--benchmark_min_time=0.02", "--benchmark_repetitions=9",
                                   "--benchmark_enable_random_interleaving=true"});
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  auto count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data(), [] { std::fputs(usage, stdout); });

  std::vector<std::string> rest{arguments.begin() + 1, arguments.begin() + count};
  const bool check = std::erase(rest, "--check") > 0;
  if (rest.size() > 1 || (rest.size() == 1 && rest[0].starts_with('-'))) {
    std::fputs(usage, stderr);
    return 2;
  }

  best_times best;
  const std::string filter = rest.empty() ? benchmark::GetBenchmarkFilter() : rest[0];
  if (benchmark::RunSpecifiedBenchmarks(&best, filter) == 0) return 2;
  const verdict found = print_table(best.rows);
  if (check && found.met + found.missed == 0) {
    std::fputs("graze_bench: the filter leaves no target to check\n", stderr);
    return 2;
  }
  return check && found.missed > 0 ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "graze_bench: %s\n", error.what());
    return 2;
  }
}
