#include "common.hpp"

namespace graze::worked {
namespace {

static_assert(raycast(ray{v(-9, 3), v(2, 0)}, ball{v(0, 0), S{5}})->t == S{5} / S{2});

TEST(Raycast, GivesPointAndNormal) {
  const auto found = raycast(ray{v(-9, 3, 1), v(2, 0, 0)}, capsule{v(0, 0, 0), v(0, 0, 4), S{5}});
  EXPECT_EQ(found,
            (hit<S, d3>{S{5} / S{2}, false, false, v(-4, 3, 1), v(S{-4} / S{5}, S{3} / S{5}, 0)}));
  EXPECT_EQ(raycast(ray{v(-1, -1), v(1, 1)}, box(v(0, 0), v(2, 2)))->normal, v(-1, 0));
  EXPECT_FALSE(raycast(segment{v(-9, 0), v(-raw, 0)}, box(v(0, 0), v(2, 2))));
  EXPECT_EQ(intersection_point(segment{v(9, 0), v(0, 0)}, segment{v(2, 0), v(4, 0)}), v(4, 0));
}

TEST(Raycast, FromInsideHasNoNormal) {
  const auto found = raycast(ray{v(0, 0), v(1, 0)}, triangle{v(0, 0), v(2, 0), v(0, 2)});
  EXPECT_EQ(found, (hit<S, d2>{.started_inside = true, .point = v(0, 0)}));
}

TEST(Raycast, ReportsWhatDoesNotFit) {
  const auto slow = raycast(ray{v(0, 0), v(raw, 0)}, plane<S, d2>{v(9, 0), v(1, 0)});
  EXPECT_TRUE(slow->saturated);
  EXPECT_EQ(slow->point, v(9, 0));
  const auto far = raycast(ray{v(0, 0), v(1, top)}, plane<S, d2>{v(9, 0), v(1, 0)});
  EXPECT_EQ(far->t, S{9});
  EXPECT_FALSE(far->point);
}

TEST(Interval, FlagsAreExactWhereTheEndsRound) {
  const auto slab = box(v(0, -1), v(S{1000} - raw, 1));
  const auto found = interval(segment{v(-raw, 0), v(1000, 0)}, slab);
  EXPECT_EQ(found, (stretch<S>{{S{0}}, {S{1}}}));
  const auto mapped = interval(segment{v(-2, 0), v(1, 0)}, slab, S{9});
  EXPECT_EQ(mapped, (stretch<S>{.enter = {S{6}}, .exit = {S{9}}, .ends_inside = true}));
  EXPECT_TRUE(interval(ray{v(0, 5), v(1, -1)}, half_space<S, d2>{v(0, 0), v(0, 1)})->endless);
  EXPECT_EQ(error_of([&] { return interval(segment{v(0, 0), v(1, 0)}, slab, S{0}); }),
            errc::zero_size);
}

TEST(Sweep, ABallMeetsABoxAtItsRoundedEdge) {
  const auto crate = box(v(0, 0, 0), v(4, 4, 4));
  const auto found = sweep(ball{v(-20, 7, 1), S{5}}, v(32, 0, 0), crate);
  EXPECT_EQ(found, (hit<S, d3>{half, false, false, v(0, 4, 1), v(S{-4} / S{5}, S{3} / S{5}, 0)}));
  EXPECT_FALSE(sweep_touches(ball{v(-20, 8, 8), S{5}}, v(32, 0, 0), crate));
}

TEST(Sweep, StrictLetsARestingShapeSlideOrLeave) {
  const auto floor = box(v(-9, -1), v(9, 0));
  const auto crate = box(v(0, 0), v(1, 1));
  EXPECT_TRUE(sweep(crate, v(3, 0), floor)->started_inside);
  EXPECT_FALSE(sweep_strict(crate, v(3, 0), floor));
  EXPECT_FALSE(sweep_penetrates(crate, v(3, 1), floor));
  EXPECT_EQ(sweep_strict(crate, v(3, -raw), floor),
            (hit<S, d2>{.point = v(0, 0), .normal = v(0, 1)}));
  EXPECT_FALSE(sweep_penetrates(translated(crate, v(0, 2)), v(0, -2), floor));
  EXPECT_TRUE(sweep_touches(translated(crate, v(0, 2)), v(0, -2), floor));
}

TEST(Sweep, ACapsuleOfNoSizeGrazesACorner) {
  const triangle sail{v(1, -1), v(0, 1), v(0, 0)};
  EXPECT_FALSE(upright_capsule_sweep_enters(v(1, 0), v(1, -2), S{0}, S{0}, sail));
}

TEST(Sweep, AnUprightCapsuleNeedsAnInteriorToEnter) {
  const convex<S, d2> flat{v(0, -1), v(0, 0), v(0, 1)};
  const convex<S, d2> roof{v(-1, 2), v(1, 2), v(0, 3)};
  EXPECT_FALSE(upright_capsule_sweep_enters(v(-top, 0), v(top, 0), S{2}, S{1}, flat));
  EXPECT_FALSE(upright_capsule_sweep_enters(v(-top, 0), v(top, 0), S{2}, S{1}, roof));
  EXPECT_TRUE(upright_capsule_sweep_enters(v(-top, 0), v(top, 0), S{2} + raw, S{1}, roof));
  EXPECT_EQ(
      error_of([&] { return upright_capsule_sweep_enters(v(0, 0), v(1, 0), -raw, S{1}, roof); }),
      errc::negative_size);
}

}  // namespace
}  // namespace graze::worked
