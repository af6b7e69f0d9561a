// A result that fits is right, however large the steps on the way to it.
#include <graze/linear/cast.hpp>
#include <graze/math.hpp>

#include <tuple>

#include "math/common.hpp"
#include "support/ticks.hpp"

namespace graze::test {
namespace {

static_assert(dot(vec{60000_fx, 50000_fx}, vec{60000_fx, -50000_fx}) == 1'100'000'000);
static_assert(cross(vec{60000_fx, 50000_fx}, vec{50000_fx, 60000_fx}) == 1'100'000'000);

template <class S>
class Overflow : public testing::Test {
 public:
  /// Up to 15 sixteenths of the range. So few bits leave little to round.
  S large() { return sixteenth * static_cast<S>(static_cast<int>(random_() % 31) - 15); }
  S stride() { return std::max(graze::abs(large()), sixteenth); }
  /// Quarters in [-2, 2].
  S small() { return static_cast<S>(static_cast<int>(random_() % 17) - 8) / S{4}; }
  /// 1/2, 1 or 2.
  S time() { return static_cast<S>(1 << random_() % 3) / S{2}; }
  vec<S, d2> large2() { return {large(), large()}; }
  vec<S, d3> large3() { return {large(), large(), large()}; }
  vec<S, d2> small2() { return {small(), num<S>(0.75)}; }
  vec<S, d3> small3() { return {small(), small(), small()}; }

  /// Compares each coordinate that fits with the one that `rational` gives.
  template <class Helper, class... Draw>
  void check(const char* name, const Helper& helper, Draw... draw) {
    int fitting = 0;
    for (int i = 0; i < 200; ++i) {
      const std::tuple args{(this->*draw)()...};
      const auto found = std::apply(helper, args);
      const auto wanted =
          std::apply([&](const auto&... x) { return helper(scalar_cast<rational>(x)...); }, args);
      const auto compare = [&](const S& x, const rational& truth) {
        const result<S> held = try_scalar_cast<S>(truth);
        const S past = detail::Ieee<S> ? std::numeric_limits<S>::infinity() : top;
        fitting += held ? 1 : 0;
        EXPECT_TRUE(held ? x == *held : (truth > 0 ? x >= past : x <= -past)) << name << ' ' << i;
      };
      if constexpr (Scalar<std::remove_const_t<decltype(found)>>) {
        compare(found, wanted);
      } else {
        for (std::size_t k = 0; k < decltype(found)::dimension::size; ++k) {
          compare(found[k], wanted[k]);
        }
      }
    }
    EXPECT_GT(fitting, 50) << name;
  }

  static constexpr S top = std::numeric_limits<S>::max();
  S sixteenth = num<S>(std::ldexp(1.0, std::ilogb(approx(top / S{3})) - 2));

 private:
  std::mt19937_64 random_ = seeded(2);
};
using OverflowKinds = testing::Types<fixed64, float, double>;
TYPED_TEST_SUITE(Overflow, OverflowKinds);

#define CHECK_HELPER(call, ...) \
  this->check(#call, [](const auto&... x) { return graze::call(x...); }, __VA_ARGS__)

TYPED_TEST(Overflow, AgreesWithRational) {
  const auto large = &TestFixture::large;
  const auto small = &TestFixture::small;
  const auto time = &TestFixture::time;
  const auto large2 = &TestFixture::large2;
  const auto small2 = &TestFixture::small2;
  const auto large3 = &TestFixture::large3;
  const auto small3 = &TestFixture::small3;
  CHECK_HELPER(lerp, large, large, small);
  CHECK_HELPER(lerp, large3, large3, small);
  CHECK_HELPER(dot, large3, small3);
  CHECK_HELPER(cross, large2, small2);
  CHECK_HELPER(cross, large3, small3);
  CHECK_HELPER(project, large3, small3);
  CHECK_HELPER(reject, large3, small3);
  CHECK_HELPER(add_along, large3, small3, large);
  CHECK_HELPER(with_component_along, large3, small3, large);
  CHECK_HELPER(cancel_into, large3, small3);
  CHECK_HELPER(jump_off, large3, small3, large);
  CHECK_HELPER(bounce, large3, small3, time);
  CHECK_HELPER(point_velocity, large2, small, large2);
  CHECK_HELPER(point_velocity, large3, small3, large3);
  CHECK_HELPER(distance_along_ray, large3, small3, large3);
  CHECK_HELPER(ballistic_position, large3, large3, large3, small);
  CHECK_HELPER(launch_velocity, large3, large3, large3, time);
  this->check(
      "euler_step", [](const auto&... x) { return euler_step(x...).position; }, large3, large3,
      large3, time);
  this->check(
      "approach_component_along", [](const auto&... x) { return approach_component_along(x...); },
      large3, small3, large, &TestFixture::stride);
  this->check(
      "compose",
      []<class T>(const auto& n, const T& a, const T& b) {
        return normal_frame<T>::left(n).compose(a, b);
      },
      small2, large, large);
  this->check(
      "height_of",
      []<class T>(const vec<T, d2>& n, const auto&... p) {
        return normal_frame<T>::left(n).height_of(p...);
      },
      small2, large2, large2);
}

#undef CHECK_HELPER

TYPED_TEST(Overflow, SpansTheWholeRange) {
  using S = TypeParam;
  using V = vec<S, d2>;
  const S end = this->top;
  const S half = num<S>(0.5);
  EXPECT_EQ(inverse_lerp(-end, end, 0), half);
  EXPECT_EQ(remap(end, 0, half, 0, num<S>(0.125)), end / S{4});
  EXPECT_EQ(remap(S{0}, -end, end, end, -end), S{0});
  const ccw_angle steep{num<S>(1.5)};
  EXPECT_EQ(to_box_frame(V{-end, 0}, steep, V{end, 0}).x, end * (S{2} * steep.direction().x));
  EXPECT_EQ(to_box_frame(V{-end, 1}, ccw_angle{S{0}}, V{end, 3}).y, S{2});
  EXPECT_EQ(parabolic_sample(V{-end, -end}, V{end, end}, half, 3, half, half), (V{0, 3}));
  EXPECT_EQ(normal_frame<S>::right(V{1, 1}).tangent_toward(V{-end, end}), (V{-1, 1}));
}

TEST(OverflowCases, AnApexFitsThoughItsTimeDoesNot) {
  const vec fall{0_fx, -fixed64::from_raw(1)};
  ASSERT_TRUE(time_to_apex(vec{0_fx, 0.75_fx}, fall).saturated);
  EXPECT_EQ(ballistic_apex(vec{1_fx, 0_fx}, vec{0_fx, 0.75_fx}, fall), (vec{1_fx, 1207959552_fx}));
  EXPECT_RAISES(out_of_range, ballistic_apex(vec{1_fx, 0_fx}, vec{0_fx, 2_fx}, fall));
}

TEST(OverflowCases, HalfUpDoesNotRoundItsSum) {
  EXPECT_EQ(round_half_up(stepped(0.5F, -1)), 0);
  EXPECT_EQ(round_half_up(8388609.0F), 8388609.0F);
  EXPECT_EQ(round_half_up(stepped(-0.5, -1)), -1);
}

TEST(OverflowCases, AUsersOperatorsNeverOverflow) {
  using S = graze::reference::ticks;
  EXPECT_EQ(dot(vec{S{60000}, S{50000}}, vec{S{60000}, S{-50000}}), S{1'100'000'000});
  EXPECT_EQ(dot(vec{S{60000}, S{50000}}, vec{S{60000}, S{50000}}), S{INT32_MAX});
}

}  // namespace
}  // namespace graze::test
