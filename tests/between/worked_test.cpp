#include <graze/graze.hpp>
#include <graze/io/bytes.hpp>
#include <graze/io/print.hpp>
#include <graze/io/results.hpp>
#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "mesh/meshes.hpp"
#include "support/usage.hpp"

namespace graze::between_tests {
namespace {

using S = fixed64;
using P = vec<S, d2>;
using V = vec<S, d3>;
using tile = aabb<S, d2>;
using meshes::dice;

constexpr S unit = S::from_raw(1), half = S{1} / 2;
constexpr rotation<S, d2> quarter_turn{1, 1};

TEST(Deforming, APointThroughATriangle) {
  const triangle floor{V{0, 0, 0}, V{4, 0, 0}, V{0, 0, 4}};
  const point from{V{1, 2, 1}}, to{V{1, -1, 1}};
  const auto found = sweep_between(from, to, floor, floor);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->t, S{2} / 3);
  EXPECT_EQ(found->t_down, S{2} / 3 - unit);
  EXPECT_EQ(found->point, (V{1, 0, 1}));
  EXPECT_EQ(found->normal, (V{0, 1, 0}));
  EXPECT_FALSE(sweep_between_penetrates(from, to, floor, floor));

  const auto early = sweep_between_strict(from, to, floor, floor, half);
  ASSERT_TRUE(early);
  EXPECT_EQ(early->t, half);
  EXPECT_EQ(early->point, found->point);
  EXPECT_EQ((from_bytes<between_hit<S, d3>>(to_bytes(*early))), *early);
}

/// Upright edges of the two boxes are parallel at the start, however far apart they are.
TEST(Turning, EdgesThatAreOnlyParallelGiveNoPoint) {
  const auto crate = aabb<S, d3>::from_min_max({-2, 0, 2}, {0, 1, 3});
  const posed from{pose<S, d3>{}, crate},
      to{pose{V{-3, 0, 0}, rotation<S, d3>{0, -1, 0, -1}}, crate};
  const obb wall{V{}, rotation<S, d3>{1, 0, 1, 0}, V{2, 1, 3}};
  const auto found = sweep_between_strict(from, to, wall, wall).value();
  EXPECT_EQ(found.t, S{0});
  EXPECT_EQ(found.point, (V{-2, 0, 2}));
  EXPECT_EQ(found.normal, (V{0, 0, 1}));
}

/// The point's height above the turning edge is a multiple of (1 - 3t)², plus the lift.
TEST(Deforming, ADoubleRootIsAHitAndOneUnitMoreIsAMiss) {
  const segment from{P{-4, -4}, P{4, 4}}, to{P{-4, 8}, P{4, -8}};
  for (const S lift : {-unit, S{0}, unit}) {
    const point start{P{-1, lift}}, end{P{2, lift}};
    const auto found = sweep_between(start, end, from, to);
    ASSERT_EQ(found.has_value(), lift <= 0);
    if (lift == 0) {
      EXPECT_EQ(found->t, S{1} / 3);
    }
    if (lift < 0) {
      EXPECT_LT(found->t, S{1} / 3 - 1000 * unit);
    }
  }
}

TEST(Deforming, ARationalTimeIsExact) {
  using W = vec<rational, d2>;
  const segment from{W{-4, -4}, W{4, 4}}, to{W{-4, 8}, W{4, -8}};
  const auto found =
      sweep_between(point{W{-1, rational(-1, 49)}}, point{W{2, rational(-1, 49)}}, from, to);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->t, rational(2, 7));
  EXPECT_EQ(found->point, (W{rational(-1, 7), rational(-1, 49)}));
}

TEST(Turning, ABladeGrazesABallAtOneMoment) {
  const segment blade{P{0, 0}, P{4, 0}};
  const posed from{P{}, rotation<S, d2>{}, blade}, to{P{}, quarter_turn, blade};
  for (const S more : {-unit, S{0}, unit}) {
    const ball target{P{3, 4}, 1 + more};
    EXPECT_EQ(sweep_between_touches(from, to, target, target), more >= 0);
    EXPECT_EQ(sweep_between_penetrates(from, to, target, target), more > 0);
  }
  const ball target{P{3, 4}, S{1}};
  const auto found = sweep_between(from, to, target, target);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->t, half);
  EXPECT_EQ(found->point, (P{S{12} / 5, S{16} / 5}));
  EXPECT_EQ(found->normal, (P{S{-3} / 5, S{-4} / 5}));
  const posed same{P{}, rotation<S, d2>{-1, -1}, blade};
  EXPECT_EQ(sweep_between(from, same, target, target), found);
}

