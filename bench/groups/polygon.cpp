// How polygons and hulls scale, in `fixed64`. Testing every pair of edges would make 10,000
// vertices take a hundred times as long as 1,000. Hulls have no baseline: float builders merge
// faces within a tolerance, and so give another result.
#include <graze/query/polygon/gap.hpp>
#include <graze/shape/decomposition.hpp>
#include <graze/shape/proxy.hpp>

#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "harness/shapes.hpp"

namespace bench {
namespace {

using polygon = graze::polygon<fixed64>;

/// Its vertices lie by turns `inner` and `outer` from (x, 0).
polygon star(int count, double x, double inner, double outer) {
  std::vector<graze::vec<fixed64, d2>> points;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count, radius = i % 2 == 0 ? inner : outer;
    points.push_back(
        vec_from<fixed64, d2>({x + radius * std::cos(angle), radius * std::sin(angle)}));
  }
  return polygon(points);
}

/// In each scene the polygons are apart, so that no query can stop early.
std::pair<polygon, polygon> pair_for(const std::string& scene, int count) {
  if (scene == "stars") return {star(count, 0, 90, 100), star(count, 201, 90, 100)};
  // Every edge is about as near to the other loop as any.
  if (scene == "ring") return {star(count, 0, 90, 90), -star(count, 0, 100, 100)};
  // Long teeth, each between two of the other's.
  return {star(count, 0, 50, 100), -star(count, 0, 55, 105)};
}

template <class Query>
void add_query(const std::string& query, const std::string& scene, int count, Query ask) {
  const std::string name = "polygon/" + query + '/' + scene + '-' + std::to_string(count);
  const auto prepare = [=] {
    const auto both = pair_for(scene, count);
    if (intersects(both.first, both.second))
      throw std::runtime_error{name + ": they are not apart"};
    return alone("fixed64", std::vector{both},
                 [ask](const auto& x) { return ask(x.first, x.second); });
  };
  add_row({name, prepare, demand::none, 3});
}

/// A square with a chessboard's black squares cut out, so that the holes touch at their corners.
std::vector<std::vector<graze::vec<fixed64, d2>>> board(int count) {
  const int side = static_cast<int>(std::sqrt(count / 2));
  std::vector<std::vector<graze::vec<fixed64, d2>>> rings;
  const auto add = [&](int x, int y, int size) {
    rings.push_back({{x, y}, {x + size, y}, {x + size, y + size}, {x, y + size}});
  };
  add(-1, -1, side + 2);
  for (int x = 0; x < side; ++x) {
    for (int y = x % 2; y < side; y += 2) add(x, y, 1);
  }
  return rings;
}

void add_board(int count) {
  const std::string scene = "/board-" + std::to_string(count);
  const auto construct = [=] {
    return alone("fixed64", std::vector(1, board(count)),
                 [](const auto& rings) { return polygon::from_rings(rings); });
  };
  const auto cut = [=] {
    return alone("fixed64", std::vector{polygon::from_rings(board(count))},
                 [](const polygon& shape) { return triangulate(shape); });
  };
  add_row({"polygon/construct" + scene, construct, demand::none, 3});
  add_row({"polygon/triangulate" + scene, cut, demand::none, 3});
}

template <class Where>
void add_hull(const std::string& name, Where where) {
  const auto prepare = [=] {
    const auto points = each_of(scattered(kind::ball, 100'000, 8, 1),
                                [&](const figure& x) { return vec_from<fixed64>(where(x.at[0])); });
    return alone("fixed64", std::vector(1, points),
                 [](const auto& all) { return graze::convex_hull(all); });
  };
  add_row({"polygon/hull-of-100000/" + name, prepare, demand::none, 1});
}

void add_proxy(int count) {
  const auto prepare = [=] {
    const auto flat = [](const figure& x) {
      return graze::aabb<fixed64, d2>::from_min_max(vec_from<fixed64, d2>(x.at[0]),
                                                    vec_from<fixed64, d2>(x.at[1]));
    };
    const auto boxes = scattered(kind::aabb, static_cast<std::size_t>(count), std::sqrt(count), 1);
    return alone("fixed64", std::vector{graze::proxy<fixed64>{each_of(boxes, flat)}},
                 [](const auto& shape) { return area(shape); });
  };
  add_row({"polygon/area/proxy-" + std::to_string(count), prepare, demand::none, 3});
}

[[maybe_unused]] const bool registered = [] {
  for (const int count : {1'000, 10'000}) {
    for (const char* scene : {"stars", "ring", "gears"}) {
      add_query("intersects", scene, count,
                [](const polygon& a, const polygon& b) { return intersects(a, b); });
      add_query("gap", scene, count, [](const polygon& a, const polygon& b) { return gap(a, b); });
    }
    add_proxy(count);
    add_query("construct", "stars", count,
              [](const polygon& a, const polygon&) { return polygon(a.points()); });
    add_board(count);
  }
  add_hull("in-a-cube", [](const place& p) { return p; });
  add_hull("on-a-sphere", [](const place& p) { return p * (8 / p.length()); });
  add_hull("on-a-plane", [](const place& p) { return place{p.x, p.y, p.x + p.y}; });
  return true;
}();

}  // namespace
}  // namespace bench
