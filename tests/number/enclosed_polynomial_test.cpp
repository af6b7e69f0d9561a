// What an enclosed polynomial claims of its sign and its roots is true of the exact one.
#include <graze/number/enclosed_polynomial.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numeric>

#include "support/dice.hpp"
#include "support/enclosure_log.hpp"

namespace graze::number {
namespace {

using reference::exact;

class EnclosedPolynomial : public testing::Test {
 protected:
  using enclosure = enclosed_polynomial<4>;

  /// constant + slope·t, each as far from its truth as its error allows.
  struct line {
    enclosure held;
    exact constant;
    exact slope;
  };

  double any_error() { return roll.one_in(3) ? 0 : std::ldexp(1.0, -roll.between(1, 24)); }
  exact beside(tracked x) { return exact{x.value} + (roll.one_in(2) ? x.slip : -x.slip); }

  line any_line() {
    const tracked constant = tracked::within(roll.sized<double>(0), any_error());
    const tracked slope = tracked::within(roll.sized<double>(0), any_error());
    return {{constant, slope}, beside(constant), beside(slope)};
  }

  /// Its bounds at t = 1 are the constants nearest to it from which it is sure to differ.
  void expect(const char* operation, const enclosure& p, const exact& truth) {
    const auto bound = [&](int side) {
      double sure = -16.0 * side;
      for (double unsure = -sure; std::nextafter(sure, unsure) != unsure;) {
        const double middle = std::midpoint(sure, unsure);
        const enclosure rest = p - enclosure{exactly_tracked(middle)};
        (rest.side_of_root({.before = 1}, 1) == side ? sure : unsure) = middle;
      }
      return exact{sure};
    };
    log.expect_between(operation, bound(1), truth, bound(-1));
  }

  /// The true root is wherever the errors put it.
  void check_root() {
    const double error = std::ldexp(1.0, -roll.between(8, 40));
    const tracked constant = tracked::within(-0.25 + roll.sized<double>(-3), error);
    const tracked slope = tracked::within(1 + roll.sized<double>(-2), roll.one_in(2) ? 0 : error);
    const exact rate = beside(slope), root = -beside(constant) / rate;
    const enclosure p{constant, slope};
    ASSERT_TRUE(p.any_bracket([&](const root_bracket& wide) {
      const root_bracket span = p.narrowed(wide);
      log.expect_between("narrowed", exact{span.low}, root, exact{span.high});
      log.expect_within("slope", exact{span.slope.value} - rate, exact{span.slope.error()});
      return true;
    }));
    root_bracket step{.slope = slope};
    step.tighten(0, constant);
    log.expect_between("tightened", exact{step.low}, root, exact{step.high});
    // A constant that may be zero may have a root.
    const double value = error * roll.between(0, 16) / 8;
    const auto any = [](const root_bracket&) { return true; };
    if (!enclosure{tracked::within(value, error)}.any_bracket(any))
      log.expect_within("no root", exact{error}, exact{value});
  }

  void check_numbers() {
    const tracked x = tracked::within(roll.sized<double>(0), any_error() * 0x1p-40);
    log.expect_between("bounds", exact{lower_bound(x)}, beside(x), exact{upper_bound(x)});
    const double a = 1 + roll.sized<double>(-2);
    const double b = roll.sized<double>(-8), c = roll.sized<double>(-8);
    log.expect_between("sum below", exact{sum_below(a, b, c)}, exact{a} + b + c,
                       -exact{sum_below(-a, -b, -c)});
    const double low = a / 2, high = low + absolute(b);
    const tracked span = spanning(low, high);
    log.expect_within("spanning", exact{span.value} - low, exact{span.error()});
  }

  reference::dice roll;
  reference::enclosure_log log;
};

TEST_F(EnclosedPolynomial, HoldsTheTruth) {
  for (int i = 0; i < 400 && !HasFailure(); ++i) {
    const line a = any_line(), b = any_line();
    const exact p = a.constant + a.slope, q = b.constant + b.slope;
    expect("line", -a.held, -p);
    expect("sum", a.held + b.held, p + q);
    expect("difference", a.held - b.held, p - q);
    expect("product", a.held * b.held, p * q);
    const tracked k = tracked::within(roll.sized<double>(0), any_error());
    const exact factor = beside(k);
    expect("multiple", a.held * k, p * factor);
    expect("between ends", enclosure::between_ends(std::array{tracked{}, tracked{}, k}), factor);
    // With the rounded result taken away, what is left is the operation's own error.
    const double x = roll.sized<double>(0) / 3, y = roll.sized<double>(0) / 3;
    const auto constant = [](double value) { return enclosure{exactly_tracked(value)}; };
    expect("sum alone", constant(x) + constant(y) - constant(x + y), exact{x} + y - (x + y));
    expect("product alone", constant(x) * constant(y) - constant(x * y), exact{x} * y - x * y);
    check_root();
    check_numbers();
  }
  log.expect_sharp({"slope"});
}

}  // namespace
}  // namespace graze::number