TEST(Turning, ABoxSpinsOnTerrainAndDoesNotTipIntoIt) {
  const height_field<S> ground{std::vector<S>(25), 5, P{2, 2}};
  const obb box{V{4, 1, 4}, rotation<S, d3>{}, V{1, 1, 1}};
  const obb spun{V{5, 1, 4}, rotation<S, d3>{1, 0, 1, 0}, V{1, 1, 1}};
  const obb tipped{V{4, 1, 4}, rotation<S, d3>{1, half, 0, 0}, V{1, 1, 1}};
  EXPECT_TRUE(sweep_between(box, spun, ground, ground)->started_inside);
  EXPECT_EQ(advance_between(box, spun.frame(), ground), (pose_progress<S, d3>{spun.frame(), 1}));
  const auto found = sweep_between_strict(box, tipped, ground, ground);
  ASSERT_TRUE(found && found->part_b);
  EXPECT_FALSE(found->started_inside);
  EXPECT_EQ(found->t, 0);
  EXPECT_EQ(found->normal, (V{0, 1, 0}));
}

TEST(Turning, APlankTipsOntoAFloorThatRises) {
  const obb plank{P{0, 3}, rotation<S, d2>{}, P{4, 1}}, upright{P{0, 3}, quarter_turn, P{4, 1}};
  // At t = 1/2 the cosine is 3/5, so its low corner is at 3 - 19/5.
  const half_space floor{P{0, -2}, P{0, 5}}, risen{P{0, S{2} / 5}, P{0, 5}};
  const auto found = sweep_between(plank, upright, floor, risen);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->t, half);
  EXPECT_EQ(found->normal, (P{0, 1}));
  EXPECT_FALSE(advance_between(plank, upright.frame(), floor).blocked);
  EXPECT_TRUE(advance_between(plank, upright.frame(), std::array{floor, risen}).blocked);
}

TEST(Turning, ACompoundNamesItsPartAndHeedsAFront) {
  const compound hammer{tile::from_min_max({0, 0}, {3, 1}), tile::from_min_max({3, -1}, {4, 2})};
  const posed from{P{}, rotation<S, d2>{}, hammer}, to{P{}, quarter_turn, hammer};
  const auto roof = tile::from_min_max({-9, 4}, {9, 5});
  const auto found = sweep_between(from, to, roof, roof);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->part_a, 1U);
  EXPECT_EQ(found->normal, (P{0, -1}));
  EXPECT_EQ(sweep_between(roof, roof, from, to)->part_b, 1U);

  const one_way platform{roof}, lid{roof, P{0, -1}};
  EXPECT_FALSE(sweep_between(from, to, platform, platform));
  EXPECT_EQ(sweep_between(from, to, lid, lid), found);
  const std::vector line{P{-9, 4}, P{9, 4}};
  const chain<S> above{line, facing::left}, below{line, facing::right};
  EXPECT_FALSE(sweep_between(from, to, above, above));
  EXPECT_EQ(sweep_between(from, to, below, below)->t, found->t);
}

TEST(Turning, EveryKindOfTerrainIsMetAsItsSurfaceIs) {
  const obb plank{V{4, 4, 4}, rotation<S, d3>{}, V{3, half, half}};
  const obb tipped{V{4, 3, 4}, rotation<S, d3>{1, half, 0, 1}, V{3, half, half}};
  const half_space floor{V{0, 1, 0}, V{0, 1, 0}};
  const auto truth = sweep_between_strict(plank, tipped, floor, floor);
  ASSERT_TRUE(truth && truth->point);
  const auto expect_same = [&](const auto& ground) {
    const auto moved = advance_between(plank, tipped.frame(), ground);
    EXPECT_EQ(moved, advance_between(plank, tipped.frame(), floor));
    EXPECT_LE(truth->t_down - moved.t, 4 * unit);
  };
  const auto sheet = meshes::terrain<S>(2, [](int, int) { return S{0}; });
  expect_same(mesh_instance{sheet, pose{V{4, 1, 4}, rotation<S, d3>{1, 0, half, 0}}, V{3, 1, 3}});
  expect_same(height_field<S>{std::vector<S>(25, 1), 5, P{2, 2}});
  expect_same(cell_grid<S, d3>{{4, 1, 4}, {2, 1, 2}, {}, std::vector<std::uint8_t>(16, 1)});
  expect_same(dynamic_tree<aabb<S, d3>>{std::vector{aabb<S, d3>::from_min_max({}, {8, 1, 8})}});

  const solid_mesh rock{triangle_mesh{std::vector{V{}, V{99, 0, 0}, V{0, 99, 0}, V{0, 0, 99}},
                                      std::vector{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}}};
  EXPECT_TRUE(sweep_between(plank, tipped, rock, rock)->started_inside);
  EXPECT_TRUE(advance_between(plank, tipped.frame(), rock).started_inside);
}

