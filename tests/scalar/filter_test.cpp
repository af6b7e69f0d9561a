// The first stage may always decline, but must never be wrong, and must take ordinary input.
// This file is also built with fused multiply-add and with x87 arithmetic.
#include <graze/scalar/fixed.hpp>
#include <graze/scalar/lift.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "support/dice.hpp"
#include "support/environment.hpp"
#include "support/exact.hpp"
#include "support/outcome.hpp"

namespace graze {
namespace {

using namespace reference;

template <class S>
using inputs = std::array<S, 6>;

/// Lifts into the reference, so that one formula serves both sides.
struct true_lift {
  exact operator()(auto x) const { return exact_of(x); }
  [[nodiscard]] exact offset(auto from, auto to) const { return exact_of(to) - exact_of(from); }
};

// Each formula leaves the last input free, which the test then sets to cancel it.
constexpr auto turn = [](auto lift, const auto& v) {
  return lift.offset(v[0], v[1]) * lift.offset(v[2], v[3]) - lift.offset(v[0], v[4]) * lift(v[3]);
};
constexpr auto chain = [](auto lift, const auto& v) {
  return lift(v[0]) * lift(v[1]) * lift(v[2]) * lift(v[3]) + abs(lift(v[4]));
};
// Its degree takes every scalar past the range of a double.
constexpr auto tower = [](auto lift, const auto& v) {
  const auto x = lift(v[0]) * lift(v[1]) - lift(v[2]);
  const auto y = x * x * x;
  const auto z = lift(v[3]) * lift(v[3]) * lift(v[3]);
  return y * y * z * lift(v[4]);
};

template <class S>
class Filter : public testing::Test {
 protected:
  /// Ordinary, anywhere in the range, all of one extreme size, or huge beside small.
  inputs<S> draw(int kind) {
    inputs<S> v{};
    const S shared = roll.any<S>();
    for (S& x : v) {
      if (kind == 0) {
        x = roll.sized<S>(1);
      } else if (kind == 1) {
        x = roll.any<S>();
      } else if (kind == 2) {
        x = roll.one_in(3) ? roll.beside(shared) : shared * roll.sized<S>(0);
      } else {
        x = roll.one_in(2) ? shared : roll.sized<S>(-roll.between(0, 100));
      }
    }
    return v;
  }

  /// Rounds `formula`, and asks `sign_beside` for the sign of `formula` less the last input.
  template <bool Deep>
  void check(const auto& formula, const auto& sign_beside, const auto& truth_of) {
    int signs = 0;
    int values = 0;
    for (int i = 0; i < 4000 && !HasFailure(); ++i) {
      inputs<S> v = draw(i % 4);
      const exact truth = truth_of(v);
      const bool ordinary = i % 8 == 0;
      if (i % 8 >= 4) v[5] = roll.beside(rounded<S>(truth).value);
      const rounding mode = all_roundings.at(static_cast<std::size_t>(i % 3));
      const int true_sign = (truth - exact_of(v[5])).sign();
      const measured<S> true_value = rounded<S>(truth, mode);

      for (const environment& setting : all_environments) {
        std::optional<int> sign;
        std::optional<measured<S>> value;
        run_in(setting, [&] {
          bool doubt = false;
          const lifter<S, filter_stage, Deep> lift{doubt};
          if (const int found = sign_beside(lift, v); !doubt) sign = found;
          doubt = false;
          if (const auto found = lift.round(formula(lift, v), mode); !doubt) value = found;
        });
        EXPECT_EQ(sign.value_or(true_sign), true_sign) << "trial " << i << ", " << setting;
        EXPECT_TRUE(same(value.value_or(true_value), true_value)) << i << ", " << setting;
        if (ordinary && &setting == all_environments.data()) {
          signs += sign ? 1 : 0;
          values += value ? 1 : 0;
        }
      }
    }
    EXPECT_GT(signs, 490);
    // A double has no bits to spare for rounding to a double.
    EXPECT_GE(values, (std::same_as<S, double> ? 0 : 400));
  }

  template <bool Deep>
  void check_polynomial(const auto& formula) {
    check<Deep>(
        formula, [&](auto lift, const auto& v) { return lift.sign(formula(lift, v) - lift(v[5])); },
        [&](const auto& v) { return formula(true_lift{}, v); });
  }

