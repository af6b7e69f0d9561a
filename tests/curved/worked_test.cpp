// Cylinders and cones in fixed64, with answers worked out on paper.
#include <array>
#include <vector>

#include "query/common.hpp"
#include "support/usage.hpp"
#include "tangencies.hpp"

namespace graze::worked {
namespace {

constexpr cylinder drum{v(0, 0, 0), v(0, 4, 0), S{3}};
constexpr cone spike{v(0, 4, 0), v(0, 0, 0), S{3}};
constexpr auto ground = box(v(-20, -2, -20), v(20, 0, 20));

constexpr S fifths(int count) { return S{count} / S{5}; }

static_assert(intersects(cone{v(0, 4, 0), v(0, 0, 0), S{3}}, ball{v(7, 3, 0), S{5}}));
static_assert(!penetrates(cone{v(0, 4, 0), v(0, 0, 0), S{3}}, ball{v(7, 3, 0), S{5}}));

TEST(CurvedShapes, NameTheirErrors) {
  EXPECT_EQ(cylinder<S>::try_make(v(1, 1, 1), v(1, 1, 1), 1).error(), errc::zero_size);
  EXPECT_EQ(cone<S>::try_make(v(0, 1, 0), {}, -1).error(), errc::negative_size);
  EXPECT_EQ(cone<double>::try_make({0, 1, 0}, {}, HUGE_VAL).error(), errc::not_finite);
  EXPECT_EQ(centered_cylinder<S>::try_make({}, v(0, 1, 0), 0, 1).error(), errc::zero_size);
  EXPECT_EQ(centered_cone<S>::try_make({}, v(0, 2, 0), 1, 1).error(), errc::not_unit);
  EXPECT_EQ(error_of([] { return centered_cone<S>{{}, skew, 1, 1}.with_widening(-raw); }),
            errc::negative_size);
}

TEST(CurvedShapes, WithNoRadiusAreSegments) {
  const cone line{v(0, 4, 0), v(0, 0, 0), S{0}};
  EXPECT_TRUE(contains(line, v(0, 1, 0)));
  EXPECT_FALSE(penetrates(line, point{v(0, 1, 0)}));
  EXPECT_FALSE(penetrates(cylinder{v(0, 4, 0), v(0, 0, 0), S{0}}, point{v(0, 1, 0)}));
  EXPECT_EQ(distance(line, v(3, 8, 0)).value, S{5});
}

// A closed frustum has no directions of its own, where each of its planes has.
TEST(CurvedShapes, AreCulledByEachPlaneOfAClosedFrustum) {
  using wall = half_space<S, d3>;
  const frustum<S, d3> view{{wall{v(-9, 0, 0), v(-1, 0, 0)}, wall{v(9, 0, 0), v(1, 0, 0)},
                             wall{v(0, -9, 0), v(0, -1, 0)}, wall{v(0, 9, 0), v(0, 1, 0)},
                             wall{v(0, 0, -9), v(0, 0, -1)}, wall{v(0, 0, 9), v(0, 0, 1)}}};
  const auto slanted = [](int x, int y, int z) { return wall{v(50, 50, 50), v(x, y, z)}; };
  const frustum<S, d3> open{{slanted(3, 1, 1), slanted(1, 3, 1), slanted(1, 1, 3), slanted(2, 2, 1),
                             slanted(1, 2, 2), slanted(2, 1, 2)}};
  const auto check = [&](const auto& shape, bool culled) {
    // What an earlier query leaves on the stack must not matter.
    const std::array answers{is_culled(open, shape), is_culled(view, shape)};
    EXPECT_EQ(answers, (std::array{false, culled}));
  };
  for (const int x : {-13, -12, -7, 0, 7, 12, 13}) {
    for (const int y : {-14, -13, -7, 0, 7, 9, 10}) {
      const bool culled = x < -12 || x > 12 || y < -13 || y > 9;
      check(translated(drum, v(x, y, x)), culled);
      check(translated(spike, v(x, y, x)), culled);
    }
  }
}

TEST(CurvedShapes, CentredEndsNeedNotBeRepresentable) {
  const auto far =
      centered_cylinder<S>{v(0, top, 0), v(0, 1, 0), top, top}.with_extension(top).with_widening(
          top);
  EXPECT_TRUE(contains(far, v(top, 0, top)));
  EXPECT_EQ(distance(far, v(top, -1, top)).value, S{1});
  EXPECT_EQ(try_support(far, v(0, 1, 0)).error(), errc::out_of_range);
  EXPECT_TRUE(try_support_anchor(far, v(0, 1, 0)));

  const centered_cone<S> odd{{}, rotation<S, d3>{}, raw * 3, 1};
  EXPECT_TRUE(contains(odd, v(0, raw, 0)));
  EXPECT_FALSE(contains(odd, v(0, raw * 2, 0)));
}

TEST(CurvedShapes, WideningKeepsTheRimSharpAndExpandingRoundsIt) {
  const centered_cylinder<S> can{v(0, 2, 0), v(0, 1, 0), 4, 3};
  EXPECT_TRUE(contains(can.with_widening(5).with_extension(10), v(8, 9, 0)));
  EXPECT_TRUE(contains(expanded{can, S{5}}, v(6, 8, 0)));
  EXPECT_FALSE(contains(expanded{can, S{5}}, v(6, S{8} + raw, 0)));
}

static_assert(intersects(drum, ball{v(6, 8, 0), S{5}}) &&
              !penetrates(ball{v(6, 8, 0), S{5}}, drum));

TEST(CurvedPoints, SupportTakesTheLeastOfAFlatPart) {
  EXPECT_EQ(support(drum, v(0, 1, 0)), v(-3, 4, 0));
  EXPECT_EQ(support(drum, v(3, 0, 4)), v(fifths(9), 0, fifths(12)));
  EXPECT_EQ(support(spike, v(4, 3, 0)), v(0, 4, 0));
  EXPECT_EQ(support(spike, v(-4, 3, 0)), v(-3, 0, 0));
  EXPECT_EQ(support(spike, v(4, S{3} - raw, 0)), v(3, 0, 0));
  EXPECT_EQ(support(expanded{spike, S{5}}, v(3, 4, 0)), v(3, 8, 0));
}

TEST(CurvedPoints, BoundsRoundOutward) {
  EXPECT_EQ(bounds(cylinder{v(0, 0, 0), v(3, 4, 0), S{5}}), box(v(-4, -3, -5), v(7, 7, 5)));
  const auto tilted = bounds(cone{v(1, 1, 0), v(0, 0, 0), S{1}});
  EXPECT_EQ(tilted.min().x, S::from_raw(-3037000500));
  EXPECT_EQ(tilted.max(), v(1, 1, 1));
  EXPECT_EQ(bounding_ball(cylinder{v(0, -4, 0), v(0, 4, 0), S{3}}), (ball{v(0, 0, 0), S{5}}));
}

TEST(CurvedPoints, NearestPoints) {
  EXPECT_EQ(closest_point(drum, v(6, 8, 0)), v(3, 4, 0));
  EXPECT_EQ(closest_point(drum, v(1, raw, 2)), v(1, raw, 2));
  EXPECT_EQ(closest_point(spike, v(half * 11, 5, 0)), v(half * 3, 2, 0));
  EXPECT_EQ(distance_squared(drum, v(4, 5, 0)).value, S{2});
  EXPECT_EQ(compare_distance(spike, point{v(half * 11, 5, 0)}, S{5}), 0);
  EXPECT_EQ(compare_distance(point{v(6, 8, 0)}, drum, ball{v(6, 1, 0), S{2}}), 0);
  EXPECT_EQ(compare_distance(point{v(6, 8, 0)}, drum, ball{v(6, 1, 0), S{2} + raw}), 1);

  // Half a raw unit goes to the even neighbour.
  const centered_cylinder<S> odd{{}, v(0, 1, 0), raw, 1};
  EXPECT_EQ(distance(odd, v(0, raw * 3, 0)).value, raw * 2);
  EXPECT_EQ(distance(odd, v(0, raw * 4, 0)).value, raw * 4);
}

TEST(CurvedContains, ATightFitCounts) {
  EXPECT_TRUE(contains(drum, spike));
  EXPECT_FALSE(contains(spike, drum));
  EXPECT_TRUE(contains(spike, ball{v(0, half * 3, 0), half * 3}));
  EXPECT_FALSE(contains(spike, ball{v(raw, half * 3, 0), half * 3}));
  EXPECT_TRUE(contains(ball{v(0, 0, 0), S{5}}, drum));
  EXPECT_FALSE(contains(ball{v(raw, 0, 0), S{5}}, drum));
  EXPECT_TRUE(contains(box(v(-3, 0, -3), v(3, 4, 3)), drum));
  EXPECT_TRUE(contains(cylinder{v(-3, 0, 0), v(3, 0, 0), S{5}}, drum));
  EXPECT_FALSE(contains(cylinder{v(-3, 0, 0), v(3, 0, 0), S{5} - raw}, drum));
  EXPECT_EQ(side_of(plane<S, d3>{v(0, 4, 0), v(-4, -3, 0)}, spike), plane_side::intersecting);
  EXPECT_EQ(side_of(plane<S, d3>{v(raw, 4, 0), v(-4, -3, 0)}, spike), plane_side::front);
}

TEST(CurvedCasts, RaysAndSegments) {
  const auto side = raycast(ray{v(-9, 2, 0), v(3, 0, 0)}, spike).value();
  EXPECT_EQ(side.t, half * 5);
  EXPECT_EQ(side.point, v(-half * 3, 2, 0));
  EXPECT_EQ(side.normal, v(fifths(-4), fifths(3), 0));
  EXPECT_EQ(raycast(ray{v(0, 9, 0), v(0, -1, 0)}, spike).value().normal, v(0, 1, 0));
  EXPECT_EQ(raycast(ray{v(-9, 1, 3), v(1, 0, 0)}, drum).value().t, S{9});
  EXPECT_FALSE(raycast(ray{v(-9, 1, S{3} + raw), v(1, 0, 0)}, drum));
  EXPECT_TRUE(raycast(ray{v(-9, 1, 0), v(raw, 0, 0)}, drum).value().saturated);

  EXPECT_EQ(interval(ray{v(-9, 1, 0), v(2, 0, 0)}, drum), (stretch<S>{{3}, {6}}));
  EXPECT_EQ(interval(segment{v(-9, 1, 0), v(3, 1, 0)}, drum, 24),
            (stretch<S>{{12}, {24}, false, true}));
  EXPECT_EQ(interval(segment{v(0, 4, 0), v(0, 9, 0)}, spike), (stretch<S>{{0}, {0}, true}));
  EXPECT_EQ(interval(ray{v(0, 1, 0), v(0, 0, 0)}, spike),
            (stretch<S>{{0}, {0}, true, false, true}));
}

TEST(CurvedCasts, ASweptBallMeetsARoundedRim) {
  const auto found = sweep(ball{v(6, 18, 0), S{5}}, v(0, -20, 0), drum).value();
  EXPECT_EQ(found.t, half);
  EXPECT_EQ(found.point, v(3, 4, 0));
  EXPECT_EQ(found.normal, v(fifths(3), fifths(4), 0));
  EXPECT_TRUE(sweep_touches(ball{v(8, 18, 0), S{5}}, v(0, -20, 0), drum));
  EXPECT_FALSE(sweep_penetrates(ball{v(8, 18, 0), S{5}}, v(0, -20, 0), drum));
  EXPECT_FALSE(sweep_strict(drum, v(7, 0, 1), ground));
  EXPECT_EQ(sweep_strict(drum, v(7, -raw, 1), ground).value().normal, v(0, 1, 0));
}

TEST(CurvedContacts, TiesGoToThePreferredNormal) {
  const cylinder tall{v(0, -9, 0), v(0, 9, 0), S{1}};
  EXPECT_EQ(contact(drum, tall).value().depth, S{4});
  EXPECT_EQ(contact(drum, tall).value().normal, v(1, 0, 0));
  EXPECT_EQ(contact(drum, tall, v(-3, 7, 4)).value().normal, v(fifths(-3), 0, fifths(4)));
  EXPECT_EQ(contact(point{v(0, 2, 0)}, drum).value().normal, v(0, 1, 0));
}

TEST(CurvedContacts, ACapOnAFaceHasFourSteadyPoints) {
  const auto sunk = translated(drum, v(1, -half, 2));
  EXPECT_EQ(contact(sunk, ground).value().on_b.point(), v(1, 0, 2));
  const auto found = manifold(sunk, ground).value();
  EXPECT_EQ(found.normal, v(0, -1, 0));
  ASSERT_EQ(found.size, 4U);
  const std::array places{v(4, 0, 2), v(1, 0, -1), v(-2, 0, 2), v(1, 0, 5)};
  const auto tilted =
      manifold(cylinder{v(1, -half, 2), v(1 + half / 8, 4, 2), S{3}}, ground).value();
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_EQ(found.points()[i].on_b.point(), places.at(i));
    EXPECT_EQ(found.points()[i].depth.value, half);
    EXPECT_EQ(tilted.storage.at(i).id, found.points()[i].id);
  }
}

TEST(CurvedContacts, AStandingCapKeepsItsRimPointsAsItRocks) {
  const S radius = S{1} / 50, sunk = S{1} / 10'000;
  const auto points_at = [&](int x, int z) {
    const V3 lean = v(x, 0, z) * (raw * 859);
    return manifold(cylinder{v(0, -sunk, 0), v(0, 1, 0) + lean, radius}, ground).value();
  };
  const auto upright = points_at(0, 0);
  for (const auto& [x, z] : {std::pair{3, 4}, {5, 0}, {-4, 3}, {0, -5}, {-3, -4}, {1, -1}}) {
    const auto rocked = points_at(x, z);
    ASSERT_EQ(rocked.size, 4U);
    for (std::size_t i = 0; i < 4; ++i) {
      const auto &now = rocked.points()[i], &before = upright.points()[i];
      EXPECT_EQ(now.id, before.id);
      EXPECT_LT(distance(now.on_b.point(), before.on_b.point()).value, raw * 4);
    }
  }
}

TEST(CurvedPoints, DistancesCompareHoweverCloseTheyAre) {
  // The second cylinder's rim is further by about 2^-161.
  const cone needle{v(0, 0, 0), v(0, 1, 0), S{0}};
  const centered_cylinder<S> thin{v(0, -1536, 0), v(0, 1, 0), 1024, 0};
  const centered_cylinder<S> wide{v(raw, -1536, 1024), v(0, 1, 0), 1024, 1024};
  EXPECT_EQ(compare_distance(needle, thin, wide), -1);
  EXPECT_EQ(compare_distance(needle, wide, thin), 1);

  // Mirror images, whose distances are roots of degree 8.
  const auto askew = [](int side) { return cone{v(7 * side, 9, 1), v(6 * side, 6, 3), S{2}}; };
  EXPECT_EQ(compare_distance(drum, askew(1), askew(-1)), 0);
  EXPECT_EQ(compare_distance(drum, askew(1), translated(askew(-1), v(-raw, 0, 0))), -1);
}

TEST(CurvedCasts, ASlideStartsWhereTheFacesMeet) {
  // The box's lower edge comes down onto the cone's level flank, which runs from x = -50 to 75.
  const cone flank{v(75, 0, 0), v(-5, -60, 0), S{75}};
  const auto across = sweep(box(v(-85, 0, 80), v(-50, 15, 105)), v(150, 0, -200), flank).value();
  EXPECT_EQ(across.t, fifths(2));
  EXPECT_EQ(across.point, v(10, 0, 0));

  // A rounded rim's lowest point slides onto a cap.
  const expanded rim{cylinder{v(-16, 9, 0), v(-22, 17, 0), S{5}}, S{2}};
  const auto along = sweep(rim, v(34, 0, 0), drum).value();
  EXPECT_EQ(along.t, half);
  EXPECT_EQ(along.point, v(-3, 4, 0));
  EXPECT_EQ(along.normal, v(0, 1, 0));
}

TEST(CurvedContacts, AManifoldEndsWhereTheFaceDoes) {
  const auto over_edge = manifold(ground, cylinder{v(23, 0, 0), v(23, 4, 0), S{5}}).value();
  std::vector<V3> places;
  for (const auto& p : over_edge.points()) places.push_back(p.on_a.point());
  const std::vector wanted{v(18, 0, 0), v(20, 0, -4), v(20, 0, 4)};
  EXPECT_TRUE(std::ranges::is_permutation(places, wanted));

  const auto lying = manifold(cylinder{v(15, 1, 0), v(25, 1, 0), S{1}}, ground).value();
  ASSERT_EQ(lying.size, 2U);
  EXPECT_EQ(lying.points()[0].on_a.point(), v(15, 0, 0));
  EXPECT_EQ(lying.points()[1].on_a.point(), v(20, 0, 0));
  EXPECT_EQ(manifold(drum, translated(drum, v(1, 4, 0))).value().size, 4U);
  EXPECT_EQ(manifold(spike, translated(drum, v(0, 4, 0))).value().size, 1U);
}

TEST(CurvedContacts, AFacesRepeatedCornerHidesNoSide) {
  using flat = vec<S, d2>;
  const convex<S, d2> outline{std::vector<flat>{{0, 4}, {0, 0}, {4, 0}, {4, 0}}};
  const auto lying = manifold(cylinder{v(1, 1, -3), v(1, 1, 2), S{1}}, prism{outline, S{-1}, S{0}});
  ASSERT_EQ(lying.value().size, 2U);
  EXPECT_EQ(lying->points()[0].on_b.point(), v(1, 0, 0));
  EXPECT_EQ(lying->points()[1].on_b.point(), v(1, 0, 2));
}

TEST(CurvedContacts, AMarginAddsThePointsThatAreStillApart) {
  const auto expect_hovering = [](const auto& shape, std::size_t count) {
    const auto found = manifold(ground, shape, speculative{S{1}}).value();
    EXPECT_EQ(found.normal, v(0, 1, 0));
    EXPECT_EQ(found.size, count);
    for (const auto& p : found.points()) {
      EXPECT_EQ(p.depth.value, S{-1});
      EXPECT_EQ(p.on_b.point() - p.on_a.point(), v(0, 1, 0));
    }
    EXPECT_EQ(manifold(shape, ground, speculative{S{2}}).value().normal, v(0, -1, 0));
    EXPECT_FALSE(manifold(ground, shape, speculative{1 - raw}));
  };
  expect_hovering(translated(drum, v(0, 1, 0)), 4);
  expect_hovering(cylinder{v(0, 2, 0), v(5, 2, 0), S{1}}, 2);
  expect_hovering(cone{v(0, 1, 0), v(0, 5, 0), S{3}}, 1);

  // The raised end's lowest point is 6.04 above the ground.
  const auto wide = box(v(-40, -2, -40), v(40, 0, 40));
  const cylinder leaning{v(0, 0, 0), v(24, 7, 0), S{1}};
  EXPECT_EQ(manifold(wide, leaning, speculative{S{6}}).value().size + 1,
            manifold(wide, leaning, speculative{S{7}}).value().size);
}

TEST(CurvedMoves, SlideOverSeamsAndRoundPosts) {
  const std::array tiles{box(v(-9, -1, -9), v(4, 0, 9)), box(v(4, -1, -9), v(20, 0, 9))};
  EXPECT_EQ(move_and_slide(translated(drum, v(0, 1, 0)), v(9, -9, 1), tiles).displacement,
            v(9, -1, 1));
  EXPECT_EQ(advance(ball{v(9, 1, 0), S{1}}, v(-9, 0, 0), drum).displacement, v(-5, 0, 0));
  EXPECT_EQ(push_out(translated(spike, v(0, -half, 0)), ground), v(0, half, 0));
  EXPECT_EQ(push_out(drum, half_space<S, d3>{v(0, 1, 0), v(0, 1, 0)}), v(0, 1, 0));

  const cylinder walker{v(-9, 0, 1), v(-9, 2, 1), S{1}};
  const auto round = move_and_slide(walker, v(12, 0, 0), drum);
  EXPECT_TRUE(round.blocked && round.displacement.z > 1 && round.displacement.x > 5);
  EXPECT_FALSE(penetrates(translated(walker, round.displacement), drum));
}

TEST(CurvedScenes, AMeshHasNoFalseNormals) {
  const std::vector corners{v(-8, 0, -8), v(8, 0, -8), v(8, 0, 8), v(-8, 0, 8)};
  const triangle_mesh<S, d3> floor{corners, std::vector{0, 2, 1, 0, 3, 2}};
  const auto sunk = translated(drum, v(half * 7, -1, -half));
  int count = 0;
  for_each_triangle_contact(floor, sunk, [&](const auto& found) {
    EXPECT_EQ(found.normal, v(0, 1, 0));
    EXPECT_EQ(found.depth, S{1});
    ++count;
  });
  EXPECT_GE(count, 1);

  const cone tip{v(2, 1, -2), v(2, 5, -2), S{1}};
  const auto landing = sweep(tip, v(-4, -2, 4), floor).value();
  EXPECT_EQ(landing.t, half);
  EXPECT_EQ(landing.normal, v(0, 1, 0));
  EXPECT_EQ(move_and_slide(tip, v(-4, -2, 4), floor).displacement, v(-4, -1, 4));
  EXPECT_EQ(distance(floor, tip).value, S{1});
}

/// An exact tie may take the heap as a last resort.
TEST(CurvedResources, NoHeapAndABoundedStack) {
  using curved_test::built;
  const auto check = [](const built<S>& a, const built<S>& b, const V3& motion, bool heap = false) {
    const auto queries = [&] {
      static_cast<void>(manifold(a, b));
      static_cast<void>(contains(a, b));
      static_cast<void>(sweep_strict(a, motion, b));
      static_cast<void>(try_closest_anchors(a, b));
    };
    heap ? reference::expect_bounded_stack("tie", queries, 4)
         : reference::expect_frugal("curved", queries, 4);
  };
  int count = 0;
  for (const auto& pair : curved_test::tangencies(true)) {
    if (++count % 5 == 0) check(built<S>{pair.a}, built<S>{pair.b}, v(1, 2, 3), true);
  }
  curved_test::caster general;
  for (int i = 0; i < 200; ++i)
    check(built<S>{general.curved()}, built<S>{general.any()}, v(1, 2, 3));
  for (const cylinder<S>& resting : {drum, cylinder{v(0, 3, 0), v(5, 3, 0), S{3}}}) {
    for (const S height : {-raw, S{0}, raw})
      check(built<S>{translated(resting, v(1, height, 2))}, built<S>{ground}, v(1, -2, 3));
  }
  const posed nested{v(top, 1, 0), skew, centered_cone<S>{v(1, 2, 3), skew, 5, 2}};
  check(built<S>{nested}, built<S>{expanded{nested, S{1}}}, v(1, 2, 3), true);
  reference::expect_frugal(
      "slide",
      [] { static_cast<void>(move_and_slide(translated(spike, v(1, 9, 0)), v(0, -9, 1), drum)); },
      4);
}

}  // namespace
}  // namespace graze::worked
