// Chains of steps in `tracked_quad`, against GMP.
#include <graze/number/tracked_quad.hpp>

#include <gtest/gtest.h>

#include <array>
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

/// Of any length up to three limbs, often all ones or a power of two, where roundings are worst.
dyadic any_dyadic(reference::dice& dice) {
  if (!dice.one_in(3)) return dice.dyadic(3, 70);
  const int sign = dice.one_in(2) ? 1 : -1, power = dice.between(-70, 70);
  return dyadic{sign, power} + dyadic{dice.between(-1, 1), power - dice.between(1, 130)};
}

std::array<reference::exact, 2> ends_of(const tracked_quad& x) {
  const auto ends = x.ends().value();
  return {reference::exact_of(ends[0]), reference::exact_of(ends[1])};
}

/// The inputs have no error, so the whole of each bound is the step's own rounding.
TEST(TrackedQuad, BoundsItsOwnRoundingsAndIsGoodTo118Bits) {
  using reference::exact;
  reference::dice dice;
  reference::enclosure_log log;
  const exact limit = reference::exact_of(dyadic{1, -118});
  const auto expect = [&](const char* operation, const tracked_quad& x, const exact& truth,
                          const exact& size) {
    const auto [low, high] = ends_of(x);
    log.expect_between(operation, low, truth, high);
    ASSERT_LE(high - low, 2 * size * limit) << operation;
  };
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    std::array<tracked_quad, 6> x;
    std::array<exact, 6> p;
    for (std::size_t k = 0; k < 6; ++k) {
      const dyadic given = any_dyadic(dice);
      const exact truth = reference::exact_of(given);
      expect("reading", tracked_quad{given}, truth, abs(truth));
      x[k] = (k == 1 && dice.one_in(4) ? shifted(tracked_quad{given}, -120) - x[0]
                                       : tracked_quad{given})
                 .middle();
      p[k] = ends_of(x[k])[0];
    }
    expect("sum", x[0] + x[1], p[0] + p[1], abs(p[0]) + abs(p[1]));
    expect("product", x[0] * x[1], p[0] * p[1], abs(p[0] * p[1]));
    expect("determinant", determinant(x[0], x[1], x[2], x[3]), p[0] * p[1] - p[2] * p[3],
           abs(p[0] * p[1]) + abs(p[2] * p[3]));
    expect("dot", dot(column{x[0], x[1], x[2]}, column{x[3], x[4], x[5]}),
           p[0] * p[3] + p[1] * p[4] + p[2] * p[5],
           abs(p[0] * p[3]) + abs(p[1] * p[4]) + abs(p[2] * p[5]));
    ASSERT_TRUE((x[0] - x[0]).is_zero());
    const double rough = x[0].shortened().value;
    ASSERT_NEAR(rough, p[0].convert_to<double>(), std::abs(rough) * 1e-15);
    if (abs(p[0] - p[1]) > (abs(p[0]) + abs(p[1])) * limit) {
      ASSERT_EQ((x[0] - x[1]).shortened().value < 0, p[0] < p[1]);
    }
    if (p[1] == 0) continue;
    expect("quotient", x[0] / x[1], p[0] / p[1], abs(p[0] / p[1]));
    const auto expect_root = [&](const tracked_quad& root, const exact& square) {
      const auto [low, high] = ends_of(root);
      ASSERT_TRUE(low * low <= square && square <= high * high);
      ASSERT_LE(high - low, 2 * low * limit);
    };
    expect_root(sqrt(abs(x[1])), abs(p[1]));
    expect_root(inverse_root(abs(x[1])), 1 / abs(p[1]));
  }
  log.expect_sharp({"quotient"});
}

TEST(TrackedQuad, SumsProductsTo119Bits) {
  reference::dice dice;
  const auto exact = [](const tracked_quad& x) { return x.middle().ends().value()[0]; };
  const auto any = [&] {
    return (tracked_quad{dice.sized<double>(dice.between(-40, 40))} / tracked_quad{3.0}).middle();
  };
  for (int i = 0; i < 1000; ++i) {
    const column<tracked_quad, 3> a{any(), any(), i % 4 == 0 ? tracked_quad{} : any()};
    const column<tracked_quad, 3> b{any(), any(), any()};
    const auto p = per_axis<3>(exact, a), q = per_axis<3>(exact, b);
    const auto is_within = [](const dyadic& error, const dyadic& size) {
      return sign_of(shifted(size, -119) - abs(error)) >= 0;
    };
    ASSERT_TRUE(is_within(exact(dot(a, b)) - dot(p, q), dot(abs(p), abs(q))));
    ASSERT_TRUE(is_within(exact(cross(a, b).x) - cross(p, q).x, abs(p.y * q.z) + abs(p.z * q.y)));
    ASSERT_EQ(sign_of(length_squared(per_axis<3>(exact, cross(a, a)))), 0);
  }
}

TEST(TrackedQuad, ReadsShortNumbersExactly) {
  const auto is_exactly = [](const tracked_quad& x, const dyadic& truth) {
    return ends_of(x) == std::array{reference::exact_of(truth), reference::exact_of(truth)};
  };
  EXPECT_TRUE(is_exactly(-0.375, {-3, -3}));
  EXPECT_TRUE(is_exactly(tracked_quad{wide<64, 32>::from_raw(-5)}, {-5, -32}));
}

TEST(TrackedQuad, ZeroOverZeroIsUnknown) {
  const tracked_quad zero, unit{one{}};
  EXPECT_FALSE((zero * (unit / zero)).shortened().sign_is_certain());
  EXPECT_FALSE((zero / zero).shortened().sign_is_certain());
}

}  // namespace
}  // namespace graze::number
