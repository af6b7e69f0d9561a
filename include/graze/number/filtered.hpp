// The first stage: a double whose error coefficient is worked out in its type.
//
// Beside the value runs the same formula with every term made positive, the magnitude m. A value
// that went through k roundings is within k·u·m of the truth, to first order, where u is the
// roundoff: a sum has k = max(k₁, k₂) + 1 and a product k = k₁ + k₂ + 1. A fused multiply-add or
// a wider register only rounds less. Where a product may underflow, m gains a margin whose
// u-fold exceeds the loss; overflow makes the bound infinite, which leaves the sign in doubt.
#pragma once

#include <graze/number/constant.hpp>
#include <graze/number/floating.hpp>

namespace graze::number {

/// A `Reach` at which a magnitude may underflow or overflow.
inline constexpr int any_reach = 960;

/// Stands for value·2^Scale. A magnitude other than zero lies between 2^-Reach and 2^Reach; at
/// `any_reach` it is instead at least `underflow_margin`.
template <int Roundings, int Scale, int Reach>
struct filtered {
  using number_tag = void;

  double value = 0;
  double magnitude = 0;

  [[nodiscard]] constexpr double error() const {
    return magnitude * (Roundings * roundoff * bound_slack);
  }

  /// Whether `value` has the true sign. A magnitude of zero proves a true zero.
  [[nodiscard]] constexpr bool sign_is_certain() const {
    if constexpr (Reach < any_reach) {
      return absolute(value) > error() || magnitude == 0;
    } else {
      return absolute(value) > error() && absolute(value) <= largest_double &&
             overflow_is_infinite();
    }
  }

  /// The same number with a coefficient that is no smaller, and a scale that is no coarser.
  template <int K, int S, int R>
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr operator filtered<K, S, R>() const
    requires(K >= Roundings && S <= Scale && (R == any_reach || R >= Reach + Scale - S))
  {
    static_assert(Scale - S < 1024, "the degrees of these terms differ too much");
    constexpr double factor = power_of_two(Scale - S);
    filtered<K, S, R> out{value * factor, magnitude * factor};
    if constexpr (R == any_reach && Reach != any_reach) out.magnitude += underflow_margin;
    return out;
  }
};

constexpr int capped_reach(int reach) { return reach < any_reach ? reach : any_reach; }

template <int K, int S, int R, int L, int T, int Q>
using filtered_sum = filtered<(K > L ? K : L) + 1, (S < T ? S : T),
                              capped_reach((R + S > Q + T ? R + S : Q + T) - (S < T ? S : T) + 1)>;

template <int K, int S, int R, int L, int T, int Q>
constexpr auto operator+(const filtered<K, S, R>& a, const filtered<L, T, Q>& b) {
  using sum = filtered_sum<K, S, R, L, T, Q>;
  const sum x = a;
  const sum y = b;
  return sum{x.value + y.value, x.magnitude + y.magnitude};
}

template <int K, int S, int R>
constexpr filtered<K, S, R> operator-(const filtered<K, S, R>& x) {
  return {-x.value, x.magnitude};
}

template <int K, int S, int R, int L, int T, int Q>
constexpr auto operator-(const filtered<K, S, R>& a, const filtered<L, T, Q>& b) {
  return a + -b;
}

template <int K, int S, int R, int L, int T, int Q>
constexpr auto operator*(const filtered<K, S, R>& a, const filtered<L, T, Q>& b) {
  filtered<K + L + 1, S + T, capped_reach(R + Q)> out{a.value * b.value, a.magnitude * b.magnitude};
  if constexpr (R + Q >= any_reach) out.magnitude += underflow_margin;
  return out;
}

template <int K, int S, int R>
constexpr filtered<K, S, R> abs(const filtered<K, S, R>& x) {
  return {absolute(x.value), x.magnitude};
}

template <int Power, int K, int S, int R>
constexpr filtered<K, S + Power, R> scaled(const filtered<K, S, R>& x) {
  return {x.value, x.magnitude};
}

}  // namespace graze::number
