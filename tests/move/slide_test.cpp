// Slides keep going: in creases, over lips, and for as many legs as it takes.
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "world.hpp"

namespace graze::moves::slides {
namespace {

template <class S>
class Slides : public testing::Test {};
TYPED_TEST_SUITE(Slides, scalars);

/// A groove between two triangles, and a body that has been let down into it. The same numbers
/// serve every scalar.
struct groove {
  std::array<triangle<float, d3>, 2> sides;
  vec<float, d3> start, motion;
  /// Where an exact slide ends: the motion's part along the crease.
  vec<double, d3> along;
};

groove any_groove(dice& roll, double far) {
  const double heading = uniform(roll, 0, 2 * std::numbers::pi), rise = uniform(roll, -0.3, 0.3);
  const double c = std::cos(heading), s = std::sin(heading);
  const auto place = [&](double along, double aside, double up) {
    return at<float>(far + along * c - aside * s, along * rise + up, far + along * s + aside * c);
  };
  const auto a = place(-30, 0, 0), b = place(30, 0, 0);
  const double left = uniform(roll, 1, 30), right = roll.one_in(3) ? 0 : uniform(roll, 1, 30);
  const double pace = uniform(roll, 0.02, 0.2);
  groove out{{triangle{a, b, place(0, left, 20)}, triangle{a, b, place(0, -right, 20)}},
             place(0, (left - right) / 2, 20 + 4),
             at<float>(pace * c, -0.15, pace * s),
             {}};
  const auto crease = scalar_cast<double>(b) - scalar_cast<double>(a);
  out.along = crease * (dot(crease, scalar_cast<double>(out.motion)) / dot(crease, crease));
  return out;
}

TYPED_TEST(Slides, GoAsFarAlongACreaseAsTheExactOne) {
  using S = TypeParam;
  dice roll;
  int walks = 0;
  for (int round = 0; round < 40; ++round) {
    const double far = round % 2 == 0 ? 0 : 1000;
    const groove given = any_groove(roll, far);
    const std::array sides{scalar_cast<S>(given.sides[0]), scalar_cast<S>(given.sides[1])};
    const auto check = [&](auto body) {
      // Down the middle, until it rests on both sides.
      const auto bottom = scalar_cast<S>(at<float>(far, 0, far) - given.start);
      body = translated(body, move_and_slide(body, bottom, sides).displacement);
      for (int step = 0; step < 4; ++step) {
        const auto found = move_and_slide(body, scalar_cast<S>(given.motion), sides);
        body = translated(body, found.displacement);
        ASSERT_FALSE(penetrates(body, sides[0]) || penetrates(body, sides[1]));
        if (found.size != 2) continue;
        ++walks;
        // Clearance from both sides is a longer way up a narrow groove.
        ASSERT_TRUE(is_near(scalar_cast<double>(found.displacement), given.along,
                            400 * unit_at<S>(far + 30)))
            << round;
      }
    };
    const auto p = scalar_cast<S>(given.start);
    check(ball{p, number_of<S>(0.4)});
    check(capsule{p, p + at<S>(0, 1, 0), number_of<S>(0.4)});
    check(obb{p, {S{1}, number_of<S>(0.125), number_of<S>(0.25), S{0}}, at<S>(0.25, 0.25, 0.25)});
  }
  EXPECT_GT(walks, 400);
}

TYPED_TEST(Slides, GoOnInCreasesOfABuilding) {
  using S = TypeParam;
  using V = vec<float, d3>;
  const auto slid = [](const V& centre, const V& motion, const triangle<float, d3>& first,
                       const triangle<float, d3>& second) {
    const std::array sides{scalar_cast<S>(first), scalar_cast<S>(second)};
    return move_and_slide(scalar_cast<S>(ball{centre, 0.4F}), scalar_cast<S>(motion), sides);
  };
  const V a{1010.84845F, -10, 972.030151F}, b{989.15155F, -10, 1027.96985F};
  const auto groove =
      slid({998.6871F, -1.989941F, 1003.385F}, {-0.0727086F, -0.15F, -0.13743263F},
           {a, b, {988.219238F, 10, 1027.60815F}}, {a, b, {990.083862F, 10, 1028.33142F}});
  EXPECT_TRUE(is_near(groove.displacement, at<S>(0.03683, 0, -0.09495), 0.01));

  const V corner{-4.833345F, 3.421734F, -5.004756F};
  const auto sill =
      slid({-2.5090446F, 3.8217342F, -4.6047497F}, {-0.1031137F, -0.15F, -0.15185997F},
           {corner, {0, 4.183304F, -5.004743F}, {corner.x, 4.183304F, corner.z}},
           {{0, corner.y, -3.384354F}, {0, corner.y, -5.004743F}, corner});
  EXPECT_TRUE(is_near(sill.displacement, at<S>(-0.1031137, 0, 0), 1e-5));
}

TYPED_TEST(Slides, CrossTheLipsOfTurnedTiles) {
  using S = TypeParam;
  dice roll;
  for (int round = 0; round < 48; ++round) {
    const rotation<S, d2> turn{number_of<S>(uniform(roll, 0.2, 1)),
                               number_of<S>(uniform(roll, -1, 1))};
    const double w = real(turn.w()), z = real(turn.z());
    const double c = (w * w - z * z) / (w * w + z * z), s = 2 * w * z / (w * w + z * z);
    const auto world = [&](double x, double y) { return at<S>(x * c - y * s, x * s + y * c); };
    std::vector<obb<S, d2>> tiles;
    for (int i = -1; i < 12; ++i) tiles.emplace_back(world(i, 0), turn, at<S>(0.5, 0.5));
    const double press = round % 3 == 0 ? 0 : round % 3 == 1 ? -0.1 : -3;
    const double pace = round % 4 == 0 ? 2.5 : 0.5;
    const auto check = [&](auto body) {
      body = translated(body, advance(body, world(0, -1), tiles).displacement);
      for (int step = 0; step * pace < 8; ++step) {
        const auto found = move_and_slide(body, world(pace, press), tiles);
        ASSERT_TRUE(is_near(found.displacement, world(pace, 0), 64 * unit_at<S>(12)))
            << round << ", step " << step;
        body = translated(body, found.displacement);
        for (const auto& tile : tiles) ASSERT_FALSE(penetrates(body, tile));
      }
    };
    check(obb{world(0, 1.5), turn, at<S>(0.5, 0.5)});
    check(obb{world(0, 1.5), rotation<S, d2>{S{1}, number_of<S>(0.3)}, at<S>(0.25, 0.25)});
    check(ball{world(0, 1.5), number_of<S>(0.5)});
  }
}

TYPED_TEST(Slides, CrossTheLipsOfTurnedBlocks) {
  using S = TypeParam;
  dice roll;
  const auto part = [&] { return number_of<S>(uniform(roll, -1, 1)); };
  for (int round = 0; round < 6; ++round) {
    const rotation<S, d3> turn{S{1}, part(), part(), part()};
    const pose<S, d3> frame{{}, turn};
    const auto world = [&](double x, double y, double z) { return frame.apply(at<S>(x, y, z)); };
    std::vector<obb<S, d3>> tiles;
    for (int i = 0; i < 25; ++i)
      tiles.emplace_back(world(i % 5, 0, std::floor(i / 5.0)), turn, at<S>(0.5, 0.5, 0.5));
    obb body{world(0, 1.5, 0), turn, at<S>(0.5, 0.5, 0.5)};
    body = translated(body, advance(body, world(0, -1, 0), tiles).displacement);
    for (int step = 0; step < 7; ++step) {
      const auto found = move_and_slide(body, world(0.5, -0.25, 0.25), tiles);
      ASSERT_TRUE(is_near(found.displacement, world(0.5, 0, 0.25), 64 * unit_at<S>(6))) << round;
      ASSERT_EQ(found.size, 1U);
      body = translated(body, found.displacement);
    }
  }
}

TEST(Slides, ARealStepStopsThemAndSoDoesALipWithNoRoomAboveIt) {
  using S = fixed64;
  const double raw = unit_at<S>(1);
  const auto body = block<S>(0, 0, 1, 1);
  const std::array step{block<S>(-9, -1, 2, 0), block<S>(2, -1, 9, 64 * raw)};
  EXPECT_EQ(move_and_slide(body, at<S>(5, -1), step).displacement, at<S>(1, 0));

  const std::array slot{block(at<S>(-9, -1, -9), at<S>(2, 0, 9)),
                        block(at<S>(2, -1, -9), at<S>(9, raw, 9)),
                        block(at<S>(-9, 1, -9), at<S>(9, 2, 9))};
  EXPECT_EQ(
      move_and_slide(block(at<S>(0, 0, 0), at<S>(1, 1, 1)), at<S>(5, -1, 3), slot).displacement,
      at<S>(1, 0, 3));
}

TYPED_TEST(Slides, TakeAsManyLegsAsThereAre) {
  using S = TypeParam;
  std::vector<vec<S, d2>> points;
  for (int i = 0; i <= 256; ++i) points.push_back(at<S>(i, i * i / 16384.0));
  const auto found = move_and_slide(ball{at<S>(0, 1.25), S{1}}, at<S>(200, 0), chain<S>{points});
  EXPECT_NEAR(real(found.displacement.x), 199.95, 0.01);
}

TYPED_TEST(Slides, ListTheSurfacesThatTheyEndAgainst) {
  using S = TypeParam;
  using list = std::vector<vec<S, d2>>;
  const auto normals = [](const auto& body, const vec<S, d2>& motion, const auto& obstacles) {
    const auto found = move_and_slide(body, motion, obstacles);
    return list{found.normals().begin(), found.normals().end()};
  };
  const auto up = at<S>(0, 1), left = at<S>(-1, 0), right = at<S>(1, 0);
  const std::array ledge{block<S>(-4, -1, 0, 0), block<S>(0, -1, 4, 0)};
  const auto check = [&](const auto& body) {
    EXPECT_EQ(normals(body, at<S>(1, -4), ledge), list{up});
    EXPECT_EQ(normals(body, at<S>(1, -2), ledge), list{up}) << "it lands at the very end";
    EXPECT_EQ(normals(body, at<S>(1, -1.99), ledge), list{});
    EXPECT_EQ(normals(translated(body, at<S>(0, -2)), at<S>(9, -1), ledge), list{}) << "slid off";
    EXPECT_EQ(normals(translated(body, at<S>(0, -2)), at<S>(0, 0), ledge), list{up}) << "a seam";
    EXPECT_EQ(normals(translated(body, at<S>(0, -2)), at<S>(0, 1), ledge), list{});
  };
  check(block<S>(-1, 2, 0, 3));
  check(ball{at<S>(0, 3), S{1}});

  const std::array shaft{block<S>(-1, -1, 0, 0), block<S>(-1, 0, 0, 5), block<S>(1, 0, 2, 5),
                         block<S>(0, -1, 1, 0)};
  const list all = normals(block<S>(0, 2, 1, 3), at<S>(0, -9), shaft);
  EXPECT_EQ(all, (list{up, right, left}));
}

TEST(Slides, ReportWhatTheyHit) {
  using S = fixed64;
  std::vector<move_hit<S, d3>> hits;
  const auto note = [&](const move_hit<S, d3>& hit) { hits.push_back(hit); };
  const ball marble{at<S>(0, 2, 5), S{1}};
  const auto room = extruded<S>({{-9, 0}, {4, 0}, {4, 9}});
  const auto found = move_and_slide(marble, at<S>(8, -4, 0), room, note);
  EXPECT_EQ(found, move_and_slide(marble, at<S>(8, -4, 0), room));
  using hit = move_hit<S, d3>;
  EXPECT_EQ(hits, (std::vector{hit{at<S>(2, 0, 5), at<S>(0, 1, 0), 0, {}, 1},
                               hit{at<S>(4, 1, 5), at<S>(-1, 0, 0), 0, {}, 2}}));

  hits.clear();
  const std::array blocks{block(at<S>(9, 9, 9), at<S>(10, 10, 10)),
                          block(at<S>(-9, -1, -9), at<S>(9, 0, 9))};
  EXPECT_TRUE(advance(marble, at<S>(8, -4, 0), blocks, note).blocked);
  EXPECT_FALSE(advance(marble, at<S>(8, 0, 0), blocks, note).blocked);
  dynamic_tree<aabb<S, d3>> tree;
  tree.insert(77, blocks[1]);
  move_and_slide(marble, at<S>(8, -4, 0), tree, note);
  EXPECT_EQ(hits, (std::vector{hit{at<S>(2, 0, 5), at<S>(0, 1, 0), 1},
                               hit{at<S>(2, 0, 5), at<S>(0, 1, 0), 0, 77}}));
}

template <class S>
void check_closed_form() {
  dice roll;
  int settled = 0, sunk = 0;
  for (int round = 0; round < 3000; ++round) {
    const double far = round % 3 == 0 ? 1000 : 0;
    const auto any = [&](double size, double from) {
      return at<S>(from + uniform(roll, -size, size),
                   round % 5 == 0 ? 0 : uniform(roll, -size, size),
                   from + uniform(roll, -size, size));
    };
    const triangle face{any(4, far), any(4, far), any(4, far)};
    const auto p = any(1, far) + at<S>(0, 2, 0);
    capsule rod{p, p + at<S>(round % 2, round % 4 < 2 ? 0 : 1, 0), number_of<S>(0.4)};
    const auto motion = any(1, 0) - at<S>(0, 4, 0);
    if (penetrates(rod, face)) continue;
    // At rest, or a unit or two to either side.
    if (round % 7 < 4) rod = translated(rod, advance(rod, motion, face).displacement);
    rod = {rod.a(), rod.b(), roll.beside(rod.radius())};
    const auto a = rod.core(), b = face.core();
    if (detail::is_surely_sunk_in_facet(a, b)) {
      ++sunk;
      ASSERT_TRUE(penetrates(rod, face)) << round;
    }
    const detail::core_pair<S, d3> cores{
        .a = &a, .b = &b, .motion = {{}, motion}, .exact_only = true};
    const auto quick = penetrates(rod, face) ? std::nullopt : detail::sure_stop_on_facet(cores);
    if (!quick) continue;
    ++settled;
    const auto met = detail::first_meeting(cores, true, true);
    ASSERT_TRUE(met && !met->from_start) << round;
    ASSERT_EQ(*quick, detail::place_of(cores, met->members)) << round;
  }
  EXPECT_GT(settled, 300);
  EXPECT_GT(sunk, 10);
}

TEST(Slides, TheClosedFormStopsWhereTheExactSearchDoes) {
  check_closed_form<fixed64>();
  check_closed_form<float>();
}

}  // namespace
}  // namespace graze::moves::slides
