// `scalar_policy<S>::round`, the one place where an exact value becomes a stored one.
#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ieee.hpp>

#include <gtest/gtest.h>

#include <concepts>
#include <limits>

#include "support/dice.hpp"
#include "support/environment.hpp"
#include "support/exact.hpp"
#include "support/outcome.hpp"

namespace graze {
namespace {

using namespace reference;
using number::dyadic;
using value = number::surd<dyadic, dyadic, dyadic, dyadic>;

template <class S>
class Rounding : public testing::Test {
 protected:
  using policy = scalar_policy<S>;
  using limits = std::numeric_limits<S>;

  static dyadic lifted(S x) { return policy::enter(exact_stage{}, x); }

  /// Returns the result to nearest.
  measured<S> check(const value& x) {
    const exact truth =
        (exact_of(x.a) + exact_of(x.b) * root_of(exact_of(x.c), 6000)) / exact_of(x.d);
    for (const rounding mode : all_roundings) {
      measured<S> found;
      const environment setting = next_environment();
      run_in(setting, [&] { found = policy::round(x, mode); });
      EXPECT_TRUE(same(found, rounded<S>(truth, mode)))
          << "mode " << static_cast<int>(mode) << ", " << setting;
    }
    return rounded<S>(truth);
  }

  /// A stored value, often an end of the range, plus some quarters of a step.
  dyadic landmark() {
    S x = roll.any<S>();
    if (roll.one_in(4)) x = roll.one_in(2) ? limits::max() : limits::lowest();
    return lifted(x) + lifted(policy::spacing(x)) * dyadic{roll.between(-5, 5), -2};
  }

  dyadic positive(int most_limbs) { return abs(roll.dyadic(most_limbs, 60)) + dyadic{1, -60}; }

  dice roll;
};

using rounded_scalars = testing::Types<fixed64, fixed32, fixed<4, 60>, fixed<4, 4>, fixed<64, 0>,
                                       fixed<2, 46>, float, double>;
TYPED_TEST_SUITE(Rounding, rounded_scalars, );

TYPED_TEST(Rounding, QuotientsOnAndBesideTies) {
  int saturated = 0;
  for (int i = 0; i < 1500 && !this->HasFailure(); ++i) {
    const dyadic d = this->positive(3);
    const dyadic nudge{this->roll.between(-1, 1), -1300};
    if (this->check({this->landmark() * d + nudge, {}, {}, d}).saturated) ++saturated;
  }
  EXPECT_GT(saturated, 50);
  EXPECT_LT(saturated, 750);
}

// The root is b·r, or a hair off it, and a cancels all but a landmark.
TYPED_TEST(Rounding, RootsThatCancelOnAndBesideTies) {
  for (int i = 0; i < 700 && !this->HasFailure(); ++i) {
    const dyadic r = this->positive(2);
    const dyadic b = this->roll.dyadic(2, 60);
    const dyadic d = this->positive(2);
    const dyadic hair{this->roll.between(-1, 1), -this->roll.between(120, 1400)};
    this->check({this->landmark() * d - b * r, b, r * r + hair, d});
  }
}

TYPED_TEST(Rounding, RootsOfAnySize) {
  for (int i = 0; i < 700 && !this->HasFailure(); ++i) {
    const dyadic a = this->lifted(this->roll.template any<TypeParam>());
    const dyadic b = this->lifted(this->roll.template any<TypeParam>());
    const dyadic c = abs(this->lifted(this->roll.template any<TypeParam>()));
    this->check({i % 4 == 0 ? dyadic{} : a, b, c, i % 2 == 0 ? dyadic{3, 0} : this->positive(1)});
  }
}

TYPED_TEST(Rounding, FarOutsideTheRange) {
  for (const int sign : {-1, 1}) {
    EXPECT_TRUE(this->check({{sign, 5000}, {}, {}, {3, -5000}}).saturated);
    EXPECT_TRUE(same(this->check({{sign, -5000}, {}, {}, {3, 5000}}), measured<TypeParam>{}));
  }
}

TYPED_TEST(Rounding, RefusesWhatIsNoSurd) {
  const auto refusal = [](int c, int d) {
    const value x{{1, 0}, {1, 0}, {c, 0}, {d, 0}};
    return error_of([&] { return scalar_policy<TypeParam>::round(x, rounding::nearest); });
  };
  EXPECT_EQ(refusal(2, 0), errc::division_by_zero);
  EXPECT_EQ(refusal(2, -1), errc::outside_domain);
  EXPECT_EQ(refusal(-2, 1), errc::outside_domain);
}

TEST(RoundingWide, TakesBothLayouts) {
  using policy = scalar_policy<fixed64>;
  dice roll;
  for (int i = 0; i < 1000; ++i) {
    const auto next = [&] { return policy::enter(exact_stage{}, roll.any<fixed64>()); };
    const number::surd x{next() * next() * next(), next(), square(next()) + square(next()),
                         square(next()) + number::wide<2, 64>::from_raw(1)};
    const exact truth =
        (exact_of(x.a) + exact_of(x.b) * root_of(exact_of(x.c), 1000)) / exact_of(x.d);
    for (const rounding mode : all_roundings) {
      ASSERT_TRUE(same(policy::round(x, mode), rounded<fixed64>(truth, mode)));
    }
  }
}

TEST(Spacing, IsTheStepAwayFromZero) {
  EXPECT_EQ(scalar_policy<float>::spacing(-1), 0x1p-23F);
  EXPECT_EQ(scalar_policy<double>::spacing(0), 0x1p-1074);
  EXPECT_EQ(scalar_policy<double>::spacing(std::numeric_limits<double>::max()), 0x1p971);
  EXPECT_EQ(scalar_policy<fixed32>::spacing(1000).raw(), 1);
}

}  // namespace
}  // namespace graze