  dice roll;
};

using scalars = testing::Types<fixed64, fixed32, float, double>;
TYPED_TEST_SUITE(Filter, scalars, );

TYPED_TEST(Filter, BoundInTheType) {
  this->template check_polynomial<false>(turn);
  this->template check_polynomial<false>(chain);
  this->template check_polynomial<false>(tower);
}

TYPED_TEST(Filter, BoundInASecondDouble) {
  this->template check_polynomial<true>(turn);
  this->template check_polynomial<true>(chain);
  this->template check_polynomial<true>(tower);
}

TYPED_TEST(Filter, RootsAndQuotients) {
  const auto surd = [](auto lift, const auto& v) {
    const auto gap = lift.offset(v[2], v[3]);
    return number::surd{lift(v[0]), lift(v[1]), gap * gap + abs(lift(v[4])),
                        abs(lift(v[2])) + lift(std::numeric_limits<TypeParam>::min())};
  };
  this->template check<false>(
      surd,
      [&](auto lift, const auto& v) {
        const auto x = surd(lift, v);
        return lift.sign(x.a - x.d * lift(v[5]), x.b, x.c);
      },
      [](const auto& v) {
        const exact gap = exact_of(v[3]) - exact_of(v[2]);
        return (exact_of(v[0]) + exact_of(v[1]) * root_of(gap * gap + abs(exact_of(v[4])), 8000)) /
               (abs(exact_of(v[2])) + exact_of(std::numeric_limits<TypeParam>::min()));
      });
}

// Long random programs, checked at every step.
TEST(Tracked, EnclosesTheTruth) {
  dice roll;
  int tight = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const environment setting = all_environments.at(static_cast<std::size_t>(trial / 2 % 8));
    std::array<number::tracked, 3> x;
    std::array<exact, 3> truth;
    for (std::size_t i = 0; i < 3; ++i) {
      const double start = trial % 2 == 0 ? roll.any<double>() : roll.sized<double>(3);
      x.at(i) = number::tracked{scalar_policy<double>::enter(filter_stage{}, start)};
      truth.at(i) = exact_of(start);
    }
    for (int step = 0; step < 8; ++step) {
      const auto [to, a, b] = std::array{roll.bits() % 3, roll.bits() % 3, roll.bits() % 3};
      const int operation = roll.between(0, truth.at(b) == 0 ? 3 : 4);
      const auto apply = [&](const auto& v, const auto& shrunk) {
        if (operation == 0) return v.at(a) + v.at(b);
        if (operation == 1) return v.at(a) - v.at(b);
        if (operation == 2) return v.at(a) * v.at(b);
        return operation == 3 ? shrunk : v.at(a) / v.at(b);
      };
      double error = 0;
      run_in(setting, [&] {
        x.at(to) = apply(x, number::scaled<-600>(x.at(a)));
        error = x.at(to).error();
      });
      truth.at(to) = apply(truth, truth.at(a) * two_to(-600));
      if (!std::isfinite(x.at(to).value) || !std::isfinite(error)) continue;
      ASSERT_LE(abs(exact_of(x.at(to).value) - truth.at(to)), exact_of(error))
          << "trial " << trial << ", " << setting;
      if (error < std::abs(x.at(to).value) * 0x1p-40) ++tight;
    }
  }
  EXPECT_GT(tight, 6000);
}

// Values a hair from a rounding boundary, with errors that just miss it or just reach it.
template <class S>
void check_round_if_certain(int power) {
  dice roll;
  int answers = 0;
  for (int i = 0; i < 20'000; ++i) {
    const S near = roll.sized<S>(power);
    const auto step = static_cast<double>(scalar_policy<S>::spacing(near));
    const double hair = std::ldexp(step, -roll.between(2, 50));
    number::tracked x;
    x.value = static_cast<double>(near) + step / 2 * roll.between(-1, 1);
    x.value += hair * roll.between(-1, 1);
    x.slip = std::ldexp(hair, roll.between(-2, 1));
    for (const rounding mode : all_roundings) {
      std::optional<S> found;
      run_in(next_environment(), [&] { found = scalar_policy<S>::round_if_certain(x, mode); });
      if (!found) continue;
      ++answers;
      for (const exact& end : {exact_of(x.slip), -exact_of(x.slip)}) {
        ASSERT_TRUE(same(measured<S>{*found}, rounded<S>(exact_of(x.value) + end, mode))) << i;
      }
    }
  }
  EXPECT_GT(answers, 10'000);
}

TEST(RoundIfCertain, HoldsForTheWholeInterval) {
  check_round_if_certain<fixed64>(10);
  check_round_if_certain<fixed<4, 4>>(2);
  check_round_if_certain<fixed<4, 60>>(-40);
  check_round_if_certain<float>(5);
  check_round_if_certain<float>(-121);
}

// The same for a `fine` number, in which one raw unit is 2^-shift. Some values are out of range.
template <class S>
void check_round_fine_if_certain() {
  using number::fine;
  dice roll;
  int answers = 0;
  for (int i = 0; i < 20'000; ++i) {
    const int shift = roll.between(-4, 118);
    const int hair = -shift - roll.between(2, 50);
    const std::int64_t halves = roll.integer(std::min(shift + 7, 64));
    const fine x =
        fine::scaled_whole(halves, -shift - 1) + fine::scaled_whole(roll.between(-1, 1), hair);
    const double error = std::ldexp(1.0, hair + roll.between(-2, 1));
    const int power = shift - S::fraction_bits;
    std::optional<S> found;
    run_in(next_environment(),
           [&] { found = scalar_policy<S>::round_if_certain(x, error, power); });
    if (!found) continue;
    ++answers;
    for (const exact& end : {exact_of(error), -exact_of(error)}) {
      const exact value = (exact_of(x) + end) * two_to(power);
      ASSERT_TRUE(same(measured<S>{*found}, rounded<S>(value, rounding::nearest))) << i;
    }
  }
  EXPECT_GT(answers, 2000);
}

TEST(RoundIfCertain, HoldsForAFineNumber) {
  check_round_fine_if_certain<fixed64>();
  check_round_fine_if_certain<fixed<16, 16>>();
  check_round_fine_if_certain<fixed<4, 60>>();
}

}  // namespace
}  // namespace graze
