// Polygons, chains and proxies with convex shapes: decisions, sweeps and contacts.
#include <graze/io/print.hpp>
#include <graze/math.hpp>
#include <graze/query/polygon.hpp>
#include <graze/query/proxy.hpp>
#include <graze/query/push_out.hpp>
#include <graze/query/sweep.hpp>
#include <graze/shape/plane.hpp>

#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <vector>

#include "brute.hpp"
#include "support/outcome.hpp"

namespace graze::brute {
namespace {

using crate = aabb<fixed64, d2>;

crate crate_from(int left, int bottom, int right, int top) {
  return crate::from_min_max(at(left, bottom), at(right, top));
}

/// A compound with nothing but pieces, so that it takes the generic way through each query.
template <class T>
struct pieces_of {
  using scalar = fixed64;
  using dimension = d2;
  T shape;

  template <class Test>
  bool any_piece(const detail::probe<fixed64, d2>& wanted, const Test& test) const {
    return shape.any_piece(wanted, test);
  }
};

/// The most of `place_of` along a segment.
int deepest_place(const loop& p, cell start, cell step) {
  const auto times = crossings(p, start, step);
  int most = -1;
  for (const fraction& t : times) most = std::max(most, place_along(p, start, step, t));
  for (const fraction& t : midpoints(times)) most = std::max(most, place_along(p, start, step, t));
  return most;
}

TEST(Obstacle, ConvexShapesAgreeWithBruteForce) {
  dice roll;
  std::array<int, 3> seen{};
  for (int i = 0; i < 2500; ++i) {
    const loop p = reversed_if(roll.one_in(3), any_loop(roll, 4, 30));
    const loop q = any_loop(roll, roll.between(1, 2), 0, any_cell(roll, 4));
    SCOPED_TRACE(text_of(p) + text_of(q));
    const auto shape = shape_of(p);
    const pieces_of<polygon<fixed64>> parts{shape};

    const triangle sail{at(q[0]), at(q[1]), at(q[2])};
    const bool deep = interiors_overlap(p, q);
    const fraction apart = deep ? 0 : squared_distance_of_edges(p, q);
    ASSERT_EQ(intersects(sail, shape), apart == 0);
    ASSERT_EQ(intersects(sail, parts), apart == 0);
    ASSERT_EQ(intersects_strict(shape, sail), deep);
    ASSERT_EQ(penetrates(parts, sail), deep);
    ASSERT_TRUE(rounds_root(distance(sail, shape), apart));
    ASSERT_EQ(distance(parts, sail), distance(shape, sail));
    ASSERT_EQ(gap(sail, shape).value_or(gap_segment<fixed64>{}).length,
              distance(shape, sail).value);

    const segment stick{at(q[0]), at(q[1])};
    const int place = deepest_place(p, q[0], q[1] - q[0]);
    ++seen.at(place < 0 ? 0 : place == 0 ? 1 : 2);
    ASSERT_EQ(intersects(shape, stick), place >= 0);
    ASSERT_EQ(intersects_strict(stick, shape), place > 0);
    const posed turned{at(0, 0), rotation<fixed64, d2>{fixed64{0}, fixed64{1}},
                       segment{-stick.a(), -stick.b()}};
    ASSERT_EQ(intersects(shape, turned), place >= 0);
    ASSERT_EQ(penetrates(shape, turned), place > 0);

    const ball disc{at(q[0]), fixed64{1}};
    const fraction to_center =
        place_of(p, q[0].x, q[0].y) > 0 ? 0 : squared_distance_of_edges(p, {q[0]});
    ASSERT_EQ(intersects(shape, disc), to_center <= 1);
    ASSERT_EQ(penetrates(shape, disc), to_center < 1);
  }
  for (const int count : seen) EXPECT_GT(count, 150);
}

TEST(Obstacle, OutsideOfALoopWhoseNormalsDoNotFit) {
  constexpr int far = 2'000'000'000;
  const auto outside = -shape_of({{-far, -far}, {far, 5 - far}, {0, far}});
  const pieces_of<polygon<fixed64>> parts{outside};
  dice roll;
  int hits = 0;
  for (int i = 0; i < 300; ++i) {
    const vec<fixed64, d2> p{roll.sized<fixed64>(31), roll.sized<fixed64>(31)};
    ASSERT_EQ(contains(parts, p), contains(outside, p));
    hits += contains(outside, p) ? 1 : 0;
  }
  EXPECT_GT(hits, 100);
  EXPECT_LT(hits, 250);
  EXPECT_EQ(sweep_strict(point{at(0, far - 1)}, at(0, 2), outside)->t, fixed64{1} / fixed64{2});
}

TEST(Obstacle, EndlessShapesAndOtherCompounds) {
  const auto ell = shape_of({{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}});
  const half_space<fixed64, d2> below{at(0, -3), at(0, 1)};
  EXPECT_EQ(gap(ell, below), (gap_segment<fixed64>{at(0, 0), at(0, -3), fixed64{3}}));
  EXPECT_TRUE(intersects_strict(-ell, below));
  const proxy<fixed64> corner{crate_from(2, 2, 4, 4), crate_from(7, 0, 8, 1)};
  EXPECT_TRUE(intersects(corner, ell));
  EXPECT_FALSE(intersects_strict(ell, corner));
  const chain<fixed64> seam{at(3, 3), at(1, 1)};
  EXPECT_TRUE(penetrates(seam, ell));
  EXPECT_EQ(distance(translated(seam, at(0, 6)), ell).value, fixed64{3});
  EXPECT_EQ(distance_squared(corner, at(5, 6)).value, fixed64{5});
  EXPECT_EQ(raycast(ray{at(9, 3), at(-1, 0)}, corner)->point, at(4, 3));
  EXPECT_EQ(bounds(pieces_of<proxy<fixed64>>{corner}), crate_from(2, 0, 8, 4));
  EXPECT_EQ(reference::error_of([] { return distance(proxy<fixed64>{}, at(0, 0)); }),
            errc::too_few_vertices);
}

/// Whether the loop has this outward normal at p, to within rounding.
bool has_normal_at(const loop& edges, const vec<fixed64, d2>& p, const vec<fixed64, d2>& normal) {
  const fixed64 slack = fixed64::from_raw(64);
  const auto along = [&](cell e) { return normal.x * fixed64{e.x} + normal.y * fixed64{e.y}; };
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const cell corner = after(edges, i);
    const cell e = corner - edges[i];
    const cell next = after(edges, i + 1) - corner;
    if (distance(segment{at(edges[i]), at(corner)}, p).value > slack) continue;
    if (along(e) < -slack) continue;
    if (along(e) <= slack && along({e.y, -e.x}) > fixed64{0}) return true;
    if (wedge(e, next) > 0 && along(next) <= slack &&
        segment{at(corner), p}.length().value <= slack) {
      return true;
    }
  }
  return false;
}

TEST(Obstacle, SweptPointsAgreeWithBruteForce) {
  dice roll;
  int entries = 0;
  for (int i = 0; i < 6000; ++i) {
    const loop p = reversed_if(roll.one_in(3), any_loop(roll, 3, 30));
    const cell start = any_cell(roll, 4);
    const cell step = any_cell(roll, 4) - start;
    SCOPED_TRACE(text_of(p) + text_of({start, step}));
    std::optional<fraction> first;
    const auto times = crossings(p, start, step);
    auto begin = times.begin();
    for (const fraction& t : midpoints(times)) {
      if (!first && place_along(p, start, step, t) > 0) first = *begin;
      ++begin;
    }
    const auto shape = shape_of(p);
    const auto found = sweep_strict(point{at(start)}, at(step), shape);
    ASSERT_EQ(found.has_value(), first.has_value());
    ASSERT_EQ(sweep_penetrates(point{at(start)}, at(step), shape), first.has_value());
    if (!found) continue;
    ASSERT_TRUE(rounds(found->t, *first));
    ASSERT_EQ(found->started_inside, place_of(p, start.x, start.y) > 0);
    if (found->started_inside) continue;
    ++entries;
    ASSERT_TRUE(has_normal_at(p, *found->point, *found->normal));
  }
  EXPECT_GT(entries, 1500);
}

template <class Mover>
void check_sweeps(const loop& p, const Mover& mover, cell step, int& hits) {
  const auto shape = shape_of(p);
  const pieces_of<polygon<fixed64>> parts{shape};
  for (const bool strict : {false, true}) {
    SCOPED_TRACE(strict);
    const auto cast = [&](const auto& target) {
      return strict ? sweep_strict(mover, at(step), target) : sweep(mover, at(step), target);
    };
    const auto found = cast(shape);
    ASSERT_EQ(found.has_value(), strict ? sweep_penetrates(mover, at(step), shape)
                                        : sweep_touches(mover, at(step), shape));
    if (!found || found->started_inside) continue;
    ++hits;
    ASSERT_EQ(found->t, cast(parts)->t);
    ASSERT_TRUE(has_normal_at(p, *found->point, *found->normal));
  }
}

TEST(Obstacle, SweepsGiveOnlyTrueNormals) {
  dice roll;
  int hits = 0;
  for (int i = 0; i < 4000 && !HasFailure(); ++i) {
    const loop p = reversed_if(roll.one_in(3), any_loop(roll, 4, 20));
    const loop q = any_loop(roll, 1, 0, any_cell(roll, 5));
    const cell step = any_cell(roll, 4) - q[0];
    SCOPED_TRACE(text_of(p) + text_of(q) + text_of({step}));
    check_sweeps(p, triangle{at(q[0]), at(q[1]), at(q[2])}, step, hits);
    check_sweeps(p, segment{at(q[0]), at(q[1])}, step, hits);
    check_sweeps(p, ball{at(q[0]), fixed64{1}}, step, hits);
  }
  EXPECT_GT(hits, 5000);
}

TEST(Obstacle, JointsGiveNoFalseNormal) {
  const proxy<fixed64> tiles{crate_from(0, -1, 4, 0), crate_from(-4, -1, 0, 0)};
  EXPECT_EQ(sweep(crate_from(-5, 1, -3, 3), at(6, -2), tiles)->normal, at(0, 1));
  const chain<fixed64> ramp{at(-9, 0), at(0, 0), at(4, 3)};
  const auto found = sweep_strict(crate_from(-3, 0, -1, 2), at(2, 0), ramp);
  EXPECT_EQ(found->t, fixed64{1} / fixed64{2});
  EXPECT_EQ(found->normal, (vec{fixed64{-3} / fixed64{5}, fixed64{4} / fixed64{5}}));
}

/// Whether an edge has that outward normal, and p lies on its line.
bool is_over_edges_line(const loop& edges, const vec<fixed64, d2>& p,
                        const vec<fixed64, d2>& normal) {
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const cell e = after(edges, i) - edges[i];
    if (normal == normalize(at(e.y, -e.x)) &&
        abs(dot(p - at(edges[i]), normal)) <= fixed64::from_raw(64))
      return true;
  }
  return false;
}

