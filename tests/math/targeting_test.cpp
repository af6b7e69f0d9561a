#include <graze/math/targeting.hpp>
#include <graze/math/vectors.hpp>

#include "math/common.hpp"

namespace graze::test {
namespace {

static_assert(in_cone(vec{0_fx, 0_fx}, yaw{0_fx}, 0.5_fx, 10, vec{1_fx, 5_fx}));

template <class S>
class Targeting : public testing::Test {};
TYPED_TEST_SUITE(Targeting, Scalars);

TYPED_TEST(Targeting, BoundariesAreInside) {
  using S = TypeParam;
  const auto origin = xy<S>(1, 1);
  const yaw<S> north;
  EXPECT_TRUE(in_range(origin, xy<S>(4, 5), 5));
  EXPECT_FALSE(in_range(origin, xy<S>(4, 5.001), 5));
  EXPECT_TRUE(in_cone(origin, north, 1, 5, xy<S>(4, 5)));
  EXPECT_FALSE(in_cone(origin, north, 1, 4, xy<S>(4, 5)));
  EXPECT_FALSE(in_cone(origin, north, num<S>(0.5), 5, xy<S>(4, 5)));
  EXPECT_TRUE(in_cone(origin, north, 0, 0, origin));
  EXPECT_TRUE(in_line(origin, north, 4, 3, xy<S>(4, 5)));
  EXPECT_TRUE(in_line(origin, north, 4, 3, xy<S>(-2, 1)));
  EXPECT_FALSE(in_line(origin, north, 4, 3, xy<S>(1, 0.999)));
  EXPECT_FALSE(in_line(origin, north, 4, 3, xy<S>(1, 5.001)));
  EXPECT_FALSE(in_line(origin, north, 4, 3, xy<S>(4.001, 2)));
  // The far corner, along a direction that is not unit.
  EXPECT_TRUE(in_line(origin, xy<S>(6, 8), 10, 5, xy<S>(11, 6)));
}

TYPED_TEST(Targeting, ConesRunFromARayToADisc) {
  using S = TypeParam;
  const auto origin = xy<S>(0, 0);
  const yaw<S> north;
  EXPECT_TRUE(in_cone(origin, north, 0, 9, xy<S>(0, 1)));
  EXPECT_FALSE(in_cone(origin, north, 0, 9, xy<S>(0, -1)));
  EXPECT_TRUE(in_cone(origin, north, 3, 9, xy<S>(1, -5)));
  EXPECT_FALSE(in_cone(origin, north, 3, 9, xy<S>(0, -5)));
  EXPECT_TRUE(in_cone(origin, north, pi<S>(), 9, xy<S>(0, -5)));
  EXPECT_TRUE(in_cone(origin, north, 7, 9, xy<S>(0, -5)));
}

TYPED_TEST(Targeting, BadInputIsNamed) {
  using S = TypeParam;
  const auto p = xy<S>(0, 0);
  EXPECT_RAISES(negative_size, in_range(p, p, -1));
  EXPECT_RAISES(negative_size, in_cone(p, yaw<S>{}, -1, 1, p));
  EXPECT_RAISES(negative_size, in_line(p, yaw<S>{}, 1, -1, p));
  EXPECT_RAISES(zero_direction, in_cone(p, p, 1, 1, p));
  EXPECT_RAISES(zero_direction, in_line(p, p, 1, 1, p));
}

TEST(TargetingInSpace, UsesConesAndCylinders) {
  const vec origin{0_fx, 0_fx, 0_fx};
  const vec facing{0_fx, 0_fx, 2_fx};
  EXPECT_TRUE(in_cone(origin, facing, 0.79_fx, 9, vec{3_fx, 4_fx, 5_fx}));
  EXPECT_FALSE(in_cone(origin, facing, 0.78_fx, 9, vec{3_fx, 4_fx, 5_fx}));
  EXPECT_TRUE(in_line(origin, facing, 5, 5, vec{3_fx, 4_fx, 5_fx}));
  EXPECT_FALSE(in_line(origin, facing, 5, 5, vec{4_fx, 4_fx, 5_fx}));
}

/// Targets within a last place of an edge, judged by building that edge in exact fractions.
template <class S>
void check_edges() {
  using exact_vec = vec<rational, d2>;
  const auto lifted = [](const vec<S, d2>& v) { return exact_vec{exactly(v.x), exactly(v.y)}; };
  auto random = seeded(1);
  const auto upto = [&](double top) {
    return num<S>(top * static_cast<double>(random()) * 0x1p-64);
  };
  const auto beside = [&](const exact_vec& p) {
    return vec{stepped(scalar_cast<S>(p.x), static_cast<std::int64_t>(random() % 3) - 1),
               scalar_cast<S>(p.y)};
  };
  int in_cones = 0;
  int in_lines = 0;
  for (int i = 0; i < 500; ++i) {
    const vec origin{upto(1000), upto(1000)};
    const yaw facing{upto(7)};
    const S half_angle = upto(3);
    const S half_width = upto(50);
    const exact_vec f = lifted(facing.direction());
    const exact_vec left = perpendicular(f);
    const exact_vec spread = lifted(ccw_angle{half_angle}.direction());
    const exact_vec edge = f * spread.x + left * spread.y;

    const auto on_edge = beside(lifted(origin) + edge * 100);
    const bool inside = cross(lifted(on_edge) - lifted(origin), edge) >= 0;
    ASSERT_EQ(in_cone(origin, facing, half_angle, 200, on_edge), inside);
    in_cones += inside ? 1 : 0;

    const auto on_side = beside(lifted(origin) + f * 9 + normalize(left) * exactly(half_width));
    const exact_vec offset = lifted(on_side) - lifted(origin);
    const exact_vec aside = offset - f * (dot(offset, f) / dot(f, f));
    const bool within = dot(aside, aside) <= exactly(half_width) * exactly(half_width);
    ASSERT_EQ(in_line(origin, facing, 10, half_width, on_side), within);
    in_lines += within ? 1 : 0;
  }
  EXPECT_NEAR(in_cones, 250, 100);
  EXPECT_NEAR(in_lines, 250, 100);
}

TEST(TargetingEdges, AreDecidedExactly) {
  check_edges<fixed64>();
  check_edges<float>();
  check_edges<double>();
  EXPECT_FALSE(
      in_range(vec{-2e9_fx, 0_fx}, vec{2e9_fx, 0_fx}, std::numeric_limits<fixed64>::max()));
  EXPECT_FALSE(in_range(vec{0.0, 0.0}, vec{1.0, 1e-300}, 1));
}

}  // namespace
}  // namespace graze::test
