// Handles, snapshots, errors, and what hard input costs. Work is counted in calls of a filter.
#include <graze/scalar/plain.hpp>
#include <graze/scene/batch.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "mirror.hpp"
#include "support/outcome.hpp"

namespace graze::scenes {
namespace {

using reference::error_of;
using flat = vec<fixed64, d2>;
using tile = aabb<fixed64, d2>;
using tiles = dynamic_tree<tile>;

tile tile_at(int x, int y = 0) { return tile::from_min_max({x, y}, {x + 1, y + 1}); }

static_assert(Compound<tiles> && Scene<tiles> && !Scene<tile> && !SceneObject<int>);
static_assert(!SceneObject<std::variant<tile, ball<fixed64, d3>>>);
static_assert(!Output<const std::vector<tree_handle>, tree_handle> && !Batchable<ray<float, d2>>);

TEST(Handles, GoStaleAndStayStale) {
  tiles tree;
  const tree_handle old = tree.insert(7, tile_at(0));
  EXPECT_EQ(tree.remove(old), tile_at(0));
  const tree_handle fresh = tree.insert(7, tile_at(5));
  for (const tree_handle stale : {old, tree_handle{}}) {
    EXPECT_FALSE(tree.holds(stale));
    EXPECT_EQ(tree.get_if(stale), nullptr);
    EXPECT_EQ(tree.try_move(stale, tile_at(1)).error(), errc::stale_handle);
    EXPECT_EQ(tree.try_remove(stale).error(), errc::stale_handle);
    EXPECT_EQ(error_of([&] { return tree[stale]; }), errc::stale_handle);
  }
  EXPECT_EQ(tree.try_insert(7, tile_at(2)).error(), errc::duplicate_key);
  EXPECT_EQ(tree[fresh], tile_at(5));
  EXPECT_EQ(tree.size(), 1U);

  tree.clear();
  EXPECT_FALSE(nearest_object(flat{}, tree));
  tree.insert(7, tile_at(5));
  EXPECT_FALSE(tree.holds(fresh));
}

TEST(Handles, SurviveARollback) {
  tiles tree;
  const tree_handle kept = tree.insert(1, tile_at(0));
  const tiles snapshot = tree;
  tree.move(kept, tile_at(9));
  const tree_handle undone = tree.insert(2, tile_at(3));
  EXPECT_EQ(snapshot[kept], tile_at(0));

  tree = snapshot;
  tree.insert(3, tile_at(3));
  EXPECT_FALSE(tree.holds(undone));
  EXPECT_EQ(nearest_object(flat{}, tree)->handle, kept);
}

TEST(Handles, SurviveOptimizing) {
  world<fixed64, d2> roll;
  roll.width = 60;
  mirror<tile> scene;
  for (const std::size_t size : {1U, 2U, 400U, 900U, 30U}) {
    scene.edit(roll, size, 1500, [&] { return roll.make<tile>(); });
    const std::vector<tree_handle> before = scene.tree.handles();
    scene.tree.optimize();
    for (const tree_handle& handle : before) {
      EXPECT_EQ(scene.tree[handle], scene.objects.at(handle.key()));
      const tile probe = roll.make<tile>();
      expect_list<tree_handle>(scene.scan([&](const tile& x) { return intersects(probe, x); }),
                               [&](auto out) { return all_overlaps(probe, scene.tree, out); });
    }
  }
}

TEST(Building, RefusesARepeatedKey) {
  const std::array list{std::pair{4U, tile_at(0)}, std::pair{4U, tile_at(1)}};
  EXPECT_EQ(tiles::try_make(list).error(), errc::duplicate_key);
}

keys count_up(std::size_t count) {
  keys out(count);
  std::iota(out.begin(), out.end(), 0);
  return out;
}

TEST(HardInput, IdenticalBoxesCostLinearWork) {
  constexpr std::size_t count = 20'000;
  tiles tree;
  for (std::size_t key = count; key-- > 0;) tree.insert(key, tile_at(0));
  std::size_t asked = 0;
  const auto view = tree.where([&](tree_handle) { return ++asked != 0; });
  const ray<fixed64, d2> sight{{-3, 0}, {1, 0}};
  expect_list<tree_handle>(count_up(count),
                           [&](auto out) { return all_overlaps(tile_at(1), view, out); });
  expect_list<tree_hit<fixed64, d2>>(count_up(count),
                                     [&](auto out) { return all_hits(sight, view, out); });
  EXPECT_LT(asked, 12 * count);
}

TEST(HardInput, SortedBoxesAreFoundWithFewTests) {
  constexpr int count = 20'000;
  tiles tree;
  for (int i = 0; i < count; ++i) tree.insert(static_cast<std::uint64_t>(i), tile_at(2 * i));
  int asked = 0;
  const auto view = tree.where([&](tree_handle) { return ++asked != 0; });
  EXPECT_EQ(first_hit(ray<fixed64, d2>{{2 * count, 0}, {-1, 0}}, view)->handle.key(), count - 1U);
  EXPECT_EQ(nearest_object(flat{100, 7}, view)->handle.key(), 50U);
  EXPECT_LT(asked, 6);

  // More than a page of results, and too few for a scan of all keys.
  const tile window = tile::from_min_max({0, 0}, {2 * 1499, 1});
  expect_list<tree_handle>(count_up(1500),
                           [&](auto out) { return all_overlaps(window, tree, out); });
  const segment<fixed64, d2> along{{-1, 0}, {2 * 1499, 1}};
  asked = 0;
  expect_list<tree_hit<fixed64, d2>>(count_up(1500),
                                     [&](auto out) { return all_hits(along, view, out); });
  EXPECT_LT(asked, 5 * 1500);
  EXPECT_EQ(all_pairs(tree, [](const tree_pair&) {}).size, 0U);
}

TEST(HardInput, NestedBoxesTakeFewSearches) {
  constexpr std::size_t count = 5000;
  std::vector<tile> shells;
  keys wanted(count);
  for (std::size_t i = 0; i < count; ++i) {
    // Keys are in no order of size, and pairs of sizes are closer than floats can tell.
    const std::size_t rank = i * 1237 % count;
    const fixed64 half =
        1000 - fixed64::from_raw(static_cast<std::int64_t>(rank % 2 + (rank / 2 << 24)));
    shells.push_back(tile::from_min_max({-half, -half}, {half, half}));
    wanted[rank] = i;
  }
  const tiles tree{shells};
  std::size_t asked = 0;
  const auto view = tree.where([&](tree_handle) { return ++asked != 0; });
  const ray<fixed64, d2> sight{{-2000, 0}, {1, 0}};
  keys found;
  all_hits(sight, view, [&](const auto& one) { found.push_back(key_of(one)); });
  EXPECT_EQ(found, wanted);
  EXPECT_LT(asked, 12 * count);
  expect_list<tree_distance<fixed64>>(
      wanted, [&](auto out) { return nearest_objects(sight.origin(), tree, out); });
  expect_list<batch_hit<fixed64, d2>>(
      wanted, [&](auto out) { return all_hits(sight, batch{shells}, out); });
}

TEST(HardInput, EveryScaleAtOnceMakesTheDeepestTree) {
  using box = aabb<double, d2>;
  std::vector<box> boxes;
  for (int power = -1070; power < 1020; ++power) {
    const double x = std::ldexp(1.0, power);
    boxes.push_back(box::from_min_max({x, 0}, {x, 0}));
    boxes.push_back(box::from_min_max({0, x}, {0, x}));
    boxes.push_back(box::from_min_max({-x, -x}, {x, x}));
  }
  const dynamic_tree<box> tree{boxes};
  expect_list<tree_handle>(count_up(boxes.size()),
                           [&](auto out) { return all_overlaps(boxes.back(), tree, out); });
  EXPECT_EQ(nearest_object(boxes[3], tree)->handle.key(), 3U);
}

TEST(Tree, ServesThePlainScalar) {
  using coin = ball<plain<float>, d2>;
  const dynamic_tree<coin> tree{std::array{coin{{9, 0}, 1}, coin{{4, 0}, 1}, coin{{4, 5}, 1}}};
  expect_list<tree_hit<plain<float>, d2>>(
      {1, 0}, [&](auto out) { return all_hits(ray<plain<float>, d2>{{0, 0}, {1, 0}}, tree, out); });
}

}  // namespace
}  // namespace graze::scenes
