// The closed forms: a polygon with a point, a path or another polygon.
#include <graze/linear/cast.hpp>
#include <graze/query/polygon.hpp>
#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <array>
#include <optional>

#include "brute.hpp"
#include "support/outcome.hpp"

namespace graze::brute {
namespace {

TEST(PolygonPair, PointsAgreeWithWindingNumbers) {
  dice roll;
  std::array<int, 3> seen{};
  for (int i = 0; i < 400; ++i) {
    const loop p = reversed_if(roll.one_in(2), any_loop(roll, 5, 80));
    const auto shape = shape_of(p);
    for (int k = 0; k < 30; ++k) {
      const cell c = any_cell(roll, 6);
      const int place = place_of(p, c.x, c.y);
      ++seen.at(place < 0 ? 0 : place == 0 ? 1 : 2);
      ASSERT_EQ(contains(shape, at(c)), place >= 0) << text_of(p) << text_of({c});
      ASSERT_EQ(intersects_strict(point{at(c)}, shape), place > 0);
      const fraction apart = place > 0 ? 0 : squared_distance_of_edges(p, {c});
      ASSERT_TRUE(rounds_root(distance(shape, at(c)), apart));
      ASSERT_EQ(contains(shape, at(c), fixed64{k % 5}), 4 * apart <= (k % 5) * (k % 5));
    }
  }
  for (const int count : seen) EXPECT_GT(count, 1000);
}

TEST(PolygonPair, MeetingAndGapAgreeWithBruteForce) {
  dice roll;
  std::array<int, 3> seen{};
  int held = 0;
  for (int i = 0; i < 3000; ++i) {
    const bool nested = roll.one_in(4);
    const loop p = reversed_if(roll.one_in(8), any_loop(roll, nested ? 1 : 2, 20));
    const loop q = nested ? reversed_if(!roll.one_in(4), any_loop(roll, 7, 6))
                          : any_loop(roll, 2, 20, any_cell(roll, 4));
    SCOPED_TRACE(text_of(p) + text_of(q));
    const auto a = shape_of(p);
    const auto b = shape_of(q);
    const bool deep = interiors_overlap(p, q);
    const fraction apart = deep ? 0 : squared_distance_of_edges(p, q);
    ++seen.at(deep ? 0 : apart == 0 ? 1 : 2);
    ASSERT_EQ(intersects_strict(a, b), deep);
    ASSERT_EQ(penetrates(b, a), deep);
    ASSERT_EQ(intersects(a, b), apart == 0);
    ASSERT_TRUE(rounds_root(distance(b, a), apart));
    ASSERT_EQ(intersects(a, b, fixed64{i % 5}), 4 * apart <= (i % 5) * (i % 5));
    const bool holds = !interiors_overlap(reversed_if(true, q), p);
    held += holds ? 1 : 0;
    ASSERT_EQ(contains(b, a), holds);
    const auto found = gap(a, b);
    ASSERT_EQ(found.has_value(), apart != 0);
    if (!found) continue;
    ASSERT_TRUE(rounds_root(found->length, apart));
    const fixed64 unit = fixed64::from_raw(1);
    ASSERT_LE(distance(a, found->start).value, unit);
    ASSERT_LE(distance(b, found->end).value, unit);
    ASSERT_LE(abs(exactly(segment{found->start, found->end}.length().value - found->length)),
              exactly(unit) * 2);
  }
  for (const int count : seen) EXPECT_GT(count, 250);
  EXPECT_GT(held, 50);
}

TEST(PolygonPair, LongOutlinesLoseNoPairOfEdges) {
  dice roll;
  for (int i = 0; i < 60; ++i) {
    const loop p = any_loop(roll, 30, 400);
    const loop q = any_loop(roll, 30, 400, {roll.between(61, 90), roll.between(-70, 70)});
    ASSERT_TRUE(rounds_root(distance(shape_of(p), shape_of(q)), squared_distance_of_edges(p, q)));
  }
}

TEST(PolygonPair, TheTwoSidesOfALoopOnlyTouch) {
  const auto shape = shape_of({{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}});
  EXPECT_TRUE(intersects(shape, -shape));
  EXPECT_FALSE(intersects_strict(shape, -shape));
  EXPECT_TRUE(intersects_strict(shape, shape));
  EXPECT_FALSE(gap(-shape, -rectangle(50, 50, 60, 60)));
}

TEST(PolygonPair, PredicatesReachHalfAQuantum) {
  const auto a = rectangle(0, 0, 2, 2);
  const fixed64 under = fixed64{10} - fixed64::from_raw(1);
  const point corner{at(5, 6)};
  EXPECT_TRUE(contains(a, corner, fixed64{10}));
  EXPECT_FALSE(contains(a, corner, under));
  EXPECT_TRUE(intersects(a, rectangle(5, 6, 9, 9), fixed64{10}));
  EXPECT_FALSE(intersects(a, rectangle(5, 6, 9, 9), under));
  const ball disc{at(8, 10), fixed64{5}};
  EXPECT_TRUE(intersects(disc, a, fixed64{10}));
  EXPECT_FALSE(intersects(a, disc, under));
  EXPECT_EQ(reference::error_of([&] { return intersects(a, a, fixed64{-1}); }),
            errc::negative_size);
  EXPECT_EQ(reference::error_of([&] { return intersects(a, disc, fixed64{-1}); }),
            errc::negative_size);
  EXPECT_EQ(reference::error_of([&] { return contains(a, at(1, 1), fixed64{-1}); }),
            errc::negative_size);
}

TEST(PolygonPair, GapTiesAndQuantum) {
  const auto a = rectangle(0, 0, 2, 2);
  const auto b = rectangle(3, 1, 5, 5);
  EXPECT_EQ(gap(a, b), (gap_segment<fixed64>{at(2, 1), at(3, 1), fixed64{1}}));
  EXPECT_EQ(gap(a, -rectangle(-3, -5, 9, 9))->end, at(-3, 0));
  EXPECT_FALSE(gap(a, b, fixed64{2}));
  EXPECT_EQ(gap(a, b, fixed64{2} - fixed64::from_raw(1)), gap(a, b));
  EXPECT_EQ(reference::error_of([&] { return gap(a, b, fixed64{-1}); }), errc::negative_size);
  constexpr int far = 2'000'000'000;
  EXPECT_TRUE(gap(rectangle(-far, 0, 1 - far, 1), rectangle(far - 1, 0, far, 1))->saturated);
}

TEST(PolygonPair, RaysAgreeWithBruteForce) {
  dice roll;
  int hits = 0;
  for (int i = 0; i < 6000; ++i) {
    const loop p = reversed_if(roll.one_in(4), any_loop(roll, 4, 40));
    const cell start = any_cell(roll, 5);
    const cell step = any_cell(roll, 5) - start;
    SCOPED_TRACE(text_of(p) + text_of({start, step}));
    std::optional<fraction> first;
    for (const fraction& t : crossings(p, start, step)) {
      if (!first && place_along(p, start, step, t) >= 0) first = t;
    }
    const auto shape = shape_of(p);
    const auto found = raycast(segment{at(start), at(start + step)}, shape);
    ASSERT_EQ(found.has_value(), first.has_value());
    if (!found) continue;
    ASSERT_EQ(found, raycast(ray{at(start), at(step)}, shape));
    ASSERT_EQ(found->started_inside, *first == 0);
    ASSERT_TRUE(rounds(found->t, *first) && rounds(found->point->y, start.y + *first * step.y));
    if (found->started_inside) continue;
    ++hits;
    ASSERT_LT(found->normal->x * fixed64{step.x} + found->normal->y * fixed64{step.y}, fixed64{0});
    const auto outline = chain<fixed64>::closed(shape.points(), facing::right);
    ASSERT_EQ(found, raycast(ray{at(start), at(step)}, outline));
  }
  EXPECT_GT(hits, 1500);
}

TEST(PolygonPair, RaysHeedTheSideOfAChain) {
  const chain<fixed64> both{at(0, 0), at(4, 0), at(8, 4)};
  const chain<fixed64> upper(both.points(), facing::left);
  EXPECT_EQ(raycast(ray{at(2, 3), at(0, -1)}, upper)->normal, at(0, 1));
  EXPECT_FALSE(raycast(ray{at(2, -3), at(0, 1)}, upper));
  EXPECT_EQ(raycast(ray{at(2, -3), at(0, 1)}, both)->normal, at(0, -1));
  const auto end_on = raycast(ray{at(-6, 0), at(2, 0)}, both);
  EXPECT_EQ(end_on->t, fixed64{3});
  EXPECT_EQ(end_on->normal, at(-1, 0));
  EXPECT_TRUE(raycast(ray{at(6, 2), at(0, 1)}, both)->started_inside);
}

/// Stretched over the whole range or shrunk to raw units, with vertices a unit off the grid.
result<polygon<fixed64>> jittered(dice& roll, const loop& p, std::int64_t scale) {
  std::vector<vec<fixed64, d2>> points;
  const auto place = [&](int k) {
    return fixed64::from_raw(k * scale + (roll.one_in(4) ? roll.between(-1, 1) : 0));
  };
  for (const cell c : p) points.push_back({place(c.x), place(c.y)});
  return polygon<fixed64>::try_oriented(points);
}

TEST(PolygonPair, FixedAgreesWithRational) {
  dice roll;
  int gaps = 0;
  int depths = 0;
  const auto narrow = [](const auto& x) { return scalar_cast<fixed64>(x); };
  for (int i = 0; i < 600; ++i) {
    const std::int64_t scale = 1 + std::abs(roll.integer(61));
    const auto a = jittered(roll, any_loop(roll, 2, 4), scale);
    const auto b =
        jittered(roll, reversed_if(roll.one_in(5), any_loop(roll, 2, 4, any_cell(roll, 3))), scale);
    if (!a || !b) continue;
    const auto wide_a = scalar_cast<rational>(*a);
    const auto wide_b = scalar_cast<rational>(*b);
    ASSERT_EQ(intersects_strict(*a, *b), intersects_strict(wide_a, wide_b));
    ASSERT_EQ(centroid(*b), narrow(centroid(wide_b)));
    const auto apart = gap(*a, *b);
    const auto wide_apart = gap(wide_a, wide_b);
    ASSERT_EQ(apart.has_value(), wide_apart.has_value());
    if (apart) {
      ++gaps;
      ASSERT_EQ(apart->length, narrow(wide_apart->length));
      ASSERT_EQ(apart->start, narrow(wide_apart->start));
      ASSERT_EQ(apart->end, narrow(wide_apart->end));
    }
    std::optional<penetration<fixed64>> deep;
    std::optional<penetration<rational>> wide_deep;
    ASSERT_EQ(reference::error_of([&] { return deep = collide(*a, *b); }),
              reference::error_of([&] { return wide_deep = collide(wide_a, wide_b); }));
    ASSERT_EQ(deep.has_value(), wide_deep.has_value());
    if (!deep || deep->saturated) continue;
    ++depths;
    ASSERT_EQ(deep->edge_index, wide_deep->edge_index);
    ASSERT_EQ(deep->depth, narrow(wide_deep->depth));
    ASSERT_EQ(deep->normal, narrow(wide_deep->normal));
  }
  EXPECT_GT(gaps, 100);
  EXPECT_GT(depths, 100);
}

}  // namespace
}  // namespace graze::brute
