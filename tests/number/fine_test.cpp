// The bounds on the errors of `fine` numbers, on which the quick searches' proofs rest.
#include <graze/number/fine.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using reference::exact;
using reference::two_to;

exact value_of(fine x) {
  const limb_pair raw = x.times(fine::fraction_bits);
  const exact wrap = sign_fill(raw.high) != 0 ? two_to(128) : exact{0};
  return (exact{reference::whole_of(std::array{raw.low, raw.high})} - wrap) *
         two_to(-fine::fraction_bits);
}

/// Within ±2^power.
fine any(reference::dice& roll, int power) {
  return fine::scaled_whole(roll.integer(64), power - 64) +
         fine::scaled_whole(roll.integer(64), power - 124);
}

TEST(Fine, SumsAreExactAndProductsWithinTheirBound) {
  reference::dice roll;
  for (int i = 0; i < 5000; ++i) {
    const fine a = any(roll, roll.between(-20, 3)), b = any(roll, roll.between(-20, 3));
    ASSERT_EQ(value_of(a + b), value_of(a) + value_of(b));
    ASSERT_EQ(a < b, value_of(a) < value_of(b));
    ASSERT_LT(abs(value_of(a * b) - value_of(a) * value_of(b)), two_to(-111));
    ASSERT_LT(abs(exact{to_double(a)} - value_of(a)),
              abs(value_of(a)) * two_to(-51) + two_to(-107));
  }
}

TEST(Fine, LargeValuesWrapSoThatASmallDifferenceIsRight) {
  const std::int64_t large = (std::int64_t{1} << 62) + 12345;
  EXPECT_EQ(value_of(fine::scaled_whole(large + 3, -2) - fine::scaled_whole(large, -2)),
            exact(3, 4));
}

TEST(Fine, QuotientsAndUnitVectorsAreWithinTheirBounds) {
  reference::dice roll;
  int checked = 0;
  for (int i = 0; i < 5000; ++i) {
    const int power = roll.between(-36, 1);
    const column<fine, 3> v{any(roll, power), any(roll, power), any(roll, power)};
    const exact x = value_of(v.x), y = value_of(v.y), z = value_of(v.z);
    if (abs(y) < two_to(-40) || abs(x) > 16 * abs(y)) continue;
    ++checked;
    ASSERT_LT(abs(value_of(v.x / v.y) - x / y), abs(x / y) * two_to(-99) + two_to(-102) / abs(y));

    const auto n = normalized(v);
    const exact p = value_of(n.x), q = value_of(n.y), r = value_of(n.z);
    const exact largest = std::max({abs(x), abs(y), abs(z)});
    const exact error = two_to(-98) + two_to(-105) / largest;
    ASSERT_LT(abs(p * p + q * q + r * r - 1), 2 * error);
    ASSERT_LT(std::max({abs(p * y - q * x), abs(q * z - r * y), abs(r * x - p * z)}),
              error * largest);
    ASSERT_GT(p * x + q * y + r * z, 0);
  }
  EXPECT_GT(checked, 1000);
}

}  // namespace
}  // namespace graze::number