TEST(Turning, AMoveEndsFreeAndNearlyAtTheHit) {
  dice roll;
  int blocked = 0;
  const auto place = [&](int power) { return P{roll.sized<S>(power), roll.sized<S>(power)}; };
  const auto turn = [&] { return rotation<S, d2>{roll.sized<S>(0), roll.sized<S>(0)}; };
  for (int i = 0; i < 60; ++i) {
    const obb start{place(2), turn(), P{2, half}}, end{place(2), turn(), P{2, half}};
    const segment wall{place(2), place(2)};
    const auto found = sweep_between_strict(start, end, wall, wall);
    const auto moved = advance_between(start, end.frame(), wall);
    ASSERT_EQ(moved.blocked, found.has_value());
    ASSERT_EQ(moved.started_inside, penetrates(start, wall));
    if (moved.started_inside) continue;
    blocked += moved.blocked ? 1 : 0;
    const obb reached{moved.frame.position(), moved.frame.rotation(), P{2, half}};
    EXPECT_FALSE(penetrates(reached, wall));
    EXPECT_FALSE(sweep_between_penetrates(start, reached, wall, wall));
    EXPECT_GE(moved.t, found ? found->t_down - 1024 * unit : S{1});
  }
  EXPECT_GE(blocked, 8);

  const posed dot{P{}, rotation<S, d2>{}, point{P{2, 0}}};
  const auto stopped = advance_between(dot, {P{}, quarter_turn}, segment{P{0, 1}, P{4, 1}});
  EXPECT_TRUE(stopped.blocked);
  EXPECT_LT(abs(stopped.frame.apply(P{2, 0}).y - 1), 16 * unit);
}

/// Far from the origin, doubles are too short to round a point.
TEST(Between, GeneralPositionNeedsNoHeap) {
  dice roll;
  const auto place = [&] { return V{roll.sized<S>(1), roll.sized<S>(1), roll.sized<S>(1)}; };
  const auto turn = [&] {
    return rotation<S, d3>{roll.sized<S>(0), roll.sized<S>(0), roll.sized<S>(0), roll.sized<S>(0)};
  };
  std::array<V, 32> cloud;
  for (V& p : cloud) p = place();
  const auto rock = convex_hull(cloud);
  const compound hammer{tile::from_min_max({0, 0}, {3, 1}), tile::from_min_max({4, -1}, {5, 2})};
  int hits = 0;
  const auto count = [&](const auto& found) { hits += found && !found->started_inside ? 1 : 0; };
  for (const S away : {S{0}, S{1 << 30}}) {
    const V middle{away, away, away}, side{6, 0, 0};
    const posed from{middle - side, turn(), rock}, to{middle + side, turn(), rock};
    const obb box{middle, turn(), V{1, 2, 1}}, spun{middle + place(), turn(), V{1, 2, 1}};
    const triangle sail{middle + side + place(), middle + side + place(), middle + side + place()};
    const triangle blown{middle - side + place(), middle - side + place(), middle - side + place()};
    const P pivot{away, away};
    const posed level{pivot, rotation<S, d2>{}, hammer}, raised{pivot, quarter_turn, hammer};
    const ball nail{pivot + P{3, 3}, S{1} / 3};
    const auto sweep_all = [&] {
      count(sweep_between(from, to, box, spun));
      count(sweep_between_strict(sail, blown, box, box, S{1} / 7));
      count(sweep_between(level, raised, nail, nail));
      hits += advance_between(from, to.frame(), box).blocked ? 1 : 0;
    };
    reference::expect_frugal("sweep_between", sweep_all, 2);
  }
  EXPECT_EQ(hits, 8);
}

