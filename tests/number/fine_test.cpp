// The bounds on the errors of `fine` numbers, on which their enclosures rest.
#include <graze/number/fine.hpp>

#include <gtest/gtest.h>

#include <cstdint>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using reference::exact;
using reference::exact_of;
using reference::two_to;

/// Within ±2^power.
fine any(reference::dice& roll, int power) {
  return fine::scaled_whole(roll.integer(64), power - 64) +
         fine::scaled_whole(roll.integer(64), power - 124);
}

TEST(Fine, SumsAreExactAndProductsWithinTheirBound) {
  reference::dice roll;
  for (int i = 0; i < 5000; ++i) {
    const fine a = any(roll, roll.between(-20, 3)), b = any(roll, roll.between(-20, 3));
    ASSERT_EQ(exact_of(a + b), exact_of(a) + exact_of(b));
    ASSERT_EQ(a < b, exact_of(a) < exact_of(b));
    ASSERT_LT(abs(exact_of(a * b) - exact_of(a) * exact_of(b)), two_to(-111));
    ASSERT_LT(abs(exact{to_double(a)} - exact_of(a)),
              abs(exact_of(a)) * two_to(-51) + two_to(-107));
  }
}

TEST(Fine, LargeValuesWrapSoThatASmallDifferenceIsRight) {
  const std::int64_t large = (std::int64_t{1} << 62) + 12345;
  EXPECT_EQ(exact_of(fine::scaled_whole(large + 3, -2) - fine::scaled_whole(large, -2)),
            exact(3, 4));
}

TEST(Fine, QuotientsAndRootsAreWithinTheirBounds) {
  reference::dice roll;
  int checked = 0;
  for (int i = 0; i < 5000; ++i) {
    const int power = roll.between(-36, 1);
    const fine a = any(roll, power), b = any(roll, power);
    const exact x = exact_of(a), y = exact_of(b);
    if (abs(y) < two_to(-40) || abs(x) > 16 * abs(y)) continue;
    ++checked;
    ASSERT_LT(abs(exact_of(a / b) - x / y), abs(x / y) * two_to(-99) + two_to(-102) / abs(y));

    const exact root = reference::root_of(abs(y), 200);
    ASSERT_LT(abs(exact_of(sqrt(abs(b))) - root), root * two_to(-101) + two_to(-106) / root);
  }
  EXPECT_GT(checked, 1000);
}

}  // namespace
}  // namespace graze::number
