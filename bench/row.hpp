// A row is one query on one scene, timed as `NAME/textbook` and as `NAME/SCALAR` for each scalar.
#pragma once

#include <graze/query/advance.hpp>
#include <graze/query/cast/hit.hpp>
#include <graze/rational.hpp>

#include <benchmark/benchmark.h>

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "dice.hpp"

/// The function of this name in graze, and in the textbook, where every helper is inlined.
#define GRAZE_AND_TEXTBOOK(query)                      \
  [](const auto&... x) { return graze::query(x...); }, \
      [](const auto&... x) GRAZE_FLATTEN { return textbook::query(x...); }

namespace bench {

/// Calls `f(dice<S>{}, name)` for each scalar.
template <class F>
void for_each_scalar(const F& f) {
  f(dice<graze::fixed64>{}, "fixed64");
  f(dice<float>{}, "float");
  f(dice<double>{}, "double");
  f(dice<graze::rational>{}, "rational");
}

/// How many cases a row cycles through: too many for the branch predictor to learn.
enum cases : std::size_t { of_a_formula = 1 << 14, of_a_search = 1 << 10 };

/// Rational is too slow for that, and for branches to matter.
inline constexpr std::size_t rational_cases = 32;

/// Whether a result is a hit, and a number by which to compare it.
struct summary {
  bool hit = false;
  double value = 0;
};

inline summary summarize(bool decision) { return {decision}; }

template <class S>
summary summarize(const graze::measured<S>& distance) {
  return {distance.value == S{0}, graze::scalar_cast<double>(distance.value)};
}

template <class S>
summary summarize(const std::optional<graze::hit<S, d3>>& found) {
  return {found.has_value(), found ? graze::scalar_cast<double>(found->t) : 0};
}

template <class S>
summary summarize(const graze::progress<S, d3>& move) {
  return {move.blocked, graze::scalar_cast<double>(move.displacement.x)};
}

/// Throws unless the scene is what its name says. Ties must all hit. Any other scene must give
/// 30-70% hits, and the textbook must agree on 99%, so that both do the same work.
void check_row(const std::string& name, const std::vector<summary>& exact,
               const std::vector<summary>& textbook);

template <class S, class Scene>
auto cases_of(const Scene& scene, std::size_t count) {
  dice<S> roll;
  std::vector<decltype(scene(roll))> out;
  out.reserve(count);
  while (out.size() < count) out.push_back(scene(roll));
  return out;
}

template <class S, class Scene, class Query>
std::vector<summary> sample(const Scene& scene, const Query& query) {
  std::vector<summary> out;
  for (const auto& arguments : cases_of<S>(scene, 200)) {
    out.push_back(summarize(std::apply(query, arguments)));
  }
  return out;
}

/// The query is compiled into the loop, as in a caller's hot loop. Its result must reach memory,
/// so that no part of it is optimised away.
template <class List, class Query>
GRAZE_NOINLINE void run_all(const List& list, const Query& query) {
  for (const auto& arguments : list) {
    auto result = std::apply(query, arguments);
    benchmark::DoNotOptimize(result);
  }
}

template <class S, class Scene, class Query, class Check>
void add_timing(const std::string& name, Scene scene, Query query, std::size_t count,
                const Check& check) {
  using list = decltype(cases_of<S>(scene, 0));
  const auto body = [=, kept = std::make_shared<list>()](benchmark::State& state) {
    if (kept->empty()) {
      check();
      *kept = cases_of<S>(scene, count);
    }
    while (state.KeepRunningBatch(std::ssize(*kept))) run_all(*kept, query);
  };
  benchmark::RegisterBenchmark(name.c_str(), body);
}

/// Adds rows for one query.
template <class Query, class Textbook>
struct family {
  cases count;
  Query query;
  Textbook textbook;

  template <class Scene>
  void add(const std::string& name, Scene scene) const {
    add_timing<float>(name + "/textbook", scene, textbook, count, [] {});
    for_each_scalar([&]<class S>(const dice<S>&, const std::string& scalar) {
      const bool slow = std::same_as<S, graze::rational>;
      add_timing<S>(
          name + "/" + scalar, scene, query, slow ? rational_cases : std::size_t{count},
          [=, *this] { check_row(name, sample<S>(scene, query), sample<float>(scene, textbook)); });
    });
  }

  /// A row in general position, and `NAME/ties`.
  template <class Scene, class Ties>
  void add(const std::string& name, Scene scene, Ties ties) const {
    add(name, scene);
    add(name + "/ties", ties);
  }
};

template <class Query, class Textbook>
family(cases, Query, Textbook) -> family<Query, Textbook>;

}  // namespace bench
