#include <graze/linear/cast.hpp>
#include <graze/query/polygon.hpp>
#include <graze/scalar/plain.hpp>
#include <graze/shape/translated.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "brute.hpp"
#include "support/outcome.hpp"

namespace graze::brute {
namespace {

static_assert(Compound<polygon<fixed64>> && Compound<chain<fixed64>> && !Shape<polygon<fixed64>>);
static_assert(!CompoundPair<polygon<float>, polygon<double>>);
static_assert(!CompoundPair<polygon<float>, ball<float, d3>>);

errc refusal_of(const loop& p) { return polygon<fixed64>::try_make(points_of(p)).error(); }

TEST(Polygon, NamesBadLoops) {
  EXPECT_EQ(refusal_of({}), errc::too_few_vertices);
  EXPECT_EQ(refusal_of({{0, 0}, {1, 0}}), errc::too_few_vertices);
  EXPECT_EQ(refusal_of({{0, 0}, {1, 0}, {1, 0}, {0, 0}}), errc::too_few_vertices);
  EXPECT_EQ(refusal_of({{0, 0}, {1, 1}, {2, 2}}), errc::self_crossing);
  EXPECT_EQ(refusal_of({{0, 0}, {2, 2}, {2, 0}, {0, 2}}), errc::self_crossing);
  EXPECT_EQ(refusal_of({{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}), errc::self_crossing);
  auto points = points_of<float>({{0, 0}, {1, 0}, {0, 1}});
  points[1].x = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(polygon<float>::try_make(points).error(), errc::not_finite);
  EXPECT_EQ(reference::error_of([] { return polygon{at(0, 0), at(1, 1)}; }),
            errc::too_few_vertices);
  EXPECT_EQ(reference::error_of([] { return rectangle(0, 0, 1, 1).edge(4); }), errc::out_of_range);
}

TEST(Polygon, DropsRepeatsAndKeepsPointsInLine) {
  EXPECT_EQ(shape_of({{0, 0}, {0, 0}, {1, 0}, {2, 0}, {0, 2}, {0, 0}}),
            shape_of({{0, 0}, {1, 0}, {2, 0}, {0, 2}}));
  EXPECT_EQ(shape_of({{0, 0}, {1, 0}, {2, 0}, {0, 2}}).edge_count(), 4U);
}

TEST(Polygon, AcceptsExactlyTheSimpleLoops) {
  dice roll;
  int accepted = 0;
  constexpr int trials = 20'000;
  for (int i = 0; i < trials; ++i) {
    loop p = any_loop(roll, 3, roll.between(0, 30));
    p[roll.bits() % p.size()] = any_cell(roll, 3);
    if (std::adjacent_find(p.begin(), p.end()) != p.end() || p.front() == p.back()) continue;
    ASSERT_EQ(refusal_of(p), is_simple(p) ? errc{} : errc::self_crossing) << text_of(p);
    accepted += is_simple(p) ? 1 : 0;
  }
  EXPECT_GT(accepted, trials / 5);
  EXPECT_LT(accepted, trials * 3 / 5);
}

TEST(Polygon, IsSolidInsideWhicheverWayItRuns) {
  const polygon square{at(0, 0), at(0, 10), at(10, 10), at(10, 0)};
  EXPECT_TRUE(contains(square, at(5, 5)));
  EXPECT_FALSE(contains(square, at(500, 500)));
  const auto walls = polygon<fixed64>::oriented({at(0, 0), at(0, 10), at(10, 10), at(10, 0)});
  EXPECT_TRUE(contains(walls, at(500, 500)));
  EXPECT_EQ(walls, -square);

  dice roll;
  for (int i = 0; i < 300; ++i) {
    const loop p = any_loop(roll, 4, 12);
    const auto turned = *polygon<fixed64>::try_make(points_of(reversed_if(true, p)));
    ASSERT_EQ(turned, shape_of(p)) << text_of(p);
    ASSERT_TRUE(std::ranges::equal(turned.hull(), shape_of(p).hull())) << text_of(p);
    ASSERT_EQ(turned.is_convex(), shape_of(p).is_convex()) << text_of(p);
  }
}

TEST(Polygon, KeepsItsSideThroughCopies) {
  const auto walls = -rectangle(0, 0, 4, 4);
  EXPECT_EQ(scalar_cast<float>(walls), -rectangle<float>(0, 0, 4, 4));
  EXPECT_EQ(translated(walls, at(1, 1)), -rectangle(1, 1, 5, 5));
  // In whole numbers the middle point lands on the other side of the long edge.
  const polygon sliver{vec{0.0, 0.0}, vec{10.0, 1.0}, vec{4.0, 0.45}};
  EXPECT_EQ((try_scalar_cast<fixed<32, 0>>(sliver).error()), errc::degenerate);
}

TEST(Polygon, IsAValue) {
  const auto shape = shape_of({{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}});
  EXPECT_FALSE(shape.is_inside_out() || shape.is_convex());
  EXPECT_TRUE((-shape).is_inside_out());
  EXPECT_EQ(-(-shape), shape);
  EXPECT_NE(-shape, shape);
  EXPECT_EQ(std::hash<polygon<fixed64>>{}(-(-shape)), std::hash<polygon<fixed64>>{}(shape));
  EXPECT_EQ(scalar_cast<fixed64>(scalar_cast<float>(shape)), shape);
  EXPECT_EQ(translated(rectangle(0, 0, 1, 2), at(3, 4)), rectangle(3, 4, 4, 6));
  const fixed64 most = std::numeric_limits<fixed64>::max();
  EXPECT_EQ(try_translated(shape, {most, most}).error(), errc::out_of_range);
  EXPECT_EQ(bounds(shape), (aabb<fixed64, d2>::from_min_max(at(0, 0), at(4, 4))));
  EXPECT_EQ(bounds(-shape).max().x, most);
}

TEST(Polygon, AreaAndCentroid) {
  dice roll;
  for (int i = 0; i < 300; ++i) {
    const loop p = reversed_if(roll.one_in(2), any_loop(roll, 9, 40));
    fraction x = 0;
    for (std::size_t k = 0; k < p.size(); ++k)
      x += (p[k].x + after(p, k).x) * wedge(p[k], after(p, k));
    const auto shape = shape_of(p);
    EXPECT_EQ(exactly(signed_area(shape)) * 2, doubled_area(p));
    EXPECT_EQ(exactly(area(shape)) * 2, std::abs(doubled_area(p)));
    EXPECT_TRUE(rounds(centroid(shape).x, x / (3 * doubled_area(p))));
  }
  const auto huge = rectangle(-2'000'000'000, -2'000'000'000, 2'000'000'000, 1'000'000'000);
  EXPECT_TRUE(area(huge).saturated);
  EXPECT_EQ(centroid(huge), at(0, -500'000'000));
}

TEST(Polygon, ConvexPartsTileTheLoopOrItsPockets) {
  dice roll;
  for (int i = 0; i < 1000; ++i) {
    const loop p = reversed_if(roll.one_in(2), any_loop(roll, roll.between(2, 8), 100));
    const auto shape = shape_of(p);
    fixed64 total{0};
    shape.any_part({}, [&](const detail::core<fixed64, d2>& piece) {
      if (piece.kind != detail::layout::loop) return false;
      const std::span corners{piece.list, static_cast<std::size_t>(piece.vertex_count)};
      const polygon part(corners);
      EXPECT_TRUE(part.is_convex() && !part.is_inside_out()) << text_of(p);
      EXPECT_FALSE(intersects_strict(part, -shape)) << text_of(p);
      total += area(part);
      return false;
    });
    const fixed64 hull = shape.is_inside_out() ? area(polygon(shape.hull())).value : fixed64{0};
    ASSERT_EQ(total, hull + signed_area(shape).value) << text_of(p);
  }
}

TEST(Polygon, PlainScalarsComeToAnEnd) {
  using rough = plain<float>;
  dice roll;
  int made = 0;
  for (int i = 0; i < 3000; ++i) {
    std::vector<vec<rough, d2>> points;
    for (const cell c : reversed_if(roll.one_in(2), any_loop(roll, 4, 60))) {
      const auto x = static_cast<float>(c.x) * 0.1F;
      points.push_back({rough{x}, rough{x * 0.7F + static_cast<float>(c.y) * 2e-8F}});
    }
    made += polygon<rough>::try_oriented(points) ? 1 : 0;
    EXPECT_EQ(polygon<rough>::try_make(points).error(),
              polygon<rough>::try_oriented(points).error());
  }
  EXPECT_GT(made, 100);
  EXPECT_LT(made, 2900);
}

TEST(Chain, IsAValue) {
  using line = chain<fixed64>;
  const line open{{at(0, 0), at(2, 0), at(2, 0), at(2, 2)}, facing::left};
  EXPECT_EQ(open.edge_count(), 2U);
  EXPECT_FALSE(open.is_closed());
  EXPECT_NE(open, line(open.points()));
  EXPECT_EQ(scalar_cast<float>(open).side(), facing::left);
  EXPECT_EQ(bounds(translated(open, at(1, 1))).max(), at(3, 3));
  const line ring = line::closed({at(0, 0), at(2, 0), at(2, 2)});
  EXPECT_TRUE(ring.is_closed());
  EXPECT_EQ(ring.edge(2), (segment{at(2, 2), at(0, 0)}));
  EXPECT_EQ(line::try_make(points_of({{1, 1}, {1, 1}})).error(), errc::too_few_vertices);
  EXPECT_EQ(line::try_closed(points_of({{1, 1}, {2, 1}})).error(), errc::too_few_vertices);
}

}  // namespace
}  // namespace graze::brute
