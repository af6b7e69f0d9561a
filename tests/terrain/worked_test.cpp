#include <graze/io/bytes.hpp>

#include <array>
#include <set>
#include <variant>

#include "common.hpp"
#include "support/usage.hpp"

namespace graze::terrain {
namespace {

TEST(TerrainContact, AShapeThatOnlyTouchesHasNoDepth) {
  const std::vector<V> points{{0, 0, 0}, {-4, -4, 0}, {4, -4, 0}, {4, 4, 0}};
  const triangle_mesh notch{points, std::array{0, 1, 2, 0, 2, 3}};
  const auto box = crate::from_min_max({-2, 0, -1}, {0, 3, 1});
  EXPECT_EQ(contact(notch, box)->depth, S{0});
  EXPECT_EQ(contact(box, notch)->depth, S{0});
  for (const auto& found : contacts_of(notch, box)) EXPECT_EQ(found.depth, S{0});
}

TEST(TerrainContact, TilesGiveNoSeamNormal) {
  const std::vector tiles{tile::from_min_max({0, -1}, {1, 0}), tile::from_min_max({1, -1}, {2, 0})};
  const auto box = tile::from_min_max({0.1_fx, -0.02_fx}, {1.01_fx, 1});
  const auto check = [&](const auto& floor) {
    const auto all = contacts_of(floor, box);
    EXPECT_EQ(all.size(), 2U);
    for (const auto& found : all) {
      EXPECT_EQ(found.normal, (P{0, 1}));
      EXPECT_EQ(found.depth, 0.02_fx);
    }
    EXPECT_EQ(contact(box, floor)->normal, (P{0, -1}));
    const auto merged = manifolds_of(floor, box);
    ASSERT_EQ(merged.size(), 1U);
    ASSERT_EQ(merged[0].size, 2U);
    EXPECT_EQ(merged[0].storage[0].on_b.point(), (P{0.1_fx, -0.02_fx}));
    EXPECT_EQ(merged[0].storage[1].on_b.point(), (P{1.01_fx, -0.02_fx}));
  };
  check(tiles);
  check(dynamic_tree<tile>{tiles});
  check(proxy<S>{tiles});
  check(compound{tiles});
}

TEST(TerrainContact, AShapeSunkInASeamLeavesTheUnion) {
  const proxy<S> wall{tile::from_min_max({0, 0}, {8, 8}), tile::from_min_max({8, 0}, {16, 8})};
  for (const S left : {S{7}, 7.5_fx, S{3}}) {
    const auto box = tile::from_min_max({left, 5}, {9, 9});
    EXPECT_EQ(contact(wall, box)->depth, S{3});
    for (const auto& found : contacts_of(wall, box)) EXPECT_EQ(found.normal, (P{0, 1}));
  }
  const auto buried = contact(wall, ball{P{7.5_fx, 5}, 0.25_fx});
  EXPECT_EQ(buried->depth, 3.25_fx);
  EXPECT_EQ(buried->normal, (P{0, 1}));
  const auto floor = level_mesh(2);
  const obb<S, d3> post{V{0, 0.5_fx, 0}, {1, 0.01_fx, 0.3_fx, 0}, V{0.1_fx, 1, 0.1_fx}};
  reference::expect_frugal("contact", [&] { EXPECT_EQ(contact(floor, post)->normal, up); }, 2);
}

TEST(TerrainContact, ATiltedCubeMeetsBothTrianglesOfAQuad) {
  const std::vector<V> points{{-4, 0, -4}, {4, 0, -4}, {4, 0, 4}, {-4, 0, 4}};
  const triangle_mesh quad{points, std::array{0, 2, 1, 0, 3, 2}};
  const obb<S, d3> cube{
      V{0.1_fx, 0.49_fx, 0}, {1, 0.001_fx, 0, 0.0007_fx}, V{0.5_fx, 0.5_fx, 0.5_fx}};
  const auto all = contacts_of(quad, cube);
  ASSERT_EQ(all.size(), 2U);
  for (const auto& found : all) {
    EXPECT_EQ(found.normal, up);
    EXPECT_TRUE(found.depth > 0.008_fx && found.depth < 0.012_fx);
  }
  const auto merged = manifolds_of(quad, cube);
  ASSERT_EQ(merged.size(), 1U);
  EXPECT_EQ(merged[0].size, 4U);
  std::set<std::uint32_t> met;
  for (const auto& point : merged[0].points()) met.insert(point.a_piece.part.value());
  EXPECT_EQ(met.size(), 2U);
  EXPECT_EQ(from_bytes<piece_manifold_for<V>>(to_bytes(merged[0])), merged[0]);
}

TEST(TerrainContact, AStepIsMetThoughTheFloorHidesItsFoot) {
  const std::vector level{crate::from_min_max({-9, -1, -9}, {0, 0, 9}),
                          crate::from_min_max({0, -1, -9}, {9, 0.25_fx, 9})};
  for (const S reach : {-0.01_fx, 0.0005_fx, 0.01_fx}) {
    const auto box = crate::from_min_max({reach - 1, -0.001_fx, 0}, {reach, 1, 1});
    const auto all = manifolds_of(level, box, 0.02_fx);
    ASSERT_EQ(all.size(), 2U);
    EXPECT_EQ(all[0].normal, up);
    EXPECT_EQ(all[1].normal, (V{-1, 0, 0}));
    EXPECT_EQ(all[1].depth.value, reach);
    EXPECT_EQ(all[1].a_piece.index, 1U);
  }
}

TEST(TerrainContact, ASlotThatJustFitsKeepsItsFloor) {
  const std::vector slot{tile::from_min_max({-1, 0}, {0, 1}), tile::from_min_max({1, 0}, {2, 1}),
                         tile::from_min_max({0, -1}, {1, 0})};
  std::vector<P> normals;
  for (const auto& found : manifolds_of(slot, tile::from_min_max({0, 0.01_fx}, {1, 1}), 0.02_fx))
    normals.push_back(found.normal);
  EXPECT_EQ(normals, (std::vector<P>{{1, 0}, {-1, 0}, {0, 1}}));
}

TEST(TerrainContact, AWallUnderTheFloorGivesNothing) {
  const std::vector<V> points{{-4, 0, -4}, {4, 0, -4}, {4, 0, 4}, {-4, 0, 4},
                              {0, 0, -4},  {0, 0, 4},  {0, -4, 0}};
  const triangle_mesh level{points, std::array{4, 5, 6, 0, 2, 1, 0, 3, 2}};
  for (const S reach : {-0.01_fx, 0.0005_fx, 0.5_fx, 0.9995_fx}) {
    const auto box = crate::from_min_max({reach - 1, -0.001_fx, 0}, {reach, 1, 1});
    for (const auto& found : manifolds_of(level, box, 0.02_fx)) EXPECT_EQ(found.normal, up);
  }
}

TEST(TerrainContact, OneSidedPiecesPushOnlyToTheirFront) {
  const chain<S> ground{{P{-9, 0}, P{0, 0}, P{9, 0}}, facing::left};
  const auto post = [](S low) { return tile::from_min_max({-0.01_fx, low}, {0.01_fx, low + 1}); };
  const auto held = manifolds_of(ground, post(-0.25_fx));
  ASSERT_EQ(held.size(), 1U);
  EXPECT_EQ(held[0].normal, (P{0, 1}));
  EXPECT_EQ(held[0].depth.value, 0.25_fx);
  const auto sunk = contact(ground, post(-0.25_fx));
  EXPECT_EQ(sunk ? sunk->normal * sunk->depth : P{}, (P{0, 0.25_fx}));
  EXPECT_TRUE(manifolds_of(ground, post(-0.75_fx)).empty());
  EXPECT_FALSE(contact(ground, post(-0.75_fx)));
  const one_way ledge{tile::from_min_max({-2, -0.125_fx}, {2, 0})};
  EXPECT_EQ(manifolds_of(ledge, post(-0.25_fx)).size(), 1U);
  EXPECT_TRUE(manifolds_of(ledge, post(-1)).empty());
}

TEST(TerrainContact, ABodysOwnSeamsGiveNoNormal) {
  const compound plank{crate::from_min_max({-2, 0, -1}, {0, 1, 1}),
                       crate::from_min_max({0, 0, -1}, {2, 1, 1})};
  for (const S reach : {-0.01_fx, 0.0005_fx, 0.1_fx}) {
    const auto peg = crate::from_min_max({reach - 0.25_fx, -1, 0}, {reach, 0.001_fx, 0.25_fx});
    for (const auto& floor : {std::vector{peg}}) {
      const auto all = manifolds_of(floor, posed{pose<S, d3>{}, plank}, 0.02_fx);
      EXPECT_FALSE(all.empty());
      for (const auto& found : all) EXPECT_EQ(found.normal, up);
    }
    for (const auto& found : manifolds_of(plank, compound{peg}, 0.02_fx))
      EXPECT_EQ(found.normal, -up);
  }
  const std::vector spike{crate::from_min_max({-0.01_fx, -1, 0}, {0.01_fx, 0.25_fx, 0.25_fx})};
  const auto sunk = manifolds_of(spike, plank);
  ASSERT_EQ(sunk.size(), 1U);
  EXPECT_EQ(sunk[0].normal, up);
  EXPECT_EQ(sunk[0].depth.value, 0.25_fx);
}

TEST(TerrainContact, ATableStandsOnEachLeg) {
  std::vector parts{crate::from_min_max({-1, 1, -1}, {1, 1.1_fx, 1})};
  for (const S x : {S{-1}, 0.9_fx}) {
    for (const S z : {S{-1}, 0.9_fx})
      parts.push_back(crate::from_min_max({x, 0, z}, {x + 0.1_fx, 1, z + 0.1_fx}));
  }
  const posed table{pose{V{0.05_fx, -0.001_fx, 0}, rotation<S, d3>{}}, compound{parts}};
  const auto floor = level_mesh(3);
  const auto all = manifolds_of(floor, table, 0.02_fx);
  const auto mirrored = manifolds_of(table, floor, 0.02_fx);
  ASSERT_EQ(all.size(), 4U);
  ASSERT_EQ(mirrored.size(), 4U);
  for (std::uint32_t leg = 0; leg < 4; ++leg) {
    EXPECT_EQ(all[leg].b_piece.part, leg + 1);
    EXPECT_EQ(all[leg].size, 4U);
    EXPECT_EQ(all[leg].normal, up);
    EXPECT_EQ(mirrored[leg].a_piece.part, leg + 1);
    EXPECT_EQ(mirrored[leg].normal, -up);
    EXPECT_EQ(mirrored[leg].storage[0].on_a, all[leg].storage[0].on_b);
  }
  EXPECT_EQ(contact(table, floor)->depth, 0.001_fx);
  reference::expect_frugal(
      "for_each_manifold", [&] { for_each_manifold(floor, table, [](const auto&) {}); }, 2);
}

TEST(TerrainContact, ACylinderStandsAcrossSeams) {
  dice roll;
  const auto floor = level_mesh(3);
  for (int i = 0; i < 12; ++i) {
    const V foot{roll.sized<S>(0), -0.004_fx, roll.sized<S>(0)};
    const V lean{i % 2 == 0 ? S{0} : roll.sized<S>(-9), 1, 0};
    const auto all = manifolds_of(floor, cylinder{foot, foot + lean, 0.6_fx}, 0.02_fx);
    ASSERT_EQ(all.size(), 1U);
    EXPECT_EQ(all[0].normal, up);
    EXPECT_EQ(all[0].size, 4U);
  }
}

TEST(TerrainContact, TakesVariantsAndRefusesBadInput) {
  const auto floor = level_mesh(2);
  const std::variant<ball<S, d3>, compound<crate>> round{ball{V{0, 1, 0}, S{1}}};
  EXPECT_EQ(manifolds_of(floor, round).size(), 1U);
  EXPECT_EQ(reference::error_of([&] { manifolds_of(floor, round, S{-1}); }), errc::negative_size);
}

}  // namespace
}  // namespace graze::terrain
