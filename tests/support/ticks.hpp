// A user's scalar: whole numbers that graze knows through their policy alone.
#pragma once

#include <graze/scalar/fixed.hpp>

#include <algorithm>
#include <compare>
#include <cstdint>

namespace graze::reference {

/// Each `Kind` is a type of its own, so that a test can give it another policy.
template <class Kind>
struct ticks_of {
  std::int32_t count = 0;

  constexpr ticks_of() = default;
  constexpr explicit ticks_of(int n) : count(n) {}

  friend constexpr auto operator<=>(ticks_of, ticks_of) = default;
  friend constexpr ticks_of operator-(ticks_of x) {
    return ticks_of{-std::max(x.count, -INT32_MAX)};
  }
  friend constexpr ticks_of operator+(ticks_of a, ticks_of b) {
    return ticks_of{a.count + b.count};
  }
  friend constexpr ticks_of operator-(ticks_of a, ticks_of b) {
    return ticks_of{a.count - b.count};
  }
  friend constexpr ticks_of operator*(ticks_of a, ticks_of b) {
    return ticks_of{a.count * b.count};
  }
  friend constexpr ticks_of operator/(ticks_of a, ticks_of b) {
    return ticks_of{a.count / b.count};
  }
};

template <class T, class... Stages>
struct ticks_policy {
  using ladder = ladder_of<Stages...>;

  static constexpr auto enter(filter_stage, T x) {
    const double value = x.count;
    return number::filtered<0, 0, 32>{value, number::absolute(value)};
  }
  static constexpr auto enter(exact_stage, T x) { return number::wide<32>::from_raw(x.count); }

  static constexpr measured<T> round(const auto& x, rounding mode) {
    const auto found = scalar_policy<fixed<32, 0>>::round(x, mode);
    return {T{found.value.raw()}, found.saturated};
  }
  static constexpr T spacing(T) { return T{1}; }
};

using ticks = ticks_of<exact_stage>;
using filtered_ticks = ticks_of<filter_stage>;

}  // namespace graze::reference

template <>
struct graze::scalar_policy<graze::reference::ticks>
    : reference::ticks_policy<reference::ticks, exact_stage> {};

template <>
struct graze::scalar_policy<graze::reference::filtered_ticks>
    : reference::ticks_policy<reference::filtered_ticks, filter_stage, exact_stage> {};
