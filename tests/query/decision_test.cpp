#include "common.hpp"

namespace graze::worked {
namespace {

static_assert(intersects(ball{v(0, 0), S{3}}, ball{v(3, 4), S{2}}));
static_assert(!penetrates(obb{v(0, 0), tilt2, v(5, 5)}, obb{v(6, 8), tilt2, v(5, 1)}));
static_assert(intersects(capsule{v(0, 0, 0), v(4, 0, 0), S{1}}, segment{v(2, 1, -3), v(2, 1, 3)}));
static_assert(contains(box(v(0, 0), v(4, 4)), ball{v(2, 2), S{2}}));
static_assert(distance(box(v(0, 0), v(1, 1)), v(4, 5)).value == S{5});

TEST(Decision, TouchingIntersectsAndOneRawUnitDecides) {
  const posed crate{v(0, 0, 0), tilt3, box(v(0, 0, 0), v(9, 9, 9))};
  // The face x = 0 of the crate has the normal -(3/5, 4/5), and (-4, 3) lies on it.
  const auto at = [](S lift) { return ball{v(-7, lift - S{1}, 2), S{5}}; };
  EXPECT_TRUE(intersects(crate, at(0)) && !penetrates(crate, at(0)));
  EXPECT_TRUE(penetrates(crate, at(raw)));
  EXPECT_FALSE(intersects(crate, at(-raw)));
  EXPECT_TRUE(intersects_strict(crate, at(1)));
}

TEST(Decision, ThinShapesPenetrateWithoutAnInterior) {
  const triangle sail{v(0, 0, 0), v(4, 0, 0), v(0, 4, 0)};
  const segment needle{v(1, 1, -1), v(1, 1, 1)};
  EXPECT_TRUE(penetrates(sail, needle));
  EXPECT_FALSE(intersects_strict(sail, needle));
  EXPECT_FALSE(penetrates(sail, segment{v(2, 2, -1), v(2, 2, 1)}));
  EXPECT_FALSE(penetrates(sail, sail));
  EXPECT_TRUE(penetrates(segment{v(0, 0), v(2, 2)}, segment{v(0, 2), v(2, 0)}));
}

TEST(Decision, ShapesMayLiePastTheRange) {
  const centered_capsule beam{v(top, 0), v(1, 0), top, raw};
  const anchor far{pose{v(top, 0), rotation<S, d2>{}}, v(1000, raw)};
  EXPECT_TRUE(intersects(beam, far) && !penetrates(beam, far));
  EXPECT_EQ(far.try_point().error(), errc::out_of_range);
  EXPECT_TRUE(contains(expanded{ball{v(0, 0), top}, top}, ball{v(top, 0), top}));
  EXPECT_FALSE(contains(expanded{ball{v(-raw, 0), top}, top}, ball{v(top, 0), top}));
}

TEST(Decision, ContainsNeedsRoomForTheRadius) {
  const convex<S, d3> wedge{v(0, 0, 0), v(12, 0, 0), v(0, 9, 0),
                            v(0, 0, 9), v(12, 0, 9), v(0, 9, 9)};
  EXPECT_EQ(classify(wedge, ball{v(3, 3, 4), S{3}}), containment::contained);
  EXPECT_EQ(classify(wedge, ball{v(3, S{3} + raw, 4), S{3}}), containment::intersecting);
  EXPECT_EQ(classify(wedge, ball{v(30, 3, 4), S{3}}), containment::disjoint);
  EXPECT_TRUE(contains(convex_view<S, d3>{wedge.points()}, ball{v(3, 3, 4), S{3}}));
  EXPECT_FALSE(contains(convex_view<S, d3>{wedge.points()}, ball{v(3, 3, 4), S{3} + raw}));
}

TEST(Decision, EndlessShapes) {
  const half_space<S, d3> ground{v(0, 0, 0), v(0, 2, 0)};
  EXPECT_TRUE(contains(ground, ray{v(0, 0, 0), v(1, 0, 0)}));
  EXPECT_FALSE(contains(ground, ray{v(0, -9, 0), v(1, raw, 0)}));
  EXPECT_TRUE(intersects(ground, ray{v(0, top, 0), v(top, -raw, 0)}));
  EXPECT_EQ(side_of(ground, ball{v(0, 1, 0), S{1}}), plane_side::intersecting);
  EXPECT_EQ(side_of(ground, v(0, raw, 0)), plane_side::front);
  EXPECT_EQ(side_of(ground, v(0, -raw, 0)), plane_side::back);
}

TEST(Decision, CullingKeepsWhatOnlyPassesACorner) {
  using wall = half_space<S, d2>;
  const frustum<S, d2> view{{wall{v(0, 0), v(-1, 0)}, wall{v(0, 0), v(0, -1)},
                             wall{v(9, 9), v(1, 0)}, wall{v(9, 9), v(0, 1)}}};
  const ball corner{v(13, 13), S{5}};
  EXPECT_FALSE(is_culled(view, corner));
  EXPECT_FALSE(intersects(view, corner));
  EXPECT_FALSE(is_culled(view, ball{v(14, 0), S{5}}));
  EXPECT_TRUE(is_culled(view, ball{v(S{14} + raw, 0), S{5}}));
}

}  // namespace
}  // namespace graze::worked
