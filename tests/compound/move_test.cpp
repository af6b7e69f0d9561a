// Compounds as the movers of moves: they stay out of things, and get as far as they should.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "move/world.hpp"
#include "polygon/brute.hpp"
#include "support/usage.hpp"

namespace graze::bodies::moving {
namespace {

using moves::at, moves::is_near, moves::number_of, moves::real, moves::uniform;
using reference::dice;

template <class S>
class CompoundMoves : public testing::Test {};
using scalars = testing::Types<fixed64, double>;
TYPED_TEST_SUITE(CompoundMoves, scalars);

/// 2 long, 1 wide and 1 tall, with its feet round the origin.
template <class S>
compound<aabb<S, d3>> table() {
  std::vector parts{moves::block(at<S>(-1, 0.875, -0.5), at<S>(1, 1, 0.5))};
  for (const double x : {-1.0, 0.875}) {
    for (const double z : {-0.5, 0.375})
      parts.push_back(moves::block(at<S>(x, 0, z), at<S>(x + 0.125, 0.875, z + 0.125)));
  }
  return compound{parts};
}

template <class S>
rotation<S, d3> turn_by(double x, double y, double z) {
  return {S{1}, number_of<S>(x), number_of<S>(y), number_of<S>(z)};
}

/// A floor of tiles up to y = 0, and a wall of them from z = 2.
template <class S>
std::vector<aabb<S, d3>> tiled_room() {
  std::vector<aabb<S, d3>> out;
  for (int x = -2; x < 8; ++x) {
    for (int z = -2; z < 2; ++z)
      out.push_back(moves::block(at<S>(x, -1, z), at<S>(x + 1, 0, z + 1)));
    out.push_back(moves::block(at<S>(x, 0, 2), at<S>(x + 1, 2, 3)));
  }
  return out;
}

TYPED_TEST(CompoundMoves, ATableSlidesOverTilesAndAlongAWall) {
  using S = TypeParam;
  // In the second room, rounding has left lips between the tiles.
  for (const auto& turn : {turn_by<S>(0, 0, 0), turn_by<S>(0.03, 0.2, -0.05)}) {
    const pose<S, d3> frame{{}, turn};
    std::vector<obb<S, d3>> room;
    for (const auto& tile : tiled_room<S>())
      room.emplace_back(frame.apply(tile.center()), turn, tile.max() - tile.center());
    const auto start = frame.apply(at<S>(0, 0.125, 0));
    posed body{start, turn, table<S>()};
    for (int step = 1; step <= 8; ++step) {
      const auto found = move_and_slide(body, frame.apply(at<S>(0.625, -0.25, 0.375)), room);
      body = translated(body, found.displacement);
      for (const auto& tile : room) ASSERT_FALSE(penetrates(body, tile));
      const auto wanted = frame.apply(at<S>(0.625 * step, 0, std::min(0.375 * step, 1.5)));
      ASSERT_TRUE(is_near(body.position(), wanted, 1e-6)) << step;
      ASSERT_EQ(found.size, step < 4 ? 1U : 2U) << step;
    }
  }
}

TYPED_TEST(CompoundMoves, ItsOwnSeamsDoNotCatch) {
  using S = TypeParam;
  // More slats than a move prepares, each placed with its own rounding.
  const pose<S, d3> frame{{}, turn_by<S>(0.02, 0, 0.1)};
  std::vector<obb<S, d3>> slats;
  for (int i = 0; i < 30; ++i)
    slats.emplace_back(frame.apply(at<S>(-0.25 * ((i * 7) % 30), 0.25, 0)), frame.rotation(),
                       at<S>(0.125, 0.25, 1));
  compound raft{slats};
  const auto post = moves::block(at<S>(-0.5, -2, -0.5), at<S>(0, -0.25, 0));
  raft = translated(raft, advance(raft, frame.apply(at<S>(0, -1, 0)), post).displacement);
  for (int step = 0; step < 10; ++step) {
    const auto found = move_and_slide(raft, frame.apply(at<S>(0.4, step % 2 * -0.1, 0)), post);
    raft = translated(raft, found.displacement);
    ASSERT_FALSE(penetrates(raft, post));
    ASSERT_TRUE(is_near(found.displacement, frame.apply(at<S>(0.4, 0, 0)), 1e-6)) << step;
  }
}

TYPED_TEST(CompoundMoves, APolygonSlidesOnAChain) {
  using S = TypeParam;
  dice roll;
  for (int round = 0; round < 6; ++round) {
    const double slope = uniform(roll, -0.5, 0.5);
    std::vector<vec<S, d2>> points;
    for (int x = -8; x < 30; ++x) points.push_back(at<S>(x, x * slope));
    const chain ground{points, round % 2 == 0 ? facing::left : facing::both};
    auto body = brute::shape_of<S>(brute::any_loop(roll, 3, 20, {0, 7}));
    body = translated(body, advance(body, at<S>(0, -20), ground).displacement);
    const double along = (1.1 - 0.9 * slope) / (1 + slope * slope);
    for (int step = 0; step < 5; ++step) {
      const auto found = move_and_slide(body, at<S>(1.1, -0.9), ground);
      body = translated(body, found.displacement);
      ASSERT_FALSE(penetrates(body, ground));
      ASSERT_TRUE(is_near(found.displacement, at<S>(along, along * slope), 1e-6)) << round;
    }
  }
}

TYPED_TEST(CompoundMoves, RoundingPutsNoPointInLineThroughTheFloor) {
  using S = TypeParam;
  dice roll;
  const triangle slope{at<S>(-30, -10), at<S>(60, 20), at<S>(60, -10)};
  for (int round = 0; round < 8; ++round) {
    polygon body{at<S>(0, 1), at<S>(3, 2), at<S>(6, 3), at<S>(9, 4), at<S>(0, 9)};
    body = translated(body, advance(body, at<S>(uniform(roll, 0, 1), -3), slope).displacement);
    ASSERT_FALSE(penetrates(body, slope));
    ASSERT_LT(real(distance(body, slope).value), 1e-6);
  }
}

TEST(CompoundMove, RoundingLetsNoPointIntoASeam) {
  using P = vec<double, d2>;
  // It rises to the ceiling, where its waist is level with the pin, and slides on toward that.
  const polygon hourglass{P{-1, -1}, P{1, -1}, P{0.25, 0}, P{1, 1}, P{-1, 1}, P{-0.25, 0}};
  const std::vector level{moves::block<double>(-9, 2.25, 30, 3),
                          moves::block<double>(10, 1.25, 10, 1.25)};
  const auto check = [&](const auto& body) {
    const P way = move_and_slide(body, P{20, 5}, level).displacement;
    EXPECT_NEAR(way.x, 9.75, 1e-9);
    EXPECT_FALSE(penetrates(translated(body, way), level[1]));
  };
  for (const double y : {0.1, 0.01, 0.3, 0.07}) {
    check(posed{pose<double, d2>{P{0, y}}, hourglass});
    check(translated(hourglass, P{0, y}));
  }
}

using S = fixed64;
using V = vec<S, d3>;

TEST(CompoundMove, AdvancesAsFarAsItsSweep) {
  dice roll;
  const auto hills = moves::extruded<S>({{-9, 0}, {-2, 0.3}, {-1, -0.4}, {0.3, 0.5}, {9, -1}});
  int stops = 0;
  for (int i = 0; i < 60; ++i) {
    const auto any = [&](double size) { return uniform(roll, -size, size); };
    const posed body{at<S>(any(2), 2.5, 0), turn_by<S>(any(1), any(1), any(1)), table<S>()};
    const auto motion = at<S>(any(2), any(1) - 2, any(2));
    const auto met = sweep_strict(body, motion, hills);
    const auto found = advance(body, motion, hills);
    ASSERT_TRUE(is_near(found.displacement, motion * (met ? met->t : S{1}), 1e-7));
    ASSERT_FALSE(penetrates(translated(body, found.displacement), hills));
    const auto slid = move_and_slide(body, motion, hills).displacement;
    ASSERT_FALSE(penetrates(translated(body, slid), hills));
    ASSERT_LE(moves::gap_between(slid, motion),
              moves::gap_between(found.displacement, motion) + 1e-7);
    stops += met ? 1 : 0;
  }
  EXPECT_GT(stops, 25);
}

TEST(CompoundMove, PushesOutByTheShortestWay) {
  dice roll;
  const auto boxes = [&](int count) {
    std::vector<aabb<S, d2>> out;
    for (; count > 0; --count) {
      const auto low = brute::at(brute::any_cell(roll, 3));
      const brute::cell size{roll.between(1, 3), roll.between(1, 3)};
      out.push_back(aabb<S, d2>::from_min_max(low, low + brute::at(size)));
    }
    return out;
  };
  int pushes = 0;
  for (int i = 0; i < 80; ++i) {
    const auto own = boxes(3), others = boxes(4);
    // Between boxes on a grid, the shortest way ends on the grid.
    double least = 100;
    for (int x = -9; x <= 9; ++x) {
      for (int y = -9; y <= 9; ++y) {
        bool is_free = std::hypot(x, y) < least;
        for (const auto& a : own) {
          for (const auto& b : others)
            is_free = is_free && !penetrates(translated(a, brute::at(x, y)), b);
        }
        if (is_free) least = std::hypot(x, y);
      }
    }
    const compound body{own};
    const auto way = push_out(body, others);
    ASSERT_FALSE(penetrates(translated(body, way), compound{others}));
    ASSERT_NEAR(moves::gap_between(way, {}), least, 1e-7) << i;
    pushes += least > 0 ? 1 : 0;
  }
  EXPECT_GT(pushes, 50);
}

TEST(CompoundMove, WalksUpAStepAndStopsAtAWall) {
  const auto level = moves::extruded<S>({{-9, 0}, {2, 0}, {2, 0.25}, {6, 0.25}, {6, 3}});
  posed body{pose<S, d3>{at<S>(0, -0.0625, 0)}, table<S>()};
  for (int i = 0; i < 24; ++i) {
    const auto step = move_character(body, at<S>(0.25, -0.125, 0), level);
    body = translated(body, step.displacement);
    ASSERT_TRUE(step.grounded && !penetrates(body, level)) << i;
  }
  EXPECT_TRUE(is_near(body.position(), at<S>(5, 0.25, 0), 1e-6));
  EXPECT_EQ(try_move_character(-brute::rectangle(0, 0, 1, 1), {}, proxy<S>{}).error(),
            errc::unbounded);
}

TEST(CompoundMove, StopsWhereAPartWouldLeaveTheRange) {
  const S most = std::numeric_limits<S>::max();
  const compound pair{ball{V{}, S{1}}, ball{V{most - 3, 0, 0}, S{1}}};
  const auto found = advance(pair, V{8, 0, 0}, point{V{0, 9, 0}});
  EXPECT_TRUE(found.blocked && try_translated(pair, found.displacement));
}

TEST(CompoundMove, AllocatesNothing) {
  const auto parts = table<S>();
  const auto level = moves::extruded<S>({{-9, 0}, {2, 0.1}, {2, 0.3}, {6, 0.3}});
  const auto body = [&](double y) { return posed{at<S>(0, y, 0), turn_by<S>(0, 0.3, 0), parts}; };
  const auto motion = at<S>(2, -1, 0);
  const auto check = [](const char* name, const auto& query) {
    reference::expect_frugal(name, [&] { static_cast<void>(query()); }, 2);
  };
  check("sweep", [&] { return sweep_strict(body(0.5), motion, level); });
  check("slide", [&] { return move_and_slide(body(0.5), motion, level); });
  check("push_out", [&] { return push_out(body(0), level); });
  check("character", [&] { return move_character(body(0.5), motion, level); });
}

}  // namespace
}  // namespace graze::bodies::moving
