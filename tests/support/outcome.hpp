// Comparisons of what an operation gave: a measurement, or an error.
#pragma once

#include <graze/number/error.hpp>

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <concepts>

#include "support/exact.hpp"

namespace graze::reference {

inline constexpr std::array all_roundings{rounding::nearest, rounding::down, rounding::up};

/// The error that `action` throws, or `errc{}`.
template <std::invocable F>
errc error_of(const F& action) {
  try {
    static_cast<void>(action());
  } catch (const error& thrown) {
    return thrown.code();
  }
  return {};
}

/// Equal bit for bit, so that -0 is not +0.
template <class S>
testing::AssertionResult same(const measured<S>& found, const measured<S>& wanted) {
  using bytes = std::array<unsigned char, sizeof(S)>;
  if (std::bit_cast<bytes>(found.value) == std::bit_cast<bytes>(wanted.value) &&
      found.saturated == wanted.saturated) {
    return testing::AssertionSuccess();
  }
  const auto text = [](const measured<S>& x) {
    return exact_of(x.value).str() + (x.saturated ? " (saturated)" : "");
  };
  return testing::AssertionFailure() << text(found) << " instead of " << text(wanted);
}

/// The wanted value, or `out_of_range` if that saturated.
template <class S>
testing::AssertionResult same(const result<S>& found, const measured<S>& wanted) {
  if (found) return same(measured<S>{*found}, wanted);
  return testing::AssertionResult{wanted.saturated && found.error() == errc::out_of_range}
         << message(found.error());
}

}  // namespace graze::reference
