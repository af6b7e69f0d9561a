#include <graze/linear/rotation_forms.hpp>
#include <graze/scalar/plain.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "reference.hpp"

namespace graze::reference {
namespace {

TEST(Rotation, NamesEachError) {
  using R = rotation<double, d3>;
  EXPECT_EQ(R::try_make(0, -0.0, 0, 0).error(), errc::zero_rotation);
  EXPECT_EQ(R::try_make(1, not_a_number, 0, 0).error(), errc::not_finite);
  EXPECT_EQ(R{}.try_apply({0, infinite, 0}).error(), errc::not_finite);
  EXPECT_EQ(R2::try_make(1 + raw(1), 0).error(), errc::not_a_rotation);
  EXPECT_EQ(R2::try_make(0, lowest).error(), errc::not_a_rotation);
  EXPECT_EQ((rotation<fixed<2, 0>, d2>::try_make(-2, -1).error()), errc::not_a_rotation);
  EXPECT_EQ(error_of([] { return R2{0, 0}; }), errc::zero_rotation);
  EXPECT_EQ(try_rotation_from_angle(infinite).error(), errc::not_finite);
  EXPECT_EQ(try_rotation_from_axis_angle(V3{}, 1).error(), errc::zero_direction);
  EXPECT_EQ(try_rotation_from_axis_angle(vec{1.0, 0.0, 0.0}, not_a_number).error(),
            errc::not_finite);
}

TEST(Rotation, IsRigidAtAnyNorm) {
  EXPECT_EQ((R2{raw(2), raw(1)}.apply({5, 0})), (V2{3, 4}));
  EXPECT_EQ((R3{raw(-1), raw(-1), raw(-1), raw(-1)}.apply({highest, lowest, 3})),
            (V3{3, highest, lowest}));
  EXPECT_EQ((R2{0, 1}.try_apply({lowest, 0}).error()), errc::out_of_range);
  EXPECT_TRUE((R3{raw(-7), 0, 0, 0}.is_identity()));
  EXPECT_FALSE((R3{1, 0, raw(1), 0}.is_identity()));
}

TEST(Rotation, ProductIsScaledIntoRange) {
  EXPECT_EQ((R3{1, 1, 1, 1} * R3{1, -1, -1, -1}), R3{});
  EXPECT_EQ((R2{1, 1} * R2{1, 1}), (R2{0, 1}));
  EXPECT_EQ((R2{raw(1), 0} * R2{0, raw(1)}), (R2{0, fixed64{0.5}}));
  // Halved, the product's z is 3/2 and 1/2 of a raw unit above 1/2.
  const fixed64 half{0.5};
  EXPECT_EQ((R2{1, 1} * R2{1, raw(3)}).z(), half + raw(2));
  EXPECT_EQ((R2{1, 1} * R2{1, raw(1)}).z(), half);
  using narrow = rotation<fixed<2, 14>, d2>;
  EXPECT_EQ((narrow{1, 1} * narrow{1, 1}), (narrow{0, 1}));
}

TEST(Rotation, LongChainKeepsItsSizeAndAngle) {
  const R2 step = rotation_from_angle(fixed64{0.125});
  R2 q;
  for (int i = 0; i < 4000; ++i) q = q * step;
  const V2 v = q.apply({1, 0});
  EXPECT_NEAR(static_cast<double>(v.x), std::cos(500.0), 1e-5);
  EXPECT_NEAR(static_cast<double>(v.y), std::sin(500.0), 1e-5);
  EXPECT_GE(std::max(abs(q.w()), abs(q.z())), fixed64{0.5});
}

exact largest(const quaternion& q) { return std::max({abs(q.w), abs(q.x), abs(q.y), abs(q.z)}); }

quaternion at_least_half(quaternion q) {
  while (2 * largest(q) < 1) q = q * 2;
  return q;
}

template <Scalar S, Dimension D>
void check_rotations() {
  frame_dice<S, D> roll;
  for (int i = 0; i < 400; ++i) {
    const auto a = roll.turn(), b = roll.turn();
    const auto v = roll.vector();
    ASSERT_TRUE(is_rounded(a.try_apply(v), turned(exact_of(a), exact_of(v))));
    ASSERT_TRUE(exact_of(a.inverse()) == exact_of(a).conjugate());

    quaternion q = at_least_half(at_least_half(exact_of(a)) * at_least_half(exact_of(b)));
    while (largest(q) > 1) q = q * (exact{1} / 2);
    const auto near = [](const exact& x) { return exact_of(rounded<S>(x).value); };
    ASSERT_TRUE(exact_of(a * b) == (quaternion{near(q.w), near(q.x), near(q.y), near(q.z)}));

    const auto m = to_matrix(a);
    for (std::size_t j = 0; j < D::size; ++j) {
      vec<S, D> axis;
      axis[j] = S{1};
      const auto column = detail::make_vec<D>([&](std::size_t k) { return m.rows[k][j]; });
      ASSERT_TRUE(is_rounded(column, turned(exact_of(a), exact_of(axis))));
    }
    const quaternion back = exact_of(rotation_from_matrix(m));
    const quaternion unit = exact_of(a) * (1 / length(exact_of(a)));
    const exact miss = std::min(largest(back - unit), largest(back + unit));
    ASSERT_TRUE(miss <= 2 * exact_of(std::numeric_limits<S>::epsilon()));
  }
}

TEST(Rotation, MatchesQuaternionAlgebra) {
  check_rotations<fixed64, d3>();
  check_rotations<fixed32, d2>();
  check_rotations<float, d2>();
  check_rotations<double, d3>();
}

TEST(Rotation, FromAxisAndAngle) {
  frame_dice<fixed64, d3> roll;
  for (int i = 0; i < 200; ++i) {
    const V3 axis = roll.vector();
    if (axis == V3{}) continue;
    const auto angle = roll.sized<fixed64>(5);
    const double half = static_cast<double>(angle) / 2;
    const R2 flat = rotation_from_angle(angle);
    ASSERT_NEAR(static_cast<double>(flat.w()), std::cos(half), 0x1.001p-33);
    ASSERT_NEAR(static_cast<double>(flat.z()), std::sin(half), 0x1.001p-33);
    const R3 q = rotation_from_axis_angle(axis, angle);
    ASSERT_EQ(q.w(), flat.w());
    const quaternion wanted = exact_of(axis) * (exact_of(flat.z()) / length(exact_of(axis)));
    ASSERT_TRUE(is_rounded(V3{q.x(), q.y(), q.z()}, wanted));
  }
}

TEST(Rotation, MatrixMustBeARotation) {
  using M = matrix<double, 3>;
  const auto error = [](const M& m) { return try_rotation_from_matrix(m).error(); };
  EXPECT_EQ(error({}), errc::not_a_rotation);
  EXPECT_EQ(error({{{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}}}), errc::not_a_rotation);
  EXPECT_EQ(error({{{{1, 0.25, 0}, {0, 1, 0}, {0, 0, 1}}}}), errc::not_a_rotation);
  EXPECT_EQ(error({{{{1e308, 0, 0}, {0, 1e308, 0}, {0, 0, 1}}}}), errc::not_a_rotation);
  EXPECT_EQ(error({{{{1 + 0x1p-6, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}), errc{});
  EXPECT_EQ(error({{{{1 + 0x1.01p-6, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}), errc::not_a_rotation);
  EXPECT_EQ(error({{{{not_a_number, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}), errc::not_finite);
  EXPECT_EQ(rotation_from_matrix(to_matrix(R3{0, 0, -1, 0})), (R3{0, 0, 1, 0}));
}

TEST(Rotation, PlainArithmeticTakesEveryAxis) {
  using P = plain<fixed32>;
  for (int i = 1; i < 200; ++i) {
    const vec<P, d3> axis{P{0}, P{0}, P{fixed32{0.01 * i}}};
    ASSERT_TRUE(try_rotation_from_axis_angle(axis, P{fixed32{std::numbers::pi}}));
  }
}

}  // namespace
}  // namespace graze::reference
