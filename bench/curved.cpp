// graze's side of the rows with cylinders and cones. FCL's is in peers/.
#include "curved.hpp"

#include <graze/query/contact.hpp>

#include <algorithm>
#include <ctime>
#include <string>
#include <vector>

#include "curved/tangencies.hpp"

namespace bench::curved {
namespace {

using graze::fixed64;
using shape = graze::curved_test::built<fixed64>;

constexpr auto meet = [](const auto& a, const auto& b) { return graze::intersects(a, b); };
constexpr auto touch = [](const auto& a, const auto& b) { return graze::contact(a, b); };

/// Times all the tests' built tangencies together, and the one that takes longest alone.
template <class Query>
void add_tangencies(const std::string& name, Query query) {
  using pair = std::tuple<shape, shape>;
  std::vector<pair> all;
  for (const bool posed : {false, true}) {
    for (const auto& built : graze::curved_test::tangencies(posed))
      all.emplace_back(built.a, built.b);
  }
  benchmark::RegisterBenchmark((name + "/mean/fixed64").c_str(), [=](benchmark::State& state) {
    while (state.KeepRunningBatch(std::ssize(all))) run_all(all, query);
  });
  const auto slowest = [=, kept = std::make_shared<std::vector<pair>>()](benchmark::State& state) {
    if (kept->empty()) {
      std::vector<std::clock_t> times;
      for (const pair& one : all) {
        const std::vector<pair> thrice(3, one);
        const std::clock_t start = std::clock();
        run_all(thrice, query);
        times.push_back(std::clock() - start);
      }
      kept->push_back(
          all[static_cast<std::size_t>(std::ranges::max_element(times) - times.begin())]);
    }
    while (state.KeepRunning()) run_all(*kept, query);
  };
  benchmark::RegisterBenchmark((name + "/slowest/fixed64").c_str(), slowest);
}

[[maybe_unused]] const bool registered = [] {
  for_each_pair([](const std::string& pair, auto scene) {
    const auto add = [&](const std::string& name, auto query) {
      add_timing<fixed64>(name + "/fixed64", scene, query, of_a_search, [] {});
      add_timing<float>(name + "/float", scene, query, of_a_search, [] {});
    };
    add("curved-intersects/" + pair, meet);
    add("curved-contact/" + pair, touch);
  });
  add_tangencies("tangency/intersects", meet);
  add_tangencies("tangency/contact", touch);
  return true;
}();

}  // namespace
}  // namespace bench::curved
