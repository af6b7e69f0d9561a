// What the math tests share.
#pragma once

#include <graze/linear/vec.hpp>
#include <graze/rational.hpp>
#include <graze/scalar/cast.hpp>
#include <graze/scalar/fixed_text.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>

#include "support/outcome.hpp"

namespace graze::test {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline std::mt19937_64 seeded(unsigned seed) { return std::mt19937_64{seed}; }

template <Scalar S>
S num(double x) {
  return scalar_cast<S>(x);
}

template <Scalar S>
vec<S, d2> xy(double x, double y) {
  return {num<S>(x), num<S>(y)};
}

template <Scalar S>
vec<S, d3> xyz(double x, double y, double z) {
  return {num<S>(x), num<S>(y), num<S>(z)};
}

template <Scalar S>
double approx(const S& x) {
  return scalar_cast<double>(x);
}

template <Scalar S>
rational exactly(const S& x) {
  return scalar_cast<rational>(x);
}

/// The scalars that the typed tests run on.
using Scalars = testing::Types<fixed64, float, double, rational>;

template <Scalar S, Dimension D>
testing::AssertionResult near(const vec<S, D>& found, const vec<S, D>& wanted) {
  for (std::size_t i = 0; i < D::size; ++i) {
    if (!(std::abs(approx(found[i]) - approx(wanted[i])) < 1e-5)) {
      return testing::AssertionFailure()
             << "axis " << i << ": " << approx(found[i]) << " instead of " << approx(wanted[i]);
    }
  }
  return testing::AssertionSuccess();
}

/// The value `steps` places above x, or the end of the range.
template <detail::Ieee T>
T stepped(T x, std::int64_t steps) {
  using grid = detail::ieee_grid<T>;
  return grid::value(std::clamp(grid::index(x) + steps, grid::lowest, grid::highest));
}

template <int I, int F>
fixed<I, F> stepped(fixed<I, F> x, std::int64_t steps) {
  return x + fixed<I, F>::from_raw(steps);
}

/// Any finite value, with every magnitude as likely as any other.
template <Scalar S>
S any_value(std::mt19937_64& random) {
  const auto bits = static_cast<std::int64_t>(random());
  if constexpr (detail::Ieee<S>) {
    return detail::ieee_grid<S>::value(bits % (detail::ieee_grid<S>::highest + 1));
  } else {
    constexpr int width = S::integer_bits + S::fraction_bits;
    return S::from_raw(bits >> (63 - random() % width));
  }
}

}  // namespace graze::test

#define EXPECT_RAISES(code, ...) \
  EXPECT_EQ(::graze::reference::error_of([&] { return __VA_ARGS__; }), ::graze::errc::code)
