// Compounds as the movers of sweeps, and their nearest points.
#include <algorithm>
#include <array>
#include <optional>
#include <variant>
#include <vector>

#include "move/world.hpp"
#include "polygon/brute.hpp"
#include "support/outcome.hpp"

namespace graze::bodies::sweeps {
namespace {

using reference::dice;
using S = fixed64;
using V = vec<S, d3>;
using solid = convex<S, d3>;
using block = aabb<S, d3>;

V any_cell(dice& roll, int size) {
  return {S(roll.between(-size, size)), S(roll.between(-size, size)), S(roll.between(-size, size))};
}

/// A convex shape, and the same set in four parts.
struct cut_solid {
  solid whole;
  compound<solid> parts;
};

/// A box or an octahedron, cut by the planes through `middle` that are square to x and z.
cut_solid any_solid(dice& roll, const V& middle) {
  const bool is_box = roll.one_in(2);
  const S width(roll.between(1, 2)), height(roll.between(1, 2));
  std::vector<V> all;
  std::vector<solid> parts;
  for (const S x : {-width, width}) {
    for (const S z : {S{-2}, S{2}}) {
      std::vector<V> own;
      for (const S y : {-height, height}) {
        const S level = is_box ? y : S{0};
        own.insert(own.end(), {V{0, y, 0}, V{x, level, 0}, V{0, level, z}});
        if (is_box) own.push_back({x, y, z});
      }
      for (V& p : own) all.push_back(p = p + middle);
      parts.emplace_back(own);
    }
  }
  std::rotate(parts.begin(), parts.begin() + roll.between(0, 3), parts.end());
  return {solid{all}, compound{parts}};
}

template <class Hit>
testing::AssertionResult is_as(const std::optional<Hit>& found,
                               const std::optional<hit<S, d3>>& wanted) {
  if (!found || !wanted) return testing::AssertionResult{!found && !wanted} << "one misses";
  return testing::AssertionResult{found->t == wanted->t && found->normal == wanted->normal &&
                                  found->started_inside == wanted->started_inside}
         << moves::text_of(found->normal.value_or(V{})) << " at " << moves::real(found->t)
         << " instead of " << moves::text_of(wanted->normal.value_or(V{})) << " at "
         << moves::real(wanted->t);
}

TEST(CompoundSweep, SeamsChangeNoTimeOrNormal) {
  dice roll;
  std::array<int, 3> seen{};
  for (int i = 0; i < 80; ++i) {
    SCOPED_TRACE(i);
    const V from = i % 2 == 0 ? any_cell(roll, 4) : V{0, S(roll.between(3, 5)), 0};
    const cut_solid a = any_solid(roll, from), b = any_solid(roll, {});
    const V motion = any_cell(roll, 2) - from;
    const auto touch = sweep(a.whole, motion, b.whole);
    const auto entry = sweep_strict(a.whole, motion, b.whole);
    ASSERT_TRUE(is_as(sweep(a.parts, motion, b.whole), touch));
    ASSERT_TRUE(is_as(sweep(a.parts, motion, b.parts), touch));
    ASSERT_TRUE(is_as(sweep_strict(a.parts, motion, b.whole), entry));
    ASSERT_TRUE(is_as(sweep_strict(a.parts, motion, b.parts), entry));
    ASSERT_EQ(sweep_touches(a.parts, motion, b.parts), touch.has_value());
    ASSERT_EQ(sweep_penetrates(a.parts, motion, b.parts), entry.has_value());
    if (entry) ++seen[entry->started_inside ? 0 : entry->t == S{0} ? 1 : 2];
  }
  EXPECT_GT(std::ranges::min(seen), 5);
}

TEST(CompoundSweep, APoseRoundsNothing) {
  dice roll;
  int hits = 0;
  for (int i = 0; i < 30; ++i) {
    SCOPED_TRACE(i);
    const auto turn = [&] {
      return rotation<S, d3>{S{1}, roll.sized<S>(0), roll.sized<S>(0), roll.sized<S>(0)};
    };
    // Half of them reach past the end of the range.
    const V middle{i % 2 == 0 ? S{0} : std::numeric_limits<S>::max() - S{1}, roll.sized<S>(30), 0};
    const pose<S, d3> there{middle, turn()}, here{middle - V{5, 4, 0}, turn()};
    const cut_solid a = any_solid(roll, {}), b = any_solid(roll, {});
    const posed whole_a{here, a.whole}, whole_b{there, b.whole};
    const posed parts_a{here, a.parts}, parts_b{there, b.parts};
    const V motion = V{4, 3, 0} + any_cell(roll, 2);
    const auto wanted = sweep(whole_a, motion, whole_b);
    ASSERT_EQ(sweep(parts_a, motion, parts_b), wanted);
    ASSERT_EQ(distance(parts_a, parts_b), distance(whole_a, whole_b));
    ASSERT_EQ(bounds(parts_b), bounds(whole_b));
    const auto nearest = try_closest_points(whole_a, whole_b);
    ASSERT_EQ(try_closest_points(parts_a, parts_b).value_or({}), nearest.value_or({}));
    ASSERT_EQ(try_closest_points(whole_a, parts_b).error(), nearest.error());
    hits += wanted ? 1 : 0;
  }
  EXPECT_GT(hits, 15);
}

TEST(CompoundSweep, AgreesWithRational) {
  dice roll;
  int hits = 0;
  for (int i = 0; i < 24; ++i) {
    SCOPED_TRACE(i);
    // Feet on a floor, level or off by a raw unit or two, from a hair to the whole range in size.
    const S size = S::from_raw(std::int64_t{1} << roll.between(4, 58));
    const auto foot = [&](int x) {
      return block::from_min_max({size * x, roll.beside(size), -size}, V{x + 1, 3, 1} * size);
    };
    const auto tile = [&](int x) {
      return block::from_min_max(V{x, -1, -4} * size, {size * (x + 4), roll.beside(S{0}), size});
    };
    const rotation<S, d3> turn{S{1}, S{0}, roll.sized<S>(0), i % 2 == 0 ? S{0} : roll.sized<S>(-3)};
    const posed a{V{}, turn, compound{foot(-2), foot(-1), foot(1)}};
    const compound b{tile(-4), tile(0)};
    const V motion = V{S(roll.between(-1, 1)), -3, 0} * size;
    const auto found = sweep_strict(a, motion, b);
    const auto exact = sweep_strict(scalar_cast<rational>(a), scalar_cast<rational>(motion),
                                    scalar_cast<rational>(b));
    ASSERT_EQ(found.has_value(), exact.has_value());
    if (!exact || exact->started_inside) continue;
    ASSERT_EQ(found->t, scalar_cast<S>(exact->t));
    ASSERT_EQ(found->point, scalar_cast<S>(*exact->point));
    ASSERT_EQ(found->normal, scalar_cast<S>(*exact->normal));
    ++hits;
  }
  EXPECT_GT(hits, 16);
}

/// When a point on its way first gets in, or with `least` 0 first touches.
std::optional<brute::fraction> first_time(const brute::loop& p, brute::cell start, brute::cell step,
                                          int least) {
  const auto times = brute::crossings(p, start, step);
  for (auto at = times.begin(); at != times.end(); ++at) {
    const auto next = std::next(at);
    if (brute::place_along(p, start, step, *at) >= least ||
        (next != times.end() && brute::place_along(p, start, step, (*at + *next) / 2) > 0))
      return *at;
  }
  return std::nullopt;
}

TEST(CompoundSweep, APolygonIsNotEnteredAlongItsSeams) {
  dice roll;
  int entries = 0;
  for (int i = 0; i < 120; ++i) {
    const auto p = brute::reversed_if(roll.one_in(4), brute::any_loop(roll, 3, 12));
    // Along a diagonal, which may be a seam.
    const auto corner = [&] { return p[roll.bits() % p.size()]; };
    const brute::cell tip = corner(), along = corner() - tip;
    const brute::cell start = tip - along, step = along + along;
    SCOPED_TRACE(brute::text_of(p) + brute::text_of({start, step}));
    const auto shape = brute::shape_of(p);
    const point nail{brute::at(start)};
    const auto motion = -brute::at(step);
    for (const bool strict : {false, true}) {
      const auto wanted = first_time(p, start, step, strict ? 1 : 0);
      const auto found = strict ? sweep_strict(shape, motion, nail) : sweep(shape, motion, nail);
      ASSERT_EQ(found.has_value(), wanted.has_value());
      ASSERT_EQ(strict ? sweep_penetrates(shape, motion, nail) : sweep_touches(shape, motion, nail),
                wanted.has_value());
      ASSERT_TRUE(!found || brute::rounds(found->t, *wanted));
    }
    const bool is_in = brute::place_of(p, start.x, start.y) > 0;
    const auto entry = first_time(p, start, step, 1);
    const auto moved = advance(shape, motion, nail);
    ASSERT_EQ(moved.started_inside, is_in);
    if (is_in) {
      ASSERT_FALSE(penetrates(translated(shape, push_out(shape, nail)), nail));
      continue;
    }
    ASSERT_EQ(moved.blocked, entry.has_value());
    const auto exact = motion * scalar_cast<S>(static_cast<double>(entry.value_or(1)));
    ASSERT_TRUE(moves::is_near(moved.displacement, exact, 1e-7));
    ASSERT_FALSE(penetrates(translated(shape, moved.displacement), nail));
    const auto slid = move_and_slide(shape, motion, nail);
    ASSERT_FALSE(penetrates(translated(shape, slid.displacement), nail));
    entries += entry ? 1 : 0;
  }
  EXPECT_GT(entries, 30);
}

TEST(CompoundSweep, MeetsMeshesAndTrees) {
  using part = std::variant<block, ball<S, d3>, cylinder<S>>;
  const compound<part> stool{block::from_min_max({-2, 3, -1}, {2, 4, 1}), ball{V{-1, 2, 0}, S{1}},
                             cylinder{V{1, 0, 0}, V{1, 3, 0}, S{1} / 2}};
  const auto ground = moves::extruded<S>({{-8, -2}, {0, -2}, {8, -2}});
  const auto landed = sweep(stool, V{0, -4, 0}, ground);
  ASSERT_TRUE(landed);
  EXPECT_EQ(landed->t, S{1} / 2);
  EXPECT_EQ(landed->normal, (V{0, 1, 0}));
  EXPECT_GE(landed->triangle_index, 2U);
  EXPECT_EQ(closest_point(stool, V{-1, -5, 0}), (V{S{1} / 2, 0, 0}));
  EXPECT_EQ(closest_points(stool, ground).on_b.y, S{-2});

  // The times round alike, and the higher block is met by another part.
  const S unit = S::from_raw(1);
  const dynamic_tree<block> posts{std::array{block::from_min_max({0, -9, -1}, {2, -8, 1}),
                                             block::from_min_max({-2, -9, -1}, {0, unit - 7, 1})}};
  const auto hits = all_hits(stool, V{0, -1024, 0}, posts);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_EQ(hits[0].hit.t, hits[1].hit.t);
  EXPECT_EQ(hits[0].handle.key(), 1U);
  EXPECT_EQ(sweep(stool, V{0, -1024, 0}, posts), hits[0].hit);
}

TEST(CompoundSweep, SolidsHoldWhatIsWithinThem) {
  const std::vector corners{V{-9, -9, -9}, V{9, -9, -9}, V{0, 9, -9}, V{0, 0, 9}};
  const solid_mesh tent{
      triangle_mesh<S, d3>{corners, std::vector{0, 1, 2, 0, 1, 3, 1, 2, 3, 2, 0, 3}}};
  // The first part hits the tent from outside, and the second is inside.
  const compound pair{ball{V{0, 0, 11}, S{1}}, ball{V{0, 0, -4}, S{1}}};
  EXPECT_TRUE(sweep(pair, V{0, 0, -2}, tent)->started_inside);
  EXPECT_TRUE(sweep(tent, V{0, 0, 2}, pair)->started_inside);
  EXPECT_TRUE(advance(pair, V{0, 0, -2}, tent).started_inside);
  EXPECT_TRUE(advance(tent, V{0, 0, 2}, pair).started_inside);
  EXPECT_EQ(distance(pair, tent).value, S{0});
  EXPECT_EQ(distance(tent, pair).value, S{0});

  // A nail in line with the seam between two cells, which the pose puts at x = -1.
  cell_grid<S, d3> cells{{1, 2, 1}, V{1, 1, 1}};
  cells.fill({0, 0, 0}, {1, 2, 1});
  const posed ship{V{}, rotation<S, d3>{S{1}, S{0}, S{0}, S{1}}, cells};
  const point nail{V{-1, 3, S{1} / 2}};
  EXPECT_EQ(sweep_strict(ship, V{0, 4, 0}, nail)->t, S{1} / 2);
  EXPECT_EQ(advance(ship, V{0, 4, 0}, nail).displacement, (V{0, 2, 0}));
  EXPECT_TRUE(penetrates(translated(ship, V{0, S{5} / 2, 0}), nail));
}

TEST(CompoundSweep, NoPiecesMeetNothing) {
  const proxy<S> none;
  const auto wall = moves::block<S>(-1, -1, 1, 1);
  const vec<S, d2> motion{3, 0};
  EXPECT_FALSE(sweep(none, motion, wall));
  EXPECT_EQ(move_and_slide(none, motion, wall).displacement, motion);
  EXPECT_EQ(try_closest_points(none, wall).error(), errc::too_few_vertices);
}

}  // namespace
}  // namespace graze::bodies::sweeps
