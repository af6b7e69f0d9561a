// Two polygons of 1,000 vertices each, and the same scene with 10,000. Testing every pair of edges
// would make the second row a hundred times the first.
#include <graze/query/polygon/gap.hpp>
#include <graze/scalar/cast.hpp>

#include <benchmark/benchmark.h>

#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace bench {
namespace {

/// Vertex i of `count` lies `radius(i)` from (x, 0).
template <class S, class Radius>
graze::polygon<S> radial(int count, double x, const Radius& radius) {
  std::vector<graze::vec<S, graze::d2>> points;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    points.push_back({graze::scalar_cast<S>(x + radius(i) * std::cos(angle)),
                      graze::scalar_cast<S>(radius(i) * std::sin(angle))});
  }
  return graze::polygon<S>(points);
}

/// In each scene the polygons are apart, so that no query can stop early.
enum class scene : unsigned char { side_by_side, ring, gears };

template <class S>
std::pair<graze::polygon<S>, graze::polygon<S>> pair_for(scene kind, int count) {
  const auto star = [&](double x, double inner, double outer) {
    return radial<S>(count, x, [&](int i) { return i % 2 == 0 ? inner : outer; });
  };
  if (kind == scene::side_by_side) return {star(0, 90, 100), star(201, 90, 100)};
  // Every edge is about as near to the other loop as any.
  if (kind == scene::ring) return {star(0, 90, 90), -star(0, 100, 100)};
  // Long teeth, each between two of the other's.
  return {star(0, 50, 100), -star(0, 55, 105)};
}

template <class S, class Query>
void add_query(const std::string& name, scene kind, int count, Query query) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    const auto [a, b] = pair_for<S>(kind, count);
    if (intersects(a, b)) throw std::runtime_error{name + ": the polygons are not apart"};
    for ([[maybe_unused]] auto pass : state) {
      auto answer = query(a, b);
      benchmark::DoNotOptimize(answer);
    }
  });
}

template <class S>
void add_polygon_rows(const std::string& scalar) {
  for (const auto& [kind, title] :
       {std::pair{scene::side_by_side, "stars"}, {scene::ring, "ring"}, {scene::gears, "gears"}}) {
    for (const int count : {1'000, 10'000}) {
      const std::string tail = "/polygon-" + (title + ('-' + std::to_string(count))) + '/' + scalar;
      add_query<S>("intersects" + tail, kind, count,
                   [](const auto& a, const auto& b) { return intersects(a, b); });
      add_query<S>("gap" + tail, kind, count,
                   [](const auto& a, const auto& b) { return gap(a, b); });
      add_query<S>("construct" + tail, kind, count,
                   [](const auto& a, const auto&) { return graze::polygon<S>(a.points()); });
    }
  }
}

[[maybe_unused]] const bool registered = [] {
  add_polygon_rows<graze::fixed64>("fixed64");
  add_polygon_rows<double>("double");
  return true;
}();

}  // namespace
}  // namespace bench
