// Exact signs of algebraic numbers, and the enclosures on the way to them.
#include <graze/number/roots.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <vector>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using reference::exact;
using reference::exact_of;

dyadic any_dyadic(reference::dice& dice, int limbs) {
  dyadic out{1, 0};
  for (int i = 0; i < limbs; ++i)
    out = shifted(out, 62) + dyadic{static_cast<std::int64_t>(dice.limb() >> 2), 0};
  return shifted(dice.one_in(2) ? out : -out, dice.between(-40, 40) - 62 * limbs);
}

TEST(CommonDivisor, IsTheGreatest) {
  reference::dice dice;
  for (int i = 0; i < 400; ++i) {
    const auto whole = [&] {
      const dyadic x = any_dyadic(dice, dice.between(0, 6));
      return shifted(x, dice.between(0, 3) - low_bit(x));
    };
    const dyadic shared = whole(), a = whole() * shared, b = whole() * shared;
    ASSERT_EQ(exact_of(common_divisor(a, b)), gcd(numerator(exact_of(a)), numerator(exact_of(b))));
  }
}

/// Each operand's truth is at an end of its enclosure, so a bound that is too small shows.
TEST(TrackedLong, HoldsTheTruth) {
  reference::dice dice;
  int tight = 0;
  for (int i = 0; i < 1500; ++i) {
    const auto any = [&] {
      const dyadic x = any_dyadic(dice, 3);
      const estimate slip{dice.one_in(3) ? 0. : 1., top_bit(x) - dice.between(3, 200)};
      const tracked_long own{x, slip, 3};
      return std::pair{own, exact_of(dice.one_in(2) ? own.low() : own.high())};
    };
    const auto check = [&](const tracked_long& found, const exact& truth) {
      ASSERT_FALSE(found.is_unknown);
      ASSERT_TRUE(exact_of(found.low()) <= truth && truth <= exact_of(found.high()));
      tight += 4 * abs(truth - exact_of(found.value)) > exact_of(dyadic_of(found.slip)) ? 1 : 0;
    };
    const auto [a, p] = any();
    const auto [b, q] = any();
    check(a + b, p + q);
    check(a - b, p - q);
    check(a * b, p * q);
    check(a / b, p / q);
    const tracked_long root = sqrt(p < 0 ? -a : a);
    const exact low = exact_of(root.low()), high = exact_of(root.high());
    ASSERT_TRUE(low * low <= abs(p) && abs(p) <= high * high);
  }
  EXPECT_GT(tight, 3000);
}

TEST(TrackedQuad, SumsOfProductsAndRootsHoldTheTruth) {
  reference::dice dice;
  for (int i = 0; i < 500; ++i) {
    std::array<tracked_quad, 6> x;
    std::array<exact, 6> truth;
    for (std::size_t k = 0; k < 6; ++k) {
      const dyadic own = any_dyadic(dice, dice.between(0, 1));
      const dyadic slip{dice.one_in(2) ? 1 : 0, top_bit(own) - dice.between(4, 110)};
      x[k] = blurred(tracked_quad{own}, estimate_of(slip).clamped());
      truth[k] = exact_of(dice.one_in(2) ? own + slip : own - slip);
    }
    const auto end = [](const tracked_quad& found, int side) -> exact {
      return exact_of(found.ends().value()[side < 0 ? 0 : 1]);
    };
    const auto holds = [&](const tracked_quad& found, const exact& value) {
      return end(found, -1) <= value && value <= end(found, 1);
    };
    ASSERT_TRUE(
        holds(determinant(x[0], x[1], x[2], x[3]), truth[0] * truth[1] - truth[2] * truth[3]));
    ASSERT_TRUE(holds(dot(column{x[0], x[1], x[2]}, column{x[3], x[4], x[5]}),
                      truth[0] * truth[3] + truth[1] * truth[4] + truth[2] * truth[5]));
    ASSERT_TRUE(holds(x[0] / x[1], truth[0] / truth[1]));
    ASSERT_TRUE(holds(most(x[0], x[1]), std::max(truth[0], truth[1])));
    const exact size = abs(truth[0]);
    const tracked_quad root = sqrt(abs(x[0])), inverse = inverse_root(abs(x[0]));
    ASSERT_TRUE(end(root, -1) * end(root, -1) <= size && size <= end(root, 1) * end(root, 1));
    ASSERT_TRUE(end(inverse, -1) * end(inverse, -1) * size <= 1 &&
                end(inverse, 1) * end(inverse, 1) * size >= 1);
  }
}

class LazyReal : public testing::Test {
 protected:
  arithmetic<lazy_real> in{nullptr};

  lazy_real root(double x) { return sqrt(in(x)); }
  std::vector<lazy_real> terms(std::initializer_list<double> all) {
    std::vector<lazy_real> out;
    for (const double x : all) out.push_back(in(x));
    return out;
  }
};

TEST_F(LazyReal, SeesZerosAmongSquareRoots) {
  EXPECT_EQ(sign_of(root(2) * root(3) - root(6)), 0);
  EXPECT_EQ(sign_of(sqrt(in(5) + in(2) * root(6)) - root(2) - root(3)), 0);
  EXPECT_EQ(sign_of(in(1) / (root(3) - root(2)) - root(3) - root(2)), 0);
  EXPECT_EQ(sign_of(sqrt(root(8) - in(2) * root(2))), 0);
  // Its twin is the zero.
  EXPECT_EQ(sign_of(root(2) * root(3) + root(6)), 1);
}

TEST_F(LazyReal, TellsATinyNumberFromZero) {
  for (const int power : {-60, -300, -3000}) {
    const lazy_real tiny = in(dyadic{1, power});
    EXPECT_EQ(sign_of(sqrt(in(6) + tiny) - root(2) * root(3)), 1);
    EXPECT_EQ(sign_of(sqrt(in(5) - tiny + in(2) * root(6)) - root(2) - root(3)), -1);
  }
}

TEST_F(LazyReal, SeesZerosAmongRootsOfPolynomials) {
  // The roots of x³ - 3x + 1 add up to 0, and each is 2 less than the square of another.
  const real_list x = roots_between(in, terms({1, -3, 0, 1}), in(-2), in(2));
  ASSERT_EQ(x.size(), 3U);
  EXPECT_EQ(sign_of(x[0] + x[1] + x[2]), 0);
  EXPECT_EQ(sign_of(x[2] * x[2] - in(2) - x[1]), 0);
  EXPECT_EQ(sign_of(in(1) / x[0] + in(1) / x[1] + in(1) / x[2] - in(3)), 0);
  EXPECT_EQ(sign_of(sqrt(in(1) / (x[1] + in(2))) * x[2] - in(1)), 0);
  EXPECT_EQ(sign_of(x[0] + x[1] + x[2] - in(dyadic{1, -900})), -1);
}

TEST_F(LazyReal, FindsEachRootOnceWhateverItsMultiplicity) {
  // (x² - 2)²·(3x - 1)
  const real_list x = roots_between(in, terms({-4, 12, 4, -12, -1, 3}), in(-2), in(2));
  ASSERT_EQ(x.size(), 3U);
  EXPECT_EQ(sign_of(x[0] + root(2)), 0);
  EXPECT_EQ(sign_of(x[1] * in(3) - in(1)), 0);
  EXPECT_EQ(sign_of(x[2] - root(2)), 0);
  EXPECT_EQ(simplified(in, x[1]).depth(), 0);
}

}  // namespace
}  // namespace graze::number