template <class Other>
void check_contacts(const loop& p, const Other& other, int& sunk) {
  const auto shape = shape_of(p);
  const auto found = contact(shape, other);
  ASSERT_EQ(found.has_value(), intersects(shape, other));
  if (!found) return;
  ASSERT_EQ(found->depth > fixed64{0}, penetrates(shape, other));
  sunk += found->depth > fixed64{0} ? 1 : 0;
  ASSERT_EQ(contact(other, shape)->depth, found->depth);
  fixed64 deepest{-1};
  for_each_contact(shape, other, [&](const contact_point<fixed64, d2>& each) {
    deepest = std::max(deepest, each.depth);
    EXPECT_TRUE(has_normal_at(p, each.on_a.point(), each.normal) ||
                is_over_edges_line(p, each.on_a.point(), each.normal))
        << each.normal << " at " << each.on_a.point();
  });
  if (const auto way = try_push_out(other, shape)) {
    EXPECT_LE(found->depth, length(*way).value + fixed64::from_raw(256));
  }
  ASSERT_EQ(deepest, found->depth);
}

TEST(Obstacle, ContactsGiveOnlyTrueNormals) {
  dice roll;
  int sunk = 0;
  for (int i = 0; i < 200 && !HasFailure(); ++i) {
    const loop p = reversed_if(roll.one_in(3), any_loop(roll, 5, 20));
    const loop q = any_loop(roll, 1, 0, any_cell(roll, 5));
    SCOPED_TRACE(text_of(p) + text_of(q));
    check_contacts(p, triangle{at(q[0]), at(q[1]), at(q[2])}, sunk);
    check_contacts(p, segment{at(q[0]), at(q[1])}, sunk);
    check_contacts(p, point{at(q[0])}, sunk);
    check_contacts(p, ball{at(q[0]), fixed64{1}}, sunk);
  }
  EXPECT_GT(sunk, 240);
}

