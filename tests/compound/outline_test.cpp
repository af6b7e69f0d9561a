// A posed polygon or chain answers as one whose points were placed beforehand. The turn has a
// cosine of 3/5, and the points are multiples of 5, so that both are exact and ties are the rule.
#include <concepts>
#include <string>
#include <vector>

#include "move/world.hpp"
#include "polygon/brute.hpp"

namespace graze::bodies::outlines {
namespace {

using brute::cell, brute::loop;
using reference::dice;
using S = fixed64;
using V = vec<S, d2>;

const pose<S, d2> frame{V{7, -3}, rotation<S, d2>{S{1}, S{1} / 2}};

V stored(cell c) { return brute::at(5 * c.x, 5 * c.y); }
V turned(cell c) { return brute::at(3 * c.x - 4 * c.y, 4 * c.x + 3 * c.y); }
V placed(cell c) { return turned(c) + frame.position(); }

std::vector<V> each(const loop& p, V (*f)(cell)) {
  std::vector<V> out;
  for (const cell c : p) out.push_back(f(c));
  return out;
}

struct tally {
  int hits = 0, entries = 0, pushes = 0;
};

template <class A, class B>
void compare_for(const A& a, const V& motion, const posed<B>& found, const B& wanted, tally& seen) {
  ASSERT_EQ(intersects(a, found), intersects(a, wanted));
  ASSERT_EQ(penetrates(a, found), penetrates(a, wanted));
  ASSERT_EQ(distance(a, found), distance(a, wanted));
  ASSERT_EQ(sweep(a, motion, found), sweep(a, motion, wanted));
  const auto entry = sweep_strict(a, motion, wanted);
  ASSERT_EQ(sweep_strict(a, motion, found), entry);
  ASSERT_EQ(sweep_penetrates(a, motion, found), entry.has_value());
  const auto reached = advance(a, motion, found);
  ASSERT_EQ(reached.started_inside, advance(a, motion, wanted).started_inside);
  ASSERT_TRUE(moves::is_near(reached.displacement, advance(a, motion, wanted).displacement, 1e-7));
  const double way = moves::gap_between(try_push_out(a, wanted).value_or({}), {});
  ASSERT_NEAR(moves::gap_between(try_push_out(a, found).value_or({}), {}), way, 1e-6);
  // A sunk shape's depth is that of one piece, and a polygon's pieces depend on its axes.
  const auto met = contact(a, found), plain_met = contact(a, wanted);
  ASSERT_EQ(met.has_value(), plain_met.has_value());
  if (met) {
    ASSERT_EQ(met->depth > S{0}, plain_met->depth > S{0});
    ASSERT_TRUE(way == 0 || moves::real(met->depth) <= way + 1e-6);
    ASSERT_TRUE((std::same_as<B, polygon<S>>) || met->depth == plain_met->depth);
  }
  seen.entries += entry && !entry->started_inside ? 1 : 0;
  seen.pushes += way > 0 ? 1 : 0;
}

template <class Make>
void compare_posed(int rounds, const Make& make) {
  dice roll;
  tally seen;
  for (int i = 0; i < rounds; ++i) {
    const loop p = brute::reversed_if(roll.one_in(4), brute::any_loop(roll, 3, 12));
    // Half of the ways run along a diagonal, which may be a seam.
    const auto corner = [&] { return p[roll.bits() % p.size()]; };
    const cell tip = corner();
    const cell along = i % 2 == 0 ? corner() - tip : brute::any_cell(roll, 3);
    const cell start = tip - along, step = along + along;
    SCOPED_TRACE(std::to_string(i) + ": " + brute::text_of(p) + brute::text_of({start, step}));
    const posed found{frame, make(each(p, stored), i)};
    const auto wanted = make(each(p, placed), i);
    ASSERT_EQ(bounds(found), bounds(wanted));

    const segment path{placed(start), placed(start + step)};
    ASSERT_EQ(raycast(path, found), raycast(path, wanted));
    if (step != cell{}) {
      const ray beam{path.a(), turned(step)};
      ASSERT_EQ(raycast(beam, found), raycast(beam, wanted));
      seen.hits += raycast(beam, wanted) ? 1 : 0;
    }
    // A point, a segment, a triangle or a ball.
    std::vector<V> corners(3, path.a());
    if (i % 3 != 0) corners[1] = placed(start - along);
    if (i % 3 == 2) corners[2] = placed(start + brute::any_cell(roll, 1));
    const bool is_round = i % 3 == 0 && roll.one_in(2);
    const expanded body{*convex<S, d2>::try_hull_of(corners), S(is_round ? 5 : 0)};
    ASSERT_NO_FATAL_FAILURE(compare_for(body, turned(step), found, wanted, seen));
  }
  EXPECT_GT(seen.hits, rounds / 2);
  EXPECT_GT(seen.entries, rounds / 8);
  EXPECT_GT(seen.pushes, rounds / 20);
}

TEST(PosedOutline, APolygonKeepsItsSeamsClosed) {
  compare_posed(72, [](const auto& points, int) { return polygon<S>::oriented(points); });
}

TEST(PosedOutline, AChainKeepsItsSide) {
  compare_posed(72, [](const auto& points, int i) {
    return chain{points, static_cast<facing>(i / 6 % 3 - 1)};
  });
}

TEST(PosedOutline, APosedPolygonMovesAndGoesInATree) {
  const loop hook{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  const posed body{frame, polygon{each(hook, stored)}};
  // Its lowest corner is at (7, -3), and the floor is a chain that has been turned over.
  const posed floor{V{0, -5}, rotation<S, d2>{S{0}, S{1}},
                    chain{{V{-40, 0}, V{-9, 0}, V{40, 0}}, facing::right}};
  const dynamic_tree<posed<chain<S>>> world{std::vector{floor}};
  EXPECT_EQ(move_and_slide(body, V{6, -4}, world).displacement, (V{6, -2}));
  EXPECT_EQ(first_hit(body, V{4, -4}, world)->hit.normal, (V{0, 1}));
  EXPECT_FALSE(sweep(translated(body, V{0, -20}), V{0, 30}, world));
}

}  // namespace
}  // namespace graze::bodies::outlines
