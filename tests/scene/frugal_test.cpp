// In 2D, queries on trees, batches, meshes and polygons allocate nothing and fit a small stack.
#include <graze/query/move_and_slide.hpp>
#include <graze/query/polygon.hpp>
#include <graze/query/push_out.hpp>
#include <graze/scene/batch.hpp>
#include <graze/scene/mesh.hpp>

#include <gtest/gtest-spi.h>

#include <array>
#include <cstddef>
#include <vector>

#include "mirror.hpp"
#include "support/stack.hpp"
#include "support/usage.hpp"

namespace graze::scenes::frugal {
namespace {

using S = fixed64;
using V = vec<S, d2>;
using tile = aabb<S, d2>;
using reference::expect_frugal;

/// For a query whose answer is true or not empty.
template <class Query>
void expect_found(const char* name, const Query& query) {
  bool found = false;
  expect_frugal(name, [&] { found = static_cast<bool>(query()); });
  EXPECT_TRUE(found) << name;
}

template <std::size_t Stack>
void squander(std::size_t heap) {
  std::array<char, Stack> large{};
  const std::vector<int> list(heap);
  asm volatile("" : : "r"(large.data()), "r"(list.data()) : "memory");
}

TEST(Resources, TheMeterSeesStackAndHeap) {
  EXPECT_NONFATAL_FAILURE(expect_frugal("stack", [] { squander<reference::stack_limit + 1>(0); }),
                          "stack");
  EXPECT_NONFATAL_FAILURE(expect_frugal("heap", [] { squander<1000>(9); }), "heap");
}

TEST(Resources, TreesAndBatches) {
  std::vector<tile> floor;
  for (int i = 0; i < 2000; ++i) {
    floor.push_back(tile::from_corner_and_size({i % 50, i / 50}, {1, 1}));
  }
  dynamic_tree<tile> tree{floor};
  const batch items{floor};
  tree.reserve(2001);
  const ray<S, d2> sight{{-1, -1}, {1, 1}};
  const ball<S, d2> blast{{25, 20}, 100};
  std::array<tree_hit<S, d2>, 8> hits;
  const auto drop = [](const auto&) {};

  expect_found("reserved edits", [&] {
    const tree_handle added = tree.insert(5000, floor[3]);
    tree.move(added, floor[700]);
    return tree.remove(added) == floor[700];
  });
  expect_found("span", [&] { return all_hits(sight, tree, hits).size == 8; });
  expect_found("hits", [&] { return all_hits(sight, tree, drop).size == 119; });
  expect_found("overlaps", [&] { return all_overlaps(blast, tree, drop).size == 2000; });
  expect_found("pairs", [&] { return all_pairs(tree, drop).size == 7732; });
  std::array<tree_pair, 8> pairs;
  expect_found("two trees", [&] { return all_pairs(tree, tree, pairs).cut_short; });
  expect_found("margin", [&] { return all_pairs_within(tree, S{1} / 2, drop).size == 7732; });
  expect_found("began", [&] { return began_pairs({}, pairs, drop).size == 8; });
  expect_found("nearest", [&] { return nearest_objects(blast, tree, drop).size == 2000; });
  expect_found("batch overlaps", [&] { return all_overlaps(sight, items, drop).size == 119; });
  expect_found("batch hits", [&] { return all_hits(sight, items, drop).size == 119; });
}

/// The top is at y = 0 with a corner at x = 0, so that each query meets a tie.
template <class Ground>
void expect_frugal_on(const Ground& ground) {
  const V down{0, -4};
  const ball<S, d2> wheel{{0, 2}, 1};
  const ball<S, d2> sunk{{0, S{1} / 2}, 1};
  const point speck{V{0, 1}};
  expect_found("penetrates", [&] { return penetrates(sunk, ground); });
  expect_found("raycast", [&] { return raycast(ray{V{0, 1}, down}, ground); });
  expect_found("distance", [&] { return distance(wheel, ground).value == 1; });
  expect_found("contact", [&] { return contact(sunk, ground); });
  expect_found("sweep", [&] { return sweep(wheel, down, ground); });
  expect_found("thin sweep", [&] { return sweep_strict(speck, down, ground); });
  expect_found("push_out", [&] { return push_out(sunk, ground) != V{}; });
  expect_found("slide", [&] { return move_and_slide(speck, down, ground).blocked; });
}

TEST(Resources, PolygonsAndPlanarMeshes) {
  std::vector<V> comb;
  for (int x = 500; x >= -500; --x) comb.push_back({x, 0});
  for (int x = -500; x <= 500; ++x) comb.push_back({x, x % 2 == 0 ? -4 : -1});
  const polygon<S> ground{comb};
  expect_frugal_on(ground);

  const std::array<V, 4> corners{{{-4, 0}, {0, 0}, {4, 0}, {0, -4}}};
  const mesh_instance wedge{triangle_mesh{corners, std::array{0, 1, 3, 1, 2, 3}},
                            pose{V{}, rotation<S, d2>{0, 1}}, V{S{7} / 3, -2}};
  expect_frugal_on(wedge);
  expect_found("in a seam", [&] { return penetrates(point{V{0, -1}}, wedge); });

  const polygon<S> slab{V{-9, -9}, V{9, -9}, V{9, 0}, V{-9, 0}};
  const polygon<S> crate{V{0, -1}, V{2, -1}, V{2, 1}, V{0, 1}};
  const polygon<S> aloft = translated(crate, V{0, 5});
  expect_found("two polygons", [&] { return intersects_strict(crate, ground); });
  expect_found("gap", [&] { return gap(aloft, ground); });
  expect_found("collide", [&] { return collide(crate, slab); });
  expect_found("escape", [&] { return escape(crate, slab); });
  expect_found("collide with a dent", [&] { return collide(crate, ground); });
  expect_found("coerce", [&] { return coerce_out(crate, slab) == V{0, 1}; });
}

}  // namespace
}  // namespace graze::scenes::frugal
