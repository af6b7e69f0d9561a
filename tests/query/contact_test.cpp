#include <algorithm>
#include <set>
#include <tuple>
#include <variant>
#include <vector>

#include "common.hpp"

namespace graze::worked {
namespace {

TEST(Contact, TouchingHasDepthZeroAndOneRawUnitApartIsNone) {
  const auto floor = box(v(-9, -1, -9), v(9, 0, 9));
  const auto found = contact(floor, ball{v(1, 2, 3), S{2}});
  EXPECT_EQ(std::tuple(found->depth, found->normal), std::tuple(S{0}, v(0, 1, 0)));
  EXPECT_EQ(found->on_a.point(), v(1, 0, 3));
  EXPECT_EQ(found->on_b.point(), v(1, 0, 3));
  EXPECT_FALSE(contact(floor, ball{v(1, S{2} + raw, 3), S{2}}));
}

TEST(Contact, AnOverlapMayRoundToNoDepth) {
  const ball a{v(0, 0), S{5}};
  const point b{v(S{3} + raw, S{4} - raw)};
  EXPECT_TRUE(penetrates(a, b));
  EXPECT_EQ(contact(a, b)->depth, S{0});
}

TEST(Contact, ConcentricAndCrossingCoresTakeThePreferredNormal) {
  const ball core{v(1, 1, 1), top};
  EXPECT_EQ(contact(core, core)->normal, v(0, 1, 0));
  EXPECT_EQ(contact(core, core, v(0, 0, -7))->normal, v(0, 0, -1));
  EXPECT_TRUE(contact(core, core)->saturated);
  const capsule along_x{v(-4, 0, 0), v(4, 0, 0), S{1}};
  const capsule along_y{v(0, -4, 0), v(0, 4, 0), S{1}};
  EXPECT_EQ(contact(along_x, along_y)->normal, v(0, 0, 1));
  EXPECT_EQ(contact(along_x, along_y, v(5, 5, -1))->normal, v(0, 0, -1));
  EXPECT_EQ(contact(along_x, along_y)->depth, S{2});
}

// The search turns a normal round each edge by quarters, and these lie just where two quarters
// meet.
TEST(Contact, FindsEdgesThatPairAtRightAngles) {
  const auto expect = [](const auto& a, const auto& b) {
    const auto first = detail::core_of(a);
    const auto second = detail::core_of(b);
    const detail::core_pair<S, d3> cores{&first, &second};
    const detail::minimum_translation<S, d3> exact{*detail::nearest_facet(cores, {}), 1};
    EXPECT_EQ(detail::measure_way(cores, exact).depth, sqrt(S{2}));
    EXPECT_EQ(separation(a, b)->depth, sqrt(S{2}));
  };
  std::vector<vec<S, d3>> corners;
  for (int i = 0; i < 8; ++i)
    corners.push_back(v(4 + 4 * (i & 1), -6 + 4 * (i & 2), -12 + 2 * (i & 4)));
  expect(triangle{v(6, 0, -4), v(4, -4, -6), v(6, 6, 2)}, convex_hull(corners));
  for (const int side : {-1, 1}) {
    const auto room = box(v(0, 0, -9), v(9 * side, 9, 9));
    expect(segment{v(0, 2, 0), v(8 * side, -6, 1)}, room);
    expect(segment{v(8 * side, -6, 1), v(0, 2, 0)}, room);
  }
}

TEST(Contact, ACapsuleIsHeldNearestItsMiddle) {
  const auto table = box(v(0, -5, -5), v(9, 0, 5));
  const auto lying = [](S from, S to) { return capsule{v(from, 1, 2), v(to, 1, 2), S{2}}; };
  EXPECT_EQ(contact(table, lying(-2, 8))->on_b.point(), v(3, -1, 2));
  EXPECT_EQ(contact(table, lying(-8, 2))->on_b.point(), v(0, -1, 2));
  EXPECT_EQ(contact(lying(7, 21), table)->on_b.point(), v(9, 0, 2));
}

TEST(Contact, CrossingTrianglesPartAlongTheirEdges) {
  const triangle flat{v(-8, 0, 0), v(8, 0, 0), v(0, -20, 0)};
  const triangle upright{v(0, -1, -8), v(0, -1, 8), v(0, 20, 0)};
  const auto found = contact(flat, upright);
  EXPECT_EQ(std::tuple(found->depth, found->normal), std::tuple(S{1}, v(0, 1, 0)));
  EXPECT_EQ(separation(flat, upright), (parting<S, d3>{S{1}, false, v(0, 1, 0)}));
  EXPECT_EQ(found->on_a.point(), v(0, 0, 0));
  EXPECT_EQ(found->on_b.point(), v(0, -1, 0));
}

TEST(Contact, WitnessesHoldPastTheRange) {
  const pose frame{v(top, 0), rotation<S, d2>{}};
  const auto found =
      contact(posed{frame, ball{v(100, 0), S{3}}}, posed{frame, ball{v(104, 0), S{2}}});
  EXPECT_EQ(found->on_a, (anchor{frame, v(103, 0)}));
  EXPECT_EQ(offset_between(found->on_b, found->on_a).value, v(1, 0));
}

TEST(Contact, CrossingPlanesHaveNoWayOut) {
  const plane<S, d2> level{v(0, 0), v(0, 1)};
  EXPECT_EQ(try_contact(level, plane<S, d2>{v(0, 0), v(1, 1)}).error(), errc::unbounded);
  EXPECT_EQ(contact(half_space<S, d2>{level}, plane<S, d2>{v(0, -3), v(0, 2)})->depth, S{3});
}

template <Dimension D>
std::set<std::vector<S>> corners_on_b(const contact_manifold<S, D>& found) {
  std::set<std::vector<S>> out;
  for (const auto& p : found.points()) {
    std::vector<S> row;
    for (std::size_t k = 0; k < D::size; ++k) row.push_back(p.on_b.point()[k]);
    row.push_back(p.depth);
    out.insert(row);
  }
  EXPECT_EQ(out.size(), found.size);
  return out;
}

using rows = std::set<std::vector<S>>;

TEST(Manifold, ACrateOverALedgeIsClippedToIt) {
  const auto ledge = box(v(0, -9, 0), v(9, 0, 9));
  EXPECT_EQ(corners_on_b(*manifold(ledge, box(v(-3, -1, 2), v(4, 5, 6)))),
            (rows{{0, -1, 2, 1}, {0, -1, 6, 1}, {4, -1, 2, 1}, {4, -1, 6, 1}}));
  EXPECT_EQ(corners_on_b(*manifold(ledge, translated(ledge, v(0, 9, 0)))),
            (rows{{0, 0, 0, 0}, {0, 0, 9, 0}, {9, 0, 0, 0}, {9, 0, 9, 0}}));
}

TEST(Manifold, ACornerOnTheOtherFacesSideCounts) {
  const auto tile = box(v(0, -1, 0), v(4, 0, 4));
  const convex<S, d3> tent{v(2, 0, 0), v(4, 0, 2), v(2, 0, 4), v(0, 0, 2), v(2, 3, 2)};
  const rows corners{{0, 0, 2, 0}, {2, 0, 0, 0}, {2, 0, 4, 0}, {4, 0, 2, 0}};
  EXPECT_EQ(corners_on_b(*manifold(tile, tent)), corners);
  EXPECT_EQ(corners_on_b(*manifold(tent, tile)), corners);
}

TEST(Manifold, EachPointHasItsOwnDepth) {
  const half_space<S, d2> ground{v(0, 0), v(0, 1)};
  const auto plank = [](S y) { return convex<S, d2>{v(0, -2), v(9, y), v(9, 5), v(0, 5)}; };
  EXPECT_EQ(corners_on_b(*manifold(ground, plank(-1))), (rows{{0, -2, 2}, {9, -1, 1}}));
  EXPECT_EQ(corners_on_b(*manifold(ground, plank(raw))), (rows{{0, -2, 2}}));
}

TEST(Manifold, RodsLyingFlatHaveTwoPoints) {
  const capsule log{v(0, 0, 0), v(9, 0, 0), S{2}};
  EXPECT_EQ(corners_on_b(*manifold(log, translated(log, v(4, 3, 0)))),
            (rows{{4, 1, 0, 1}, {9, 1, 0, 1}}));
  EXPECT_EQ(corners_on_b(*manifold(box(v(2, -9, -9), v(20, -1, 9)), log)),
            (rows{{2, -2, 0, 1}, {9, -2, 0, 1}}));
  EXPECT_EQ(manifold(log, capsule{v(4, 3, -9), v(4, 3, 9), S{2}})->size, 1U);
}

template <Dimension D>
std::vector<S> depths_of(const std::optional<contact_manifold<S, D>>& found) {
  std::vector<S> out;
  for (const auto& p : found->points()) out.push_back(p.depth);
  return out;
}

using depths = std::vector<S>;

TEST(Manifold, NearlyParallelRodsHaveTwoPoints) {
  const capsule log{v(-1, 0, 0), v(1, 0, 0), half};
  const S low = S{7} / 8, high = S{897} / 1024;
  EXPECT_EQ(depths_of(manifold(log, capsule{v(-1, low, 0), v(1, high, 0), half})),
            (depths{1 - low, 1 - high}));
  // Seen from above they cross, and each end lies 1/16 beside the other rod.
  const auto askew = manifold(log, capsule{v(-3, low, S{-3} / 16), v(3, low, S{3} / 16), half});
  ASSERT_EQ(askew->size, 3U);
  for (const auto& p : askew->points()) {
    const bool is_end = p.id.a_from == p.id.a_to;
    EXPECT_EQ(p.depth.value, 1 - low - (is_end ? S{2} / 257 : S{0}));
    EXPECT_EQ(p.on_a.point(), v(is_end ? S{2 * p.id.a_from - 1} : S{0}, half, 0));
    EXPECT_EQ(offset_between(p.on_b, p.on_a).value, v(0, p.depth, 0));
  }
}

TEST(Manifold, ALineAlongAnEdgeOrThroughCornersHasTwoPoints) {
  const auto crate = box(v(0, -1, 0), v(1, 0, 1));
  EXPECT_EQ(corners_on_b(*manifold(crate, capsule{v(-3, 1, 0), v(4, 1, 0), S{1}})),
            (rows{{0, 0, 0, 0}, {1, 0, 0, 0}}));
  EXPECT_EQ(corners_on_b(*manifold(crate, capsule{v(-3, 1, -3), v(4, 1, 4), S{1}})),
            (rows{{0, 0, 0, 0}, {1, 0, 1, 0}}));
  const triangle fin{v(0, 0, 0), v(4, 0, 0), v(2, -3, 0)};
  EXPECT_EQ(corners_on_b(*manifold(fin, triangle{v(1, 0, 0), v(7, 0, 0), v(5, 3, 0)})),
            (rows{{1, 0, 0, 0}, {4, 0, 0, 0}}));
  EXPECT_EQ(corners_on_b(*manifold(fin, capsule{v(-3, 1, 0), v(9, 1, 0), S{1}})),
            (rows{{0, 0, 0, 0}, {4, 0, 0, 0}}));
}

TEST(Manifold, AMarginAddsThePointsThatAreStillApart) {
  const auto floor = box(v(-9, -1), v(19, 0));
  const auto plank = [](S y) { return convex<S, d2>{v(0, y), v(9, y + 1), v(9, 9), v(0, 9)}; };
  EXPECT_EQ(depths_of(manifold(floor, plank(-half), speculative{half})), (depths{half, -half}));
  EXPECT_EQ(depths_of(manifold(floor, plank(-half), speculative{half - raw})), (depths{half}));
  EXPECT_EQ(depths_of(manifold(floor, plank(1), speculative{S{1}})), (depths{-1}));
  EXPECT_FALSE(manifold(floor, plank(1 + raw), speculative{S{1}}));
  EXPECT_EQ(try_manifold(floor, floor, speculative{-raw}).error(), errc::negative_size);

  const auto table = box(v(-9, -1, -9), v(9, 0, 9));
  const auto expect_hovering = [&](const auto& shape, std::size_t count) {
    EXPECT_EQ(depths_of(manifold(table, shape, speculative{S{1}})), depths(count, -1));
    EXPECT_EQ(manifold(shape, table, speculative{S{2}})->normal, v(0, -1, 0));
    EXPECT_FALSE(manifold(table, shape, speculative{1 - raw}));
  };
  expect_hovering(ball{v(0, 2, 0), S{1}}, 1);
  expect_hovering(capsule{v(0, 2, 0), v(3, 2, 1), S{1}}, 2);
  expect_hovering(box(v(0, 1, 0), v(1, 2, 1)), 4);
  expect_hovering(half_space<S, d3>{v(0, 1, 0), v(0, -1, 0)}, 4);
}

TEST(Manifold, TakesVariants) {
  using any = std::variant<ball<S, d3>, aabb<S, d3>>;
  const auto crate = box(v(0, 0, 0), v(2, 2, 2));
  const ball stone{v(1, 3, 1), S{1}};
  warm_start warm;
  EXPECT_EQ(manifold(any{crate}, any{stone}), manifold(crate, stone));
  EXPECT_EQ(manifold(any{crate}, crate, warm, speculative{half}), manifold(crate, crate));
  EXPECT_EQ(*try_manifold(stone, any{crate}), manifold(stone, crate));
}

TEST(Manifold, AnchorsAreRoundedOnce) {
  const obb crate{v(0, 0, 0), skew, v(1, 1, 1)};
  const ball stone{v(0, 2, 0), S{1}};
  const auto whole = contact(crate, stone)->on_a;
  EXPECT_NE(whole.remainder(), V3{});
  EXPECT_EQ(manifold(crate, stone)->storage[0].on_a, (anchor{whole.frame(), whole.local()}));
}

TEST(Manifold, KeepsADeepestPointWhereAFaceIsSeenEdgeOn) {
  const capsule log{v(1, -half, -1), v(0, 0, 0), S{1}};
  const triangle sail{v(1, -1, 0), v(1, 0, 0), v(1, -half, -half)};
  const auto found = manifold(log, sail);
  S deepest{0};
  for (const auto& p : found->points()) deepest = std::max(deepest, p.depth.value);
  EXPECT_EQ(deepest, contact(log, sail)->depth);
}

TEST(Manifold, ASubdividedSideCountsWhole) {
  const convex<S, d2> shelf{v(0, 0), v(0, -9), v(9, -9), v(9, 0), v(6, 0), v(6, 0), v(3, 0)};
  EXPECT_EQ(corners_on_b(*manifold(shelf, box(v(1, 0), v(8, 1)))), (rows{{1, 0, 0}, {8, 0, 0}}));
}

TEST(Manifold, ACapsuleOfNoLengthGivesOnePoint) {
  const centered_capsule<S, d3> bead{v(0, 1, 0), rotation<S, d3>{}, S{0}, S{1}};
  EXPECT_EQ(manifold(box(v(-9, -1, -9), v(9, 0, 9)), bead)->size, 1U);
}

TEST(Manifold, ManyCornersAreCutToTheOutermostFour) {
  const prism<S> pillar{
      {v(2, 1), v(1, 2), v(-1, 2), v(-2, 1), v(-2, -1), v(-1, -2), v(1, -2), v(2, -1)}, S{0}, S{9}};
  const convex<S, d3> slab{v(-9, 0, -9), v(9, 0, -9), v(9, 0, 9), v(-9, 0, 9), v(0, -9, 0)};
  EXPECT_EQ(corners_on_b(*manifold(slab, pillar)),
            (rows{{2, 0, -1, 0}, {1, 0, 2, 0}, {-2, 0, 1, 0}, {-1, 0, -2, 0}}));
}

TEST(Manifold, IdsHoldWhileACrateRocksAndSlides) {
  const obb floor{v(0, -9, 0), rotation<S, d3>{}, v(9, 9, 9)};
  std::set<std::vector<feature_id>> seen;
  for (int step = -4; step <= 4; ++step) {
    const S lean = S{step} / S{2000};
    const obb crate{v(S{9} + S{step} / S{9}, S{9} / S{10}, 0),
                    rotation<S, d3>{S{1}, lean, lean * S{9}, -lean}, v(1, 1, 1)};
    const auto found = manifold(floor, crate);
    std::vector<feature_id> ids;
    for (const auto& p : found->points()) ids.push_back(p.id);
    EXPECT_EQ(ids.size(), 4U);
    seen.insert(ids);
  }
  EXPECT_EQ(seen.size(), 1U);
}

}  // namespace
}  // namespace graze::worked
