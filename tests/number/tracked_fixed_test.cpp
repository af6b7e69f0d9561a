// `tracked_fixed` against GMP.
#include <graze/number/tracked_fixed.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "support/dice.hpp"
#include "support/enclosure_log.hpp"

namespace graze::number {
namespace {

using reference::exact;
using reference::exact_of;
using reference::two_to;

struct followed_fixed {
  tracked_fixed near_by;
  exact truth;
};

class TrackedFixed : public testing::Test {
 protected:
  reference::dice dice;
  reference::enclosure_log log;

  /// Its radius, or 1 if it is unknown.
  exact expect(const char* operation, const tracked_fixed& x, const exact& truth) {
    const auto ends = x.ends();
    if (!ends) return 1;
    const exact low = exact_of(ends->front()), high = exact_of(ends->back());
    log.expect_between(operation, low, truth, high);
    const tracked rough = x.shortened();
    EXPECT_LE(abs(truth - rough.value), rough.error()) << operation;
    EXPECT_TRUE(!x.is_zero() || truth == 0) << operation;
    return (high - low) / 2;
  }

  /// Below 2^power, with digits far past its last place.
  followed_fixed long_number(int power) {
    const auto word = [&] { return static_cast<std::int64_t>(dice.limb()); };
    const dyadic x = dyadic{word(), power - 64} + dyadic{word(), power - 127};
    return {tracked_fixed{x}, exact_of(x)};
  }

  followed_fixed blurred_number() {
    auto [x, truth] = long_number(dice.between(-4, 3));
    const double size = absolute(truth.convert_to<double>());
    const double error = dice.one_in(3) ? 0 : std::ldexp(size, -dice.between(4, 80));
    return {x.blurred(error), truth + (dice.one_in(2) ? error : -error)};
  }

