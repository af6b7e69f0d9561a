#include <graze/number/dyadic.hpp>
#include <graze/number/surd.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdint>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using namespace reference;

constexpr wide<64> whole_number(std::int64_t k) { return wide<64>::from_raw(k); }

static_assert(sign_of(whole_number(-3), one{}, whole_number(9)) == 0);
static_assert(sign_of(zero{}, whole_number(-1), whole_number(2)) == -1);
static_assert(sign_of(whole_number(2), zero{}, zero{}) == 1);

/// For terms of up to 400 bits, a sum this small can only be zero.
int true_sign(const exact& a, const exact& b, const exact& c, const exact& d, const exact& e) {
  const exact sum = a + b * root_of(c, 4000) + d * root_of(e, 4000);
  return abs(sum) < two_to(-3000) ? 0 : sum.sign();
}

TEST(Surd, EverySmallCase) {
  int irrational_zeros = 0;
  for (int code = 0; code < 7 * 5 * 5 * 10 * 10; ++code) {
    const int a = code % 7 - 3;
    const int b = code / 7 % 5 - 2;
    const int d = code / 35 % 5 - 2;
    const int c = code / 175 % 10;
    const int e = code / 1750;
    const int wanted = true_sign(a, b, c, d, e);
    ASSERT_EQ(sign_of(whole_number(a), whole_number(b), whole_number(c), whole_number(d),
                      whole_number(e)),
              wanted);
    if (d == 0) {
      ASSERT_EQ(sign_of(whole_number(a), whole_number(b), whole_number(c)), wanted);
    }
    if (wanted == 0 && b != 0 && c == 2 && e == 8) ++irrational_zeros;
  }
  EXPECT_EQ(irrational_zeros, 2);  // ±(2√2 - √8)
}

// p/q runs through the best approximations of √2, which fall on alternate sides.
TEST(Surd, PellApproximations) {
  dyadic p{1, 0};
  dyadic q{1, 0};
  for (int step = 0; step < 600; ++step) {
    ASSERT_EQ(sign_of(p, -q, dyadic{2, 0}), step % 2 == 0 ? -1 : 1);
    ASSERT_EQ(sign_of(p, q, dyadic{2, 0}, -q, dyadic{8, 0}), step % 2 == 0 ? -1 : 1);
    p = p + q + q;
    q = p - q;
  }
}

TEST(Surd, NearCancellation) {
  dice roll;
  std::array<int, 3> seen{};
  for (int i = 0; i < 3000; ++i) {
    const auto radicand = [&] {
      const std::int64_t root = roll.integer(31);
      return i % 2 == 0 ? root * root : std::abs(roll.integer(62));
    };
    const std::int64_t b = roll.integer(31);
    const std::int64_t c = radicand();
    const std::int64_t d = i % 3 == 0 ? 0 : roll.integer(31);
    const std::int64_t e = radicand();
    const whole roots = to_whole(b * root_of(c, 64) + d * root_of(e, 64), rounding::nearest);
    const std::int64_t a = roll.between(-1, 1) - static_cast<std::int64_t>(roots);
    const int wanted = true_sign(a, b, c, d, e);
    ASSERT_EQ(sign_of(whole_number(a), whole_number(b), whole_number(c), whole_number(d),
                      whole_number(e)),
              wanted);
    ASSERT_EQ(sign_of(dyadic{a, 9}, dyadic{b, 4}, dyadic{c, 10}, dyadic{d, 30}, dyadic{e, -42}),
              wanted);
    const int slot = wanted + 1;
    ++seen.at(static_cast<std::size_t>(slot));
  }
  for (const int count : seen) EXPECT_GT(count, 400);
}

}  // namespace
}  // namespace graze::number
