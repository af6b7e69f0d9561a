// A double that carries its own error as a second double.
//
// It costs more per operation than `filtered`, but its bound stays tight through long formulas,
// it has one type that can go round a loop, and it can divide and take roots.
#pragma once

#include <graze/number/constant.hpp>
#include <graze/number/filtered.hpp>
#include <graze/number/floating.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// The truth lies within `error()` of `value`. Only a true zero has no error; any other error
/// is a normal number, which is what lets a product notice underflow.
struct tracked {
  using number_tag = void;

  double value = 0;
  double slip = 0;  ///< The error bound, short of its own rounding.

  constexpr tracked() = default;
  constexpr explicit tracked(zero) {}
  constexpr explicit tracked(one) : value(1), slip(underflow_margin) {}
  /// For a normal x, or zero.
  // NOLINTNEXTLINE(google-explicit-constructor): formulas read better with bare constants.
  constexpr tracked(double x) : value(x), slip(absolute(x) > 0 ? underflow_margin : 0) {}

  template <int K, int S, int R>
  constexpr explicit tracked(const filtered<K, S, R>& x)
      : tracked(tracked{x.value, x.error() + margin(x.magnitude)}.template times<S>()) {}

  /// Anything within `error` of `value`.
  static constexpr tracked within(double value, double error) { return {value, error}; }

  /// Infinite where an overflow could have gone unnoticed. The arithmetic never asks for it.
  [[nodiscard]] constexpr double error() const {
    return overflow_is_infinite() ? slip * bound_slack : unknown().slip;
  }
  [[nodiscard]] constexpr bool sign_is_certain() const {
    return absolute(value) >= error() && absolute(value) <= largest_double;
  }

  /// this·2^Power
  template <int Power>
  [[nodiscard]] constexpr tracked times() const {
    if constexpr (Power == 0) {
      return *this;
    } else if constexpr (Power < -500 || Power > 500) {
      return times<Power / 2>().template times<Power - Power / 2>();
    } else {
      return {value * power_of_two(Power), slip * power_of_two(Power) + margin(slip)};
    }
  }

  friend constexpr tracked shifted(tracked x, int power) {
    if (power < -1000 || power > 1000) return x.slip <= 0 ? x : unknown();
    return {x.value * power_of_two(power), x.slip * power_of_two(power) + margin(x.slip)};
  }

  friend constexpr tracked operator+(tracked a, tracked b) {
    return rounded(a.value + b.value, a.slip + b.slip);
  }
  friend constexpr tracked operator-(tracked a, tracked b) { return a + -b; }
  friend constexpr tracked operator-(tracked x) { return {-x.value, x.slip}; }
  friend constexpr tracked abs(tracked x) { return {absolute(x.value), x.slip}; }

  friend constexpr tracked operator*(tracked a, tracked b) {
    const double spread = (absolute(a.value) + a.slip) * b.slip + absolute(b.value) * a.slip;
    return rounded(a.value * b.value, spread + margin(a.slip < b.slip ? a.slip : b.slip));
  }

  friend constexpr tracked operator/(tracked a, tracked b) {
    const double size = absolute(b.value);
    if (!(size > 2 * b.slip && size <= largest_double)) return unknown();
    const double quotient = a.value / b.value;
    const double spread = a.slip + absolute(quotient) * b.slip + margin(a.slip);
    return rounded(quotient, spread / (size - b.slip) + margin(a.slip));
  }

  /// For a true value that is not negative.
  friend constexpr tracked sqrt(tracked x) {
    if (!(x.value > x.slip)) return {0, square_root(absolute(x.value) + x.slip)};
    const double root = square_root(x.value);
    return rounded(root, x.slip / root + underflow_margin);
  }

  friend constexpr tracked inverse_root(tracked x) {
    if (!(x.value > 2 * x.slip && x.value <= largest_double)) return unknown();
    const double inverse = 1 / square_root(x.value), share = x.slip / (x.value - x.slip);
    return rounded(inverse, inverse * (share / 2 + roundoff) + underflow_margin);
  }

  static constexpr tracked unknown() { return {0, infinite_double}; }

 private:
  constexpr tracked(double v, double e) : value(v), slip(e) {}

  /// Zero for a true zero, else a normal number: enough for what underflow can lose.
  static constexpr double margin(double e) { return e < underflow_margin ? e : underflow_margin; }
  static constexpr tracked rounded(double v, double e) { return {v, e + roundoff * absolute(v)}; }
};

/// For an x of any size.
constexpr tracked exactly_tracked(double x) { return tracked::within(x, underflow_margin); }

template <int Power>
constexpr tracked scaled(tracked x) {
  return x.times<Power>();
}

template <Number A, Number B, Number C, Number D>
constexpr tracked approximate(const surd<A, B, C, D>& x) {
  tracked out{x.a};
  if constexpr (Nonzero<B>) out = out + tracked{x.b} * sqrt(tracked{x.c});
  if constexpr (Variable<D>) out = out / tracked{x.d};
  return out;
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
