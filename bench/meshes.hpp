// The rows that time a mesh's tree, for graze and for its peers.
#pragma once

#include <graze/shape/ray.hpp>

#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace bench::meshes {

using graze::d3;
using position = graze::vec<double, d3>;
using sight = graze::ray<double, d3>;
using face = std::array<std::uint32_t, 3>;

struct model {
  std::vector<position> points;
  std::vector<face> faces;
};

using model_source = std::function<const model&()>;

inline constexpr std::size_t sight_count = 1 << 15;

const std::map<std::string, model_source>& models();

/// Each runs from the model's sphere toward a random point of its box, so no two are alike.
std::vector<sight> sights_at(const model& target);

/// Made when a row first asks, so that a filter spares the work.
template <class F>
auto on_demand(const F& make) {
  using made = std::optional<decltype(make())>;
  return [make, cache = std::make_shared<made>()]() -> const auto& {
    return *cache ? **cache : cache->emplace(make());
  };
}

template <class Caster>
void add_rows(const std::string& name, const std::string& column, const model_source& source) {
  const auto caster = on_demand([=] { return std::make_unique<Caster>(source()); });
  const auto rays = on_demand([=] {
    std::vector<decltype(Caster::aim(std::declval<sight>()))> out;
    for (const sight& ray : sights_at(source())) out.push_back(Caster::aim(ray));
    return out;
  });
  const auto cast = [=](benchmark::State& state) {
    const Caster& target = *caster();
    const auto& all = rays();
    std::size_t i = 0;
    double hits = 0;
    for ([[maybe_unused]] auto pass : state) hits += target.cast(all[i++]) ? 1 : 0;
    state.counters["hit"] = hits / static_cast<double>(i);
  };
  const auto build = [=](benchmark::State& state) {
    const model& input = source();
    for ([[maybe_unused]] auto pass : state) benchmark::DoNotOptimize(Caster{input});
  };
  const std::string row = name + "/" + column;
  benchmark::RegisterBenchmark(("mesh-ray/" + row).c_str(), cast)->Iterations(sight_count);
  benchmark::RegisterBenchmark(("mesh-build/" + row).c_str(), build)->Iterations(1)->Repetitions(3);
}

/// A caster is made from a model, and can `aim` a sight and `cast` it.
template <class Caster>
bool add_column(const std::string& column) {
  for (const auto& [name, source] : models()) add_rows<Caster>(name, column, source);
  return true;
}

}  // namespace bench::meshes
