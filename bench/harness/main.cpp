// Checks each row's answers, times its entries in shuffled rounds, and reports on the targets.
//
// A row has 16,384 cases for a formula and 1,024 or 4,096 for a search, and fewer on harder input.
// They are made before the clock starts.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <limits>
#include <map>
#include <sstream>
#include <stdexcept>

#include "results.hpp"
#include "row.hpp"

namespace bench {
namespace {

constexpr const char* usage =
    "usage: graze_bench [FILTER] [--check] [--list] [--page] [--benchmark_...]\n"
    "  FILTER   a regular expression for the rows to run, such as obb-obb or closed/.*/general\n"
    "  --check  exit with 1 if a target is missed\n"
    "  --list   only name the rows\n"
    "  --page   write the results into docs/performance.md; FILTER may only choose whole groups\n";

std::vector<row>& rows() {
  static std::vector<row> all;
  return all;
}

/// The compiler's time, in the rows that run it.
double seconds_in_children() {
  rusage used{};
  getrusage(RUSAGE_CHILDREN, &used);
  return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
         static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
}

/// Keeps each entry's least CPU time for a pass, since noise only ever adds.
struct least_times : benchmark::BenchmarkReporter {
  std::vector<double> seconds;

  bool ReportContext(const Context&) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      double& least = seconds[std::stoul(run.run_name.function_name)];
      const double spent = run.cpu_accumulated_time + run.counters.at("children");
      least = std::min(least, spent / static_cast<double>(run.iterations));
    }
  }
};

/// An entry's first pass, a case at a time.
struct rehearsal {
  std::vector<answer> answers;
  double seconds = 0;

  explicit rehearsal(const entry& one) {
    const std::clock_t start = std::clock();
    for (std::size_t i = 0; i < one.cases; ++i) answers.push_back(one.job->run(i, 1));
    seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
};

void require(bool holds, const row& own, const std::string& complaint) {
  if (!holds) throw std::runtime_error{own.name + ": " + complaint};
}

std::size_t count_hits(const row& own, const std::vector<answer>& exact) {
  const auto hits = static_cast<std::size_t>(std::ranges::count(exact, true, &answer::hit));
  const std::size_t percent = 100 * hits / exact.size();
  require(own.checks == demand::ties
              ? percent == 100
              : own.checks != demand::balance || (percent >= 30 && percent <= 70),
          own, std::to_string(percent) + "% of the cases hit");
  return hits;
}

std::size_t count_wrong(const row& own, const std::string& name, const std::vector<answer>& given,
                        const std::vector<answer>& exact) {
  // Bullet's margins add 0.04 to each of two shapes that are about 2 wide.
  const bool is_padded = name.starts_with("Bullet") && has_margin(name);
  const double slack = is_padded ? 0.1 : 0.01;
  std::size_t wrong = 0, apart = 0;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    const bool differs = given[i].hit != exact[i].hit;
    const double error = std::abs(given[i].value - exact[i].value);
    if (differs) ++wrong;
    if (differs || !(error <= slack + 0.001 * std::abs(exact[i].value))) ++apart;
  }
  // A distance may round to zero in one scalar alone.
  const bool may_differ =
      own.checks == demand::likeness || own.name.find("distance") != std::string::npos;
  require(!is_ours(name) || wrong == 0 || may_differ, own, name + " disagrees with another scalar");
  // The peers have margins and skins.
  const std::size_t allowed = exact.size() *
                              (is_ours(name) || name == "textbook" ? 1
                               : is_padded                         ? 15
                                                                   : 5) /
                              100;
  require(apart <= allowed || own.checks == demand::count || own.checks == demand::ties, own,
          name + " is far off in " + std::to_string(apart) + " cases");
  return wrong;
}

void schedule(std::size_t index, const entry& one, int rounds) {
  const auto body = [&one](benchmark::State& state) {
    const double before = seconds_in_children();
    for ([[maybe_unused]] auto pass : state) one.job->run(0, one.cases);
    state.counters["children"] = seconds_in_children() - before;
  };
  benchmark::RegisterBenchmark(std::to_string(index).c_str(), body)->Repetitions(rounds);
}

result measure(const row& own) {
  const entries all = own.prepare();
  result out{own.name, 0, 0, {}};
  std::vector<answer> exact;
  std::vector<std::size_t> wrong(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    int rounds = own.rounds;
    if (own.checks != demand::none) {
      const rehearsal first{all[i]};
      if (i == 0) {
        exact = first.answers;
        if (own.checks != demand::same_values)
          out = {own.name, exact.size(), count_hits(own, exact), {}};
      }
      wrong[i] = count_wrong(own, all[i].name, first.answers, exact);
      rounds = static_cast<int>(
          std::clamp(0.02 * rounds / first.seconds, std::ceil(rounds / 3.0), 1.0 * rounds));
    }
    schedule(i, all[i], rounds);
  }
  least_times least;
  least.seconds.assign(all.size(), std::numeric_limits<double>::max());
  benchmark::RunSpecifiedBenchmarks(&least, ".");
  benchmark::ClearRegisteredBenchmarks();

  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto items = static_cast<double>(all[i].cases * own.items_per_case);
    const cell next{all[i].name, least.seconds[i] * 1e9 / items, wrong[i]};
    const auto same = std::ranges::find(out.cells, next.name, &cell::name);
    if (same == out.cells.end()) {
      out.cells.push_back(next);
    } else if (next.nanoseconds < same->nanoseconds) {
      *same = next;
    }
  }
  // `float` came first, to judge the others.
  if (out.cells.size() > 1 && out.cells[1].name == "fixed64") std::swap(out.cells[0], out.cells[1]);
  return out;
}

