// What a character does on slopes, stairs and platforms, and when it is squeezed.
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <variant>
#include <vector>

#include "support/outcome.hpp"
#include "support/usage.hpp"
#include "world.hpp"

namespace graze::moves::characters {
namespace {

template <class S>
class Characters : public testing::Test {};
TYPED_TEST_SUITE(Characters, scalars);

/// Applies a step, which must leave the body free.
template <class Body, class Level>
auto step(Body& body, const vec_of<Body>& motion, const Level& level,
          const character_options_for<Body>& how = {},
          const platform_motion_for<Body>& platform = {}) {
  auto out = move_character(body, motion, level, how, platform);
  body = translated(body, out.displacement);
  EXPECT_EQ(advance(body, {}, level).started_inside, out.crushed);
  EXPECT_EQ(out.ground() != nullptr, out.grounded);
  return out;
}

/// `check(body)` for a round body and a flat one, with their feet there.
template <class S, class Check>
void for_each_body(double x, double y, const Check& check) {
  {
    SCOPED_TRACE("capsule");
    check(person<S>(x, y));
  }
  SCOPED_TRACE("box");
  check(crate<S>(x, y));
}

/// Flat up to x = 0, and then rising.
template <class S>
triangle_mesh<S, d3> ramp(double angle) {
  return extruded<S>({{-20, 0}, {0, 0}, {20 * std::cos(angle), 20 * std::sin(angle)}});
}

/// Five steps up from x = 0.
template <class S>
triangle_mesh<S, d3> stairs(double rise, double tread) {
  std::vector<vec<double, d2>> profile{{-20, 0}};
  for (int i = 0; i < 5; ++i)
    profile.insert(profile.end(), {{i * tread, i * rise}, {i * tread, (i + 1) * rise}});
  profile.emplace_back(20, 5 * rise);
  return extruded<S>(profile);
}

TYPED_TEST(Characters, StandStillOnWalkableSlopesAndKeepTheirHeading) {
  using S = TypeParam;
  for (const double angle : {0.0, 0.3, 0.79}) {
    const auto level = ramp<S>(angle);
    for_each_body<S>(5, 7, [&](auto body) {
      EXPECT_TRUE(step(body, at<S>(0, -20, 0), level).grounded);
      EXPECT_NEAR(x_of(body), 5, 4 * unit_at<S>(8));
      step(body, at<S>(0, -0.2, 0), level);
      for (int frame = 0; frame < 3; ++frame) {
        const auto still = step(body, at<S>(0, -0.2, 0), level);
        EXPECT_EQ(still.displacement, at<S>(0, 0, 0));
        EXPECT_TRUE(
            is_near(still.ground_normal, at<S>(-std::sin(angle), std::cos(angle), 0), 1e-6));
      }
      for (const double x : {0.1, -0.1, 0.0}) {
        const auto across = step(body, at<S>(x, -0.01, 0.1), level);
        EXPECT_TRUE(across.grounded);
        EXPECT_TRUE(
            is_near(across.displacement, at<S>(x, x * std::tan(angle), 0.1), 64 * unit_at<S>(8)));
      }
    });
  }
}

TYPED_TEST(Characters, CannotClimbSteepSlopesAndSlideDownThem) {
  using S = TypeParam;
  for (const double angle : {0.82, 1.3}) {
    const auto level = ramp<S>(angle);
    for_each_body<S>(-1, 0, [&](auto body) {
      for (int frame = 0; frame < 20; ++frame) {
        EXPECT_TRUE(step(body, at<S>(0.2, -0.02, 0.05), level).grounded);
        EXPECT_LT(foot_of(body), 1e-4);
      }
      EXPECT_NEAR(real(bounds(body).center().z), 1, 1e-3) << "it slides along the foot";
    });
    for_each_body<S>(1, 7, [&](auto body) {
      int frames = 0;
      while (frames < 100 && !step(body, at<S>(0, -0.5, 0), level).grounded) ++frames;
      EXPECT_LT(frames, 30);
      EXPECT_LT(foot_of(body), 1e-4);
      EXPECT_EQ(step(body, at<S>(0, -0.5, 0), level).displacement.x, S{0});
    });
  }
}

TYPED_TEST(Characters, TakeStairsBothWaysAndStayGrounded) {
  using S = TypeParam;
  for (const auto& sizes : {std::array{0.34, 0.5, 0.1}, {0.18, 0.28, 0.03}, {0.25, 0.3, 0.7}}) {
    const double rise = sizes[0], tread = sizes[1], pace = sizes[2];
    const auto level = stairs<S>(rise, tread);
    for_each_body<S>(-0.7, 0, [&](auto body) {
      const int frames = static_cast<int>((4 * tread + 1.4) / pace) + 1;
      for (const double way : {pace, -pace}) {
        // A quick walker drops further in a frame.
        const character_options<S, d3> how{.snap_distance = number_of<S>(0.35 + pace)};
        for (int frame = 0; frame < frames; ++frame) {
          const auto out = step(body, at<S>(way, -0.003, 0), level, how);
          ASSERT_TRUE(out.grounded) << rise << ' ' << way << " at " << x_of(body);
          ASSERT_NEAR(real(out.displacement.x), way, 1e-3) << rise << " at " << x_of(body);
        }
        EXPECT_NEAR(foot_of(body), way > 0 ? 5 * rise : 0, 1e-4);
      }
    });
  }
}

TYPED_TEST(Characters, TakeStairsBesideAWallThatLeans) {
  using S = TypeParam;
  for (const double lean : {-1e-3, 1e-3, 0.3}) {
    const std::vector wall{at<S>(-9, -1, 1 - lean), at<S>(9, -1, 1 - lean),
                           at<S>(0, 19, 1 + 19 * lean)};
    const std::vector level{stairs<S>(0.25, 0.5), triangle_mesh{wall, std::vector{0, 1, 2}}};
    for_each_body<S>(-1, 0, [&](auto body) {
      for (int frame = 0; frame < 80; ++frame) {
        const auto out = step(body, at<S>(frame < 40 ? 0.1 : -0.1, -0.003, 0.1), level);
        ASSERT_TRUE(out.grounded) << lean << ", frame " << frame;
        if (frame == 39) {
          EXPECT_NEAR(foot_of(body), 1.25, 1e-4) << lean;
        }
      }
      EXPECT_NEAR(foot_of(body), 0, 1e-4) << lean;
    });
  }
}

TYPED_TEST(Characters, StopAtAHighStepAndStandOnAnEdge) {
  using S = TypeParam;
  const auto high = stairs<S>(0.36, 2);
  for_each_body<S>(-1, 0, [&](auto body) {
    for (int frame = 0; frame < 12; ++frame) step(body, at<S>(0.1, -0.01, 0), high);
    EXPECT_LT(foot_of(body), 1e-4);
  });
  auto body = person<S>(-0.35, 1);
  const auto low = stairs<S>(0.3, 2);
  const auto perched = step(body, at<S>(0, -2, 0), low);
  EXPECT_TRUE(is_near(perched.ground_normal, at<S>(0, 1, 0), 1e-3));
  EXPECT_TRUE(is_near(perched.ground()->point.value(), at<S>(0, 0.3, 0), 1e-4));
  step(body, at<S>(0, -0.1, 0), low);
  EXPECT_EQ(step(body, at<S>(0, -0.1, 0), low).displacement, at<S>(0, 0, 0));
  EXPECT_NEAR(x_of(body), -0.35, 1e-6);
}

TYPED_TEST(Characters, StepOverALogAndUnderALintel) {
  using S = TypeParam;
  using piece = std::variant<aabb<S, d3>, capsule<S, d3>>;
  const dynamic_tree<piece> level{std::vector<piece>{
      block(at<S>(-9, -1, -9), at<S>(9, 0, 9)),
      capsule{at<S>(0, 0.1, -9), at<S>(0, 0.1, 9), number_of<S>(0.1)},
      block(at<S>(2, 0, -9), at<S>(9, 0.15, 9)), block(at<S>(2, 2, -9), at<S>(9, 3, 9))}};
  for_each_body<S>(-0.8, 0, [&](auto body) {
    for (int frame = 0; frame < 70; ++frame)
      ASSERT_TRUE(step(body, at<S>(0.05, -0.01, 0), level).grounded) << x_of(body);
    EXPECT_NEAR(x_of(body), 2.7, 1e-3);
  });
}

TYPED_TEST(Characters, DoNotSnapInAJumpOrFromTheAirAndStopAtCeilings) {
  using S = TypeParam;
  const auto room = extruded<S>({{-9, 0}, {9, 0}, {9, 3}, {-9, 3.5}});
  for_each_body<S>(0, 0, [&](auto body) {
    const auto hop = step(body, at<S>(0.125, 0.125, 0), room);
    EXPECT_FALSE(hop.grounded || hop.hit_ceiling);
    EXPECT_EQ(hop.displacement, at<S>(0.125, 0.125, 0));
    const auto fall = step(body, at<S>(0, -0.0625, 0), room);
    EXPECT_FALSE(fall.grounded);
    EXPECT_EQ(fall.displacement, at<S>(0, -0.0625, 0));
    const auto leap = step(body, at<S>(0, 5, 0), room);
    EXPECT_TRUE(leap.hit_ceiling);
    EXPECT_EQ(leap.displacement.x, S{0});
    ASSERT_EQ(leap.hits().size(), 1U);
    EXPECT_LT(real(leap.hits()[0].normal.y), -0.99);
    EXPECT_GE(leap.hits()[0].part.value(), 4U);
  });
  const auto cliff = extruded<S>({{-9, 0}, {0, 0}, {0, -1}, {9, -1}});
  for_each_body<S>(-0.2, 0, [&](auto body) {
    EXPECT_FALSE(step(body, at<S>(1, -0.01, 0), cliff).grounded);
    EXPECT_NEAR(foot_of(body), -0.01, 1e-5);
  });
}

TYPED_TEST(Characters, FindNoGroundInTheSeamsOfAWall) {
  using S = TypeParam;
  std::vector<aabb<S, d2>> tiles;
  for (int y = 0; y < 6; ++y) tiles.push_back(block<S>(16, 16 * y, 32, 16 * y + 16));
  const character_options<S, d2> how{.step_height = S{4}, .snap_distance = S{4}};
  auto body = block<S>(4, 64, 16, 80);
  for (int frame = 0; frame < 20; ++frame) {
    const auto out = step(body, at<S>(2, frame < 10 ? -4 : 4), tiles, how);
    EXPECT_FALSE(out.grounded || out.hit_ceiling);
    EXPECT_EQ(out.displacement, at<S>(0, frame < 10 ? -4 : 4));
  }
}

TYPED_TEST(Characters, StandWhereSteepSlopesMeet) {
  using S = TypeParam;
  const auto ditch = extruded<S>({{-3, 9}, {0, 0}, {4, 9}});
  for_each_body<S>(0.5, 6, [&](auto body) {
    const auto out = step(body, at<S>(0, -20, 0), ditch);
    EXPECT_TRUE(is_near(out.ground_normal, at<S>(0, 1, 0), 1e-4));
  });
}

TYPED_TEST(Characters, GetOutOfWhatTheyStartIn) {
  using S = TypeParam;
  std::vector<vec<double, d2>> strips;
  for (int i = -12; i <= 12; ++i) strips.emplace_back(i / 8.0, 0);
  const auto floor = extruded<S>(strips);
  for (const double depth : {1e-5, 0.1, 0.8}) {
    for_each_body<S>(0.03, -depth, [&](auto body) {
      EXPECT_TRUE(step(body, at<S>(0, -0.01, 0), floor).grounded);
      EXPECT_NEAR(foot_of(body), 0, 1e-5);
      EXPECT_NEAR(x_of(body), 0.03, 1e-5);
    });
  }
}

TYPED_TEST(Characters, AreCrushedOnTheirOwnSideOfAThinWall) {
  using S = TypeParam;
  using piece = std::variant<aabb<S, d3>, triangle_mesh<S, d3>>;
  const auto room = extruded<S>({{-9, 0}, {0, 0}, {0, 9}});
  for_each_body<S>(-1, 0, [&](auto body) {
    const double width = real(bounds(body).max().x - bounds(body).min().x);
    for (double face = -2.03; face < -0.1; face += 0.125) {
      const dynamic_tree<piece> level{
          std::vector<piece>{room, block(at<S>(face - 4, 0, -5), at<S>(face, 4, 5))}};
      const auto out = step(body, at<S>(0, -0.01, 0), level);
      EXPECT_EQ(out.crushed, -face < width) << face;
      EXPECT_FALSE(penetrates(body, room));
      EXPECT_LT(x_of(body), 0);
    }
  });
  // It is in both from the start, and the short way out would lead through the wall.
  auto body = person<S>(-0.05, 0);
  const dynamic_tree<piece> level{
      std::vector<piece>{room, block(at<S>(-4, 0, -5), at<S>(-0.1, 4, 5))}};
  EXPECT_EQ(step(body, {}, level), (character_step<S, d3>{.crushed = true}));
}

TYPED_TEST(Characters, RideMovingAndTurningPlatforms) {
  using S = TypeParam;
  const auto deck = block(at<S>(-4, -0.1, -4), at<S>(4, 0, 4));
  for (const double climb : {0.0, 0.3, -0.5}) {
    const auto frame_at = [&](int frame) {
      return pose{at<S>(0.2 * frame, climb * frame, 0),
                  rotation<S, d3>{number_of<S>(std::cos(frame * 0.05)), S{0},
                                  number_of<S>(std::sin(frame * 0.05)), S{0}}};
    };
    for_each_body<S>(2, 0, [&](auto body) {
      for (int frame = 1; frame <= 12; ++frame) {
        const auto out = step(body, at<S>(0, -0.003, 0), posed{frame_at(frame), deck}, {},
                              {frame_at(frame - 1), frame_at(frame)});
        ASSERT_TRUE(out.grounded);
      }
      EXPECT_TRUE(is_near(bounds(body).center(), frame_at(12).apply(at<S>(2, 0.9, 0)), 1e-4));
    });
  }
}

template <class Body, class Level>
void check_jump_through(Body body, const Level& level) {
  using S = scalar_of<Body>;
  double speed = 0.5;
  bool grounded = false;
  for (int frame = 0; frame < 60 && !grounded; ++frame, speed -= 0.04) {
    const auto out = step(body, {S{0}, number_of<S>(speed)}, level);
    grounded = out.grounded;
    ASSERT_FALSE(out.hit_ceiling);
    if (!grounded) {
      ASSERT_EQ(out.displacement.y, number_of<S>(speed));
    }
  }
  EXPECT_TRUE(grounded);
  EXPECT_NEAR(foot_of(body), 2.5, 1e-5);
}

TYPED_TEST(Characters, JumpUpThroughOneWayPlatforms) {
  using S = TypeParam;
  const chain<S> ledge{{at<S>(-9, 2.5), at<S>(9, 2.5)}, facing::left};
  check_jump_through(block<S>(0, 0, 0.8, 1.8), ledge);
  check_jump_through(block<S>(0, 0, 0.8, 1.8), one_way{block<S>(-9, 2.25, 9, 2.5)});
  for_each_body<S>(0, 0, [&](const auto& body) {
    check_jump_through(body, one_way{block(at<S>(-9, 2.25, -9), at<S>(9, 2.5, 9))});
    check_jump_through(body, one_way{extruded<S>({{-9, 2.5}, {9, 2.5}})});
  });

  // A lift keeps its rider, with or without word of its motion.
  for (const bool is_told : {false, true}) {
    auto rider = block<S>(0, 2.5, 0.8, 4.3);
    for (int frame = 1; frame <= 8; ++frame) {
      const auto by = at<S>(0, frame / 8.0);
      const platform_motion<S, d2> told{{}, pose<S, d2>{at<S>(0, is_told ? 0.125 : 0)}};
      EXPECT_TRUE(step(rider, at<S>(0, -0.01), translated(ledge, by), {}, told).grounded);
    }
    EXPECT_NEAR(foot_of(rider), 3.5, 1e-5);
  }
}

template <class S, class Body, class Level>
void check_flat_walk(Body body, const Level& level) {
  for (int frame = 0; frame < 16; ++frame)
    ASSERT_TRUE(step(body, at<S>(0.375, -0.0625), level).grounded) << frame;
  EXPECT_NEAR(x_of(body), 5, 1e-4);
  EXPECT_NEAR(foot_of(body), 1.25, 1e-4);
}

template <class S>
std::vector<vec<S, d2>> flat_outline() {
  return {at<S>(-9, -1),  at<S>(9, -1),   at<S>(9, 1.25), at<S>(3, 1.25),
          at<S>(1, 0.25), at<S>(0, 0.25), at<S>(0, 0),    at<S>(-9, 0)};
}

TYPED_TEST(Characters, WalkOnPolygonsAndChains) {
  using S = TypeParam;
  const auto check = [](const auto& body) {
    check_flat_walk<S>(body, polygon<S>{flat_outline<S>()});
    check_flat_walk<S>(body, chain<S>::closed(flat_outline<S>(), facing::right));
  };
  check(block<S>(-1.25, 0, -0.75, 1));
  check(ball{at<S>(-1, 0.5), number_of<S>(0.5)});
  check(convex<S, d2>{at<S>(-1, 0), at<S>(-0.75, 0.5), at<S>(-1, 1), at<S>(-1.25, 0.5)});
}

TEST(Characters, WalkInExactFractions) {
  using S = rational;
  check_flat_walk<S>(block<S>(-1.25, 0, -0.75, 1), polygon<S>{flat_outline<S>()});
}

TEST(Characters, MayBeCylinders) {
  using S = fixed64;
  cylinder body{at<S>(-0.7, 0, 0), at<S>(-0.7, 1.8, 0), number_of<S>(0.4)};
  const auto level = stairs<S>(0.25, 0.5);
  for (int frame = 0; frame < 4; ++frame)
    ASSERT_TRUE(step(body, at<S>(0.25, -0.01, 0), level).grounded);
  EXPECT_NEAR(x_of(body), 0.3, 1e-6);
  EXPECT_NEAR(foot_of(body), 0.5, 1e-6);
}

TYPED_TEST(Characters, HaveAnyUp) {
  using S = TypeParam;
  const pose<S, d3> frame{{}, {S{1}, number_of<S>(0.3), number_of<S>(0.2), number_of<S>(-0.6)}};
  const auto world = [&](double x, double y) { return frame.apply(at<S>(x, y, 0)); };
  const mesh_instance level{stairs<S>(0.25, 0.5), frame};
  const character_options<S, d3> how{.up = world(0, 7)};
  capsule body{world(-1, 0.5), world(-1, 1.5), number_of<S>(0.4)};
  for (int frame_number = 0; frame_number < 16; ++frame_number)
    ASSERT_TRUE(step(body, world(frame_number == 0 ? 0 : 0.25, -0.2), level, how).grounded);
  EXPECT_TRUE(is_near(body.a(), world(2.75, 1.65), 1e-3));
  step(body, world(0, -0.2), level, how);
  EXPECT_EQ(step(body, world(0, -0.2), level, how).displacement, world(0, 0));
}

TEST(Characters, RefuseBadOptions) {
  using options = character_options<double, d3>;
  const auto level = ramp<double>(0);
  const auto error_with = [&](const options& how, double x = 0) {
    return try_move_character(person<double>(0, 0), {x, 0, 0}, level, how).error();
  };
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(error_with({}), errc{});
  EXPECT_EQ(error_with({.max_slope = 0, .step_height = 0, .snap_distance = 0}), errc{});
  EXPECT_EQ(error_with({}, nan), errc::not_finite);
  EXPECT_EQ(error_with({.step_height = nan}), errc::not_finite);
  EXPECT_EQ(error_with({.step_height = -1}), errc::negative_size);
  EXPECT_EQ(error_with({.snap_distance = -1}), errc::negative_size);
  EXPECT_EQ(error_with({.up = {}}), errc::zero_direction);
  for (const double slope : {-0.1, std::numbers::pi / 2, 45.0})
    EXPECT_EQ(error_with({.max_slope = slope}), errc::outside_domain);
  EXPECT_EQ(reference::error_of([] { return one_way{block<double>(0, 0, 1, 1), {}}; }),
            errc::zero_direction);
}

TEST(Characters, AllocateNothingAndFitASmallStack) {
  using S = fixed64;
  const auto level = stairs<S>(0.25, 0.5);
  for (const double height : {-0.1, 0.0}) {
    for_each_body<S>(-0.6, height, [&](const auto& body) {
      const auto walk = [&] {
        EXPECT_TRUE(move_character(body, at<S>(0.3, -0.1, 0), level).grounded);
      };
      reference::expect_frugal("move_character", walk, 2);
    });
  }
}

}  // namespace
}  // namespace graze::moves::characters
