#include <graze/number/short_dyadic.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using reference::exact;

/// Takes the words of `truth` away from x, from the top, to show that they are equal.
bool is_equal(short_dyadic x, exact truth) {
  while (truth != 0) {
    const int top =
        static_cast<int>(msb(abs(numerator(truth)))) - static_cast<int>(msb(denominator(truth)));
    const auto word = reference::to_whole(truth * reference::two_to(50 - top), rounding::nearest);
    x = x - short_dyadic{{static_cast<std::int64_t>(word), top - 50}};
    truth -= exact{word} * reference::two_to(top - 50);
  }
  return sign_of(x) == 0 || !x.fits();
}

TEST(ShortDyadic, IsExactOrSaysThatItDoesNotFit) {
  reference::dice roll;
  int fitting = 0, lost = 0;
  for (int round = 0; round < 400; ++round) {
    std::vector<std::pair<short_dyadic, exact>> made;
    for (int i = 0; i < 3; ++i) {
      const binary_parts x{roll.integer(64), roll.between(-70, 70)};
      made.emplace_back(x, exact{x.mantissa} * reference::two_to(x.exponent));
    }
    for (int i = 0; i < 12; ++i) {
      const auto [a, p] = made[roll.bits() % made.size()];
      const auto [b, q] = made[roll.bits() % made.size()];
      const auto& [x, truth] = i % 3 == 0   ? made.emplace_back(a * b, p * q)
                               : i % 3 == 1 ? made.emplace_back(a + b, p + q)
                                            : made.emplace_back(a - b, p - q);
      ++(x.fits() ? fitting : lost);
      if (!x.fits()) continue;
      ASSERT_EQ(sign_of(x), truth.sign());
      ASSERT_TRUE(is_equal(x, truth));
      if (const auto parts = x.parts()) {
        ASSERT_EQ(exact{parts->mantissa} * reference::two_to(parts->exponent), truth);
      }
    }
  }
  EXPECT_GT(fitting, 3000);
  EXPECT_GT(lost, 200);
}

/// Widths on both sides of two limbs, with one exponent or several, and with zeros and ones.
TEST(ShortDyadic, ColumnsAreExactOrSayThatTheyDoNotFit) {
  reference::dice roll;
  int fitting = 0;
  const auto expect = [&](const short_dyadic& x, const exact& truth) {
    if (!x.fits()) return;
    ++fitting;
    EXPECT_EQ(sign_of(x), truth.sign());
    EXPECT_TRUE(is_equal(x, truth));
  };
  for (int round = 0; round < 3000 && !HasFailure(); ++round) {
    const int width = roll.between(1, 63);
    const auto word = [&](int bits) {
      // The largest of a width is the one that overflows.
      const std::int64_t most = std::numeric_limits<std::int64_t>::max() >> (63 - bits);
      const std::int64_t whole = roll.one_in(8)   ? roll.between(0, 1)
                                 : roll.one_in(4) ? roll.integer(bits)
                                                  : most;
      const binary_parts x{roll.one_in(4) ? -whole : whole,
                           round % 4 == 0 ? roll.between(-9, 9) : 0};
      return std::pair{short_dyadic{x}, exact{x.mantissa} * reference::two_to(x.exponent)};
    };
    column<short_dyadic, 3> a, b;
    std::array<exact, 3> p, q;
    for (std::size_t k = 0; k < 3; ++k) {
      const auto [x, s] = word(width);
      const auto [y, t] = word(round % 3 + 64 - std::max(width, 3));
      a[k] = x * y, p[k] = s * t;
      std::tie(b[k], q[k]) = word(60 + round % 4);
    }
    expect(dot(a, b), p[0] * q[0] + p[1] * q[1] + p[2] * q[2]);
    expect(cross(a, b).x, p[1] * q[2] - p[2] * q[1]);
    expect((a * b.x).z, p[2] * q[0]);
    expect(dot(a, b) - a.x * b.y, p[0] * (q[0] - q[1]) + p[1] * q[1] + p[2] * q[2]);
    expect(-dot(a, a), -(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]));
  }
  EXPECT_GT(fitting, 14000);
}

}  // namespace
}  // namespace graze::number
