#include <graze/rational.hpp>

#include <algorithm>
#include <set>

#include "common.hpp"

namespace graze::terrain {
namespace {

#ifndef ROUNDS
#define ROUNDS 1
#endif

/// `check(shape)` for a box, a capsule, a ball and a hull whose undersides are about at `foot`.
template <class Check>
void for_resting_shapes(dice& roll, const V& foot, const Check& check) {
  const pose frame{foot + V{0, 0.5_fx, 0}, slight_turn(roll, -roll.between(7, 30))};
  check(obb<S, d3>{frame.position(), frame.rotation(), V{0.75_fx, 0.5_fx, 0.5_fx}});
  check(posed{frame, capsule{V{-0.75_fx, 0, 0}, V{0.75_fx, 0, 0}, 0.5_fx}});
  check(ball{frame.position(), 0.5_fx});
  static const convex<S, d3> wedge{
      std::vector<V>{{-1, -0.5_fx, 0}, {1, -0.5_fx, 0}, {0, -0.5_fx, 1}, {0, 1, 0.25_fx}}};
  check(posed{frame, wedge});
}

/// Boxes whose tops are at y = 0: of several depths, overlapping, and with hair-thin gaps.
std::vector<crate> uneven_tiles(dice& roll) {
  std::vector<crate> out;
  for (int x = -3; x < 3; ++x) {
    for (int z = -3; z < 3; ++z) {
      const S more = roll.one_in(3) ? 0.25_fx : S{0};
      out.push_back(crate::from_min_max({x, -roll.between(1, 3), z}, {x + 1 + more, 0, z + 1}));
    }
  }
  return out;
}

TEST(TerrainManifold, AFloorOfPiecesGivesThatOfOneSlab) {
  dice roll;
  const auto slab = crate::from_min_max({-9, -1, -9}, {9, 0, 9});
  const auto mesh = level_mesh(3);
  const mesh_instance scaled{mesh, {}, V{0.7_fx, 1, -1.3_fx}};
  const dynamic_tree<crate> tiles{uneven_tiles(roll)};
  int met = 0;
  for (int i = 0; i < 40 * ROUNDS && !HasFailure(); ++i) {
    const auto place = [&] {
      return roll.one_in(2) ? S{roll.between(-2, 2)} / 4 : roll.sized<S>(-1);
    };
    const V foot{place(), roll.one_in(4) ? S{0} : roll.sized<S>(-6), place()};
    const S margin = roll.one_in(3) ? 0.02_fx : 0.04_fx;
    for_resting_shapes(roll, foot, [&](const auto& shape) {
      SCOPED_TRACE(testing::PrintToString(shape) + testing::PrintToString(margin));
      const auto whole = manifold(slab, shape, speculative{margin});
      const auto check = [&](const auto& floor) {
        for (const auto& found : manifolds_of(floor, shape)) EXPECT_EQ(found.normal, up);
        const auto all = manifolds_of(floor, shape, margin);
        ASSERT_EQ(all.size(), whole ? 1U : 0U);
        if (!whole) return;
        ++met;
        EXPECT_EQ(all[0].normal, up);
        EXPECT_EQ(all[0].depth, whole->depth);
        std::size_t corners = 0;
        for (const auto& point : all[0].points()) {
          for (const auto& own : whole->points()) {
            if (own.on_b != point.on_b) continue;
            ++corners;
            EXPECT_EQ(point.depth, own.depth);
            EXPECT_EQ(point.id, (piece_feature_id{own.id}));
          }
        }
        EXPECT_EQ(corners, whole->size);
        // Where only some corners touch, a vertex of the floor may touch too.
        if (whole->size == manifold(slab, shape, speculative{S{1}})->size) {
          EXPECT_EQ(all[0].size, whole->size);
        }
      };
      check(mesh);
      check(scaled);
      check(tiles);
    });
  }
  EXPECT_GT(met, 300);
}

template <class T, class A>
void check_bound(const T& ground, const A& shape, int& sunk) {
  SCOPED_TRACE(testing::PrintToString(shape));
  const auto deepest = contact(ground, shape);
  ASSERT_EQ(deepest.has_value(), intersects(ground, shape));
  if (!deepest) return;
  ASSERT_EQ(deepest->depth > 0, penetrates(ground, shape));
  sunk += deepest->depth > 0 ? 1 : 0;
  const S freeing = length(push_out(shape, ground)).value + S::from_raw(256);
  S most{-1};
  for (const auto& found : contacts_of(ground, shape)) most = std::max(most, found.depth);
  EXPECT_EQ(most, deepest->depth);
  EXPECT_LE(most, freeing);
  const auto all = manifolds_of(ground, shape);
  EXPECT_FALSE(all.empty());
  for (const auto& found : all) {
    EXPECT_LE(found.depth.value, freeing + freeing / 16);
    std::set<piece_feature_id> ids;
    for (const auto& point : found.points()) {
      EXPECT_TRUE(ids.insert(point.id).second);
      const auto miss = point.on_b.point() + found.normal * point.depth.value - point.on_a.point();
      EXPECT_LE(length(miss).value, S::from_raw(64));
    }
  }
}

TEST(TerrainContact, NoneIsDeeperThanTheMoveThatFrees) {
  dice roll;
  int sunk = 0;
  for (int i = 0; i < 30 * ROUNDS && !HasFailure(); ++i) {
    const auto hills = meshes::terrain<S>(2, [&](int, int) { return S{roll.between(0, 2)} / 2; });
    const V at = meshes::on_grid<S, d3>(roll, 4) / 4;
    check_bound(hills, crate::from_center_and_size(at, V{1, 1, 0.5_fx}), sunk);
    check_bound(hills, obb{at, meshes::any_rotation<S, d3>(roll), V{0.5_fx, 0.25_fx, 0.5_fx}},
                sunk);
    check_bound(hills, capsule{at, at + meshes::on_grid<S, d3>(roll, 2) / 2, 0.25_fx}, sunk);

    std::vector<tile> boxes;
    for (int k = 0; k < 9; ++k) {
      const P low = meshes::on_grid<S, d2>(roll, 2);
      boxes.push_back(tile::from_min_max(low, low + P{roll.between(1, 2), 1}));
    }
    const proxy<S> pile{boxes};
    const P p = meshes::on_grid<S, d2>(roll, 8) / 4;
    check_bound(pile, tile::from_center_and_size(p, P{0.5_fx, 1}), sunk);
    check_bound(pile, obb{p, meshes::any_rotation<S, d2>(roll), P{0.75_fx, 0.25_fx}}, sunk);
    check_bound(pile, ball{p, 0.5_fx}, sunk);
  }
  EXPECT_GT(sunk, 80);
}

/// The shape is put down on the hills, and then a hair further.
TEST(TerrainManifold, OnHillsEachNormalIsOneThatTheHillsHave) {
  dice roll;
  int several = 0;
  for (int i = 0; i < 40 * ROUNDS && !HasFailure(); ++i) {
    const auto hills = meshes::terrain<S>(3, [&](int, int) { return roll.sized<S>(-3); });
    for_resting_shapes(roll, V{roll.sized<S>(0), 2, roll.sized<S>(0)}, [&](const auto& high) {
      const V fall = advance(high, V{0, -4, 0}, hills).displacement;
      const auto shape = translated(high, fall - V{0, 0.002_fx, 0});
      SCOPED_TRACE(testing::PrintToString(shape));
      const auto all = manifolds_of(hills, shape, 0.05_fx);
      ASSERT_FALSE(all.empty());
      several += all.size() > 1 ? 1 : 0;
      S deepest{-1};
      for (const auto& found : all) {
        // A normal of a surface lies among those of its triangles, whose slopes are under 0.36.
        EXPECT_GT(found.normal.y, 0.9_fx);
        deepest = std::max(deepest, found.depth.value);
      }
      EXPECT_TRUE(deepest > 0.001_fx && deepest <= 0.0021_fx) << deepest;
    });
  }
  EXPECT_GT(several, 40);
}

template <class D, class Ground, class Body>
void check_closed_form(const Ground& ground, const Body& body, S margin, int& answered) {
  const detail::obstacle_list<S, D> pieces{ground};
  const auto shape = body.core();
  const detail::near_pieces<S, D> nearby{pieces, shape, margin};
  if (!detail::flat_ground<S, D>{nearby}.find()) return;
  detail::contact_set<S, D> set{nearby, {}};
  ASSERT_EQ(set.find(true), errc{});
  std::vector<piece_manifold<S, D>> general;
  const auto note = [&](const piece_manifold<S, D>& found) { general.push_back(found); };
  ASSERT_EQ((detail::manifold_maker<S, D>{{&set, {}, false}}.each(
                detail::erased_visitor<piece_manifold<S, D>>{note})),
            errc{});
  EXPECT_EQ(manifolds_of(ground, body, margin), general) << body;
  answered += general.empty() ? 0 : 1;
}

TEST(TerrainManifold, TheClosedFormGivesTheContactSetsAnswer) {
  dice roll;
  const auto ramp = meshes::terrain<S>(1, [](int x, int) { return S{x} / 256; });
  const chain<S> line{P{-1, 0}, P{-0.5_fx, 0}, P{0.5_fx, 0}, P{1, 0}};
  int in_space = 0, in_plane = 0;
  for (int i = 0; i < 60 * ROUNDS && !HasFailure(); ++i) {
    const auto place = [&] {
      return S{roll.between(-2, 2)} / 4 + roll.sized<S>(roll.one_in(2) ? -2 : -12);
    };
    const V foot{place(), roll.sized<S>(-7), place()};
    const S margin = roll.one_in(4) ? S{0} : 0.03_fx;
    for_resting_shapes(roll, foot, [&](const auto& shape) {
      check_closed_form<d3>(ramp, shape, margin, in_space);
    });
    const rotation<S, d3> turn{1, roll.sized<S>(-12), roll.sized<S>(-12), roll.sized<S>(-12)};
    check_closed_form<d3>(ramp, obb<S, d3>{foot + up / 4, turn, V{0.25_fx, 0.25_fx, 0.5_fx}},
                          margin, in_space);
    const obb<S, d2> box{P{foot.x, foot.y + 0.5_fx}, {1, roll.sized<S>(-9)}, P{0.5_fx, 0.5_fx}};
    check_closed_form<d2>(line, box, margin, in_plane);
  }
  EXPECT_GT(in_space, 100);
  EXPECT_GT(in_plane, 25);
}

TEST(TerrainManifold, FixedPointAgreesWithRational) {
  dice roll;
  int points = 0;
  for (int i = 0; i < 25 * ROUNDS && !HasFailure(); ++i) {
    const auto hills = meshes::terrain<S>(
        2, [&](int, int) { return roll.one_in(2) ? S{0} : S{roll.between(-1, 1)} / 16; });
    const V at{roll.sized<S>(-1), 0.5_fx, S{roll.between(-2, 2)} / 4};
    const obb box{at, slight_turn(roll, -roll.between(5, 20)), V{0.5_fx, 0.5_fx, 0.5_fx}};
    const auto own = manifolds_of(hills, box, S{1} / 32);
    const auto exact =
        manifolds_of(scalar_cast<rational>(hills), scalar_cast<rational>(box), rational{1} / 32);
    ASSERT_EQ(own.size(), exact.size()) << box;
    for (std::size_t k = 0; k < own.size(); ++k) {
      EXPECT_EQ(own[k].normal, scalar_cast<S>(exact[k].normal));
      ASSERT_EQ(own[k].size, exact[k].size) << box;
      for (std::size_t j = 0; j < own[k].size; ++j, ++points) {
        EXPECT_EQ(own[k].storage[j].id, exact[k].storage[j].id);
        EXPECT_EQ(own[k].storage[j].depth.value, scalar_cast<S>(exact[k].storage[j].depth.value));
      }
    }
  }
  EXPECT_GT(points, 80);
}

}  // namespace
}  // namespace graze::terrain
