// collide, escape and the two coercions.
#include <graze/query/polygon.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "brute.hpp"
#include "support/outcome.hpp"

namespace graze::brute {
namespace {

loop any_convex_loop(dice& roll, int size, cell center = {}) {
  for (;;) {
    const loop p = any_loop(roll, size, 5, center);
    if (shape_of(p).is_convex()) return p;
  }
}

/// The square of how far the subject reaches past each edge of q: outward, or else inward.
std::vector<fraction> reaches(const loop& subject, const loop& q, bool outward) {
  std::vector<fraction> out;
  for (std::size_t i = 0; i < q.size(); ++i) {
    const cell edge = after(q, i) - q[i];
    int most = 0;
    for (const cell c : subject) most = std::max(most, wedge(edge, c - q[i]) * (outward ? -1 : 1));
    out.push_back(fraction{most * most} / inner(edge, edge));
  }
  return out;
}

TEST(Response, FourPairings) {
  const auto subject = rectangle(7, 2, 11, 5);
  const auto room = rectangle(0, 0, 10, 10);
  const segment wall{at(10, 0), at(10, 10)};
  using answer = penetration<fixed64>;
  EXPECT_EQ(collide(subject, room), (answer{wall, 1, fixed64{3}, false, at(1, 0)}));
  EXPECT_EQ(escape(subject, room), (answer{wall, 1, fixed64{1}, false, at(-1, 0)}));
  EXPECT_EQ(escape(subject, -room), (answer{wall.reversed(), 1, fixed64{3}, false, at(1, 0)}));
  EXPECT_EQ(collide(subject, -room), (answer{wall.reversed(), 1, fixed64{1}, false, at(-1, 0)}));
}

TEST(Response, AgreesWithBruteForceAndItsDual) {
  dice roll;
  std::array<int, 4> seen{};
  for (int i = 0; i < 3000; ++i) {
    const loop p = any_loop(roll, 1, 6, any_cell(roll, 2));
    const loop q = any_convex_loop(roll, 5);
    SCOPED_TRACE(text_of(p) + text_of(q));
    const auto a = shape_of(p);
    const auto b = shape_of(q);
    for (const bool within : {false, true}) {
      const auto found = within ? escape(a, b) : collide(a, b);
      const auto dual = within ? collide(a, -b) : escape(a, -b);
      ASSERT_EQ(found.has_value(), interiors_overlap(p, reversed_if(within, q)));
      ASSERT_EQ(found.has_value(), dual.has_value());
      ++seen.at((within ? 2U : 0U) + (found ? 1U : 0U));
      if (!found) continue;
      const auto all = reaches(p, q, within);
      const fraction wanted = within ? std::ranges::max(all) : std::ranges::min(all);
      ASSERT_EQ(all[found->edge_index], wanted);
      ASSERT_TRUE(rounds_root(found->depth, wanted));
      ASSERT_EQ(found->depth, dual->depth);
      ASSERT_EQ(found->normal, dual->normal);
      ASSERT_EQ(found->edge, dual->edge.reversed());
    }
  }
  for (const int count : seen) EXPECT_GT(count, 100);
}

TEST(Response, Ties) {
  EXPECT_EQ(collide(rectangle(0, 0, 2, 2), rectangle(0, 0, 2, 2))->normal, at(-1, 0));
  const auto tiled = shape_of({{0, 0}, {3, 0}, {6, 0}, {9, 0}, {9, 9}, {0, 9}});
  EXPECT_EQ(escape(shape_of({{4, -1}, {5, 2}, {3, 2}}), tiled)->edge_index, 1U);
}

TEST(Response, TouchingWithinHalfAQuantum) {
  const auto wall = rectangle(0, 0, 10, 10);
  const auto subject = rectangle(9, 2, 12, 4);
  EXPECT_FALSE(collide(subject, wall, fixed64{2}));
  EXPECT_EQ(collide(subject, wall, fixed64{2} - fixed64::from_raw(1)), collide(subject, wall));
  EXPECT_FALSE(escape(subject, wall, fixed64{4}));
  EXPECT_TRUE(escape(subject, wall, fixed64{3}));
  // The wall's corner pokes through the subject's long side, by far less than any edge's depth.
  const auto slope = shape_of({{4, 15}, {15, 4}, {15, 15}});
  EXPECT_EQ(collide(slope, wall)->depth, fixed64{6});
  EXPECT_FALSE(collide(slope, wall, fixed64{2}));
  EXPECT_FALSE(collide(shape_of({{5, 15}, {15, 5}, {15, 15}}), wall));
}

TEST(Response, CheckedAndHandlerForms) {
  const auto box = rectangle(1, 1, 3, 3);
  const auto ell = shape_of({{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}});
  EXPECT_EQ(checked_collide(box, ell).error(), errc::not_convex);
  EXPECT_EQ(checked_escape(box, ell).error(), errc::not_convex);
  EXPECT_EQ(checked_collide(ell, box).error(), errc::not_convex);
  EXPECT_EQ(checked_escape(ell, -box).error(), errc::not_convex);
  EXPECT_EQ(*checked_escape(ell, box), escape(ell, box));
  EXPECT_EQ(*checked_collide(ell, -box), collide(ell, -box));
  EXPECT_EQ(checked_collide(box, box, fixed64{-1}).error(), errc::negative_size);
  EXPECT_TRUE(collide(box, ell));

  std::vector<penetration<fixed64>> heard;
  const auto note = [&](const penetration<fixed64>& found) { heard.push_back(found); };
  EXPECT_FALSE(escape(box, box, note));
  const auto found = collide(box, box, note);
  ASSERT_EQ(heard.size(), 1U);
  EXPECT_EQ(found, heard[0]);
}

TEST(Response, ConcaveWorkedCases) {
  const auto ell = shape_of({{0, 0}, {10, 0}, {10, 4}, {4, 4}, {4, 10}, {0, 10}});
  using answer = penetration<fixed64>;
  EXPECT_FALSE(escape(rectangle(1, 7, 2, 8), ell));
  EXPECT_FALSE(collide(rectangle(4, 4, 6, 6), ell));
  EXPECT_EQ(collide(rectangle(1, 3, 2, 4), ell), (answer{ell.edge(5), 5, 2, false, at(-1, 0)}));
  EXPECT_EQ(escape(rectangle(3, 6, 5, 7), ell), (answer{ell.edge(3), 3, 1, false, at(-1, 0)}));
  // It fills the arm's width exactly.
  EXPECT_EQ(escape(rectangle(0, 8, 4, 11), ell)->normal, at(0, -1));

  const auto cornered = escape(rectangle(-3, -4, 0, 0), ell);
  EXPECT_EQ(cornered, (answer{ell.edge(0), 0, 5, false, at(3, 4) / fixed64{5}}));
  EXPECT_EQ(reference::error_of([&] { return escape(rectangle(0, 0, 5, 5), ell); }),
            errc::cannot_fit);

  // No edge of a star lies on its hull, and the square is too large for any notch.
  const auto star =
      shape_of({{5, 0}, {1, 1}, {0, 5}, {-1, 1}, {-5, 0}, {-1, -1}, {0, -5}, {1, -1}});
  EXPECT_TRUE(collide(rectangle(-20, -20, 20, 20), star));
}

TEST(Response, ConcaveTouchingWithinHalfAQuantum) {
  const auto ell = shape_of({{0, 0}, {20, 0}, {20, 10}, {10, 10}, {10, 20}, {0, 20}});
  EXPECT_FALSE(escape(rectangle(8, 14, 11, 16), ell, fixed64{2}));
  EXPECT_TRUE(escape(rectangle(8, 14, 11, 16), ell, fixed64{2} - fixed64::from_raw(1)));
  // The inner corner pokes through the long side by √½.
  const auto slope = shape_of({{6, 6}, {15, 6}, {6, 15}});
  EXPECT_EQ(escape(slope, ell, fixed64{1})->depth, sqrt(fixed64{1} / 2));
  EXPECT_FALSE(escape(slope, ell, fixed64{2}));
}

/// The true translation is a fraction of small numbers, which its rounded parts single out.
std::optional<std::pair<cell, int>> as_fraction(const penetration<fixed64>& found) {
  const vec<fixed64, d2> way = found.normal * found.depth;
  for (int scale = 1; scale <= 300; ++scale) {
    const auto whole = [&](fixed64 x) {
      return static_cast<int>(std::lround(static_cast<double>(x) * scale));
    };
    const auto is_whole = [&](fixed64 x) {
      return abs(x * scale - whole(x)) < fixed64{1} / 10'000;
    };
    if (is_whole(way.x) && is_whole(way.y))
      return std::pair{cell{whole(way.x), whole(way.y)}, scale};
  }
  return {};
}

loop scaled_and_moved(loop p, int scale, cell by = {}) {
  for (cell& c : p) c = cell{c.x * scale, c.y * scale} + by;
  return p;
}

TEST(Response, ConcaveAnswersAreTrueWaysOut) {
  dice roll;
  std::array<int, 5> seen{};
  for (int i = 0; i < 600; ++i) {
    const loop p = any_loop(roll, 1, 3, any_cell(roll, 3));
    const loop q = any_loop(roll, 5, 8);
    SCOPED_TRACE(text_of(p) + text_of(q));
    const auto a = shape_of(reversed_if(roll.one_in(2), p));
    const auto b = shape_of(q);
    if (b.is_convex()) continue;
    for (const bool within : {false, true}) {
      const loop forbidden = reversed_if(within, q);
      std::optional<penetration<fixed64>> found;
      const errc code =
          reference::error_of([&] { return found = within ? escape(a, b) : collide(a, b); });
      ASSERT_EQ(found || code != errc{}, interiors_overlap(p, forbidden));
      ++seen.at(code != errc{} ? 4 : (within ? 2U : 0U) + (found ? 1U : 0U));
      ASSERT_TRUE(code == errc{} || (within && code == errc::cannot_fit));
      if (!found) continue;
      const auto way = as_fraction(*found);
      ASSERT_TRUE(way);
      const auto [by, scale] = *way;
      ASSERT_FALSE(
          interiors_overlap(scaled_and_moved(p, scale, by), scaled_and_moved(forbidden, scale)));
      const auto dual = within ? collide(a, -b) : escape(a, -b);
      ASSERT_EQ(found->depth, dual->depth);
      ASSERT_EQ(found->normal, dual->normal);
    }
  }
  for (const int count : seen) EXPECT_GT(count, 15);
}

TEST(Coerce, WorkedCases) {
  const auto room = rectangle(0, 0, 10, 10);
  EXPECT_EQ(coerce_in(rectangle(9, -2, 12, 1), room), at(-2, 2));
  EXPECT_EQ(coerce_out(rectangle(9, -2, 12, 1), -room), at(-2, 2));
  EXPECT_EQ(coerce_out(rectangle(9, 2, 12, 4), room), at(1, 0));
  EXPECT_EQ(coerce_out(rectangle(9, 2, 12, 4), room, fixed64{2}), at(0, 0));
  EXPECT_EQ(coerce_in(rectangle(3, 4, 13, 14), room), at(-3, -4));
  EXPECT_EQ(try_coerce_in(rectangle(0, 0, 11, 1), room).error(), errc::cannot_fit);
  // One edge at a time would never get the subject out of this corner.
  const auto funnel = shape_of({{0, 0}, {1000, -1}, {1000, 1}});
  EXPECT_EQ(coerce_in(shape_of({{-5, 0}, {495, 0}, {995, 1}}), funnel), at(5, 0));
  const auto dart = shape_of({{0, 0}, {9, 0}, {2, 2}, {0, 9}});
  EXPECT_EQ(try_coerce_in(room, dart).error(), errc::cannot_fit);
  constexpr int most = std::numeric_limits<int>::max();
  EXPECT_EQ(try_coerce_out(rectangle(most - 4, 0, most, 1), rectangle(0, -9, most - 2, 9)).error(),
            errc::out_of_range);
}

/// 1 if p fits in q with room to spare, 0 if it only just fits, else -1.
int room_for(const loop& p, const loop& q) {
  std::vector<std::pair<cell, int>> limits;
  for (std::size_t i = 0; i < q.size(); ++i) {
    const cell edge = after(q, i) - q[i];
    int most = std::numeric_limits<int>::min();
    for (const cell c : p) most = std::max(most, wedge(edge, q[i] - c));
    limits.emplace_back(edge, most);
  }
  const auto slack = [&](const fraction& x, const fraction& y) {
    fraction least = 1;
    for (const auto& [e, h] : limits) least = std::min<fraction>(least, e.x * y - e.y * x - h);
    return least;
  };
  fraction sum_x = 0, sum_y = 0;
  int corners = 0;
  for (const auto& [e, h] : limits) {
    for (const auto& [f, k] : limits) {
      if (wedge(e, f) <= 0) continue;
      const fraction x = fraction{h * f.x - k * e.x} / wedge(e, f);
      const fraction y = fraction{h * f.y - k * e.y} / wedge(e, f);
      if (slack(x, y) < 0) continue;
      sum_x += x, sum_y += y, ++corners;
    }
  }
  return corners == 0 ? -1 : slack(sum_x / corners, sum_y / corners).sign();
}

template <class S>
void check_coercions() {
  dice roll;
  int fits = 0;
  int misfits = 0;
  for (int i = 0; i < 1500; ++i) {
    const loop p = any_loop(roll, 2, 6, any_cell(roll, 8));
    const loop q = any_convex_loop(roll, 7);
    SCOPED_TRACE(text_of(p) + text_of(q));
    const auto a = shape_of<S>(p);
    const auto b = shape_of<S>(q);
    ASSERT_FALSE(collide(translated(a, coerce_out(a, b)), b));
    const auto inward = try_coerce_in(a, b);
    if (const int room = room_for(p, q); room != 0) {
      ASSERT_EQ(inward.error(), room > 0 ? errc{} : errc::cannot_fit);
    }
    ++(inward ? fits : misfits);
    ASSERT_TRUE(!inward || !escape(translated(a, *inward), b));
  }
  EXPECT_GT(fits, 300);
  EXPECT_GT(misfits, 300);
}

TEST(Coerce, EndsWithNoPenetrationInFixedPoint) { check_coercions<fixed64>(); }
TEST(Coerce, EndsWithNoPenetrationInFloat) { check_coercions<float>(); }

}  // namespace
}  // namespace graze::brute