TEST(Between, BadInputIsNamed) {
  const obb box{P{}, rotation<S, d2>{}, P{1, 1}}, wider{P{}, quarter_turn, P{2, 1}};
  const ball round{P{5, 0}, S{1}};
  EXPECT_EQ(try_sweep_between(box, wider, round, round).error(), errc::mismatched_states);
  EXPECT_EQ(try_sweep_between(box, box, round, round.with_radius(2)).error(),
            errc::mismatched_states);
  EXPECT_EQ(try_sweep_between_strict(box, box, round, round, -1).error(), errc::negative_size);
  const auto square = tile::from_min_max({0, 0}, {1, 1}), tall = tile::from_min_max({0, 0}, {1, 2});
  EXPECT_THROW(sweep_between_touches(square, tall, round, round), error);
  const point origin{vec<double, d2>{}};
  EXPECT_EQ(
      try_sweep_between(origin, origin, origin, origin, std::numeric_limits<double>::quiet_NaN())
          .error(),
      errc::not_finite);
  static_assert(!Sweepable<cylinder<S>> && !Sweepable<ray<S, d2>> && !Turnable<tile>);
}

triangle_mesh<S, d3> shaken(triangle_mesh<S, d3> mesh, dice& roll, const V& by, int power) {
  std::vector<V> moved;
  for (const V& p : mesh.vertices()) {
    moved.push_back(p + by + V{roll.sized<S>(power), roll.sized<S>(power), roll.sized<S>(power)});
  }
  mesh.set_vertices(moved);
  return mesh;
}

TEST(DeformingMesh, AgreesWithEveryPairOfTriangles) {
  dice roll;
  const auto sheet = meshes::terrain<S>(1, [](int, int) { return S{0}; });
  int hits = 0;
  for (int i = 0; i < 8; ++i) {
    const auto a = shaken(sheet, roll, {0, 2, 0}, -2),
               a_end = shaken(sheet, roll, {0, half, 0}, -1);
    const auto b = shaken(sheet, roll, {}, -2),
               b_end = i % 2 == 0 ? b : shaken(sheet, roll, {}, -1);
    const S clearance = i % 4 < 2 ? S{0} : S{1} / 16;
    std::optional<between_hit<S, d3>> first;
    for (std::uint32_t j = 0; j < sheet.triangles().size(); ++j) {
      for (std::uint32_t k = 0; k < sheet.triangles().size(); ++k) {
        auto found = sweep_between(a.triangle_at(j), a_end.triangle_at(j), b.triangle_at(k),
                                   b_end.triangle_at(k), clearance);
        if (!found || (first && first->t <= found->t)) continue;
        found->part_a = j;
        found->part_b = k;
        first = found;
      }
    }
    hits += first ? 1 : 0;
    EXPECT_EQ(sweep_between(a, a_end, b, b_end, clearance), first);
  }
  EXPECT_GE(hits, 2);
  const auto larger = meshes::terrain<S>(2, [](int, int) { return S{0}; });
  EXPECT_EQ(try_self_sweep_between(sheet, larger).error(), errc::mismatched_states);
}

TEST(DeformingMesh, MeetsItselfWhereAVertexOrEdgeDoes) {
  dice roll;
  const auto sheet = meshes::terrain<S>(1, [](int, int) { return S{0}; });
  int hits = 0;
  for (int i = 0; i < 6; ++i) {
    const auto start = shaken(sheet, roll, {}, -3),
               end = shaken(sheet, roll, {}, i % 3 == 0 ? -3 : 1);
    const auto p = start.vertices(), q = end.vertices();
    std::optional<S> first;
    const auto note = [&](const auto& found) {
      if (found && (!first || found->t < *first)) first = found->t;
    };
    for (std::size_t j = 0; j < 3 * sheet.triangles().size(); ++j) {
      const auto a = sheet.triangles()[j / 3][j % 3], b = sheet.triangles()[j / 3][(j + 1) % 3];
      for (std::size_t k = 0; k < 3 * sheet.triangles().size(); ++k) {
        const auto& face = sheet.triangles()[k / 3];
        const auto c = face[k % 3], d = face[(k + 1) % 3], e = face[(k + 2) % 3];
        if (a == c || a == d) continue;
        if (a != e && k % 3 == 0) {
          note(sweep_between(point{p[a]}, point{q[a]}, start.triangle_at(k / 3),
                             end.triangle_at(k / 3)));
        }
        if (b == c || b == d || k < j) continue;
        note(sweep_between(segment{p[a], p[b]}, segment{q[a], q[b]}, segment{p[c], p[d]},
                           segment{q[c], q[d]}));
      }
    }
    const auto found = self_sweep_between(start, end);
    ASSERT_EQ(found.has_value(), first.has_value());
    EXPECT_EQ(self_sweep_between_touches(start, end), first.has_value());
    if (found) {
      EXPECT_EQ(found->t, first);
    }
    hits += found ? 1 : 0;
  }
  EXPECT_GE(hits, 2);
  EXPECT_LE(hits, 4);
}

}  // namespace
}  // namespace graze::between_tests
