#include <graze/number/limb.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstdint>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using namespace reference;

#if defined(GRAZE_PORTABLE_MULTIPLY) && defined(GRAZE_HAS_INT128)
#error "GRAZE_PORTABLE_MULTIPLY must turn the 128-bit integer off"
#endif

constexpr int trials = 30'000;
constexpr limb ones = ~limb{0};

whole both_limbs(limb_pair x) { return whole_of(std::array{x.low, x.high}); }

static_assert(multiply_add(ones, ones, ones, ones) == limb_pair{ones, ones});
static_assert(portable::multiply_add(ones, ones, ones, ones) == limb_pair{ones, ones});
static_assert(multiply_signed(INT64_MIN, INT64_MIN) == limb_pair{0, limb{1} << 62});
static_assert(portable::divide({ones, ones - 1}, ones).quotient == ones);
static_assert(magnitude_of(INT64_MIN) == limb{1} << 63);

TEST(Limb, CarriesAndBorrows) {
  dice roll;
  for (int i = 0; i < trials; ++i) {
    const limb a = roll.limb();
    const limb b = roll.limb();
    const limb in = roll.bits() % 2;
    limb carry = in;
    const limb sum = add_with_carry(a, b, carry);
    ASSERT_EQ(both_limbs({sum, carry}), whole{a} + b + in);
    limb borrow = in;
    const limb difference = subtract_with_borrow(a, b, borrow);
    ASSERT_EQ(whole{difference} - both_limbs({0, borrow}), whole{a} - b - in);
  }
}

TEST(Limb, Multiplies) {
  dice roll;
  for (int i = 0; i < trials; ++i) {
    const auto [a, b, c, d] = std::array{roll.limb(), roll.limb(), roll.limb(), roll.limb()};
    ASSERT_EQ(both_limbs(multiply_add(a, b, c, d)), whole{a} * b + c + d);
    ASSERT_EQ(both_limbs(portable::multiply_add(a, b, c, d)), whole{a} * b + c + d);
    ASSERT_EQ(both_limbs(shift_left(a, i % 64)), whole{a} << (i % 64));
  }
}

TEST(Limb, WorksWithSigns) {
  dice roll;
  for (int i = 0; i < trials; ++i) {
    const std::int64_t a = roll.integer(64);
    const std::int64_t b = roll.integer(64);
    const whole product = whole{a} * b;
    ASSERT_EQ(both_limbs(multiply_signed(a, b)),
              product < 0 ? product + (whole{1} << 128) : product);
    std::int64_t difference = 0;
    const bool wrapped = subtract_overflows(a, b, difference);
    ASSERT_EQ(abs(whole{a} - b - difference), both_limbs({0, wrapped ? 1U : 0U}));
  }
}

TEST(Limb, Divides) {
  dice roll;
  for (int i = 0; i < trials; ++i) {
    const limb d = std::max<limb>(roll.limb(), 1);
    const limb_pair n{roll.limb(), roll.one_in(4) ? d - 1 : roll.limb() % d};
    for (const limb_quotient found : {divide(n, d), portable::divide(n, d)}) {
      ASSERT_EQ(found.quotient, both_limbs(n) / d);
      ASSERT_EQ(found.remainder, both_limbs(n) % d);
    }
  }
}

}  // namespace
}  // namespace graze::number