TEST(Obstacle, WorkedContacts) {
  const auto room = -rectangle(0, 0, 20, 20);
  std::vector<std::pair<fixed64, vec<fixed64, d2>>> all;
  const auto note = [&](const auto& found) { all.emplace_back(found.depth, found.normal); };
  for_each_contact(room, ball{at(1, 2), fixed64{3}}, note);
  EXPECT_EQ(all, (decltype(all){{fixed64{2}, at(1, 0)}, {fixed64{1}, at(0, 1)}}));
  EXPECT_EQ(contact(ball{at(1, 2), fixed64{3}}, room)->normal, at(-1, 0));
  const auto outside = contact(room, ball{at(-7, 9), fixed64{3}});
  EXPECT_EQ(outside->depth, fixed64{10});
  EXPECT_EQ(outside->on_a.point(), at(0, 9));
  EXPECT_EQ(outside->on_b.point(), at(-10, 9));

  const chain<fixed64> floor{{at(-9, 0), at(0, 0), at(9, 0)}, facing::left};
  all.clear();
  for_each_contact(floor, crate_from(-7, -2, 1, 6), note);
  for_each_contact(floor, ball{at(0, 2), fixed64{3}}, note);
  EXPECT_EQ(
      all, (decltype(all){{fixed64{2}, at(0, 1)}, {fixed64{2}, at(0, 1)}, {fixed64{1}, at(0, 1)}}));
  EXPECT_FALSE(contact(floor, ball{at(3, -2), fixed64{3}}));
  EXPECT_EQ(contact(chain<fixed64>(floor.points()), ball{at(3, -2), fixed64{3}})->normal,
            at(0, -1));

  const proxy<fixed64> steps{crate_from(0, 0, 9, 4), crate_from(9, 0, 19, 5)};
  EXPECT_EQ(contact(steps, crate_from(5, 3, 14, 9))->depth, fixed64{2});
}

}  // namespace
}  // namespace graze::brute
