#pragma once

#include <graze/number/constant.hpp>
#include <graze/number/floating.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// A double, as a number for columns. It carries no error bound.
struct coarse {
  using number_tag = void;
  double value = 0;

  constexpr coarse() = default;
  constexpr explicit coarse(one) : value(1) {}
  constexpr coarse(double x) : value(x) {}  // NOLINT(google-explicit-constructor)

  friend constexpr coarse operator+(coarse a, coarse b) { return a.value + b.value; }
  friend constexpr coarse operator-(coarse a, coarse b) { return a.value - b.value; }
  friend constexpr coarse operator*(coarse a, coarse b) { return a.value * b.value; }
  friend constexpr coarse operator/(coarse a, coarse b) { return a.value / b.value; }
  friend constexpr coarse operator-(coarse x) { return -x.value; }
  friend constexpr bool operator<(coarse a, coarse b) { return a.value < b.value; }
  friend constexpr bool operator>(coarse a, coarse b) { return b < a; }
  friend constexpr coarse determinant(coarse a, coarse b, coarse c, coarse d) {
    return a * b - c * d;
  }
  friend constexpr coarse abs(coarse x) { return absolute(x.value); }
  friend constexpr coarse sqrt(coarse x) { return square_root(x.value); }
  friend constexpr coarse inverse_root(coarse x) { return 1 / square_root(x.value); }
  friend constexpr coarse shifted(coarse x, int power) { return x.value * power_of_two(power); }
  friend constexpr double to_double(coarse x) { return x.value; }
  friend constexpr int sign_of(coarse x) { return (x.value > 0 ? 1 : 0) - (x.value < 0 ? 1 : 0); }
};

template <int Power>
constexpr coarse scaled(coarse x) {
  return shifted(x, Power);
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
