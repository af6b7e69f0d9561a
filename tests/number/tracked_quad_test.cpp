// Chains of steps in `tracked_quad`, against GMP.
#include <graze/number/tracked_quad.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include "support/dice.hpp"
#include "support/enclosure_log.hpp"

namespace graze::number {
namespace {

struct followed {
  tracked_quad near_by;
  reference::exact truth;
};

/// Whether it holds the truth within 2^-100 of that. It must hold it in any case.
bool is_sharp(const followed& x) {
  const auto [head, tail] = x.near_by.split();
  if (!(tail.error() <= largest_double)) return false;
  EXPECT_LE(abs(x.truth - head - tail.value), tail.error());
  return tail.error() <= abs(x.truth) * 0x1p-100;
}

TEST(TrackedQuad, HoldsTheTruthAndSeesExactZeros) {
  reference::dice dice;
  int sharp = 0, zeros = 0;
  for (int chain = 0; chain < 300; ++chain) {
    std::vector<followed> made;
    for (int i = 0; i < 3; ++i) {
      const std::int64_t top = std::int64_t{dice.between(-9, 9)} << dice.between(0, 58);
      const dyadic x{top + dice.between(-1, 1), dice.between(-60, 0) * (chain % 10 == 0 ? 9 : 1)};
      made.push_back({tracked_quad{x}, reference::exact_of(x)});
    }
    for (int step = 0; step < 10; ++step) {
      const auto any = [&] {
        return made[static_cast<std::size_t>(dice.between(0, static_cast<int>(made.size()) - 1))];
      };
      const auto [a, p] = any();
      const auto [b, q] = any();
      const std::vector<followed> next{{a + b, p + q},
                                       {a - b, p - q},
                                       {a * b, p * q},
                                       {sqrt(a * a), abs(p)},
                                       q != 0 ? followed{a / b, p / q} : followed{-a, -p}};
      made.push_back(next[static_cast<std::size_t>(dice.between(0, 4))]);
      sharp += is_sharp(made.back()) ? 1 : 0;
      zeros += made.back().near_by.is_zero() ? 1 : 0;
    }
  }
  EXPECT_GT(sharp, 2400);
  EXPECT_GT(zeros, 50);
}

TEST(TrackedQuad, CarriesTheErrorsOfItsInputs) {
  reference::dice dice;
  reference::enclosure_log log;
  const auto any = [&] {
    const double x = dice.sized<double>(0), error = std::ldexp(x, -dice.between(4, 40));
    return followed{tracked_quad{tracked::within(x, absolute(error))},
                    reference::exact{x} + (dice.one_in(2) ? error : -error)};
  };
  const auto expect = [&](const char* operation, const tracked_quad& x,
                          const reference::exact& truth) {
    const auto [head, tail] = x.split();
    log.expect_within(operation, truth - head - tail.value, reference::exact{tail.error()});
  };
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const auto [a, p] = any();
    const auto [b, q] = any();
    expect("sum", a + b, p + q);
    expect("product", a * b, p * q);
    expect("quotient", a / b, p / q);
    expect("root", sqrt(a * a), abs(p));
  }
  log.expect_sharp();
}

TEST(TrackedQuad, ZeroOverZeroIsUnknown) {
  const tracked_quad zero, unit{one{}};
  EXPECT_FALSE((zero * (unit / zero)).shortened().sign_is_certain());
  EXPECT_FALSE((zero / zero).shortened().sign_is_certain());
}

}  // namespace
}  // namespace graze::number
