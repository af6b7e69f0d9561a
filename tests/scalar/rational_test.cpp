// This file is built twice: with GMP behind `rational`, and with Boost's cpp_int.
#include <graze/rational.hpp>
#include <graze/scalar/cast.hpp>
#include <graze/scalar/ladder.hpp>

#include <gtest/gtest.h>

#include <compare>
#include <cstdint>
#include <functional>
#include <limits>
#include <sstream>

#include "support/dice.hpp"
#include "support/exact.hpp"
#include "support/outcome.hpp"

#if defined(GRAZE_TEST_CPP_INT) == defined(GRAZE_RATIONAL_GMP)
#error "this build has the wrong back end"
#endif

namespace graze {
namespace {

using namespace reference;
using rational_policy = scalar_policy<rational>;

exact value_of(const rational& x) { return exact{to_string(x)}; }

rational draw(dice& roll) {
  const std::int64_t bottom = roll.integer(roll.one_in(2) ? 64 : 4);
  const rational x{roll.integer(64), bottom == 0 ? 1 : bottom};
  return roll.one_in(3) ? x * rational{roll.any<float>()} : x;
}

TEST(Rational, Arithmetic) {
  dice roll;
  for (int i = 0; i < 1000; ++i) {
    const rational a = draw(roll);
    const rational b = draw(roll);
    const exact x = value_of(a);
    const exact y = value_of(b);
    ASSERT_EQ(to_string(a + b), (x + y).str());
    ASSERT_EQ(to_string(a - b), (x - y).str());
    ASSERT_EQ(to_string(a * b), (x * y).str());
    ASSERT_TRUE(y == 0 || value_of(a / b) == x / y);
    ASSERT_EQ(value_of(abs(-a)), abs(x));
    ASSERT_TRUE((a <=> b) == (x.compare(y) <=> 0));
    ASSERT_EQ(std::hash<rational>{}(a + b - b), std::hash<rational>{}(a));
  }
}

TEST(Rational, FormulasAreExact) {
  constexpr auto formula = [](auto lift, const auto& a, const auto& b, const auto& c) {
    return scaled<-3>(lift(a) * lift(b)) - abs(lift.offset(a, c));
  };
  dice roll;
  for (int i = 0; i < 1000; ++i) {
    const auto [a, b, c] = std::array{draw(roll), draw(roll), draw(roll)};
    const exact truth = value_of(a) * value_of(b) / 8 - abs(value_of(c) - value_of(a));
    ASSERT_EQ(value_of(exact_value(formula, a, b, c)), truth);
    ASSERT_EQ(exact_sign(formula, a, b, c), truth.sign());
  }
}

/// x rounded to 128 bits; for `nearest`, to odd.
exact to_128_bits(const exact& x, rounding mode) {
  int power = static_cast<int>(msb(abs(numerator(x)))) - static_cast<int>(msb(denominator(x)));
  if (abs(x) < two_to(power)) --power;
  const exact unit = two_to(power - 127);
  const whole floor = to_whole(x / unit, rounding::down);
  const bool up = mode == rounding::up || (mode == rounding::nearest && floor % 2 == 0);
  return exact{up ? floor + 1 : floor} * unit;
}

TEST(Rational, RoundsIrrationalResultsToOdd) {
  dice roll;
  int irrational = 0;
  for (int i = 0; i < 400; ++i) {
    const rational b = draw(roll);
    const rational r = abs(draw(roll));
    const rational d = abs(draw(roll)) + 1;
    const rational c = r * r + rational{std::ldexp(i % 4, -roll.between(0, 400))};
    // Half of the time the root cancels, and leaves a hair beside a tie between two doubles.
    const rational tie = rational{roll.between(-1, 1)} * (1 + rational{0x1p-53});
    const rational a = roll.one_in(2) ? draw(roll) : tie * d - b * r;
    const exact root = root_of(value_of(c), 3000);
    const exact truth = (value_of(a) + value_of(b) * root) / value_of(d);
    const bool is_fraction = b == 0 || root * root == value_of(c);
    const auto lift = [](const rational& x) { return rational_policy::enter(exact_stage{}, x); };
    const number::surd x{lift(a), lift(b), lift(c), lift(d)};
    for (const rounding mode : all_roundings) {
      ASSERT_EQ(value_of(rational_policy::round(x, mode)),
                is_fraction ? truth : to_128_bits(truth, mode));
    }
    const rational odd = rational_policy::round(x, rounding::nearest);
    ASSERT_TRUE(same(try_scalar_cast<double>(odd), rounded<double>(truth)));
    ASSERT_TRUE(same(try_scalar_cast<fixed64>(odd), rounded<fixed64>(truth)));
    if (!is_fraction) ++irrational;
  }
  EXPECT_GT(irrational, 200);
}

TEST(Rational, Roots) {
  EXPECT_EQ(sqrt(rational{9, 49}), rational(3, 7));
  EXPECT_EQ(sqrt(rational{}), 0);
  EXPECT_EQ(value_of(sqrt(rational{2})), to_128_bits(root_of(2, 200), rounding::nearest));
  EXPECT_EQ(try_sqrt(rational{-1, 3}).error(), errc::outside_domain);
}

TEST(Rational, HoldsEveryOtherScalar) {
  dice roll;
  for (int i = 0; i < 500; ++i) {
    const auto real = roll.any<double>();
    const auto point = roll.any<fixed64>();
    ASSERT_EQ(value_of(rational{real}), exact_of(real));
    ASSERT_EQ(scalar_cast<rational>(real), rational{real});
    ASSERT_EQ(value_of(scalar_cast<rational>(point)), exact_of(point));
    const rational x = draw(roll);
    ASSERT_TRUE(same(try_scalar_cast<float>(x), rounded<float>(value_of(x))));
    ASSERT_TRUE(same(try_scalar_cast<fixed32>(x), rounded<fixed32>(value_of(x))));
  }
}

TEST(Rational, TextAndErrors) {
  std::ostringstream out;
  out << rational{14, -4} << ' ' << rational{UINT64_MAX} << ' ' << rational{-0.0};
  EXPECT_EQ(out.str(), "-7/2 18446744073709551615 0");
  EXPECT_EQ(error_of([] { return rational{1, 0}; }), errc::division_by_zero);
  EXPECT_EQ(error_of([] { return rational{1} / 0; }), errc::division_by_zero);
  EXPECT_EQ(error_of([] { return rational{std::numeric_limits<float>::infinity()}; }),
            errc::not_finite);
}

}  // namespace
}  // namespace graze
