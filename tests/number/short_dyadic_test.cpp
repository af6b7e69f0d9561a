#include <graze/number/short_dyadic.hpp>

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace graze::number
