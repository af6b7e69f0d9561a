// The three moves, with polygons, chains and proxies as obstacles.
#include <graze/query/advance.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/polygon.hpp>
#include <graze/query/proxy.hpp>
#include <graze/query/push_out.hpp>

#include <gtest/gtest.h>

#include <vector>

#include "brute.hpp"

namespace graze::brute {
namespace {

aabb<fixed64, d2> walker_at(int x, int y) {
  return aabb<fixed64, d2>::from_corner_and_size(at(x, y), at(2, 2));
}

bool is_near(const vec<fixed64, d2>& found, const vec<fixed64, d2>& wanted) {
  return segment{found, wanted}.length().value < fixed64::from_raw(1 << 12);
}

/// A flat top from -20 to 20 at y = 0, with a vertex at every step.
loop flat_top() {
  loop out;
  for (int x = 20; x >= -20; --x) out.push_back({x, 0});
  return out;
}

template <class Ground>
void expect_smooth(const Ground& ground) {
  const auto slide = [&](const auto& mover) {
    return move_and_slide(mover, at(17, -5), ground).displacement;
  };
  EXPECT_EQ(slide(walker_at(-10, 0)), at(17, 0));
  EXPECT_EQ(slide(walker_at(-10, 2)), at(17, -2));
  EXPECT_EQ(slide(ball{at(-10, 1), fixed64{1}}), at(17, 0));
}

TEST(Moves, NothingSnagsOnJointsOrSeams) {
  loop comb = flat_top();
  for (int x = -20; x <= 20; ++x) comb.push_back({x, x % 2 == 0 ? -4 : -1});
  expect_smooth(shape_of(comb));
  expect_smooth(chain<fixed64>(points_of(flat_top())));
  expect_smooth(chain<fixed64>(points_of(flat_top()), facing::right));
  loop cave = flat_top();
  cave.insert(cave.end(), {{-20, -5}, {-30, -5}, {-30, 20}, {30, 20}, {30, -5}, {20, -5}});
  expect_smooth(shape_of(cave));
  std::vector<aabb<fixed64, d2>> tiles;
  for (int x = -20; x < 20; x += 2) tiles.push_back(walker_at(x, -2));
  expect_smooth(proxy<fixed64>(tiles));
}

TEST(Moves, ASlideGoesOnUpARamp) {
  const loop ground{{40, 30}, {8, 6}, {4, 3}, {0, 0}, {-20, 0}};
  loop solid = ground;
  solid.insert(solid.end(), {{-20, -9}, {5, -1}, {40, -9}});
  const auto slide = [](const auto& target) {
    return move_and_slide(walker_at(-7, 0), at(30, 0), target).displacement;
  };
  EXPECT_TRUE(is_near(slide(shape_of(solid)), at(21, 12)));
  EXPECT_TRUE(is_near(slide(chain<fixed64>(points_of(ground))), at(21, 12)));
  EXPECT_TRUE(is_near(slide(chain<fixed64>(points_of(ground), facing::right)), at(21, 12)));
}

TEST(Moves, AOneSidedChainStopsOnlyWhatComesFromItsFront) {
  const chain<fixed64> ledge{{at(-9, 0), at(0, 0), at(9, 0)}, facing::left};
  EXPECT_EQ(advance(walker_at(-1, 3), at(0, -9), ledge).displacement, at(0, -3));
  EXPECT_FALSE(advance(walker_at(-1, -5), at(0, 9), ledge).blocked);
  EXPECT_FALSE(advance(walker_at(-5, -1), at(20, 0), ledge).blocked);
  EXPECT_EQ(push_out(walker_at(-5, -1), ledge), at(0, 1));
  EXPECT_FALSE(sweep(walker_at(-1, -5), at(0, 9), ledge));
  EXPECT_EQ(sweep(walker_at(-1, 3), at(0, -6), ledge)->normal, at(0, 1));
  EXPECT_TRUE(advance(ball{at(12, 4), fixed64{5}}, at(0, -1), ledge).blocked);

  const chain<fixed64> peak{{at(-9, -9), at(0, 0), at(9, -9)}, facing::left};
  EXPECT_EQ(advance(walker_at(-1, 0), at(0, -9), peak).displacement, at(0, 0));
  EXPECT_EQ(advance(ball{at(0, 5), fixed64{4}}, at(0, -9), peak).displacement, at(0, -1));
  EXPECT_FALSE(advance(walker_at(-1, -7), at(0, 20), peak).blocked);
}

TEST(Moves, AOneSidedLoopHoldsLikeItsPolygon) {
  dice roll;
  int stops = 0;
  for (int i = 0; i < 2500; ++i) {
    const loop p = reversed_if(roll.one_in(4), any_loop(roll, 5, 20));
    const cell start = any_cell(roll, 7);
    const auto step = at(any_cell(roll, 5) - start);
    const auto shape = shape_of(p);
    const auto outline = chain<fixed64>::closed(shape.points(), facing::right);
    const auto check = [&](const auto& mover) {
      const auto found = sweep_strict(mover, step, shape);
      if (found && found->started_inside) return;
      const auto other = sweep_strict(mover, step, outline);
      ASSERT_EQ(other.has_value(), found.has_value()) << text_of(p) << text_of({start});
      if (!found) return;
      ++stops;
      ASSERT_EQ(other->t, found->t) << text_of(p) << text_of({start});
    };
    check(walker_at(start.x, start.y));
    check(ball{at(start), fixed64{1}});
  }
  EXPECT_GT(stops, 1000);
}

TEST(Moves, APointStopsWhereASeamBegins) {
  const auto dart = shape_of({{0, 0}, {8, 0}, {2, 2}, {0, 8}});
  EXPECT_EQ(advance(point{at(9, 9)}, at(-20, -20), dart).displacement, at(-7, -7));
  EXPECT_TRUE(advance(point{at(1, 1)}, at(1, 0), dart).started_inside);
  EXPECT_FALSE(penetrates(translated(point{at(1, 1)}, push_out(point{at(1, 1)}, dart)), dart));
}

TEST(Moves, EndFreeOfAnyPolygon) {
  dice roll;
  int pushed = 0;
  int blocked = 0;
  for (int i = 0; i < 400; ++i) {
    const bool room = roll.one_in(3);
    const loop p = reversed_if(room, any_loop(roll, room ? 20 : 7, 12));
    const auto shape = shape_of(p);
    const cell start = any_cell(roll, 7);
    const auto step = at(any_cell(roll, 12));
    SCOPED_TRACE(text_of(p) + text_of({start}));
    const auto check = [&](auto mover) {
      const auto out = try_push_out(mover, shape);
      ASSERT_TRUE(out || room);
      if (!out) return;
      pushed += *out == at(0, 0) ? 0 : 1;
      mover = translated(mover, *out);
      ASSERT_FALSE(penetrates(mover, shape));
      const auto moved = advance(mover, step, shape);
      ASSERT_EQ(moved.blocked, sweep_penetrates(mover, step, shape));
      blocked += moved.blocked ? 1 : 0;
      ASSERT_FALSE(penetrates(translated(mover, moved.displacement), shape));
      const auto slid = move_and_slide(mover, step, shape);
      ASSERT_FALSE(penetrates(translated(mover, slid.displacement), shape));
    };
    check(walker_at(start.x, start.y));
    check(ball{at(start), fixed64{1}});
    check(point{at(start)});
  }
  EXPECT_GT(pushed, 300);
  EXPECT_GT(blocked, 300);
}

}  // namespace
}  // namespace graze::brute
