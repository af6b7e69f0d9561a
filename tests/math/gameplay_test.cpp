// The helpers as a game would use them.
#include <graze/math.hpp>

#include <array>
#include <tuple>
#include <vector>

#include "math/common.hpp"

namespace graze::test {
namespace {

template <class S>
class Gameplay : public testing::Test {};
using GameplayKinds = testing::Types<fixed64, float>;
TYPED_TEST_SUITE(Gameplay, GameplayKinds);

TYPED_TEST(Gameplay, AJumpIsTheSameAtEveryLayer) {
  using S = TypeParam;
  const auto slope = normalize(xy<S>(-1, 3));
  const auto landing = xy<S>(7.3, -4.1);
  const S push = num<S>(5.5);
  const auto jumped = jump_off(landing, slope, push);
  EXPECT_EQ(jumped, add_along(cancel_into(landing, slope), slope, push));
  EXPECT_EQ(jumped, landing - slope * (landing.x * slope.x + landing.y * slope.y) + slope * push);
}

TYPED_TEST(Gameplay, ARunnerAcceleratesAndKeepsFacing) {
  using S = TypeParam;
  const S tick = S{1} / S{64};
  const S stick = quantize(num<S>(-0.8));
  EXPECT_EQ(stick, S{-102} / S{127});
  S speed{0};
  for (int frame = 0; frame < 64; ++frame) speed = approach(speed, stick * S{9}, S{20} * tick);
  EXPECT_EQ(speed, stick * S{9});
  EXPECT_EQ(sign_or(S{0}, sign_or(speed, 1)), -1);
  EXPECT_EQ(graze::lerp(S{10}, 90, pow01(num<S>(0.25), num<S>(1.5))), 20);
}

TYPED_TEST(Gameplay, TuningTablesHaveNamedColumns) {
  using S = TypeParam;
  struct rank {
    S level;
    S skill;
  };
  const std::array<rank, 3> ranks{{{1, num<S>(0.125)}, {9, num<S>(0.625)}, {40, 1}}};
  EXPECT_EQ(evaluate_curve(ranks, S{5}), num<S>(0.375));
  EXPECT_EQ(evaluate_curve(ranks, S{99}), 1);

  const std::array height_by_time{xy<S>(0, 0), xy<S>(0.25, 2), xy<S>(0.5, 4), xy<S>(1, 5)};
  EXPECT_EQ(invert_curve(height_by_time, S{3}), num<S>(0.375));
  EXPECT_FALSE(invert_curve(height_by_time, S{6}));
}

TYPED_TEST(Gameplay, RollbackReplaysTheDraws) {
  using S = TypeParam;
  const auto play = [](xorshift32& rng) {
    return std::tuple{rng.next<S>(), rng.next_signed<S>(), rng.gaussian<S>(), rng.jitter(3),
                      rng.chance(num<S>(0.25))};
  };
  xorshift32 live{2024};
  const auto first = play(live);
  xorshift32 restored = xorshift32::from_state(live.state());
  const auto second = play(live);
  EXPECT_NE(second, first);
  EXPECT_EQ(play(restored), second);
}

TYPED_TEST(Gameplay, AimingAndAbilities) {
  using S = TypeParam;
  const auto aim = from_polar_degrees(S{35});
  EXPECT_TRUE(near(aim, xy<S>(0.819152, 0.573576)));
  EXPECT_TRUE(near(clamp_elevation(aim, num<S>(-0.3), num<S>(0.92)), aim));
  EXPECT_TRUE(near(clamp_elevation(-aim, num<S>(-0.28), 1), xy<S>(-0.96, -0.28)));
  EXPECT_EQ(perpendicular_clockwise(xy<S>(0, 1)), xy<S>(1, 0));

  const auto caster = xy<S>(2, 2);
  const auto enemy = xy<S>(8, 3);
  const auto east = yaw<S>::from_degrees(90);
  EXPECT_TRUE(in_range(caster, enemy, 7));
  EXPECT_TRUE(in_cone(caster, east, to_radians(S{10}), 7, enemy));
  EXPECT_FALSE(in_cone(caster, east, to_radians(S{9}), 7, enemy));
  EXPECT_TRUE(in_line(caster, east, 7, 2, enemy));
}

TYPED_TEST(Gameplay, LandingReadsTheFloorsFrame) {
  using S = TypeParam;
  const auto ground = normal_frame<S>::right(xy<S>(0, 1));
  const auto velocity = xy<S>(3, -2);
  EXPECT_EQ(ground.across(velocity), 3);
  EXPECT_EQ(ground.into(velocity), 2);
  EXPECT_EQ(ground.tangent_toward(xy<S>(-0.5, 0.5), 1), xy<S>(-1, 0));
  EXPECT_EQ(ground.tangent_toward(xy<S>(0, 1), -1), xy<S>(-1, 0));
  EXPECT_EQ(ground.height_of(xy<S>(4, 7), xy<S>(0, 5)), 2);
}

TYPED_TEST(Gameplay, AnArenaIsALoopOfLinesAndArcs) {
  using S = TypeParam;
  std::vector outline{xy<S>(-40, 0), xy<S>(34, 0)};
  append_arc(outline, xy<S>(34, 6), 6, 270, 360, num<S>(7.5));
  outline.insert(outline.end(), {xy<S>(40, 30), xy<S>(-40, 0)});
  const auto distinct = remove_duplicates(outline);
  const std::vector loop(distinct.begin(), distinct.end());
  EXPECT_EQ(loop.size(), 15);
  EXPECT_EQ(loop.back(), xy<S>(40, 30));
}

TYPED_TEST(Gameplay, ALobIsDrawnAndThrown) {
  using S = TypeParam;
  const auto hand = xy<S>(0, 1);
  const auto mark = xy<S>(12, 3);
  const S half = num<S>(0.5);
  std::array<vec<S, d2>, 5> preview;
  parabolic_polyline(hand, mark, 4, half, half, preview);
  EXPECT_EQ(preview[2], xy<S>(6, 6));
  EXPECT_EQ(preview[1], parabolic_sample(hand, mark, num<S>(0.25), 4, half, half));
  const auto gravity = xy<S>(0, -10);
  EXPECT_EQ(ballistic_position(hand, launch_velocity(hand, mark, gravity, 2), gravity, 2), mark);
}

}  // namespace
}  // namespace graze::test
