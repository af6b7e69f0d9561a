// Every operation on long intervals holds the exact value.
#include <graze/number/long_interval.hpp>

#include <gtest/gtest.h>

#include <utility>

#include "support/dice.hpp"
#include "support/enclosure_log.hpp"

namespace graze::number {
namespace {

using reference::exact;
using reference::exact_of;

/// θ / (sin θ cos θ) for s = sin²θ, by MPFR.
exact true_arc_factor(const exact& s) {
  constexpr int bits = 400;
  __mpfr_struct angle{};
  mpfr_init2(&angle, bits);
  mpfr_set_q(&angle, reference::root_of(s, bits).backend().data(), MPFR_RNDN);
  mpfr_asin(&angle, &angle, MPFR_RNDN);
  exact out;
  mpfr_get_q(out.backend().data(), &angle);
  mpfr_clear(&angle);
  return out / reference::root_of(s * (1 - s), bits);
}

TEST(LongInterval, HoldsTheTruth) {
  reference::dice roll;
  reference::enclosure_log log;
  const auto expect = [&](const char* operation, const long_interval& x, const exact& truth) {
    log.expect_between(operation, exact_of(x.low), truth, exact_of(x.high));
  };
  const auto any = [&] { return dyadic{roll.integer(40) | 1, roll.between(-50, 10)}; };
  // An interval, and one of its ends.
  const auto span = [&](const dyadic& low) {
    const long_interval x{low, low + abs(any())};
    return std::pair{x, exact_of(roll.one_in(2) ? x.low : x.high)};
  };
  for (int i = 0; i < 400 && !HasFailure(); ++i) {
    const int bits = roll.between(8, 150);
    const dyadic x = any(), y = abs(any());
    expect("quotient", long_interval::of(long_ratio{x, y}, bits), exact_of(x) / exact_of(y));
    expect("root", long_interval::root(y, bits), reference::root_of(exact_of(y), 400));
    const auto [a, p] = span(x);
    const auto [b, q] = span(any());
    const auto [c, r] = span(y);
    expect("sum", a + b, p + q);
    expect("product", a * b, p * q);
    expect("reciprocal", c.reciprocal(bits), 1 / r);
    const int top = roll.between(1, 500);
    expect("arc factor", long_interval::arc_factor({top, 1000}, bits),
           true_arc_factor(exact{top} / 1000));
  }
  log.expect_sharp();
}

}  // namespace
}  // namespace graze::number