  /// Each operation on six numbers, and the largest radius that came of the sums and products.
  template <class Make>
  exact try_all(const Make& make) {
    std::array<tracked_fixed, 6> x;
    std::array<exact, 6> p;
    for (std::size_t k = 0; k < 6; ++k) {
      const followed_fixed made = make();
      x[k] = made.near_by;
      p[k] = made.truth;
    }
    const column a{x[0], x[1], x[2]}, b{x[3], x[4], x[5]};
    const int power = dice.between(-70, 8);
    expect("shift", shifted(x[0], power), p[0] * two_to(power));
    expect("size", abs(x[0]), abs(p[0]));
    expect("root", sqrt(abs(x[0])), reference::root_of(abs(p[0]), 600));
    if (p[1] != 0) {
      expect("quotient", x[0] / x[1], p[0] / p[1]);
      expect("inverse root", inverse_root(abs(x[1])), 1 / reference::root_of(abs(p[1]), 600));
    }
    return std::max(
        {expect("sum", x[0] + x[1], p[0] + p[1]), expect("difference", x[0] - x[1], p[0] - p[1]),
         expect("product", x[0] * x[1], p[0] * p[1]), expect("multiple", (a * x[3]).z, p[2] * p[3]),
         expect("determinant", determinant(x[0], x[1], x[2], x[3]), p[0] * p[1] - p[2] * p[3]),
         expect("dot", dot(a, b), p[0] * p[3] + p[1] * p[4] + p[2] * p[5]),
         expect("cross", cross(a, b).x, p[1] * p[5] - p[2] * p[4]),
         expect("cross", cross(a, b).y, p[2] * p[3] - p[0] * p[5]),
         expect("cross", cross(a, b).z, p[0] * p[4] - p[1] * p[3])});
  }
};

TEST_F(TrackedFixed, CarriesTheErrorsOfItsInputs) {
  for (int i = 0; i < 1000 && !HasFailure(); ++i) try_all([&] { return blurred_number(); });
  log.expect_sharp();
}

TEST_F(TrackedFixed, BoundsItsOwnRoundingsAndIsGoodTo94Bits) {
  for (int i = 0; i < 2000 && !HasFailure(); ++i)
    ASSERT_LE(try_all([&] { return long_number(dice.between(-60, 0)); }), two_to(-94));
  for (int i = 0; i < 500; ++i) {
    const auto [x, p] = long_number(0);
    const tracked_fixed y = x + 1.0;
    ASSERT_LE(expect("quotient", x / y, p / (p + 1)), two_to(-92));
    ASSERT_LE(expect("root", sqrt(y), reference::root_of(p + 1, 300)), two_to(-92));
    ASSERT_LE(expect("root", inverse_root(y), 1 / reference::root_of(p + 1, 300)), two_to(-92));
  }
}

TEST_F(TrackedFixed, HoldsTheTruthThroughChainsThatOverflowOrUnderflow) {
  int sharp = 0, unknown = 0;
  for (int chain = 0; chain < 400 && !HasFailure(); ++chain) {
    std::vector<followed_fixed> made;
    for (int i = 0; i < 3; ++i)
      made.push_back(long_number(chain % 4 == 0 ? dice.between(-400, 0) : dice.between(-2, 12)));
    for (int step = 0; step < 9; ++step) {
      const auto [a, p] = made[made.size() - 1 - dice.bits() % 3];
      const auto [b, q] = made[dice.bits() % made.size()];
      const int power = dice.between(-64, 64);
      const std::vector<followed_fixed> next{
          {a + b, p + q},
          {a - b, p - q},
          {a * b, p * q},
          {sqrt(a * a), abs(p)},
          {shifted(a, power), p * two_to(power)},
          q != 0 ? followed_fixed{a / b, p / q} : followed_fixed{-a, -p}};
      made.push_back(next[dice.bits() % next.size()]);
      const exact radius = expect("chain", made.back().near_by, made.back().truth);
      sharp += radius < two_to(-80) ? 1 : 0;
      unknown += radius == 1 ? 1 : 0;
    }
  }
  EXPECT_TRUE(sharp > 1000 && unknown > 300) << sharp << ' ' << unknown;
}

TEST_F(TrackedFixed, SeesTheZerosOfShortNumbers) {
  const tracked_fixed third = tracked_fixed{1.0} / 3.0, raw{wide<64, 32>::from_raw(-5)};
  EXPECT_EQ(expect("reading", raw, -5 * two_to(-32)), 0);
  EXPECT_EQ(expect("reading", tracked_fixed{dyadic{3, -7}}, 3 * two_to(-7)), 0);
  EXPECT_TRUE((third * tracked_fixed{}).is_zero());
  EXPECT_TRUE(determinant(raw, 0.5, raw + raw, 0.25).is_zero());
  EXPECT_TRUE((inverse_root(tracked_fixed{4.0}) - 0.5).is_zero());
  EXPECT_FALSE((third * 3.0 - 1.0).shortened().sign_is_certain());
  EXPECT_EQ(tracked_fixed{0x1p-80}.shortened().value, 0x1p-80);
}

TEST_F(TrackedFixed, WhatItCannotHoldIsUnknown) {
  const tracked_fixed zero, large = 2047.0;
  const auto highest = wide<64, 32>::from_raw(std::numeric_limits<std::int64_t>::max());
  for (const tracked_fixed& x :
       {large + large, -large - large, large * large, shifted(large, 1), large / 0.5,
        zero / tracked_fixed{}, zero * (large / zero), inverse_root(zero), inverse_root(-large),
        tracked_fixed{1e300}, tracked_fixed{dyadic{1, 5000}}, tracked_fixed{highest},
        tracked_fixed{highest + highest}}) {
    EXPECT_FALSE(x.ends() || x.is_zero() || x.shortened().sign_is_certain());
  }
}

TEST_F(TrackedFixed, LengthensAVectorByAPowerOfTwo) {
  const column v = tracked_fixed::lengthened({3 * 0x1p-30, -0x1p-31, 0.0});
  EXPECT_EQ(expect("x", v.x, 0.75) + expect("y", v.y, -0.125), 0);
  EXPECT_TRUE(v.z.is_zero());
}

}  // namespace
}  // namespace graze::number
