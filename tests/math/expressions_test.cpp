// Each helper against its expression written out, bit for bit. Compiled without contraction.
#include <graze/math.hpp>

#include "math/common.hpp"

namespace graze::test {
namespace {

template <class S>
class Expressions : public testing::Test {
 protected:
  static constexpr int rounds = 300;

  /// In (-4, 4), with every bit in use.
  S any() { return num<S>(static_cast<double>(static_cast<std::int64_t>(random_())) * 0x1p-61); }
  vec<S, d2> any2() { return {any(), any()}; }
  vec<S, d3> any3() { return {any(), any(), any()}; }

 private:
  std::mt19937_64 random_ = seeded(1);
};
using ExpressionKinds = testing::Types<fixed32, float, double>;
TYPED_TEST_SUITE(Expressions, ExpressionKinds);

TYPED_TEST(Expressions, OfScalars) {
  using S = TypeParam;
  for (int i = 0; i < this->rounds; ++i) {
    const auto [a, b, t] = this->any3();
    const S step = graze::abs(t);
    ASSERT_EQ(approach(a, b, step), a < b ? std::min(a + step, b) : std::max(a - step, b));
    ASSERT_EQ(graze::lerp(a, b, t), a + (b - a) * t);
    ASSERT_EQ(remap(t, a, b, b, step), b + (step - b) * ((t - a) / (b - a)));
    ASSERT_EQ(quantize(a), num<S>(std::nearbyint(approx(clamp(a, -1, 1) * S{127}))) / S{127});

    const S r = num<S>(0.3);
    const S h = num<S>(0.6);
    const S early = step / S{4} * r;
    const S rise = S{1} - early / r;
    ASSERT_EQ(parabolic_y(early, a, r, h), a * (S{1} - rise * rise));
    const S fall = (h + early - h) / (S{1} - h);
    ASSERT_EQ(parabolic_y(h + early, a, r, h), a * (S{1} - fall * fall));
  }
}

TYPED_TEST(Expressions, OfVectors) {
  using S = TypeParam;
  for (int i = 0; i < this->rounds; ++i) {
    const auto v = this->any3();
    const auto d = this->any3();
    const auto p = this->any3();
    const S k = graze::abs(this->any());
    const S along = v.x * d.x + v.y * d.y + v.z * d.z;
    ASSERT_EQ(dot(v, d), along);
    ASSERT_EQ(cross(v, d),
              (vec{v.y * d.z - v.z * d.y, v.z * d.x - v.x * d.z, v.x * d.y - v.y * d.x}));
    ASSERT_EQ(graze::lerp(v, d, k), v + (d - v) * k);
    ASSERT_EQ(project(v, d), d * along);
    ASSERT_EQ(reject(v, d), v - d * along);
    ASSERT_EQ(add_along(v, d, k), v + d * k);
    ASSERT_EQ(with_component_along(v, d, k), v + d * (k - along));
    ASSERT_EQ(approach_component_along(v, d, p.x, k), v + d * (approach(along, p.x, k) - along));
    ASSERT_EQ(bounce(v, d, k), along < 0 ? v - d * ((S{1} + k) * along) : v);
    ASSERT_EQ(ballistic_position(p, v, d, k), p + v * k + (d * k) * (k / S{2}));
    ASSERT_EQ(launch_velocity(p, v, d, k), (v - p) / k - d * (k / S{2}));
    ASSERT_EQ(euler_step(p, v, d, k).position, p + (v + d * k) * k);
  }
}

TYPED_TEST(Expressions, OfFrames) {
  using S = TypeParam;
  for (int i = 0; i < this->rounds; ++i) {
    const auto n = this->any2();
    const auto v = this->any2();
    const auto p = this->any2();
    const vec t{-n.y, n.x};
    const auto frame = normal_frame<S>::left(n);
    ASSERT_EQ(normal_frame<S>::right(n).tangent(), -t);
    ASSERT_EQ(frame.along(v), v.x * n.x + v.y * n.y);
    ASSERT_EQ(frame.across(v), v.x * t.x + v.y * t.y);
    ASSERT_EQ(frame.into(v), -frame.along(v));
    ASSERT_EQ(frame.compose(p.x, p.y), n * p.x + t * p.y);
    ASSERT_EQ(frame.tangent_toward(v), frame.across(v) < 0 ? -t : t);
    ASSERT_EQ(frame.tangent_toward(n, -1), -t);
    ASSERT_EQ(frame.height_of(p, v), (p.x - v.x) * n.x + (p.y - v.y) * n.y);
    ASSERT_EQ(cross(v, n), v.x * n.y - v.y * n.x);

    const ccw_angle a{this->any()};
    const auto [c, s] = a.direction();
    ASSERT_EQ(from_polar(a, p.x), (vec{c * p.x, s * p.x}));
    ASSERT_EQ(rotate(v, a), (vec{c * v.x - s * v.y, s * v.x + c * v.y}));
    const vec h{graze::abs(v.x), graze::abs(v.y)};
    const vec size{graze::abs(c), graze::abs(s)};
    ASSERT_EQ(rotated_half_extents(h, a),
              (vec{size.x * h.x + size.y * h.y, size.y * h.x + size.x * h.y}));
  }
}

}  // namespace
}  // namespace graze::test
