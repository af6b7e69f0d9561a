// Rotations against matrices that the C library works out in long double.
#include <graze/linear/cast.hpp>
#include <graze/math/euler_angles.hpp>
#include <graze/math/physics/turning.hpp>
#include <graze/math/rotations.hpp>

#include <array>
#include <numbers>
#include <string_view>
#include <utility>

#include "math/common.hpp"

namespace graze::test {
namespace {

static_assert(look_rotation(vec{7_fx, 0_fx, 0_fx}).apply({0, 0, 9}) == vec{9_fx, 0_fx, 0_fx});
static_assert(to_euler(rotation<fixed64, d3>{1, 0, 1, 0}) == vec{0_fx, pi<fixed64>() / 2, 0_fx});

using real = long double;
using arrow = std::array<real, 3>;
/// Where a rotation takes the three axes.
using basis = std::array<arrow, 3>;

constexpr basis unturned{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr real half_turn = std::numbers::pi_v<real>;
constexpr std::array<std::pair<euler_order, std::string_view>, 6> orders{
    {{euler_order::xyz, "xyz"},
     {euler_order::xzy, "xzy"},
     {euler_order::yxz, "yxz"},
     {euler_order::yzx, "yzx"},
     {euler_order::zxy, "zxy"},
     {euler_order::zyx, "zyx"}}};

real inner(const arrow& a, const arrow& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

arrow outer(const arrow& a, const arrow& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

real size_of(const arrow& a) { return std::sqrt(inner(a, a)); }
arrow unit_of(const arrow& a) { return {a[0] / size_of(a), a[1] / size_of(a), a[2] / size_of(a)}; }
real angle_of(const arrow& a, const arrow& b) {
  return std::atan2(size_of(outer(a, b)), inner(a, b));
}

/// Rodrigues's formula.
basis turned(basis axes, const arrow& about, real angle) {
  if (size_of(about) == 0) return axes;
  const arrow k = unit_of(about);
  for (arrow& v : axes) {
    const arrow side = outer(k, v);
    const real along = inner(k, v) * (1 - std::cos(angle));
    for (std::size_t i = 0; i < 3; ++i)
      v[i] = v[i] * std::cos(angle) + side[i] * std::sin(angle) + k[i] * along;
  }
  return axes;
}

real gap_between(const basis& a, const basis& b) {
  real most = 0;
  for (std::size_t i = 0; i < 9; ++i)
    most = std::max(most, std::abs(a[i / 3][i % 3] - b[i / 3][i % 3]));
  return most;
}

template <Scalar S, Dimension D>
arrow arrow_of(const vec<S, D>& v) {
  arrow out{};
  for (std::size_t i = 0; i < D::size; ++i) out[i] = approx(v[i]);
  return out;
}

template <Scalar S, Dimension D>
basis basis_of(const rotation<S, D>& q) {
  const arrow axis{approx(q.x()), approx(q.y()), approx(q.z())};
  return turned(unturned, axis, 2 * std::atan2(size_of(axis), real{approx(q.w())}));
}

basis basis_of(const arrow& angles, std::string_view order) {
  basis axes = unturned;
  for (const char letter : order) {
    const auto i = static_cast<std::size_t>(letter - 'x');
    axes = turned(axes, axes[i], angles[i]);
  }
  return axes;
}

/// The axis and the angle of the turn from a to b, from the skew part and the trace of its matrix.
std::pair<arrow, real> turn_from(const basis& a, const basis& b) {
  arrow skew{};
  real trace = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k < 3; ++k) skew[k] += outer(a[i], b[i])[k];
    trace += inner(a[i], b[i]);
  }
  return {skew, std::atan2(size_of(skew), trace - 1)};
}

template <class S>
class Rotations : public testing::Test {
 protected:
  static constexpr int rounds = std::is_same_v<S, rational> ? 6 : 150;
  /// The spacing of the scalar at 1. The reference reads a `rational` as a double.
  static constexpr real ulp = std::is_same_v<S, fixed64> ? 0x1p-32
                              : std::is_same_v<S, float> ? 0x1p-23
                                                         : 0x1p-52;

  S any(double size = 1) {
    return num<S>(static_cast<double>(static_cast<std::int64_t>(random_())) * 0x1p-63 * size);
  }

  /// From a few raw units of fixed64 to the top of its range.
  template <Dimension D>
  vec<S, D> direction() {
    const double size = std::ldexp(1.0, static_cast<int>(random_() % 58) - 27);
    return detail::make_vec<D>([&](std::size_t) { return any(size); });
  }

  /// Of any norm.
  template <Dimension D>
  rotation<S, D> turn() {
    const double size = std::ldexp(1.0, -static_cast<int>(random_() % 24));
    typename rotation<S, D>::component_array parts;
    for (S& part : parts) part = any(size);
    return rotation<S, D>::try_from_components(parts).value();
  }

  template <Dimension D>
  void check_slerp() {
    for (int i = 0; i < rounds; ++i) {
      const auto a = turn<D>();
      auto b = turn<D>();
      if (i % 3 == 0) {
        // Nearly the same rotation, where the textbook formula divides by almost nothing.
        auto parts = a.components();
        parts.back() = num<S>(approx(parts.back()) * (1 - 0x1p-20));
        b = rotation<S, D>::try_from_components(parts).value();
      }
      const auto [axis, angle] = turn_from(basis_of(a), basis_of(b));
      const S t = any(1.5);
      ASSERT_LE(std::abs(approx(angle_between(a, b)) - angle), 4 * ulp);
      ASSERT_LE(gap_between(basis_of(slerp(a, b, t)), turned(basis_of(a), axis, angle * approx(t))),
                8 * ulp);
      ASSERT_EQ(slerp(a, b, 0), a);
      ASSERT_EQ(slerp(a, b, 1), b);
      const S most = graze::abs(any(3));
      const real made = std::min(angle, real{approx(most)});
      ASSERT_LE(gap_between(basis_of(turn_toward(a, b, most)), turned(basis_of(a), axis, made)),
                8 * ulp);
    }
  }

  template <Dimension D>
  void check_directions() {
    for (int i = 0; i < rounds; ++i) {
      const auto a = direction<D>();
      const auto b = direction<D>();
      const arrow axis = outer(arrow_of(a), arrow_of(b));
      const real angle = angle_of(arrow_of(a), arrow_of(b));
      ASSERT_LE(gap_between(basis_of(rotation_between(a, b)), turned(unturned, axis, angle)),
                8 * ulp);
      const S most = graze::abs(any(3));
      const basis wanted = turned({arrow_of(a)}, axis, std::min(angle, real{approx(most)}));
      ASSERT_LE(gap_between({arrow_of(turn_toward(a, b, most))}, wanted),
                8 * ulp * (size_of(arrow_of(a)) + 1));
    }
  }

 private:
  std::mt19937_64 random_ = seeded(20);
};
TYPED_TEST_SUITE(Rotations, Scalars);

TYPED_TEST(Rotations, SlerpTurnsSteadilyTheShorterWay) {
  this->template check_slerp<d2>();
  this->template check_slerp<d3>();
}

TYPED_TEST(Rotations, SlerpOfEqualAndOppositeRotations) {
  using S = TypeParam;
  using R = rotation<S, d3>;
  const S half = num<S>(0.5);
  const R q{1, 0, 1, 0};
  EXPECT_EQ(slerp(q, R{-half, 0, -half, 0}, half), q);
  EXPECT_EQ(angle_between(q, R{-half, 0, -half, 0}), 0);
  EXPECT_EQ(angle_between(R{}, R{0, 0, 1, 0}), pi<S>());
  EXPECT_TRUE(near(slerp(R{}, R{0, 0, 1, 0}, half).apply({0, 0, 1}), xyz<S>(1, 0, 0)));
  EXPECT_TRUE(near(slerp(R{}, R{0, 0, -1, 0}, half).apply({0, 0, 1}), xyz<S>(-1, 0, 0)));
  EXPECT_EQ(turn_toward(R{}, q, 0), R{});
  EXPECT_EQ(turn_toward(R{}, q, 2), q);
}

TYPED_TEST(Rotations, DirectionsTurnAboutTheirCrossProduct) {
  this->template check_directions<d2>();
  this->template check_directions<d3>();
}

TYPED_TEST(Rotations, OppositeDirectionsTurnByTheStatedRule) {
  using S = TypeParam;
  const S quarter = pi<S>() / S{2};
  EXPECT_EQ(rotation_between(xyz<S>(3, 0, 4), xyz<S>(-6, 0, -8)), (rotation<S, d3>{0, 0, 1, 0}));
  EXPECT_EQ(rotation_between(xyz<S>(0, 2, 0), xyz<S>(0, -1, 0)), (rotation<S, d3>{0, 0, 0, 1}));
  EXPECT_TRUE(rotation_between(xyz<S>(1, 2, 3), xyz<S>(2, 4, 6)).is_identity());
  const auto slant = xyz<S>(1, 2, 3);
  EXPECT_TRUE(near(rotation_between(slant, -slant).apply(slant), -slant));
  EXPECT_TRUE(near(turn_toward(xyz<S>(0, 0, 2), xyz<S>(0, 0, -1), quarter), xyz<S>(2, 0, 0)));
  EXPECT_TRUE(near(turn_toward(xy<S>(2, 0), xy<S>(-1, 0), quarter), xy<S>(0, 2)));
  // The sine of this angle rounds to zero in fixed64.
  EXPECT_TRUE(near(turn_toward(xy<S>(2, 0), xy<S>(-9, -0x1p-32), quarter), xy<S>(0, -2)));
  EXPECT_EQ(turn_toward(slant, {}, 1), slant);
  EXPECT_EQ(turn_toward(xyz<S>(0, 0, 0), slant, 1), xyz<S>(0, 0, 0));
}

TYPED_TEST(Rotations, ALookRotationFacesForwardAndStaysUpright) {
  using S = TypeParam;
  for (int i = 0; i < this->rounds; ++i) {
    const auto forward = this->template direction<d3>();
    const auto up = this->template direction<d3>();
    const arrow z = unit_of(arrow_of(forward));
    const arrow x = unit_of(outer(arrow_of(up), z));
    ASSERT_LE(gap_between(basis_of(look_rotation(forward, up)), {x, outer(z, x), z}),
              4 * this->ulp);
  }
  EXPECT_EQ(look_rotation(xyz<S>(0, 0, 5)), (rotation<S, d3>{}));
  EXPECT_EQ(look_rotation(xyz<S>(0, 5, 0)).apply({1, 2, 3}), xyz<S>(1, 3, -2));
  EXPECT_EQ(look_rotation(xyz<S>(0, 0, -5)).apply({1, 2, 3}), xyz<S>(-1, 2, -3));
  EXPECT_EQ(look_rotation(xy<S>(0, -5)).apply({1, 2}), xy<S>(2, -1));
}

TYPED_TEST(Rotations, EulerAnglesComposeAndComeBack) {
  using S = TypeParam;
  for (int i = 0; i < this->rounds; ++i) {
    const auto& [order, letters] = orders[static_cast<std::size_t>(i) % orders.size()];
    const auto second = static_cast<std::size_t>(letters[1] - 'x');
    vec<S, d3> angles{this->any(7), this->any(7), this->any(7)};
    // As near to gimbal lock as the scalar can come.
    if (i % 5 == 0) angles[second] = pi<S>() / (i % 10 == 0 ? S{2} : S{-2});
    const auto made = rotation_from_euler(angles, order);
    ASSERT_LE(gap_between(basis_of(made), basis_of(arrow_of(angles), letters)), 4 * this->ulp);
    for (const auto& q : {made, this->template turn<d3>()}) {
      const arrow found = arrow_of(to_euler(q, order));
      ASSERT_LE(gap_between(basis_of(found, letters), basis_of(q)), 4 * this->ulp);
      ASSERT_LE(std::abs(found[second]), half_turn / 2 + this->ulp);
    }
    const S angle = this->any(3);
    ASSERT_LE(std::abs(approx(to_angle(rotation_from_angle(angle)) - angle)), 4 * this->ulp);
  }
}

TYPED_TEST(Rotations, GimbalLockLeavesTheThirdAngleZero) {
  using S = TypeParam;
  for (const auto& [order, letters] : orders) {
    const auto axis = [&](std::size_t n) { return static_cast<std::size_t>(letters[n] - 'x'); };
    for (const int side : {-1, 1}) {
      std::array<S, 4> first{1, 0, 0, 0};
      std::array<S, 4> second = first;
      first[1 + axis(0)] = num<S>(0.375);
      second[1 + axis(1)] = static_cast<S>(side);
      using R = rotation<S, d3>;
      const auto found =
          to_euler(*R::try_from_components(first) * *R::try_from_components(second), order);
      EXPECT_LE(std::abs(approx(found[axis(0)]) - 2 * std::atan(0.375L)), 2 * this->ulp);
      EXPECT_LE(std::abs(approx(found[axis(1)]) - side * half_turn / 2), this->ulp);
      EXPECT_EQ(found[axis(2)], 0);
    }
  }
}

TEST(RotationErrors, AreNamed) {
  const rotation<double, d3> q{0, 1, 0, 0};
  const vec<double, d3> x{1, 0, 0};
  const vec<double, d3> broken{not_a_number, 0, 0};
  EXPECT_EQ(try_slerp(q, q, infinity).error(), errc::not_finite);
  EXPECT_EQ(try_slerp(q, {}, 1e308).error(), errc::out_of_range);
  EXPECT_EQ(try_rotation_between(x, {}).error(), errc::zero_direction);
  EXPECT_EQ(try_look_rotation(broken).error(), errc::not_finite);
  EXPECT_EQ(try_look_rotation(x, {}).error(), errc::zero_direction);
  EXPECT_EQ(try_rotation_from_euler(broken).error(), errc::not_finite);
  EXPECT_EQ(try_rotation_from_euler(x, euler_order{6}).error(), errc::outside_domain);
  EXPECT_RAISES(negative_size, turn_toward(q, q, -1));
  EXPECT_RAISES(out_of_range, turn_toward(xy<fixed64>(2e9, 2e9), xy<fixed64>(1, 0), 1));
}

}  // namespace
}  // namespace graze::test
