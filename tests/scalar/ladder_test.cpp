#include <graze/linear/orientation.hpp>
#include <graze/scalar/ladder.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <limits>

#include "support/dice.hpp"
#include "support/environment.hpp"
#include "support/exact.hpp"
#include "support/outcome.hpp"

namespace graze {
namespace {

using namespace reference;

constexpr auto area = [](auto lift, const auto& a, const auto& b, const auto& c) {
  return cross(lift.offset(a, b), lift.offset(a, c));
};
constexpr auto distance_between = [](auto lift, const auto& a, const auto& b) {
  return number::surd{number::zero{}, number::one{}, length_squared(lift.offset(a, b)),
                      number::one{}};
};
constexpr auto itself = [](auto lift, const auto& x) { return lift(x); };

static_assert(orientation<fixed64>({0, 0}, {2, 0}, {0, 1}) == 1);
static_assert(orientation<double>({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1e-300}) == -1);
static_assert(exact_value(distance_between, vec<fixed64, d2>{}, vec<fixed64, d2>{3, 4}).value == 5);
static_assert(exact_sign_traced(itself, 1.0F).stage == decided_by::exact);
static_assert(Formula<decltype(itself), float> && !Formula<decltype(itself), int>);

template <class S>
class Ladder : public testing::Test {
 protected:
  using point = vec<S, d2>;

  static exact true_area(point a, point b, point c) {
    return (exact_of(b.x) - exact_of(a.x)) * (exact_of(c.y) - exact_of(a.y)) -
           (exact_of(b.y) - exact_of(a.y)) * (exact_of(c.x) - exact_of(a.x));
  }

  point anywhere() { return {roll.any<S>(), roll.any<S>()}; }
  point ordinary() { return {roll.sized<S>(6), roll.sized<S>(6)}; }

  /// On or beside the line through a and b.
  point in_line(point a, point b) {
    const exact t = exact{roll.between(0, 4)} / 4;
    const auto mix = [&](S p, S q) {
      return rounded<S>(exact_of(p) + t * (exact_of(q) - exact_of(p))).value;
    };
    return {mix(a.x, b.x), roll.beside(mix(a.y, b.y))};
  }

  dice roll;
};

using scalars = testing::Types<fixed64, fixed32, float, double>;
TYPED_TEST_SUITE(Ladder, scalars, );

TYPED_TEST(Ladder, SignsAndValuesAreTrue) {
  std::array<int, 3> signs{};
  int by_filter = 0;
  for (int i = 0; i < 6000; ++i) {
    const auto a = i % 3 == 0 ? this->ordinary() : this->anywhere();
    const auto b = i % 3 == 0 ? this->ordinary() : this->anywhere();
    const auto c = i % 5 == 0 ? this->anywhere() : this->in_line(a, b);
    traced_sign traced{};
    int sign = 0;
    measured<TypeParam> value;
    measured<TypeParam> length;
    const environment setting = next_environment();
    run_in(setting, [&] {
      traced = exact_sign_traced(area, a, b, c);
      sign = orientation(a, b, c);
      value = exact_value(area, a, b, c);
      length = exact_value(distance_between, a, c);
    });
    const exact truth = this->true_area(a, b, c);
    const exact dx = exact_of(c.x) - exact_of(a.x);
    const exact dy = exact_of(c.y) - exact_of(a.y);
    ASSERT_EQ(sign, truth.sign()) << setting;
    ASSERT_EQ(traced.sign, sign) << setting;
    ASSERT_TRUE(same(value, rounded<TypeParam>(truth))) << setting;
    ASSERT_TRUE(same(length, rounded<TypeParam>(root_of(dx * dx + dy * dy, 5000)))) << setting;
    const int slot = sign + 1;
    ++signs.at(static_cast<std::size_t>(slot));
    if (traced.stage == decided_by::filter) ++by_filter;
  }
  for (const int count : signs) EXPECT_GT(count, 500);
  EXPECT_GT(by_filter, 300);
  EXPECT_LT(by_filter, 5900);
}

TYPED_TEST(Ladder, TheFilterTakesOrdinaryInputFarFromTheOrigin) {
  const vec<TypeParam, d2> far{30'000, -30'000};
  for (int i = 0; i < 1000; ++i) {
    const std::array p{far + this->ordinary(), far + this->ordinary(), far + this->ordinary()};
    ASSERT_EQ(exact_sign_traced(area, p[0], p[1], p[2]).stage, decided_by::filter);
  }
}

TYPED_TEST(Ladder, TiesReachTheExactStage) {
  using V = vec<TypeParam, d2>;
  const traced_sign found = exact_sign_traced(area, V{1, 1}, V{2, 3}, V{3, 5});
  EXPECT_EQ(found.sign, 0);
  EXPECT_EQ(found.stage, decided_by::exact);
}

TYPED_TEST(Ladder, TakesTwoRootsAtOnce) {
  const auto sign = [](TypeParam a, TypeParam c, TypeParam e) {
    return detail::decide<TypeParam>(
        [&](auto lift) { return lift.sign(lift(a), lift(2), lift(c), lift(-1), lift(e)); });
  };
  const TypeParam hair = std::numeric_limits<TypeParam>::min();
  EXPECT_EQ(sign(0, 2, 7), 1);
  EXPECT_EQ(sign(0, 2, 8), 0);
  EXPECT_EQ(sign(hair, 2, 8), 1);
  EXPECT_EQ(sign(-hair, 2, 8), -1);
}

template <class T>
void check_not_finite() {
  using limits = std::numeric_limits<T>;
  using point = vec<T, d2>;
  for (const T bad : {limits::infinity(), -limits::infinity(), limits::quiet_NaN()}) {
    EXPECT_FALSE(is_finite(bad));
    EXPECT_EQ(error_of([&] { return exact_sign(itself, bad); }), errc::not_finite);
    EXPECT_EQ(error_of([&] { return exact_value(itself, bad); }), errc::not_finite);
    EXPECT_EQ(error_of([&] { return orientation(point{}, point{bad, 1}, point{1, 1}); }),
              errc::not_finite);
  }
}

TEST(LadderErrors, NaNAndInfinity) {
  check_not_finite<float>();
  check_not_finite<double>();
}

TEST(Compare, SeesSubnormalsWhateverTheSettings) {
  const volatile double least = std::numeric_limits<double>::denorm_min();
  for (const environment& setting : all_environments) {
    std::array<int, 3> found{};
    run_in(setting, [&] {
      const double x = least;
      found = {detail::sign(x), detail::compare(-x, x), detail::compare(-0.0, 0.0)};
    });
    EXPECT_EQ(found, (std::array{1, -1, 0})) << setting;
  }
}

}  // namespace
}  // namespace graze
