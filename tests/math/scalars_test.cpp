// Scalar helpers, angles and curves.
#include <graze/math/angles.hpp>
#include <graze/math/curves.hpp>

#include <array>
#include <forward_list>
#include <numbers>
#include <utility>
#include <vector>

#include "math/reference.hpp"

namespace graze::test {
namespace {

template <class S>
class ScalarHelpers : public testing::Test {};
TYPED_TEST_SUITE(ScalarHelpers, Scalars);

TYPED_TEST(ScalarHelpers, ApproachStopsAtTheTarget) {
  using S = TypeParam;
  EXPECT_EQ(approach(S{1}, 10, 4), 5);
  EXPECT_EQ(approach(S{9}, 10, 4), 10);
  EXPECT_EQ(approach(S{1}, -10, 4), -3);
  EXPECT_EQ(approach(S{10}, 10, 4), 10);
  EXPECT_RAISES(step_not_positive, approach(S{1}, 10, 0));
  EXPECT_RAISES(step_not_positive, approach(S{1}, 10, -1));
}

TYPED_TEST(ScalarHelpers, InterpolationDoesNotClamp) {
  using S = TypeParam;
  EXPECT_EQ(graze::lerp(S{2}, 6, 2), 10);
  EXPECT_EQ(inverse_lerp(S{2}, 6, 0), num<S>(-0.5));
  EXPECT_EQ(remap(S{8}, 2, 6, 100, 0), -50);
  EXPECT_RAISES(division_by_zero, inverse_lerp(S{2}, 2, 0));
}

TYPED_TEST(ScalarHelpers, ClampsAndSigns) {
  using S = TypeParam;
  EXPECT_EQ(clamp(S{7}, -1, 3), 3);
  EXPECT_EQ(clamp01(S{-7}), 0);
  EXPECT_RAISES(unsorted, clamp(S{0}, 3, -1));
  EXPECT_EQ(pow01(num<S>(0.25), num<S>(1.5)), num<S>(0.125));
  EXPECT_EQ(pow01(S{-4}, num<S>(1.5)), 0);
  EXPECT_EQ(sign(S{-4}), -1);
  EXPECT_EQ(sign(S{0}), 0);
  EXPECT_EQ(sign_or(S{4}, -1), 1);
  EXPECT_EQ(sign_or(S{0}, -1), -1);
}

TYPED_TEST(ScalarHelpers, TiesGoWhereStated) {
  using S = TypeParam;
  EXPECT_EQ(round_half_up(num<S>(2.5)), 3);
  EXPECT_EQ(round_half_up(num<S>(-2.5)), -2);
  EXPECT_EQ(quantize(num<S>(0.375), 4), num<S>(0.5));
  EXPECT_EQ(quantize(num<S>(0.625), 4), num<S>(0.5));
  EXPECT_EQ(quantize(num<S>(-0.625), 4), num<S>(-0.5));
  EXPECT_EQ(quantize(S{-9}), -1);
  EXPECT_RAISES(step_not_positive, quantize(S{0}, 0));
  for (int k = -127; k <= 127; ++k) {
    const S level = static_cast<S>(k) / S{127};
    EXPECT_EQ(quantize(level), level);
  }
}

TYPED_TEST(ScalarHelpers, AnglesWrapAtAHalfTurn) {
  using S = TypeParam;
  EXPECT_EQ(pi<S>(), graze::acos(S{-1}));
  EXPECT_EQ(normalize_angle(pi<S>()), pi<S>());
  EXPECT_EQ(wrap_angle(pi<S>()), -pi<S>());
  EXPECT_EQ(wrap_angle(-pi<S>()), -pi<S>());
  EXPECT_EQ(wrap_angle(S{3}), 3);
  EXPECT_NEAR(approx(wrap_angle(S{-4})), 2 * std::numbers::pi - 4, 1e-6);
  EXPECT_EQ(to_radians(S{180}), pi<S>());
  EXPECT_EQ(to_degrees(-pi<S>()), -180);
}

TYPED_TEST(ScalarHelpers, TurnsTakeTheShortWay) {
  using S = TypeParam;
  constexpr double turn = 2 * std::numbers::pi;
  EXPECT_EQ(angle_difference(S{1}, -1), -2);
  EXPECT_NEAR(approx(angle_difference(S{3}, -3)), turn - 6, 1e-6);
  EXPECT_NEAR(approx(approach_angle(S{3}, -3, num<S>(0.25))), 3.25 - turn, 1e-6);
  EXPECT_EQ(approach_angle(S{1}, -2, 1), 0);
  EXPECT_EQ(approach_angle(S{3}, -3, 1), -3);
  EXPECT_RAISES(step_not_positive, approach_angle(S{3}, -3, 0));
  EXPECT_EQ(nearest_equivalent_angle(S{100}, 101), 100);
  EXPECT_NEAR(approx(nearest_equivalent_angle(S{1}, 20)), 1 + 3 * turn, 1e-5);
}

template <class S>
void check_huge_angles() {
  auto random = seeded(1);
  for (int i = 0; i < 2000; ++i) {
    const S x = any_value<S>(random);
    precise truth{mpfr_prec_t{1400}};
    mpfr_const_pi(*truth, MPFR_RNDN);
    mpfr_mul_2ui(*truth, *truth, 1, MPFR_RNDN);
    mpfr_remainder(*truth, *precise{x}, *truth, MPFR_RNDN);
    ASSERT_EQ(normalize_angle(x), scalar_cast<S>(truth.as_rational())) << x;
  }
}

TEST(Angles, HugeOnesKeepTheirDirection) {
  check_huge_angles<fixed64>();
  check_huge_angles<float>();
  check_huge_angles<double>();
  EXPECT_NEAR(approx(angle_difference(-2e9_fx, 2e9_fx)), normalize_angle(4e9), 1e-9);
}

TEST(Angles, MustFitTheFormat) {
  EXPECT_RAISES(out_of_range, pi<fixed<2, 62>>());
  EXPECT_RAISES(out_of_range, angle_difference(fixed<3, 29>{-3}, 3));
}

TEST(ScalarInput, MustBeFinite) {
  EXPECT_RAISES(not_finite, sign(not_a_number));
  EXPECT_RAISES(not_finite, clamp01(not_a_number));
  EXPECT_RAISES(not_finite, approach(0.0, not_a_number, 1));
  EXPECT_RAISES(not_finite, graze::lerp(0.0, infinity, 0));
  EXPECT_RAISES(not_finite, wrap_angle(infinity));
  EXPECT_RAISES(not_finite, evaluate_curve(std::array{vec{0.0, not_a_number}}, 0.0));
}

static_assert(Curve<std::forward_list<std::pair<float, float>>, float>);
static_assert(!Curve<std::vector<std::pair<float, double>>, float>);
static_assert(!Curve<std::vector<vec<float, d3>>, float> && !Curve<std::vector<float>, float>);

TYPED_TEST(ScalarHelpers, CurvesClampAndKeepTheLeftValueAtAStep) {
  using S = TypeParam;
  const std::vector<std::pair<S, S>> curve{{0, 1}, {4, 3}, {4, 7}, {8, -1}, {8, 5}};
  const std::array<std::pair<int, int>, 7> values{
      {{-9, 1}, {0, 1}, {2, 2}, {4, 3}, {5, 5}, {8, -1}, {9, 5}}};
  for (const auto& [x, y] : values) {
    EXPECT_EQ(evaluate_curve(curve, static_cast<S>(x)), static_cast<S>(y)) << x;
  }
  EXPECT_EQ(invert_curve(curve, S{1}), S{0});
  EXPECT_EQ(invert_curve(curve, S{2}), S{2});
  EXPECT_EQ(invert_curve(curve, S{5}), S{4});
  EXPECT_EQ(invert_curve(curve, S{0}), num<S>(7.5));
  EXPECT_FALSE(invert_curve(curve, S{8}));
  EXPECT_FALSE(invert_curve(curve, S{-2}));
}

TYPED_TEST(ScalarHelpers, CurvesMayBeEmptyButNotUnsorted) {
  using S = TypeParam;
  std::vector<std::pair<S, S>> curve;
  EXPECT_EQ(evaluate_curve(curve, S{3}), 0);
  EXPECT_FALSE(invert_curve(curve, S{0}));
  curve = {{0, 0}, {2, 1}, {1, 2}};
  EXPECT_RAISES(unsorted, evaluate_curve(curve, S{0}));
  EXPECT_EQ(try_invert_curve(curve, S{0}).error(), errc::unsorted);
}

TEST(Curves, SpanTheWholeRange) {
  constexpr std::array curve{vec{-2e9_fx, 2e9_fx}, vec{2e9_fx, -2e9_fx}};
  static_assert(evaluate_curve(curve, 0.1_fx) == -0.1_fx);
  EXPECT_EQ(invert_curve(curve, 0.1_fx), -0.1_fx);
}

}  // namespace
}  // namespace graze::test