void print(const result& row) {
  std::printf("%-44s", row.name.c_str());
  for (const cell& one : row.cells) {
    std::printf(" | %s %s", one.name.c_str(), time_text(one.nanoseconds).c_str());
    if (is_ours(one.name)) {
      if (row.baseline() != 0)
        std::printf(" %sx", ratio_text(one.nanoseconds / row.baseline()).c_str());
    } else if (row.decisions != 0 && !has_margin(one.name)) {
      std::printf(", %zu wrong", one.wrong);
    }
  }
  if (row.decisions != 0) std::printf(" | %zu of %zu hit", row.hits, row.decisions);
  std::printf("\n");
  std::fflush(stdout);
}

struct tally {
  std::size_t checked = 0;
  std::size_t missed = 0;
};

tally print(const std::vector<verdict>& verdicts) {
  tally out;
  for (const verdict& found : verdicts) {
    const target& goal = *found.goal;
    std::printf("\n%s, over %s: at most %s\n", goal.work.c_str(), against_text(goal).c_str(),
                limit_text(goal).c_str());
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      const standing& own = found.by_scalar[i];
      if (own.ratios.empty()) continue;
      std::printf("  %-8s mean %s, worst %s of %zu: %s\n", scalars[i], ratio_text(own.mean).c_str(),
                  ratio_text(own.worst).c_str(), own.ratios.size(),
                  !own.bound           ? "no target"
                  : own.misses.empty() ? "met"
                                       : "MISSED");
      for (const ratio& miss : own.misses) {
        std::printf("    %6s  %s\n", ratio_text(miss.value).c_str(), miss.row.c_str());
      }
      out.checked += (goal.each[i] != 0 ? own.ratios.size() : 0) + (goal.mean[i] != 0 ? 1 : 0);
      out.missed += own.misses.size();
    }
    for (const std::string& name : found.skipped) {
      std::printf("  skipped, as %s has no such row: %s\n", against_text(goal).c_str(),
                  name.c_str());
    }
  }
  std::printf("\nTargets: %zu met, %zu missed.\n", out.checked - out.missed, out.missed);
  return out;
}

/// What Google Benchmark leaves of the options.
std::vector<std::string> own_options(std::vector<std::string> words) {
  // Later options win, so the caller's override these.
  words.insert(words.begin() + 1,
               {"--benchmark_min_time=0.002", "--benchmark_enable_random_interleaving=true"});
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  auto count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data(), [] { std::fputs(usage, stdout); });
  return {arguments.begin() + 1, arguments.begin() + count};
}

/// A line of the page sums up many rows of one group.
void require_whole_groups(const std::string& filter) {
  std::map<std::string, bool> runs;
  for (const row& one : rows()) {
    const bool is_run = matches(filter, one.name);
    const auto group = runs.try_emplace(one.name.substr(0, one.name.find('/')), is_run).first;
    require(group->second == is_run, one, "--page takes all the rows of a group, or none");
  }
}

int run(std::vector<std::string> words) {
  const bool check = std::erase(words, "--check") > 0;
  const bool list = std::erase(words, "--list") > 0;
  const bool page = std::erase(words, "--page") > 0;
  if (words.size() > 1 || (words.size() == 1 && words[0].starts_with("--"))) {
    std::fputs(usage, stderr);
    return 2;
  }
  const std::string filter = words.empty() ? "." : words[0];
  if (page) require_whole_groups(filter);
  std::erase_if(rows(), [&](const row& one) { return !matches(filter, one.name); });
  if (rows().empty()) throw std::runtime_error{"no row matches the filter"};
  if (list) {
    for (const row& one : rows()) std::puts(one.name.c_str());
    return 0;
  }

  std::istringstream missing{GRAZE_MISSING_PEERS};
  for (std::string peer; missing >> peer;)
    std::printf("%s is not installed, so its rows are skipped.\n", peer.c_str());
  results all;
  for (row& one : rows()) {
    print(all.emplace_back(measure(one)));
    one.prepare = nullptr;  // Frees what it made on demand.
  }
  const tally found = print(judge(all));
  if (page) write_page(GRAZE_PERFORMANCE_PAGE, all, words.empty());
  if (check && found.checked == 0) throw std::runtime_error{"the filter leaves no target to check"};
  return check && found.missed > 0 ? 1 : 0;
}

}  // namespace

void add_row(row next) { rows().push_back(std::move(next)); }

bool is_ours(const std::string& name) {
  return name.starts_with("fixed") || name == "float" || name == "double" || name == "rational";
}

}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::run(bench::own_options({argv, argv + argc}));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "graze_bench: %s\n", error.what());
    return 2;
  }
}
