// The physics layer against the laws that it stands for.
#include <graze/linear/cast.hpp>
#include <graze/math.hpp>
#include <graze/scalar/plain.hpp>

#include "math/common.hpp"

namespace graze::test {
namespace {

template <class S>
class Physics : public testing::Test {
 protected:
  S any(double size) {
    return num<S>(static_cast<double>(static_cast<std::int64_t>(random_())) * 0x1p-63 * size);
  }
  S positive(double size) { return graze::abs(any(size)) + num<S>(0.125); }
  vec<S, d3> any3(double size) { return {any(size), any(size), any(size)}; }

 private:
  std::mt19937_64 random_ = seeded(21);
};
TYPED_TEST_SUITE(Physics, Scalars);

/// The share of a speed that is left after a time, by many small midpoint steps of v' = -k·v^power.
double share_left(double speed, double k, int power, double time) {
  const double h = time / 4000;
  double v = speed;
  for (int i = 0; i < 4000; ++i) v -= h * k * std::pow(v - h / 2 * k * std::pow(v, power), power);
  return v / speed;
}

TYPED_TEST(Physics, DragSolvesItsLaw) {
  using S = TypeParam;
  for (int i = 0; i < 10; ++i) {
    const auto v = this->any3(2);
    const S k = this->positive(1);
    const S dt = this->positive(1);
    const auto left = [&](int power) {
      return v * num<S>(share_left(approx(length(v).value), approx(k), power, approx(dt)));
    };
    ASSERT_TRUE(near(linear_drag(v, k, dt), left(1)));
    ASSERT_TRUE(near(quadratic_drag(v, k, dt), left(2)));
    ASSERT_EQ(linear_drag(v.x, k, dt), linear_drag(v, k, dt).x);
    ASSERT_EQ(linear_drag(v, 0, dt), v);
  }
  const auto up = xyz<S>(0, 1, 0);
  EXPECT_EQ(surface_friction(xyz<S>(6, -2, 8), up, 10, num<S>(0.5)), xyz<S>(3, -2, 4));
  EXPECT_EQ(surface_friction(xyz<S>(6, -2, 8), up, 10, 2), xyz<S>(0, -2, 0));
}

TYPED_TEST(Physics, ACollisionHasItsRestitution) {
  using S = TypeParam;
  int closing = 0;
  for (int i = 0; i < 40; ++i) {
    const auto va = this->any3(1);
    const auto vb = this->any3(1);
    const auto n = normalize(this->any3(1));
    const S wa = this->positive(2);
    const S wb = i % 4 == 0 ? S{0} : this->positive(2);
    const S e = this->positive(0.875);
    const auto impulse = collision_impulse(va, wa, vb, wb, n, e);
    const auto after = add_impulse(vb, impulse, wb) - add_impulse(va, -impulse, wa);
    const S parting = dot(vb - va, n);
    closing += parting < 0 ? 1 : 0;
    ASSERT_TRUE(
        near(after, with_component_along(vb - va, n, parting < 0 ? -e * parting : parting)));
  }
  EXPECT_GT(closing, 10);
  EXPECT_EQ(collision_impulse(xy<S>(1, 0), 0, {}, 0, xy<S>(1, 0), 1), xy<S>(0, 0));
}

TYPED_TEST(Physics, WorkedImpulses) {
  using S = TypeParam;
  const S half = num<S>(0.5);
  EXPECT_EQ(add_force(xy<S>(1, 1), xy<S>(8, -4), half, half), xy<S>(3, 0));
  EXPECT_EQ(add_angular_impulse(S{1}, xy<S>(2, 0), xy<S>(5, 3), half), 4);
  const matrix<S, 3> inverse{{{{1, 0, 0}, {0, 2, 1}, {0, 1, 3}}}};
  EXPECT_EQ(add_angular_impulse(xyz<S>(1, 1, 1), xyz<S>(2, 0, 0), xyz<S>(5, 3, 0), inverse),
            xyz<S>(1, 7, 19));
  EXPECT_TRUE(near(radial_impulse(xy<S>(1, 1), xy<S>(4, 5), 10, 10), xy<S>(3, 4)));
  EXPECT_EQ(radial_impulse(xy<S>(1, 1), xy<S>(4, 5), 10, 5), xy<S>(0, 0));
  EXPECT_EQ(radial_impulse(xy<S>(1, 1), xy<S>(1, 1), 10, 5), xy<S>(0, 10));
  EXPECT_EQ(takeoff_speed(S{5}, 10), 10);
  EXPECT_EQ(impact_speed(xy<S>(3, 2), xy<S>(0, 1)), 0);
}

TYPED_TEST(Physics, WorkedSteering) {
  using S = TypeParam;
  const auto p = xy<S>(1, 1);
  EXPECT_EQ(seek_velocity(p, xy<S>(4, 5), 10), xy<S>(6, 8));
  EXPECT_EQ(flee_velocity(p, xy<S>(4, 5), 10), xy<S>(-6, -8));
  EXPECT_EQ(seek_velocity(p, p, 10), xy<S>(0, 0));
  EXPECT_EQ(arrive_velocity(p, xy<S>(10, 1), 10, 2, 1), xy<S>(5, 0));
  EXPECT_EQ(arrive_velocity(p, xy<S>(1.5, 1), 10, 2, 1), xy<S>(0.5, 0));
  EXPECT_EQ(steer(p, xy<S>(7, 9), 10, num<S>(0.5)), xy<S>(4, 5));
  EXPECT_EQ(steer(p, xy<S>(7, 9), 10, 1), xy<S>(7, 9));
  EXPECT_EQ(steer(p, xy<S>(7, 9), 0, 1), p);
  EXPECT_EQ(approach(p, xy<S>(7, 9), 5), xy<S>(4, 5));
  EXPECT_EQ(run_velocity(p, xy<S>(1, 0), 5, 0, 1), p);
}

TEST(PhysicsRange, SteeringIsRoundedOnceOverTheWholeRange) {
  auto random = seeded(22);
  const auto any = [&] { return any_value<fixed64>(random); };
  const auto size = [&] { return std::max(graze::abs(any()), fixed64::from_raw(1)); };
  const auto exact = [](const auto& x) { return scalar_cast<rational>(x); };
  for (int i = 0; i < 100; ++i) {
    const vec a{any(), any()};
    const vec b{any(), any()};
    const fixed64 k = size();
    ASSERT_EQ(seek_velocity(a, b, k),
              scalar_cast<fixed64>(seek_velocity(exact(a), exact(b), exact(k))));
    ASSERT_EQ(approach(a, b, k), scalar_cast<fixed64>(approach(exact(a), exact(b), exact(k))));
    const fixed64 rate = size();
    const fixed64 dt = size();
    const auto slowed = linear_drag(a, rate, dt);
    ASSERT_LE(graze::abs(slowed.x), graze::abs(a.x));
    ASSERT_LE(length(arrive_velocity(a, b, k, rate, dt)).value, stepped(k, 1));
  }
  EXPECT_EQ(steer(vec{0.0, 0.0}, vec{1.0, 2.0}, 1e308, 1e308), (vec{1.0, 2.0}));
  EXPECT_EQ(linear_drag(3.0, 1e308, 1e308), 0);
}

TEST(PhysicsRange, PlainArithmeticServesToo) {
  using S = plain<float>;
  ballistic_state<S, d3> body{{}, {0, 0, 2}};
  home_in(body, {5, 0, 0}, 2);
  arrive(body, {9, 0, 0}, 10, 2, 1);
  EXPECT_NEAR(body.velocity.x.value(), 4, 1e-5);
  const auto halfway = slerp({}, look_rotation(body.velocity), S{0.5F});
  EXPECT_NEAR(to_euler(halfway).y.value(), pi<float>() / 4, 1e-5);
}

TEST(PhysicsErrors, AreNamed) {
  const vec v{1.0, 2.0};
  EXPECT_RAISES(negative_size, linear_drag(v, -1, 1));
  EXPECT_RAISES(step_not_positive, quadratic_drag(v, 1, 0));
  EXPECT_RAISES(out_of_range, quadratic_drag(vec{1.7e308, 1.7e308}, 1, 1));
  EXPECT_RAISES(negative_size, add_impulse(v, v, -1));
  EXPECT_RAISES(outside_domain, collision_impulse(v, 1, v, 1, v, -1));
  EXPECT_RAISES(not_finite, radial_impulse(v, v, infinity, 0));
  EXPECT_RAISES(negative_size, takeoff_speed(1.0, -9.81));
  EXPECT_RAISES(not_finite, steer(v, {not_a_number, 0}, 1, 1));
  EXPECT_RAISES(step_not_positive, approach(v, v, 0));
  EXPECT_RAISES(negative_size, arrive_velocity(v, v, 1, -1, 1));
}

}  // namespace
}  // namespace graze::test
