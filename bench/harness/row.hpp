// A row is one job, which several contenders do on the same cases.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace bench {

/// Makes the compiler work the value out. With g++ 12, `benchmark::DoNotOptimize` can lose it.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "m"(value) : "memory");
}

/// A result, reduced to what contenders can be compared by.
struct answer {
  bool hit = false;
  double value = 0;
};

/// Specialised for results that are no `answer` yet.
template <class Result>
struct summary {
  static answer of(const Result& result) { return answer{result}; }
};

struct work {
  virtual ~work() = default;
  /// Does a run of cases, and tells the result of the last.
  virtual answer run(std::size_t first, std::size_t count) = 0;
};

template <class Case, class Query>
struct listed_work final : work {
  std::vector<Case> cases;
  Query query;

  listed_work(std::vector<Case> all, Query ask) : cases(std::move(all)), query(std::move(ask)) {}

  /// The query is compiled into the loop, as in a caller's, and no part of its result is dropped.
  answer run(std::size_t first, std::size_t count) override {
    const Case* next = &cases[first];
    for (const Case* const end = next + count;;) {
      auto result = query(*next);
      keep(result);
      if (++next == end) return summary<decltype(result)>::of(result);
    }
  }
};

/// Entries of one name are ways to use one contender, and the quickest counts.
struct entry {
  std::string name;
  std::size_t cases = 0;
  std::unique_ptr<work> job;
};

template <class Case, class Query>
entry timed(const std::string& name, std::vector<Case> cases, Query query) {
  const std::size_t count = cases.size();
  return {name, count,
          std::unique_ptr<work>{new listed_work<Case, Query>{std::move(cases), std::move(query)}}};
}

/// What must hold of a row's answers for its times to mean what its name says.
enum class demand : unsigned char {
  /// There are no answers to compare.
  none,
  /// Wrong decisions are only counted.
  count,
  /// Every contender is nearly always right, and so does the same work.
  agreement,
  /// That, where each scalar has rounded the input in its own way.
  likeness,
  /// That, where the answers are numbers and no decisions.
  same_values,
  /// Agreement, and 30-70% hit.
  balance,
  /// All hit.
  ties
};

using entries = std::vector<entry>;

/// For a row with one entry, whose results are compared with nothing.
template <class Case, class Query>
entries alone(const std::string& name, std::vector<Case> cases, const Query& query) {
  entries out;
  out.push_back(timed(name, std::move(cases), [query](const Case& x) {
    auto result = query(x);
    keep(result);
    return answer{};
  }));
  return out;
}

struct row {
  std::string name;
  /// The first entry's answers are taken for the truth.
  std::function<entries()> prepare;
  demand checks = demand::none;
  /// The most; slow entries get fewer.
  int rounds = 9;
  /// Times are divided by this.
  std::size_t items_per_case = 1;
};

void add_row(row next);

/// Whether the name is that of one of graze's scalars.
bool is_ours(const std::string& name);

/// Ends the name of a peer that keeps a margin or skin round its shapes, as its manual advises. Its
/// time counts as the peer's. Its decisions differ by design, so none is counted as wrong.
inline constexpr const char* with_margin = "+margin";

inline bool has_margin(const std::string& name) { return name.ends_with(with_margin); }

/// Made when a row first asks, so that a filter spares the work.
template <class F>
auto on_demand(const F& make) {
  using made = decltype(make());
  return [make, cache = std::make_shared<std::unique_ptr<made>>()]() -> made& {
    if (!*cache) cache->reset(new made{make()});
    return **cache;
  };
}

}  // namespace bench
