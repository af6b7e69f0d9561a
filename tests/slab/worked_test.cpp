// Ties, tangencies and errors, with answers that can be checked on paper.
#include <graze/query/cone_entry.hpp>
#include <graze/query/slab/support.hpp>
#include <graze/query/slab/sweep.hpp>
#include <graze/scalar/plain.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "support/outcome.hpp"

namespace graze::slab_cases {
namespace {

using reference::error_of;
using S = fixed64;
using V = vec<S, d3>;
using W = vec<S, d2>;
using R = rotation<S, d3>;

constexpr S tick = S::from_raw(1);
constexpr S most = std::numeric_limits<S>::max();

S n(double x) { return scalar_cast<S>(x); }
V v(double x, double y, double z) { return {n(x), n(y), n(z)}; }
W w(double x, double z) { return {n(x), n(z)}; }
slab<S> between(double bottom, double top) { return {n(bottom), n(top)}; }

/// A quarter turn about z, which takes +y to -x.
const R toppled{S{1}, S{0}, S{0}, S{1}};

TEST(SlabSupport, ACapsuleNarrowsTowardItsTip) {
  const capsule post{v(1, 0, 2), v(1, 10, 2), S{5}};
  EXPECT_EQ(slab_support(post, between(4, 5), w(3, 4)), w(4, 6));
  EXPECT_EQ(slab_support(post, between(13, 20), w(-1, 0)), w(-3, 2));
  EXPECT_EQ(slab_support(post, between(-4, -4), w(0, 7)), w(1, 5));
  EXPECT_EQ(slab_support(post, between(15, 20), w(1, 1)), w(1, 2));
  EXPECT_FALSE(slab_support(post, {S{15} + tick, S{20}}, w(1, 1)));
  EXPECT_EQ(slab_support(ball{v(0, 0, 0), S{2}}, between(1, 9), w(1, 0)), (W{sqrt(S{3}), S{0}}));
}

TEST(SlabSupport, ALeaningCylinderIsCutOnItsSideAndOnItsRim) {
  const cylinder log{v(0, 0, 0), v(30, 40, 0), S{20}};
  EXPECT_EQ(slab_support(log, between(20, 20), w(1, 0)), w(40, 0));
  EXPECT_EQ(slab_support(log, between(20, 20), w(0, 1)), w(15, 20));
  EXPECT_EQ(slab_support(log, between(0, 99), w(1, 0)), w(46, 0));
  EXPECT_EQ(slab_support(log, between(52, 99), w(1, 0)), w(14, 0));
  EXPECT_FALSE(slab_support(log, {S{52} + tick, S{99}}, w(1, 0)));
}

TEST(SlabSupport, AConeIsCutInEveryConic) {
  const cone hat{v(0, 8, 0), v(0, 0, 0), S{10}};
  EXPECT_EQ(slab_support(hat, between(4, 6), w(3, -4)), w(3, -4));
  EXPECT_EQ(slab_support(hat, between(8, 9), w(3, -4)), w(0, 0));
  // x² = y² + z²
  const cone beam{v(0, 0, 0), v(10, 0, 0), S{10}};
  EXPECT_EQ(slab_support(beam, between(4, 4), w(-5, 3)), w(5, 3));
  EXPECT_EQ(slab_support(beam, between(6, 7), w(0, 1)), w(10, 8));
  // Its top line is level.
  const cone nose{v(0, 0, 0), v(4, -3, 0), n(3.75)};
  EXPECT_EQ(slab_support(nose, between(0, 1), w(1, 0)), w(6.25, 0));
  EXPECT_EQ(slab_support(nose, between(0, 1), w(0, 1)), w(0, 0));
}

TEST(SlabSupport, TiesGoToTheLeastXAndThenZ) {
  const cylinder log{v(0, 0, 0), v(10, 0, 0), S{5}};
  EXPECT_EQ(slab_support(log, between(-9, 9), w(1, 0)), w(10, -5));
  EXPECT_EQ(slab_support(log, between(3, 9), w(1, 0)), w(10, -4));
  EXPECT_EQ(slab_support(log, between(3, 9), w(0, 1)), w(0, 4));
  EXPECT_EQ(slab_support(capsule{log.b(), log.a(), S{5}}, between(5, 5), w(0, 1)), w(0, 0));
  EXPECT_EQ(slab_support(cone{v(9, 0, 0), v(0, 0, 0), S{5}}, between(-1, 1), w(-1, 0)), w(0, -5));
}

TEST(SlabSupport, CentredAndPosedFormsKeepTheirExactEnds) {
  // Its top lies half a raw unit above 1.
  const centered_cone<S> spike{V{}, R{}, S{2} + tick, S{1}};
  EXPECT_TRUE(slab_support(spike, between(1, 2), w(1, 0)));
  EXPECT_FALSE(slab_support(spike, {S{1} + tick, S{2}}, w(1, 0)));
  const auto drum = centered_cylinder<S>{v(0, 1, 0), R{}, S{2}, S{3}};
  const posed lying{v(0, 0, 9), toppled, drum.with_extension(S{2}).with_widening(S{2})};
  EXPECT_EQ(slab_support(lying, between(3, 4), w(-1, 1)), w(-3, 13));
  const centered_capsule<S, d3> far{V{most, S{0}, S{0}}, toppled, S{4}, S{1}};
  EXPECT_EQ(slab_support(far, between(0, 0), w(-1, 0)), (W{most - S{3}, S{0}}));
  EXPECT_EQ(try_slab_support(far, between(0, 0), w(1, 0)).error(), errc::out_of_range);
}

TEST(SlabSupport, RefusesBadInput) {
  const ball orb{V{}, S{1}};
  EXPECT_EQ(try_slab_support(orb, between(1, 0), w(1, 0)).error(), errc::negative_size);
  EXPECT_EQ(error_of([&] { return slab_support(orb, between(0, 1), W{}); }), errc::zero_direction);
  const ball<double, d3> real{{}, 1.0};
  EXPECT_EQ(try_slab_support(real, {0.0, HUGE_VAL}, {1.0, 0.0}).error(), errc::not_finite);
  EXPECT_EQ(try_slab_support(real, {0.0, 1.0}, {std::nan(""), 0.0}).error(), errc::not_finite);
}

hit<S, d3> hit_at(double t, const V& point, const V& normal) {
  return {.t = n(t), .point = point, .normal = normal};
}

const triangle ramp{v(0, 0, -8), v(0, 0, 8), v(8, 8, 0)};

TEST(SlabSweep, OnlyThePartInTheSlabCounts) {
  const segment path{w(-8, 0), w(8, 0)};
  EXPECT_EQ(slab_sweep(path, S{2}, between(4, 6), ramp), hit_at(0.625, v(4, 4, 0), v(-1, 0, 0)));
  EXPECT_EQ(slab_sweep(path, S{0}, between(4, 4), ramp, S{16}),
            hit_at(12, v(4, 4, 0), v(-1, 0, 0)));
  EXPECT_EQ(slab_sweep(path, S{0}, between(8, 9), ramp), hit_at(1, v(8, 8, 0), v(-1, 0, 0)));
  EXPECT_FALSE(slab_sweep(path, S{9}, {S{8} + tick, S{9}}, ramp));
  EXPECT_FALSE(slab_sweep(segment{path.a(), W{S{8} - tick, S{0}}}, S{0}, between(8, 9), ramp));
}

TEST(SlabSweep, KeepsAGrazingChord) {
  const obb crate{v(2, 0, -2), toppled, v(1, 2, 2)};
  // The chord is 5 from the corner at zero, and no unit direction in fixed64 runs along it.
  const segment chord{w(-7, 1), w(1, 7)};
  EXPECT_EQ(slab_sweep(chord, S{5}, between(0, 0), crate, S{10}),
            hit_at(5, V{}, V{S{-3} / S{5}, S{0}, S{4} / S{5}}));
  EXPECT_FALSE(slab_sweep(chord, S{5} - tick, between(0, 0), crate, S{10}));
}

TEST(SlabSweep, TheDistanceIsRoundedOnce) {
  const segment path{w(-1, 0), w(2, 0)};
  EXPECT_EQ(slab_sweep(path, S{0}, between(0, 0), ramp, S{3000})->t, S{1000});
  EXPECT_EQ(slab_sweep(segment{w(-1, 0), w(1, 0)}, S{0}, between(0, 0), ramp, tick)->t, S{0});
  EXPECT_EQ(slab_sweep(segment{w(-1, 0), w(1, 0)}, S{0}, between(0, 0), ramp, S::from_raw(3))->t,
            S::from_raw(2));
  const ray sight{w(-8, 0), w(2, 0)};
  EXPECT_EQ(slab_sweep(sight, S{1}, between(0, 0), ramp, most)->t, n(3.5));
  EXPECT_TRUE(slab_sweep(sight, S{1}, between(0, 0), ramp, n(3.5)));
  EXPECT_FALSE(slab_sweep(sight, S{1}, between(0, 0), ramp, n(3.5) - tick));
}

TEST(SlabSweep, StartsInsideOrTouching) {
  const hit<S, d3> inside{.started_inside = true};
  const segment still{w(3, 0), w(3, 0)};
  EXPECT_EQ(slab_sweep(still, S{0}, between(0, 8), ramp, S{0}), inside);
  EXPECT_EQ(slab_sweep(segment{w(3, 0), w(-9, 0)}, S{1}, between(4, 4), ramp), inside);
  EXPECT_FALSE(slab_sweep(still, S{1} - tick, between(4, 4), ramp));
}

TEST(SlabSweep, TiesGoToTheLowestPointAndTheMostOpposedNormal) {
  const triangle wall{v(0, 0, -4), v(0, 4, 4), v(0, 9, 0)};
  EXPECT_EQ(slab_sweep(segment{w(4, 0), w(0, 0)}, S{1}, between(1, 5), wall),
            hit_at(0.75, v(0, 2, 0), v(1, 0, 0)));
  EXPECT_EQ(slab_sweep(segment{w(0, 8), w(0, 0)}, S{0}, between(1, 5), wall),
            hit_at(0.5, v(0, 4, 4), v(0, 0, 1)));
  const auto box = aabb<S, d3>::from_min_max(v(0, 0, 0), v(4, 4, 4));
  EXPECT_EQ(slab_sweep(segment{w(-3, 4), w(3, -4)}, S{0}, between(1, 2), box),
            hit_at(0.5, v(0, 1, 0), v(-1, 0, 0)));
  EXPECT_EQ(slab_sweep(segment{w(-3, -4), w(3, 4)}, S{0}, between(-1, 2), box),
            hit_at(0.5, V{}, V{S{-3} / S{5}, S{0}, S{-4} / S{5}}));
}

TEST(SlabSweep, ReportsAPointOutOfRange) {
  const obb crate{V{most, S{0}, S{0}}, R{}, v(9, 1, 1)};
  const auto found = slab_sweep(ray{W{most, S{-3}}, w(1, 1)}, S{0}, between(0, 0), crate, S{9});
  EXPECT_EQ(found, (hit<S, d3>{.t = S{2}, .normal = v(0, 0, -1)}));
}

TEST(SlabSweep, RefusesBadInput) {
  const auto refusal = [](const auto& path, double radius, double top, double total) {
    return error_of([&] { return slab_sweep(path, n(radius), between(0, top), ramp, n(total)); });
  };
  const segment path{w(0, 0), w(1, 0)};
  EXPECT_EQ(refusal(path, -1, 1, 1), errc::negative_size);
  EXPECT_EQ(refusal(path, 1, -1, 1), errc::negative_size);
  EXPECT_EQ(refusal(path, 1, 1, -1), errc::negative_size);
  EXPECT_EQ(refusal(path, 1, 1, 0), errc::zero_size);
  EXPECT_EQ(refusal(ray{w(0, 0), w(1, 0)}, 1, 1, -1), errc::negative_size);
  EXPECT_EQ(refusal(ray{w(0, 0), w(1, 0)}, 1, 1, 0), errc{});
  EXPECT_EQ(error_of([] {
              return slab_sweep(segment<double, d2>{{}, {}}, HUGE_VAL, {0.0, 1.0},
                                triangle<double, d3>{{}, {}, {}});
            }),
            errc::not_finite);
}

using enum triangle_part;

/// x² + z² ≤ y², up to y = 8.
const cone lamp{v(0, 0, 0), v(0, 8, 0), S{8}};

void expect_entry(const V& a, const V& b, const V& c, const V& point, triangle_part part) {
  const triangle sail{a, b, c};
  EXPECT_EQ(first_in_cone(lamp, sail), (cone_entry<V>{point.y / S{8}, point, part}));
  EXPECT_EQ(first_in_cone(V{}, v(0, 1, 0), S{8}, S{8}, sail),
            (cone_entry<V>{point.y, point, part}));
}

TEST(ConeEntry, FindsEachFeature) {
  expect_entry(v(0, 7, 0), v(1, 6, 0), v(0, 2, 1), v(0, 2, 1), bc);
  expect_entry(v(3, -9, 0), v(9, 9, 9), v(3, 9, 0), v(3, 3, 0), ca);
  expect_entry(v(3, -9, -20), v(3, -9, 20), v(3, 20, 0), v(3, 3, 0), face);
  expect_entry(v(-9, -9, 0), v(9, -9, 0), v(0, 9, 0), V{}, face);
  // An edge that is parallel to the side, and one that lies on it.
  expect_entry(v(4, 0, 0), v(-4, 8, 0), v(9, 8, 0), v(2, 2, 0), ab);
  expect_entry(v(-3, -3, 0), v(5, 5, 0), v(9, 0, 0), V{}, ab);
}

TEST(ConeEntry, TiesGoToABThenBCThenCAThenTheFace) {
  expect_entry(v(-9, 5, 3), v(9, 5, 3), v(0, 5, -9), v(-4, 5, 3), ab);
  expect_entry(v(9, 5, 3), v(-9, 5, 3), v(0, 5, -9), v(4, 5, 3), ab);
  expect_entry(v(0, 5, -90), v(90, 5, 3), v(-90, 5, 3), v(4, 5, 3), bc);
  expect_entry(v(90, 5, 3), v(0, 5, -90), v(-90, 5, 3), v(-4, 5, 3), ca);
  expect_entry(v(90, 5, 5), v(0, 5, -90), v(-90, 5, 5), v(0, 5, 5), ca);
  expect_entry(v(90, 5, 6), v(0, 5, -90), v(-90, 5, 6), v(0, 5, 0), face);
  expect_entry(v(0, 2, 0), v(0, 7, 0), v(1, 7, 0), v(0, 2, 0), ab);
}

TEST(ConeEntry, TouchingCountsAndTheOtherNappeDoesNot) {
  expect_entry(v(8, -9, -20), v(8, -9, 20), v(8, 20, 0), v(8, 8, 0), face);
  const S past = S{8} + tick;
  EXPECT_FALSE(first_in_cone(
      lamp, triangle{V{past, S{-9}, S{-20}}, V{past, S{-9}, S{20}}, V{past, S{20}, S{0}}}));
  EXPECT_FALSE(first_in_cone(lamp, triangle{v(-9, -1, 0), v(9, -1, 0), v(0, -5, 0)}));
}

TEST(ConeEntry, DegenerateShapesAreOrdinary) {
  expect_entry(v(1, 1, 0), v(1, 1, 0), v(1, 1, 0), v(1, 1, 0), ab);
  expect_entry(v(3, 0, 0), v(3, 1, 0), v(3, 9, 0), v(3, 3, 0), bc);
  const cone needle{v(0, 0, 0), v(8, 0, 0), S{0}};
  EXPECT_EQ(first_in_cone(needle, triangle{v(2, -1, -1), v(2, -1, 1), v(6, 1, 0)}),
            (cone_entry<V>{n(0.5), v(4, 0, 0), face}));
  EXPECT_EQ(first_in_cone(needle, triangle{v(6, -1, 0), v(6, 1, 0), v(-2, 1, 0)}),
            (cone_entry<V>{n(0.25), v(2, 0, 0), ca}));
}

TEST(ConeEntry, APosedTriangleGivesAnAnchorInItsFrame) {
  // In the world its plane is x = most + 4, and the apex is out of range in its frame.
  const pose frame{V{most, -most, S{0}}, toppled};
  const posed sail{frame, triangle{V{most, S{-4}, S{-9}}, V{most, S{-4}, S{9}}, v(0, -4, 0)}};
  const auto found = first_in_cone(V{most, S{1}, S{0}}, v(0, -1, 0), S{16}, S{48}, sail);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->part, face);
  EXPECT_EQ(found->t, S{4} / S{3});
  const V third{S{-1} / S{3}, S{0}, S{0}};
  // 2^32 is 1 more than a multiple of 3.
  EXPECT_EQ(found->point, (anchor{frame, V{most + third.x, S{-4}, S{0}}, third}));
  EXPECT_EQ(found->point.try_point().error(), errc::out_of_range);

