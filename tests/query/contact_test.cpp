#include <algorithm>
#include <set>
#include <tuple>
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
