#include "prove/work.hpp"

#include "data/text.hpp"

#include <rapidcheck/Random.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <ctime>
#include <future>
#include <ostream>
#include <regex>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace graze::harness {
namespace {

class crew {
 public:
  crew(const settings& asked, const work& all, const schedule& how)
      : asked_(&asked), all_(&all), how_(&how) {}

  proof job() {
    proof out{*asked_};
    for (std::uint64_t unit = next_++; unit < all_->units && !stop_; unit = next_++) {
      // At random, since every nth unit could be the same few pairs.
      if (rc::Random{unit}.next() % asked_->shards + 1 != how_->shard) continue;
      try {
        all_->run(unit, out);
      } catch (const std::exception& problem) {
        stop_ = true;
        throw std::runtime_error{"unit " + std::to_string(unit) + ": " + problem.what()};
      }
      if (out.findings.empty()) continue;
      disagreed_ = true;
      if (how_->fail_fast) stop_ = true;
    }
    return out;
  }

  /// Whole lines, ever further apart, so that it suits a log as well as a terminal.
  void wait_for(const std::future<proof>& running) {
    using std::chrono::seconds;
    while (running.wait_for(seconds{pause_}) != std::future_status::ready) {
      const auto spent = static_cast<double>(
          std::chrono::duration_cast<seconds>(std::chrono::steady_clock::now() - start_).count());
      pause_ = std::min(2 + static_cast<long>(spent) / 10, 60L);
      const double share = static_cast<double>(std::clamp<std::uint64_t>(next_, 1, all_->units)) /
                           static_cast<double>(all_->units);
      if (how_->progress == nullptr) continue;
      *how_->progress << "prove: " << static_cast<int>(100 * share) << "%, about "
                      << static_cast<std::uint64_t>(spent / share - spent) << " s left"
                      << (disagreed_ ? ", with a disagreement" : "") << '\n'
                      << std::flush;
    }
  }

  void stop() { stop_ = true; }

 private:
  const settings* asked_;
  const work* all_;
  const schedule* how_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<bool> stop_ = false;
  std::atomic<bool> disagreed_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  long pause_ = 1;
};

work work_for(const settings& asked) {
  if (asked.exhaustive) {
    if (asked.scalar == "Q2.0") return exhaustive_work<0>(rows_wanted(asked));
    if (asked.scalar == "Q2.1") return exhaustive_work<1>(rows_wanted(asked));
    throw input_error{"the exhaustive formats are Q2.0 and Q2.1, not " + in_quotes(asked.scalar)};
  }
  constexpr std::string_view plain = "plain-";
  const scalar& in = scalar_named(asked.scalar);
  return table_work(asked, in,
                    in.name.starts_with(plain) ? scalar_named(in.name.substr(plain.size())) : in);
}

}  // namespace

row_test rows_wanted(const settings& asked) {
  try {
    return [pattern = std::regex{asked.filter, std::regex::icase}, asked](const row_name& row) {
      return (!asked.decisions_only || is_decision(row.query)) &&
             (asked.filter.empty() || std::regex_search(row.path(), pattern));
    };
  } catch (const std::regex_error&) {
    throw input_error{"the filter " + in_quotes(asked.filter) + " is not a regular expression"};
  }
}

proof carry_out(const settings& asked, const work& all, const schedule& how) {
  const std::clock_t start = std::clock();
  crew hands{asked, all, how};
  std::vector<std::future<proof>> jobs;
  proof out{asked, how.shard};
  try {
    while (jobs.size() < how.jobs)
      jobs.push_back(std::async(std::launch::async, &crew::job, &hands));
    for (std::future<proof>& running : jobs) {
      hands.wait_for(running);
      out.absorb(running.get());
    }
  } catch (...) {
    hands.stop();
    throw;
  }
  for (auto& [query, found] : out.findings) {
    if (found.shrink) found.description = std::exchange(found.shrink, {})();
  }
  out.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return out;
}

proof prove(const settings& asked, const schedule& how) {
  const work all = work_for(asked);
  proof out = carry_out(asked, all, how);
  // One shard of a small campaign may well have nothing to do.
  if (all.units == 0 || (out.rows.empty() && asked.shards == 1)) {
    throw input_error{"the filter " + in_quotes(asked.filter) +
                      " matches no case; rows have names such as intersects/3d/ball/obb"};
  }
  return out;
}

}  // namespace graze::harness
