#include <array>
#include <vector>

#include "common.hpp"

namespace graze::worked {
namespace {

std::vector<aabb<S, d2>> tiles() {
  std::vector<aabb<S, d2>> out;
  for (int x = -8; x < 8; ++x) {
    for (int y = -2; y < 0; ++y) out.push_back(box(v(x, y), v(x + 1, y + 1)));
  }
  return out;
}

/// Within a millionth.
template <Dimension D>
testing::AssertionResult is_near(const vec<S, D>& found, const vec<S, D>& wanted) {
  return testing::AssertionResult{distance(point{found}, wanted).value < S::from_raw(4295)}
         << testing::PrintToString(found);
}

TEST(Advance, StopsAtTheFirstObstacle) {
  const auto crate = box(v(0, 3), v(1, 4));
  EXPECT_EQ(advance(crate, v(2, -6), tiles()), (progress<S, d2>{v(1, -3), true}));
  EXPECT_EQ(advance(crate, v(2, -3), tiles()), (progress<S, d2>{v(2, -3)}));
  EXPECT_EQ(advance(box(v(0, -raw), v(1, 1)), v(0, 9), tiles()), (progress<S, d2>{{}, true, true}));
  EXPECT_TRUE(advance(crate, v(top, 0), tiles()).blocked);
}

TEST(Advance, APointStopsShortOfATriangleAndMayLeaveIt) {
  const triangle sail{v(0, -9, -9), v(0, 9, -9), v(0, 0, 9)};
  EXPECT_EQ(advance(point{v(-2, 0, 0)}, v(9, 0, 0), sail).displacement, v(S{2} - raw, 0, 0));
  EXPECT_FALSE(advance(point{v(0, 0, 0)}, v(9, 0, 0), sail).blocked);
}

TEST(Slide, NoShapeCatchesOnASeam) {
  const auto check = [](const auto& mover) {
    for (const V2 motion : {v(3, -1), v(-3, -raw), v(1, -5), v(5, 0)}) {
      EXPECT_EQ(move_and_slide(mover, motion, tiles()).displacement, v(motion.x, 0));
    }
  };
  check(box(v(0, 0), v(1, 1)));
  check(ball{v(0, 1), S{1}});
  check(convex<S, d2>{v(0, 0), v(1, 1), v(0, 2), v(-1, 1)});
  check(segment{v(0, 0), v(0, 1)});
  check(point{v(0, 0)});
}

TEST(Slide, FollowsSlopesOfAnyAngle) {
  for (int rise = -40; rise <= 40; rise += 3) {
    const V2 along = v(7, S{rise} / S{3});
    std::vector<segment<S, d2>> slope;
    for (int i = -9; i < 9; ++i) slope.emplace_back(along * S{i}, along * S{i + 1});
    const V2 motion = along * S{3} + v(along.y, -along.x);
    const convex<S, d2> spike{v(0, 0), v(raw, 1), v(-raw, 1)};
    const auto found = move_and_slide(spike, motion, slope);
    EXPECT_TRUE(is_near(found.displacement, along * S{3})) << rise;
    EXPECT_EQ(found.size, 1U);
  }
}

TEST(Slide, RunsDownACreaseAndRestsInACorner) {
  using wall = half_space<S, d3>;
  const std::array groove{wall{v(0, 0, 0), v(3, 7, 1)}, wall{v(0, 0, 0), v(-3, 7, 1)}};
  const ball marble{v(0, 5, 0), S{1}};
  const auto found = move_and_slide(marble, v(1, -50, 40), groove);
  const V3 rest = v(0, 5, 0) + found.displacement;
  EXPECT_EQ(found.size, 2U);
  EXPECT_GT(rest.z, S{45});
  for (const wall& side : groove) {
    EXPECT_FALSE(penetrates(ball{rest, S{1}}, side));
    EXPECT_LT(distance(ball{rest, S{1}}, side).value, S::from_raw(4295));
  }
  const std::array room{wall{v(0, 0, 0), v(1, 0, 0)}, wall{v(0, 0, 0), v(0, 1, 0)},
                        wall{v(0, 0, 0), v(0, 0, 1)}};
  EXPECT_EQ(move_and_slide(ball{v(2, 3, 4), S{1}}, v(-9, -9, -9), room).displacement,
            v(-1, -2, -3));
}

TEST(PushOut, LeavesAFloorUpwardAndACornerDiagonally) {
  const S sunk = S{1} / S{8};
  EXPECT_EQ(push_out(box(v(raw, -sunk), v(S{1} + raw, 1)), tiles()), v(0, sunk));
  EXPECT_EQ(push_out(box(v(0, 0), v(1, 1)), tiles()), v(0, 0));
  const std::array corner{box(v(-9, -9), v(9, 0)), box(v(-9, -9), v(0, 9))};
  EXPECT_EQ(push_out(box(v(-half, -sunk), v(1, 1)), corner), v(half, sunk));
}

TEST(PushOut, EndsFreeWhereTheWayOutRounds) {
  const obb rock{v(0, 0, 0), skew, v(3, 3, 3)};
  const ball stuck{v(1, 2, 1), S{1}};
  const V3 found = push_out(stuck, rock);
  EXPECT_FALSE(penetrates(translated(stuck, found), rock));
  EXPECT_LE(distance(translated(stuck, found), rock).value, raw * S{4});
}

TEST(PushOut, SqueezesOutSidewaysOrReportsThatItCannot) {
  const auto crate = box(v(-2, -1), v(2, 1));
  const std::array vice{box(v(-99, -9), v(-1, 5)), box(v(1, -9), v(99, 5))};
  EXPECT_EQ(push_out(crate, vice), v(0, 6));
  using wall = half_space<S, d2>;
  const std::array press{wall{v(-1, 0), v(1, 0)}, wall{v(1, 0), v(-1, 0)}};
  EXPECT_EQ(try_push_out(crate, press).error(), errc::out_of_range);
}

}  // namespace
}  // namespace graze::worked
