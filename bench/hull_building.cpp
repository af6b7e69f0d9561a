// Hulls of 100,000 points. They have no baseline: float builders merge faces within a tolerance,
// and so give another result.
#include <graze/shape/convex.hpp>

#include <string>

#include "row.hpp"

namespace bench {
namespace {

template <class S, class Scene>
void add_building(const std::string& name, Scene scene) {
  const auto body = [=](benchmark::State& state) {
    const auto points = cases_of<S>(scene, 100'000);
    for ([[maybe_unused]] auto pass : state) {
      auto hull = graze::convex_hull(points);
      benchmark::DoNotOptimize(hull);
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), body)->Iterations(1)->Repetitions(3);
}

template <class Scene>
void add_buildings(const std::string& name, Scene scene) {
  add_building<graze::fixed64>(name + "/fixed64", scene);
  add_building<float>(name + "/float", scene);
  add_building<double>(name + "/double", scene);
}

[[maybe_unused]] const bool registered = [] {
  add_buildings("convex_hull/in-a-cube", [](auto& roll) { return roll.place(8); });
  add_buildings("convex_hull/on-a-sphere", [](auto& roll) { return roll.on_sphere(8); });
  add_buildings("convex_hull/on-a-plane", [](auto& roll) {
    auto p = roll.place(4);
    p.z = p.x + p.y;
    return p;
  });
  return true;
}();

}  // namespace
}  // namespace bench
