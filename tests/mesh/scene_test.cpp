// Meshes as the objects of a tree.
#include <graze/query/move_and_slide.hpp>
#include <graze/query/push_out.hpp>
#include <graze/scene/tree.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <variant>

#include "meshes.hpp"
#include "support/usage.hpp"

namespace graze::meshes::in_trees {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using instance = mesh_instance<S, d3>;
using sphere = ball<S, d3>;
using landing = tree_hit<S, d3>;

constexpr rotation<S, d3> skew{S{1}, S{1} / S{3}, S{1} / S{5}, S{1} / S{7}};

TEST(MeshesInATree, HitsKeepTheirTriangle) {
  const instance rock{octahedron<S>(3), pose{V{}, skew}, V{1, -2, 1}};
  dynamic_tree<std::variant<sphere, instance>> tree;
  tree.insert(1, rock);
  tree.insert(2, sphere{{0, 90, 0}, 1});
  dice roll;
  for (int round = 0; round < 40; ++round) {
    const V from = on_grid<S, d3>(roll, 3) + V{12, 0, 0};
    const sphere probe{from, S{roll.between(0, 1)}};
    const auto expect_same = [](const std::optional<landing>& found, const auto& alone) {
      const mesh_hit<S, d3> wanted = alone.value_or(mesh_hit<S, d3>{{-1}});
      EXPECT_EQ(found.value_or(landing{}).hit, (hit<S, d3>{wanted}));
      EXPECT_EQ(found.value_or(landing{}).triangle_index, wanted.triangle_index);
    };
    expect_same(first_hit(ray{from, -from}, tree), raycast(ray{from, -from}, rock));
    expect_same(first_hit(probe, -from, tree), sweep(probe, -from, rock));
    expect_same(first_hit(expanded{ray{from, -from}, probe.radius()}, tree),
                sweep(probe, -from, rock));
  }
  const expanded slow{ray{V{1000, 0, 0}, V{-1, 0, 0}}, S{1}};
  EXPECT_GT(first_hit(slow, tree).value_or(landing{}).hit.t, 990);
  const auto bare = first_hit(ray{V{0, 99, 0}, V{0, -1, 0}}, tree).value_or(landing{});
  EXPECT_EQ(bare.handle.key(), 2U);
  EXPECT_FALSE(bare.triangle_index);
}

/// The deepest calls there are: ties between turned and scaled meshes, on a callback's long page.
TEST(MeshesInATree, QueriesDoNotAllocateAndFitASmallStack) {
  const auto square = terrain<S>(1, [](int, int) { return S{0}; });
  const pose frame{V{}, skew};
  dynamic_tree<std::variant<sphere, instance>> tree;
  for (std::size_t i = 0; i < 180; ++i) tree.insert(i, sphere{{}, S{2} + S(int(i)) / S{256}});
  for (std::size_t i = 200; i < 202; ++i)
    tree.insert(i, instance{square, frame, V{S{7} / 3, 1, -2}});
  const auto floors = tree.where([](tree_handle h) { return h.key() >= 200; });
  const V down = skew.apply(V{0, -9, 0});
  const posed crate{frame, aabb<S, d3>::from_min_max({0, 5, 0}, {1, 6, 1})};
  const posed sunk{frame, aabb<S, d3>::from_min_max({0, -S{1} / 4, 0}, {1, 1, 1})};
  const auto drop = [](const auto&) {};
  const auto lists_all = [&](const char* name, const auto& query) {
    std::size_t size = 0;
    reference::expect_frugal(name, [&] { size = query().size; });
    EXPECT_EQ(size, tree.size()) << name;
  };
  lists_all("rays", [&] { return all_hits(ray{-down, down}, tree, drop); });
  lists_all("thick", [&] { return all_hits(expanded{ray{-down, down}, S{1}}, tree, drop); });
  lists_all("sweeps", [&] { return all_hits_strict(crate, down, tree, drop); });
  lists_all("nearest", [&] { return nearest_objects(crate, tree, drop); });
  lists_all("overlaps", [&] { return all_overlaps(sunk, tree, drop); });
  reference::expect_frugal("pairs", [&] { EXPECT_EQ(all_pairs(floors, drop).size, 1U); });
  reference::expect_frugal("contact", [&] { EXPECT_TRUE(contact(sunk, floors)); }, 2);
  reference::expect_frugal("push_out", [&] { EXPECT_NE(push_out(sunk, floors), V{}); });
  reference::expect_frugal("slide",
                           [&] { EXPECT_TRUE(move_and_slide(crate, down, floors).blocked); });
}

}  // namespace
}  // namespace graze::meshes::in_trees
