// Roots from 0 to 1 of polynomials that are built from known ones, against GMP.
#include <graze/number/algebraic_value.hpp>
#include <graze/number/enclosed_polynomial.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <set>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using reference::exact;
using reference::exact_of;

/// Its roots are often multiple, at an end, or 2^-40 apart.
struct planted {
  polynomial whole{dyadic{one{}}};
  enclosed_polynomial<8> rough{tracked{one{}}};
  std::set<exact> roots;

  explicit planted(reference::dice& dice) {
    for (int k = dice.between(1, 7); k > 0; --k) {
      const std::int64_t bottom = std::int64_t{dice.between(1, 6)} << 40;
      const std::int64_t top = (std::int64_t{dice.between(-1, 5)} << 40) + (dice.one_in(4) ? 1 : 0);
      whole = whole * polynomial{{-top, 0}, {bottom, 0}};
      rough = rough * enclosed_polynomial<8>{exactly_tracked(static_cast<double>(-top)),
                                             exactly_tracked(static_cast<double>(bottom))};
      if (top >= 0 && top <= bottom) roots.insert(exact{top} / bottom);
    }
  }
};

TEST(Coprime, IsProvedExactlyWhereNoRootIsShared) {
  reference::dice dice;
  int shared = 0;
  for (int round = 0; round < 2000; ++round) {
    const dyadic scale{dice.integer(60) | 1, dice.between(-200, 200)};
    const polynomial a = planted{dice}.whole * scale, b = planted{dice}.whole;
    const bool shares = common_factor(a, b).degree() > 0;
    shared += shares ? 1 : 0;
    ASSERT_EQ(are_surely_coprime(a, b), !shares);
    const polynomial halved{{1, 0}, {-1, -dice.between(1, 130)}};
    ASSERT_FALSE(are_surely_coprime(a * halved, b * halved));
  }
  EXPECT_GT(shared, 200);
  EXPECT_LT(shared, 1800);
}

/// Modulo the prime, their common factor is a constant.
TEST(Coprime, IsNotProvedWhereThePrimeDividesALeadingTerm) {
  const polynomial both{{1, 0}, {(std::int64_t{1} << 61) - 1, 0}};
  EXPECT_FALSE(
      are_surely_coprime(both * polynomial{{1, 0}, {1, 0}}, both * polynomial{{2, 0}, {1, 0}}));
}

TEST(UnitRoots, AreFoundOrderedAndRecognisedAsFractions) {
  reference::dice dice;
  for (int i = 0; i < 200; ++i) {
    planted p{dice};
    std::erase_if(p.roots, [](const exact& x) { return x == 0 || x == 1; });
    root_list found = unit_roots(p.whole), again = unit_roots(p.whole * p.whole);
    ASSERT_EQ(found.size(), p.roots.size());
    ASSERT_EQ(again.size(), p.roots.size());
    for (std::size_t k = 0; const exact& truth : p.roots) {
      EXPECT_EQ(order_of(found[k], again[k]), 0);
      EXPECT_EQ(order_of(found[k], again[0]), k == 0 ? 0 : 1);
      const long_ratio x = found[k++].as_ratio().value_or(-1);
      EXPECT_EQ(exact_of(x.top) / exact_of(x.bottom), truth);
    }
  }
}

TEST(UnitRoots, AValueIsCutOrRoundedToOdd) {
  const polynomial t{{}, dyadic{one{}}}, unit{dyadic{one{}}};
  algebraic root = unit_roots(t * t * dyadic{2, 0} - unit).at(0);
  EXPECT_FALSE(root.as_ratio());
  for (int bits = 8; bits < 140; ++bits) {
    const exact step = reference::two_to(-bits);
    const auto floor =
        reference::to_whole(reference::root_of(exact{1} / 2, 200) / step, rounding::down);
    const algebraic_value<> time{{t, unit}, root}, rooted{{t * t, unit, true, -1}, root};
    EXPECT_EQ(exact_of(time.shortened(bits, true)), exact{floor} * step);
    EXPECT_EQ(exact_of(rooted.shortened(bits, false)), exact{floor | 1} * -step);
    EXPECT_EQ(exact_of(algebraic_value<>{{t * t, unit}, root}.shortened(bits, false)) * 2, 1);
  }
}

TEST(UnitRoots, BracketsInDoublesLoseNoneAndClaimNoneFalsely) {
  reference::dice dice;
  int proven = 0;
  for (int i = 0; i < 1000; ++i) {
    const planted p{dice};
    std::set<exact> left = p.roots;
    p.rough.any_bracket([&](root_bracket span) {
      const auto within = [&](const exact& x) { return span.low <= x && x <= span.high; };
      if (span.before != 0) {
        const int side = p.rough.side_of_root(span, 0.375);
        span = p.rough.narrowed(span);
        EXPECT_TRUE(side > 0 ? span.high > 0.375 : side == 0 || span.low < 0.375);
        EXPECT_EQ(std::ranges::count_if(p.roots, within), 1);
        ++proven;
      }
      std::erase_if(left, within);
      return false;
    });
    ASSERT_TRUE(left.empty());
  }
  EXPECT_GT(proven, 500);
}

TEST(UnitRoots, ALineIsBracketedAtOnceWhereverItsRootIs) {
  // As a cubic, 1 - 3t has a term of zero in Bernstein's basis, and so have its halves.
  const auto line = enclosed_polynomial<4>::between_ends(
      std::array{exactly_tracked(1), tracked{}, exactly_tracked(-3), exactly_tracked(-2)});
  EXPECT_TRUE(line.any_bracket([&](const root_bracket& span) {
    const root_bracket root = line.narrowed(span);
    return span.before == 1 && root.low < exact{1} / 3 && exact{1} / 3 < root.high &&
           root.high - root.low < 0x1p-40;
  }));
}

}  // namespace
}  // namespace graze::number
