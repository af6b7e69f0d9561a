#include "common.hpp"

namespace graze::worked {
namespace {

TEST(Distance, IsComparedBeforeItIsRounded) {
  const segment wall{v(-9, 0), v(9, 0)};
  const point origin{v(0, 0)};
  const point near{v(1000, 0)};
  const point further{v(1000, raw)};
  EXPECT_EQ(distance(origin, near), distance(origin, further));
  EXPECT_EQ(compare_distance(origin, near, further), -1);
  EXPECT_EQ(compare_distance(origin, further, S{1000}), 1);
  EXPECT_EQ(compare_distance(wall, ball{v(0, 7), S{2}}, origin, point{v(3, 4)}), 0);
  EXPECT_EQ(distance_squared(wall, ball{v(12, 4), S{2}}).value, S{9});
}

TEST(Distance, SaturatesAndSaysSo) {
  EXPECT_EQ(distance(segment{v(-top, 0), v(-top, 1)}, v(top, 0)), (measured<S>{top, true}));
}

TEST(Closest, TiesGoToTheLeastPoint) {
  const auto found = closest_points(box(v(0, 0, 0), v(4, 1, 4)), box(v(2, 3, 1), v(9, 9, 9)));
  EXPECT_EQ(found, (point_pair<V3>{v(2, 1, 1), v(2, 3, 1)}));
  EXPECT_EQ(closest_points(ray{v(5, 1), v(-1, 0)}, plane<S, d2>{v(0, 0), v(0, 1)}).on_b, v(5, 0));
  const auto common =
      closest_points(triangle{v(0, 0), v(8, 0), v(0, 8)}, segment{v(9, 2), v(-9, 2)});
  EXPECT_EQ(common, (point_pair<V2>{v(0, 2), v(0, 2)}));
}

TEST(Closest, APointPastTheRangeIsReportedAndStillAnAnchor) {
  const obb crate{v(top, 0), tilt2, v(50, 5)};
  const anchor p{crate.frame(), v(60, 2)};
  EXPECT_EQ(try_closest_point(crate, p).error(), errc::out_of_range);
  EXPECT_EQ(closest_anchor(crate, p), (anchor{crate.frame(), v(50, 2)}));
  EXPECT_EQ(closest_point(capsule{v(0, 0), v(9, 0), S{5}}, v(15, 8)), v(12, 4));
}

TEST(Extent, SupportAndBounds) {
  const obb crate{v(0, 0), tilt2, v(5, 5)};
  EXPECT_EQ(support(crate, v(1, 0)), v(7, 1));
  EXPECT_EQ(support(crate, v(3, 4)), v(-1, 7));
  EXPECT_EQ(support(expanded{crate, S{5}}, v(-3, -4)), v(-10, -5));
  EXPECT_EQ(try_support(crate, v(0, 0)).error(), errc::zero_direction);
  EXPECT_EQ(try_support(ray{v(0, 0), v(1, 1)}, v(1, 0)).error(), errc::unbounded);
  EXPECT_EQ(bounds(crate), box(v(-7, -7), v(7, 7)));
  EXPECT_EQ(bounds(centered_capsule{v(0, 0), v(0, 1), raw, S{0}}), box(v(0, -raw), v(0, raw)));
  EXPECT_EQ(bounds(ray{v(1, 2), v(1, 0)}), box(v(1, 2), v(top, 2)));
  EXPECT_EQ(bounding_ball(box(v(0, 0), v(6, 8))), (ball{v(3, 4), S{5}}));
}

}  // namespace
}  // namespace graze::worked
