// Polynomials of enclosures, and their roots, against GMP.
#include <graze/number/root_isolator.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "support/dice.hpp"
#include "support/enclosure_log.hpp"

namespace graze::number {
namespace {

using reference::exact;
using reference::exact_of;

constexpr auto any_root = [](tracked, int) { return true; };

template <std::size_t N>
struct followed_terms {
  std::array<tracked, N> terms;
  std::array<exact, N> truth;

  /// With no error unless `is_blurred`, so that a bound is all rounding.
  followed_terms(reference::dice& dice, bool is_blurred) {
    for (std::size_t i = 0; i < N; ++i) {
      const double x = dice.one_in(5) ? 0 : dice.sized<double>(dice.between(-6, 0));
      const double error = is_blurred && dice.one_in(2) ? std::ldexp(x, -dice.between(1, 40)) : 0;
      terms[i] = blurred(tracked{x}, absolute(error));
      truth[i] = exact{x} + (dice.one_in(2) ? error : -error);
    }
  }

  /// The value and the slope.
  [[nodiscard]] std::array<exact, 2> at(const exact& x) const {
    exact value = 0, slope = 0;
    for (std::size_t i = N; i-- > 0;) {
      slope = slope * x + value;
      value = value * x + truth[i];
    }
    return {value, slope};
  }
};

TEST(TrackedTerms, ProductsAndTangentsHoldTheTruth) {
  reference::dice dice;
  reference::enclosure_log log;
  const auto expect = [&](const char* operation, tracked x, const exact& truth) {
    log.expect_within(operation, truth - x.value, exact{x.error()});
  };
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    const bool is_blurred = i % 2 == 0;
    log.variant = is_blurred ? "" : " alone";
    const followed_terms<3> p{dice, is_blurred};
    const followed_terms<9> q{dice, is_blurred};
    const auto product = product_of(p.terms, q.terms);
    for (std::size_t k = 0; k < product.size(); ++k) {
      exact sum = 0, size = 0;
      for (std::size_t j = k < 9 ? 0 : k - 8; j <= k && j < 3; ++j) {
        sum += p.truth[j] * q.truth[k - j];
        size += abs(p.truth[j] * q.truth[k - j]);
      }
      expect("product", product[k], sum);
      ASSERT_EQ(is_known_zero(product[k]), size == 0);
    }
    const double x = absolute(dice.sized<double>(0));
    const double reach = is_blurred ? std::ldexp(1, -dice.between(1, 50)) : underflow_margin;
    const auto [value, slope] = tangent_of(q.terms, tracked::within(x, reach));
    expect("value", value, q.at(x)[0]);
    expect("slope", slope, q.at(exact{x} + (dice.one_in(2) ? reach : -reach))[1]);
  }
  // Rounding to nearest loses half of what the other modes may, and seldom at every step.
  log.expect_sharp({"product alone", "slope alone"});
}

TEST(RootIsolator, HasEveryRootInOneOfItsPlaces) {
  reference::dice dice;
  int simple = 0, crowded = 0;
  for (int i = 0; i < 400; ++i) {
    std::array<tracked, 5> p{tracked{1}};
    std::array<double, 4> roots{};
    for (std::size_t k = 0; k < 4; ++k) {
      roots[k] = k > 0 && dice.one_in(6) ? roots[k - 1] : dice.between(-200, 1200) / 1024.;
      for (std::size_t j = 5; j-- > 0;) p[j] = (j > 0 ? p[j - 1] : tracked{}) - p[j] * roots[k];
    }
    const root_isolator isolated{p, any_root};
    const auto all = std::span{isolated.found}.first(isolated.size);
    const auto holds = [](const isolated_root& own, double x) {
      return absolute(own.place.value - x) <= own.place.slip;
    };
    for (const double x : roots) {
      const auto has_it = [&](const isolated_root& own) { return holds(own, x); };
      ASSERT_TRUE(x <= 0 || x > 1 || std::ranges::any_of(all, has_it)) << x;
    }
    for (const isolated_root& own : all) {
      const auto count = std::ranges::count_if(roots, [&](double x) { return holds(own, x); });
      ASSERT_TRUE(own.rise == 0 || count == 1);
      ++(own.rise == 0 ? crowded : simple);
    }
  }
  EXPECT_TRUE(simple > 600 && crowded > 60) << simple << ' ' << crowded;
}

/// Its terms are off by as much as they may be.
TEST(RootIsolator, MissesNoChangeOfSignThatIsWanted) {
  reference::dice dice;
  const auto falls = [](tracked, int rise) { return rise <= 0; };
  int simple = 0;
  for (int i = 0; i < 600; ++i) {
    const followed_terms<9> p{dice, true};
    const root_isolator isolated{p.terms, falls};
    const auto all = std::span{isolated.found}.first(isolated.size);
    for (int k = 1; k < 64; ++k) {
      const double low = k / 64., high = (k + 1) / 64.;
      const auto meets = [&](const isolated_root& own) {
        return own.place.value + own.place.slip >= low && own.place.value - own.place.slip <= high;
      };
      ASSERT_TRUE(p.at(low)[0] <= 0 || p.at(high)[0] >= 0 || std::ranges::any_of(all, meets));
    }
    for (const auto& [place, rise] : all) {
      if (rise == 0) continue;
      ASSERT_EQ(rise, -1);
      ASSERT_GT(p.at(exact{place.value} - place.slip)[0], 0);
      ASSERT_LT(p.at(exact{place.value} + place.slip)[0], 0);
      ++simple;
    }
  }
  EXPECT_GT(simple, 50);
}

template <class T>
void expect_roots_within(int power) {
  reference::dice dice;
  int count = 0;
  for (int i = 0; i < 300; ++i) {
    const followed_terms<5> p{dice, false};
    std::array<T, 5> terms;
    for (std::size_t k = 0; k < 5; ++k) terms[k] = p.terms[k].value;
    const auto rough = nearby(terms);
    const root_isolator isolated{rough, any_root};
    for (const isolated_root& root : std::span{isolated.found}.first(isolated.size)) {
      ASSERT_NE(root.rise, 0);
      const auto ends = root_at(terms, root).ends().value();
      const exact low = exact_of(ends[0]), high = exact_of(ends[1]);
      ASSERT_LE(p.at(low)[0] * p.at(high)[0], 0);
      // A root is as much less sharp as the polynomial is flat there.
      ASSERT_LT((high - low) * std::min<exact>(abs(p.at(low)[1]), 1), reference::two_to(power));
      ++count;
    }
  }
  EXPECT_GT(count, 60);
}

TEST(RootIsolator, NewtonsStepsReachTheLastPlaces) {
  expect_roots_within<tracked_fixed>(-86);
  expect_roots_within<tracked_quad>(-114);
}

}  // namespace
}  // namespace graze::number
