// Cylinders and cones against constructions, polytopes, support functions and `rational`.
#include <graze/rational.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "tangencies.hpp"

namespace graze::curved_test {
namespace {

using shape = built<fixed64>;

/// Well above the error of long double and of rounding to fixed64.
constexpr real slack = 1e-6L;

template <class S>
void check_tangencies(real unit, int stride) {
  int count = 0;
  for (const bool posed : {false, true}) {
    for (const tangency& pair : tangencies(posed)) {
      if (count++ % stride != 0) continue;
      SCOPED_TRACE(testing::Message{} << pair.name << ' ' << pair.a << ' ' << pair.b);
      const built<S> a{pair.a}, b{pair.b}, above{pair.b_raised(unit)}, below{pair.b_raised(-unit)};
      ASSERT_TRUE(intersects(a, b) && !penetrates(b, a));
      ASSERT_FALSE(intersects(above, a));
      ASSERT_TRUE(intersects(a, below));
      const auto touch = contact(a, b).value();
      ASSERT_EQ(touch.depth, S{0});
      ASSERT_LT(std::abs(overlap(pair.a, pair.b, to_place(touch.normal))), slack);
      ASSERT_LT(std::abs(norm(to_place(offset_between(touch.on_a, touch.on_b).value))), slack);
      ASSERT_EQ(distance(a, above).value, from<S>(unit));
      if (posed) continue;
      ASSERT_EQ(sweep(built<S>{pair.b_raised(1)}, from<S>(place{0, -3, 0}), a).value().t,
                S{1} / S{3});
    }
  }
}

TEST(Tangencies, EveryPairOfFeaturesInFixed64) { check_tangencies<fixed64>(0x1p-32L, 1); }
TEST(Tangencies, InDouble) { check_tangencies<double>(0x1p-44L, 7); }
TEST(Tangencies, InRational) { check_tangencies<rational>(0x1p-44L, 11); }

/// Calls `check(a, b, motion)` on random pairs in general position and on a lattice.
template <class Check>
void for_pairs(int count, const Check& check, bool uneven = false) {
  for (const bool lattice : {false, true}) {
    caster roll{.lattice = lattice, .uneven = uneven};
    for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
      recipe a = roll.curved();
      recipe b = roll.any();
      if (roll.dice.one_in(2)) std::swap(a, b);
      const place motion = roll.direction() * 2;
      SCOPED_TRACE(testing::Message{} << a << ' ' << b << ' ' << motion);
      check(a, b, motion);
    }
  }
}

/// With each rim replaced by a polygon inside it, or round it.
shape faceted(recipe r, bool outside) {
  if (!r.is_curved()) return shape{r};
  constexpr int sides = 24;
  const real radius = outside ? r.disc / std::cos(std::numbers::pi_v<real> / sides) : r.disc;
  const place axis = unit(r.points[1] - r.points[0]);
  const place u = unit(cross(axis, {0.3L, 0.5L, 0.7L + axis.x}));
  const std::array ends{r.points[0], r.points[1]};
  r.points = {ends[1]};
  for (int i = 0; i < sides; ++i) {
    const real angle = 2 * std::numbers::pi_v<real> * i / sides;
    const place out = (u * std::cos(angle) + cross(axis, u) * std::sin(angle)) * radius;
    r.points.push_back(ends[0] + out);
    if (r.what == kind::cylinder) r.points.push_back(ends[1] + out);
  }
  // Room for rounding the corners.
  const place middle = (ends[0] + ends[1]) * 0.5L;
  for (place& p : r.points) p = middle + (p - middle) * (outside ? 1.0001L : 0.9999L);
  r.what = kind::hull;
  return shape{r};
}

/// The depth, or the distance as a negative number.
real signed_depth(const shape& a, const shape& b) {
  const auto way = separation(a, b);
  return way ? to_real(way->depth) : -to_real(distance(a, b).value);
}

TEST(Polytopes, InscribedAndCircumscribedOnesBracketEveryAnswer) {
  int deep = 0, apart = 0, hits = 0;
  for_pairs(150, [&](const recipe& first, const recipe& second, const place& step) {
    const std::array<shape, 3> a{faceted(first, false), shape{first}, faceted(first, true)};
    const std::array<shape, 3> b{faceted(second, false), shape{second}, faceted(second, true)};
    const auto time = [&](std::size_t k) {
      const auto found = sweep(a.at(k), from<fixed64>(step), b.at(k));
      return found ? to_real(found->t) : 2;
    };
    for (std::size_t k = 0; k < 2; ++k) {
      EXPECT_LE(intersects(a.at(k), b.at(k)), intersects(a.at(k + 1), b.at(k + 1)));
      EXPECT_LE(penetrates(a.at(k), b.at(k)), penetrates(a.at(k + 1), b.at(k + 1)));
      EXPECT_LE(contains(a.at(k), b.at(2 - k)), contains(a.at(k + 1), b.at(1 - k)));
      EXPECT_LE(signed_depth(a.at(k), b.at(k)), signed_depth(a.at(k + 1), b.at(k + 1)));
      EXPECT_GE(time(k), time(k + 1));
    }
    deep += signed_depth(a[1], b[1]) > 1 ? 1 : 0;
    apart += intersects(a[1], b[1]) ? 0 : 1;
    hits += time(1) > 0 && time(1) <= 1 ? 1 : 0;
  });
  EXPECT_TRUE(deep > 50 && apart > 90 && hits > 15) << deep << ' ' << apart << ' ' << hits;
}

bool lies_in(const recipe& r, const place& p) {
  reference::dice dice;
  return least_found([&](const place& n) { return r.reach(n) - dot(n, p); }, dice) > -slack;
}

void expect_witnesses(const recipe& a, const place& on_a, const recipe& b, const place& on_b,
                      const place& apart) {
  EXPECT_TRUE(lies_in(a, on_a) && lies_in(b, on_b));
  EXPECT_LT(std::abs(norm(on_a - on_b - apart)), slack);
}

TEST(SupportFunctions, NoNormalBeatsTheContact) {
  reference::dice dice;
  int touches = 0, spread = 0;
  for_pairs(500, [&](const recipe& first, const recipe& second, const place&) {
    const shape a{first}, b{second};
    const real least = least_found([&](const place& n) { return overlap(first, second, n); }, dice);
    EXPECT_LE(signed_depth(a, b), least + slack);
    const auto [p, q] = closest_points(a, b);
    EXPECT_TRUE(lies_in(first, to_place(p)) && lies_in(second, to_place(q)));
    EXPECT_LT(std::abs(norm(to_place(p) - to_place(q)) - to_real(distance(a, b).value)), slack);

    const auto found = contact(a, b);
    if (!found) return;
    const place n = to_place(found->normal);
    EXPECT_LT(std::abs(overlap(first, second, n) - to_real(found->depth)), slack);
    expect_witnesses(first, to_place(found->on_a.point()), second, to_place(found->on_b.point()),
                     n * to_real(found->depth));
    const auto all = manifold(a, b).value();
    fixed64 deepest = -1;
    for (const auto& point : all.points()) {
      deepest = std::max(deepest, point.depth.value);
      expect_witnesses(first, to_place(point.on_a.point()), second, to_place(point.on_b.point()),
                       n * to_real(point.depth.value));
    }
    EXPECT_TRUE(deepest == found->depth && all.normal == found->normal);
    touches += penetrates(a, b) ? 0 : 1;
    spread += all.size > 1 ? 1 : 0;
  });
  EXPECT_TRUE(touches > 10 && spread > 60) << touches << ' ' << spread;
}

/// These are pruned by their facets, climbed, and too many for an approximation to hold.
TEST(SupportFunctions, NoNormalBeatsTheContactWithALargeHull) {
  caster cast;
  int hits = 0;
  for (const int count : {20, 70, 300}) {
    recipe second{kind::hull, {}};
    second.turn = {0.5, -0.25, 0.125};
    while (std::ssize(second.points) < count) {
      const place p = unit(cast.direction()) * 4096;
      second.points.push_back(place{std::round(p.x), std::round(2 * p.y), std::round(3 * p.z)} *
                              0x1p-12L);
    }
    const shape b{second};
    for (int i = 0; i < 12; ++i) {
      const recipe first = cast.curved().moved(cast.point(2));
      const shape a{first};
      const auto along = [&](const place& n) { return overlap(first, second, n); };
      EXPECT_LE(signed_depth(a, b), least_found(along, cast.dice) + slack);
      const auto found = contact(a, b);
      const auto [p, q] = closest_points(a, b);
      const place n = found ? to_place(found->normal) : unit(to_place(q) - to_place(p));
      EXPECT_LT(std::abs(along(n) - signed_depth(a, b)), 64 * slack);
      hits += found ? 1 : 0;
    }
  }
  EXPECT_TRUE(hits > 10 && hits < 33) << hits;
}

TEST(SupportFunctions, ASweepEndsOnBothShapes) {
  int hits = 0;
  for_pairs(500, [&](const recipe& first, const recipe& second, const place& step) {
    const auto found = sweep(shape{first}, from<fixed64>(step), shape{second});
    if (!found || found->started_inside) return;
    const recipe moved = first.moved(step * to_real(found->t));
    const place n = -to_place(found->normal.value());
    EXPECT_LT(std::abs(overlap(moved, second, n)), 4 * slack);
    EXPECT_GT(dot(n, step), -slack);
    expect_witnesses(moved, to_place(found->point.value()), second, to_place(found->point.value()),
                     {});
    ++hits;
  });
  EXPECT_GT(hits, 70);
}

TEST(ClosedForms, ABallAgreesWithTheGeneralSearch) {
  int hits = 0, cone_hits = 0;
  for_pairs(1500, [&](const recipe& first, const recipe& second, const place& step) {
    const recipe& r = first.is_curved() ? first : second;
    const auto start = from<fixed64>(r.points[0]), end = from<fixed64>(r.points[1]);
    const ball b{from<fixed64>(step * 0.25L), from<fixed64>(first.margin)};
    const auto check = [&](const auto& a) {
      EXPECT_EQ(intersects(a, b), intersects(shape{a}, shape{b}));
      EXPECT_EQ(penetrates(b, a), penetrates(shape{a}, shape{b}));
      EXPECT_TRUE(contact(a, b) == contact(shape{a}, shape{b}));
      EXPECT_TRUE(contact(b, a) == contact(shape{b}, shape{a}));
      return intersects(a, b) ? 1 : 0;
    };
    hits += check(cylinder{start, end, from<fixed64>(r.disc)});
    cone_hits += check(cone{end, start, from<fixed64>(r.disc)});
  });
  EXPECT_GT(hits, 400);
  EXPECT_GT(cone_hits, 200);
}

/// The cone's slope is 4 to 3, so the lattice has points on its side and a whole way off it.
TEST(ClosedForms, ABallTouchesAConeAsTheGeneralSearchSays) {
  using V = vec<fixed64, d3>;
  int touches = 0;
  for (const int disc : {0, 6}) {
    const cone a{V{0, 8, 0}, V{0, 0, 0}, fixed64{disc}};
    for (int i = 0; i < 13 * 20 * 3; ++i) {
      const int x = i % 13, y = i / 13 % 20 - 6,
                reach = std::array{0, 2, 5}.at(static_cast<std::size_t>(i / 260));
      for (const int hair : {-1, 0, 1}) {
        const ball b{V{fixed64{x} + fixed64::from_raw(hair), fixed64{y}, 0}, fixed64{reach}};
        const bool meets = intersects(shape{a}, shape{b}), enters = penetrates(shape{a}, shape{b});
        ASSERT_EQ(intersects(a, b), meets) << x << ' ' << y << ' ' << reach << ' ' << hair;
        ASSERT_EQ(penetrates(b, a), enters) << x << ' ' << y << ' ' << reach << ' ' << hair;
        touches += meets && !enters ? 1 : 0;
      }
    }
  }
  EXPECT_GT(touches, 80);
}

/// Lengths that are powers of two have exact roots, so the closed form sees these ties as zeros.
TEST(ClosedForms, ABallThatIsAsNearToTwoFacesFollowsTheTieRule) {
  using V = vec<fixed64, d3>;
  const cylinder a{V{0, 4, 0}, V{0, 0, 0}, fixed64{4}};
  for (int i = 0; i < 6 * 7; ++i) {
    const ball b{V{i % 6, i / 6 - 1, 0}, fixed64{1}};
    for (const V& preferred : {V{}, V{1, 0, 0}, V{0, -1, 0}}) {
      ASSERT_TRUE(contact(a, b, preferred) == contact(shape{a}, shape{b}, preferred)) << i;
      ASSERT_TRUE(contact(b, a, preferred) == contact(shape{b}, shape{a}, preferred)) << i;
    }
  }
}

/// Far from a size of 1, fixed point of 100 bits runs out of range or of digits.
TEST(ClosedForms, ABallOfAnySizeAgreesWithRational) {
  int hits = 0;
  for (int power = -24; power <= 24; power += 2) {
    for_pairs(8, [&](const recipe& first, const recipe& second, const place& step) {
      const recipe& r = first.is_curved() ? first : second;
      const real unit = std::ldexp(1.0L, power);
      const cone a{from<fixed64>(r.points[0] * unit), from<fixed64>(r.points[1] * unit),
                   from<fixed64>(r.disc * unit)};
      const ball b{from<fixed64>(step * (unit / 8)), from<fixed64>(2 * unit)};
      const auto own = contact(a, b);
      const auto truth = contact(scalar_cast<rational>(a), scalar_cast<rational>(b));
      ASSERT_EQ(own.has_value(), truth.has_value());
      if (!own) return;
      EXPECT_EQ(own->depth, scalar_cast<fixed64>(truth->depth));
      EXPECT_EQ(own->on_a.local(), scalar_cast<fixed64>(truth->on_a.local()));
      EXPECT_TRUE(own == contact(shape{a}, shape{b}));
      ++hits;
    });
  }
  EXPECT_GT(hits, 50);
}

/// A frustum may be a box, or a box's corner with no far end.
TEST(Frusta, AnswerAsTheBoxesThatTheyEqual) {
  using V = vec<fixed64, d3>;
  using wall = half_space<fixed64, d3>;
  const auto walls = [](const V& far, int facing) {
    return frustum<fixed64, d3>{{wall{{}, {-1, 0, 0}}, wall{{}, {0, -1, 0}}, wall{{}, {0, 0, -1}},
                                 wall{far, {facing, 0, 0}}, wall{far, {0, facing, 0}},
                                 wall{far, {0, 0, facing}}}};
  };
  const std::array<std::array<shape, 2>, 2> twins{
      {{shape{walls({2, 3, 4}, 1)}, shape{aabb<fixed64, d3>::from_min_max({}, {2, 3, 4})}},
       {shape{walls({-1, -1, -1}, -1)}, shape{aabb<fixed64, d3>::from_min_max({}, {99, 99, 99})}}}};
  int hits = 0;
  for_pairs(40, [&](const recipe& first, const recipe& second, const place& step) {
    const shape a{first.is_curved() ? first : second};
    for (const auto& [view, box] : twins) {
      EXPECT_EQ(penetrates(a, view), penetrates(a, box));
      EXPECT_EQ(distance(a, view), distance(a, box));
      EXPECT_TRUE(separation(view, a) == separation(box, a));
      EXPECT_TRUE(sweep_strict(a, from<fixed64>(step), view) ==
                  sweep_strict(a, from<fixed64>(step), box));
      hits += intersects(a, view) ? 1 : 0;
    }
  });
  EXPECT_TRUE(hits > 40 && hits < 120) << hits;
}

TEST(Frusta, EachCornerOfAnEndlessBeamCanBeTheNearest) {
  using V = vec<fixed64, d3>;
  using wall = half_space<fixed64, d3>;
  const wall end{{}, {0, 0, -1}};
  const frustum<fixed64, d3> beam{{wall{{-1, 0, 0}, {-1, 0, 0}}, wall{{1, 0, 0}, {1, 0, 0}},
                                   wall{{0, -1, 0}, {0, -1, 0}}, wall{{0, 1, 0}, {0, 1, 0}}, end,
                                   end}};
  const auto box = aabb<fixed64, d3>::from_min_max({-1, -1, 0}, {1, 1, 99});
  for (const int x : {-1, 1}) {
    for (const int y : {-1, 1}) {
      const shape a{cylinder{V{4 * x, 5 * y, -4}, V{5 * x, 7 * y, -4}, fixed64{1}}};
      EXPECT_EQ(distance(a, shape{beam}), distance(a, shape{box})) << x << ' ' << y;
      EXPECT_EQ(closest_points(a, shape{beam}).on_b, (V{x, y, 0}));
    }
  }
}

/// The exact answer, rounded again, is the narrower scalar's.
template <class S>
void check_against_rational(int count, bool uneven = false) {
  const auto narrow = [](const auto& x) { return scalar_cast<S>(x); };
  for_pairs(
      count,
      [&](const recipe& first, const recipe& second, const place& step) {
        const built<S> a{first}, b{second};
        const built<rational> x{first}, y{second};
        ASSERT_EQ(penetrates(a, b), penetrates(x, y));
        EXPECT_EQ(distance(a, b).value, narrow(distance(x, y).value));
        const auto way = contact(a, b);
        const auto exact = contact(x, y);
        ASSERT_EQ(way.has_value(), exact.has_value());
        if (way) {
          EXPECT_TRUE(way->depth == narrow(exact->depth) && way->normal == narrow(exact->normal));
          EXPECT_TRUE(way->on_a == narrow(exact->on_a) && way->on_b == narrow(exact->on_b));
        }
        const auto hit = sweep_strict(a, from<S>(step), b);
        const auto exact_hit = sweep_strict(x, from<rational>(step), y);
        ASSERT_EQ(hit.has_value(), exact_hit.has_value());
        if (!hit || hit->started_inside) return;
        EXPECT_TRUE(hit->t == narrow(exact_hit->t) &&
                    hit->normal == narrow(exact_hit->normal.value()) &&
                    hit->point == narrow(exact_hit->point.value()));
      },
      uneven);
}

TEST(Rational, Fixed64AgreesBitForBit) { check_against_rational<fixed64>(200); }
TEST(Rational, Fixed64AgreesAtEveryMagnitude) { check_against_rational<fixed64>(40, true); }
TEST(Rational, DoubleAgreesBitForBit) { check_against_rational<double>(60); }

}  // namespace
}  // namespace graze::curved_test
