// Lengths, directions, boxes and motion.
#include <graze/math.hpp>

#include <numbers>

#include "math/reference.hpp"

namespace graze::test {
namespace {

template <class A, class B>
concept Mixes = requires(A a, B b) { angle_difference(a, b); } || requires(A a, B b) { a == b; } ||
                std::constructible_from<A, B>;
static_assert(Mixes<yaw<float>, yaw<float>>);
static_assert(!Mixes<yaw<float>, ccw_angle<float>> && !Mixes<ccw_angle<float>, yaw<float>>);
static_assert(!std::convertible_to<float, yaw<float>> && !std::convertible_to<yaw<float>, float>);

template <class A>
concept Polar = requires(A a) { from_polar(a); };
template <class A>
concept Facing = requires(A a, vec<float, d2> p) { in_line(p, a, 1, 1, p); };
static_assert(Polar<ccw_angle<float>> && !Polar<yaw<float>> && !Polar<float>);
static_assert(Facing<yaw<float>> && !Facing<ccw_angle<float>> && !Facing<float>);

static_assert(normalize(vec{3_fx, 4_fx}) == vec{0.6_fx, 0.8_fx});
static_assert(jump_off(vec{2_fx, -9_fx}, vec{0_fx, 1_fx}, 5) == vec{2_fx, 5_fx});

template <class S>
class Vectors : public testing::Test {};
TYPED_TEST_SUITE(Vectors, Scalars);

TYPED_TEST(Vectors, LengthsAndUnitVectors) {
  using S = TypeParam;
  const auto v = xy<S>(6, -8);
  const auto zero = xy<S>(0, 0);
  EXPECT_EQ(length(v).value, 10);
  EXPECT_EQ(length_squared(v).value, 100);
  EXPECT_EQ(distance(v, xy<S>(1, 4)).value, 13);
  EXPECT_EQ(normalize(v), (vec{S{3} / S{5}, S{-4} / S{5}}));
  EXPECT_EQ(direction_between(v, zero), -normalize(v));
  EXPECT_EQ(direction_between(v, v), zero);
  EXPECT_EQ(normalize_or_zero(zero), zero);
  EXPECT_EQ(normalize_or(zero, v), v);
  EXPECT_RAISES(zero_direction, normalize(zero));
  EXPECT_EQ(clamp_length(v, 10), v);
  EXPECT_EQ(clamp_length(v, 5), xy<S>(3, -4));
  EXPECT_EQ(shorten_by(v, num<S>(7.5)), xy<S>(1.5, -2));
  EXPECT_EQ(shorten_by(v, 11), zero);
  EXPECT_RAISES(negative_size, clamp_length(v, -1));
  EXPECT_RAISES(negative_size, shorten_by(v, -1));
  EXPECT_EQ(redirect_along(v, xy<S>(0, 1)), xy<S>(0, -10));
  EXPECT_EQ(redirect_along(xy<S>(2, 0), xy<S>(0, 1)), xy<S>(0, 2));
  EXPECT_EQ(angle_between(v, -v), pi<S>());
  EXPECT_EQ(signed_angle_between(v, perpendicular_clockwise(v)), -graze::acos(S{0}));
  EXPECT_RAISES(zero_direction, angle_between(v, zero));
}

/// Against `rational` for what is rounded once, and against MPFR for the angle.
template <class S>
void check_whole_range() {
  auto random = seeded(1);
  const auto any = [&] { return any_value<S>(random); };
  int saturated = 0;
  for (int i = 0; i < 400; ++i) {
    const S end = i % 2 == 0 ? std::numeric_limits<S>::lowest() : stepped(S{0}, 1);
    const vec<S, d3> a = i < 2 ? vec{end, end, end} : vec{any(), any(), any()};
    const vec<S, d3> b = i % 3 == 0 ? vec{stepped(a.x, 1), a.y, a.z} : vec{any(), any(), any()};
    const vec p{exactly(a.x), exactly(a.y), exactly(a.z)};
    const vec q{exactly(b.x), exactly(b.y), exactly(b.z)};

    const rational size = sqrt(dot(p, p));
    const result<S> rounded = try_scalar_cast<S>(size);
    ASSERT_EQ(length(a).saturated, !rounded);
    ASSERT_EQ(length(a).value, rounded.value_or(std::numeric_limits<S>::max()));
    saturated += rounded ? 0 : 1;
    ASSERT_EQ(normalize(a).y, scalar_cast<S>(sqrt(p.y * p.y / dot(p, p)) * sign(p.y)));

    precise truth{dot(cross(p, q), cross(p, q))};
    mpfr_sqrt(*truth, *truth, MPFR_RNDN);
    mpfr_atan2(*truth, *truth, *precise{dot(p, q)}, MPFR_RNDN);
    const S found = angle_between(a, b);
    ASSERT_LE(abs(exactly(found) - truth.as_rational()),
              3 * exactly(scalar_policy<S>::spacing(found)));
  }
  EXPECT_GT(saturated, 0);
}

TEST(Lengths, NeitherOverflowNorLoseSmallVectors) {
  check_whole_range<fixed64>();
  check_whole_range<double>();
  EXPECT_EQ(normalize(vec{0x3p-149F, 0x4p-149F}), (vec{0.6F, 0.8F}));
  EXPECT_EQ(length(vec{0x3p125F, 0x4p125F}).value, 0x5p125F);
  EXPECT_EQ(direction_between(vec{-2e9_fx, 0_fx}, vec{2e9_fx, 0_fx}), (vec{1_fx, 0_fx}));
  EXPECT_RAISES(not_finite, normalize_or_zero(vec{not_a_number, 0.0}));
}

TYPED_TEST(Vectors, YawAndAngleRunOppositeWays) {
  using S = TypeParam;
  const S quarter = graze::acos(S{0});
  EXPECT_EQ(yaw<S>{}.direction(), xy<S>(0, 1));
  EXPECT_EQ(ccw_angle<S>{}.direction(), xy<S>(1, 0));
  EXPECT_EQ(yaw<S>::of(xy<S>(5, 0)), yaw{quarter});
  EXPECT_EQ(yaw<S>::between(xy<S>(1, 1), xy<S>(-4, 1)), yaw{-quarter});
  EXPECT_EQ(ccw_angle<S>::of(xy<S>(0, 5)), ccw_angle{quarter});
  EXPECT_EQ(ccw_angle<S>::aligning_up_with(xy<S>(-1, 0)), ccw_angle{quarter});
  const auto a = ccw_angle<S>::from_degrees(200);
  EXPECT_TRUE(near(to_yaw(a).direction(), a.direction()));
  EXPECT_NEAR(approx(to_ccw_angle(to_yaw(a)).degrees()), -160, 1e-4);
  EXPECT_EQ(approach_angle(yaw{S{0}}, yaw{S{2}}, 1), yaw{S{2}} - 1);
  EXPECT_EQ(wrap_angle(yaw{pi<S>()}), yaw{-pi<S>()});
  EXPECT_EQ(normalize_angle(a).radians(), normalize_angle(a.radians()));
  EXPECT_TRUE(near(nearest_equivalent_angle(a, a + 9).direction(), a.direction()));
  EXPECT_TRUE(near(rotate(xy<S>(2, 1), ccw_angle{quarter}), xy<S>(-1, 2)));
}

TYPED_TEST(Vectors, DegreesAreExactOnTheAxes) {
  using S = TypeParam;
  EXPECT_EQ(from_polar_degrees(S{90}), xy<S>(0, 1));
  EXPECT_EQ(from_polar_degrees(S{-180}, 3), xy<S>(-3, 0));
  EXPECT_EQ(from_polar_degrees(S{3600270}), xy<S>(0, -1));
  for (int degrees = -400; degrees <= 400; degrees += 25) {
    const auto d = from_polar_degrees(static_cast<S>(degrees));
    const double radians = degrees * std::numbers::pi / 180;
    EXPECT_TRUE(near(d, xy<S>(std::cos(radians), std::sin(radians)))) << degrees;
    EXPECT_EQ(from_polar_degrees(static_cast<S>(degrees + 90)), perpendicular(d)) << degrees;
  }
}

TEST(Directions, ServeTheWholeRange) {
  EXPECT_EQ(from_polar_degrees(std::numeric_limits<fixed64>::lowest()),
            from_polar_degrees(-128_fx));
  EXPECT_EQ(yaw<fixed64>::between({-2e9_fx, -1e9_fx}, {2e9_fx, 2e9_fx}), yaw<fixed64>::of({4, 3}));
  EXPECT_RAISES(not_finite, yaw{infinity});
}

TYPED_TEST(Vectors, ElevationKeepsTheHeading) {
  using S = TypeParam;
  const S limit = num<S>(0.6);
  EXPECT_TRUE(near(clamp_elevation(xy<S>(-0.28, 0.96), 0, limit), xy<S>(-0.8, 0.6)));
  EXPECT_TRUE(near(clamp_elevation(xy<S>(0, -1), -limit, 1), xy<S>(0.8, -0.6)));
  EXPECT_TRUE(near(clamp_elevation(xyz<S>(0.6, 0, -0.8), limit, 1), xyz<S>(0.48, 0.6, -0.64)));
  EXPECT_RAISES(outside_domain, clamp_elevation(xy<S>(0, 1), 2, 3));
  EXPECT_RAISES(unsorted, clamp_elevation(xy<S>(0, 1), 1, 0));
}

TYPED_TEST(Vectors, BoxesAndRays) {
  using S = TypeParam;
  const auto half = xy<S>(2, 1);
  const auto quarter = ccw_angle<S>::from_degrees(90);
  EXPECT_TRUE(box_contains(half, xy<S>(-2, 1)));
  EXPECT_FALSE(box_contains(half, xy<S>(0, -1.001)));
  EXPECT_EQ(box_distance_squared(half, xy<S>(-5, 5)).value, 25);
  EXPECT_EQ(box_distance_squared(half, xy<S>(1, 1)).value, 0);
  EXPECT_RAISES(negative_size, box_contains(-half, half));
  EXPECT_TRUE(near(to_box_frame(xy<S>(1, 1), quarter, xy<S>(2, 4)), xy<S>(3, -1)));
  EXPECT_TRUE(near(rotated_half_extents(half, quarter), xy<S>(1, 2)));
  EXPECT_EQ(distance_along_ray(half, xy<S>(0, 1), xy<S>(-1, -3)), -4);
  EXPECT_EQ(distance_off_ray(half, xy<S>(0, 1), xy<S>(-1, -3)).value, 3);
}

TEST(Boxes, TurnedByARotationAreRoundedOutward) {
  // The matrix has the entries 3/5 and 4/5.
  const auto turned = rotated_half_extents(vec{1_fx, 0_fx}, rotation<fixed64, d2>{1, 0.5_fx});
  EXPECT_EQ(turned.value, (vec{0.6_fx, 0.8_fx}));
  EXPECT_GE(exactly(turned.value.x), (rational{3, 5}));
  EXPECT_GE(exactly(turned.value.y), (rational{4, 5}));
  EXPECT_EQ(rotated_half_extents(vec{1.0, 2.0, 3.0}, rotation<double, d3>{1, 1, 1, 1}).value,
            (vec{3.0, 1.0, 2.0}));
}

TYPED_TEST(Vectors, VelocityAtASurface) {
  using S = TypeParam;
  const auto up = xyz<S>(0, 1, 0);
  const auto falling = xyz<S>(3, -4, 1);
  EXPECT_EQ(cancel_into(falling, up), xyz<S>(3, 0, 1));
  EXPECT_EQ(cancel_into(-falling, up), -falling);
  EXPECT_EQ(jump_off(-falling, up, 5), xyz<S>(-3, 9, -1));
  EXPECT_EQ(bounce(falling, up, num<S>(0.5)), xyz<S>(3, 2, 1));
  EXPECT_EQ(bounce(-falling, up), -falling);
  EXPECT_RAISES(outside_domain, bounce(falling, up, -1));
  EXPECT_EQ(point_velocity(xy<S>(1, 1), 2, xy<S>(3, 4)), xy<S>(-7, 7));
  EXPECT_EQ(point_velocity(xyz<S>(1, 1, 0), xyz<S>(0, 0, 2), xyz<S>(3, 4, 9)), xyz<S>(-7, 7, 0));
  EXPECT_RAISES(zero_direction, normal_frame<S>::left({}));
}

TYPED_TEST(Vectors, Flight) {
  using S = TypeParam;
  const auto g = xy<S>(0, -10);
  const auto p = xy<S>(1, 2);
  const auto v = xy<S>(3, 20);
  EXPECT_EQ(ballistic_position(p, v, g, 1), xy<S>(4, 17));
  EXPECT_EQ(ballistic_velocity(v, g, 1), xy<S>(3, 10));
  EXPECT_EQ(time_to_apex(v, g).value, 2);
  EXPECT_EQ(ballistic_apex(p, v, g), xy<S>(7, 22));
  EXPECT_EQ(ballistic_apex(p, -v, g), p);
  EXPECT_EQ(launch_velocity(p, xy<S>(7, 22), g, 2), v);
  EXPECT_EQ(euler_step(p, v, g, 1), (ballistic_state<S, d2>{xy<S>(4, 12), xy<S>(3, 10)}));
  EXPECT_RAISES(zero_direction, time_to_apex(v, xy<S>(0, 0)));
  EXPECT_RAISES(step_not_positive, launch_velocity(p, p, g, 0));
  EXPECT_RAISES(step_not_positive, euler_step(p, v, g, -1));
}

}  // namespace
}  // namespace graze::test