  const posed turned{V{}, toppled, centered_cone<S>{v(0, -4, 0), R{}, S{8}, S{8}}};
  EXPECT_EQ(first_in_cone(turned, triangle{v(-9, 2, -9), v(-9, 2, 9), v(9, 2, 0)}),
            (cone_entry<V>{n(0.25), v(2, 2, 0), face}));
}

TEST(ConeEntry, RefusesBadInput) {
  const auto refusal = [](double y, double height, double radius) {
    return error_of([&] {
      return first_in_cone(vec<double, d3>{}, {0.0, y, 0.0}, height, radius,
                           triangle<double, d3>{{}, {}, {}});
    });
  };
  EXPECT_EQ(refusal(2, 1, 1), errc::not_unit);
  EXPECT_EQ(refusal(1, 0, 1), errc::zero_size);
  EXPECT_EQ(refusal(1, -1, 1), errc::negative_size);
  EXPECT_EQ(refusal(1, 1, -1), errc::negative_size);
  EXPECT_EQ(refusal(1, HUGE_VAL, 1), errc::not_finite);
}

TEST(SlabQueries, TakeAPlainScalar) {
  using P = plain<double>;
  const ball<P, d3> orb{{}, P{5}};
  EXPECT_EQ(slab_support(orb, {P{3}, P{4}}, {P{1}, P{0}}), (vec<P, d2>{P{4}, P{0}}));
}

}  // namespace
}  // namespace graze::slab_cases
