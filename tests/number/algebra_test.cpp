// The numbers behind cylinders and cones, against GMP.
#include <graze/number/root_sum.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <vector>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using reference::exact_of;

TEST(Division, LeavesARemainderBelowTheDivisor) {
  reference::dice dice;
  for (int i = 0; i < 20000; ++i) {
    const dyadic a = dice.dyadic(9, 200);
    const dyadic b = dice.dyadic(4, 100);
    if (sign_of(b) == 0) continue;
    const dyadic whole = whole_quotient(a, b);
    const auto rest = exact_of(a) - exact_of(whole) * exact_of(b);
    ASSERT_EQ(denominator(exact_of(whole)), 1);
    ASSERT_TRUE(abs(rest) < abs(exact_of(b)) && rest * exact_of(a) >= 0);
    ASSERT_EQ(exact_of(exact_quotient(a * b, b)), exact_of(a));
  }
}

TEST(Division, FindsACommonDivisor) {
  EXPECT_EQ(exact_of(common_divisor({-84, -3}, {90, -3})) * 8, 6);
}

TEST(Arena, ReusesBlocksAndOverflowsToTheHeap) {
  const auto room = std::make_unique<stack_arena<>>();
  void* const first = room->take(200);
  room->give_back(first, 200);
  EXPECT_EQ(room->take(256), first);

  dyadic x{dyadic{3, 0}.view(), room.get()};
  std::vector<dyadic> kept;
  for (int i = 0; i < 14; ++i) x = x * x;
  while (kept.size() * 3000 < 2 * stack_arena<>::capacity) kept.push_back(x);
  EXPECT_EQ(exact_of(kept.back()), pow(reference::whole{3}, 1 << 14));
}

polynomial linear(int constant, int slope) {
  return polynomial{dyadic{constant, 0}, dyadic{slope, 0}};
}

TEST(Algebraic, FindsEachRootOnceWhateverItsMultiplicity) {
  reference::dice dice;
  for (int i = 0; i < 300; ++i) {
    // Roots at thirds, and a factor with none.
    std::set<int> thirds;
    polynomial p = linear(0, 1) * linear(0, 1) + linear(dice.between(1, 5), 0);
    for (int k = dice.between(1, 6); k > 0; --k) {
      const int root = dice.between(-4, 4);
      thirds.insert(root);
      p = p * linear(-root, 3);
    }
    root_list roots = real_roots(p);
    ASSERT_EQ(roots.size(), thirds.size());
    auto root = roots.begin();
    for (const int third : thirds) {
      for (int k = -5; k <= 5; ++k)
        ASSERT_EQ(root->sign_at(linear(-k, 3)), std::clamp(third - k, -1, 1));
      ++root;
    }
  }
}

TEST(Algebraic, TellsAnIrrationalRootFromItsNeighbours) {
  const polynomial two = linear(0, 1) * linear(0, 1) - linear(2, 0);
  root_list roots = real_roots(two * linear(-7, 5) * two);
  ASSERT_EQ(roots.size(), 3U);
  EXPECT_EQ(roots[2].sign_at(two * linear(1, 1)), 0);
  EXPECT_EQ(roots[2].sign_at(two + polynomial{dyadic{1, -900}}), 1);
  EXPECT_EQ(roots[2].sign_at(two - polynomial{dyadic{1, -900}}), -1);
  EXPECT_EQ(roots[1].sign_at(two), -1);
}

TEST(RootSum, HasTheSignOfItsTerms) {
  reference::dice dice;
  int zeros = 0;
  for (int i = 0; i < 5000; ++i) {
    const int lead = dice.between(-6, 6);
    root_sum sum{{linear(lead, 0)}, dyadic{2, 0}};
    double value = lead * std::sqrt(2.0);
    for (int k = dice.between(0, 3); k > 0; --k) {
      const int square = dice.one_in(4) ? dice.between(0, 20) : 2 << (2 * dice.between(0, 2));
      const int sign = dice.one_in(2) ? 1 : -1;
      sum.add(sign, {linear(square, 0)});
      value += sign * std::sqrt(square);
    }
    // Sums of so few small roots are zero or far from it.
    const int wanted = std::abs(value) < 1e-9 ? 0 : (value > 0 ? 1 : -1);
    ASSERT_EQ(sum.sign(), wanted);
    ASSERT_TRUE(wanted != 0 || sum.norm().is_zero());
    zeros += wanted == 0 ? 1 : 0;
  }
  EXPECT_GT(zeros, 200);
}

}  // namespace
}  // namespace graze::number
