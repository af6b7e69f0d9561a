// The first stage: a double whose error coefficient is worked out in its type.
//
// Beside the value runs the same formula with every term made positive, the magnitude m. A value
// that went through k roundings is within k·u·m of the truth, to first order, where u is the
// roundoff: a sum has k = max(k₁, k₂) + 1 and a product k = k₁ + k₂ + 1. A fused multiply-add or
// a wider register only rounds less. Where a product may underflow, m gains a margin whose
// u-fold exceeds the loss; overflow makes the bound infinite, which leaves the sign in doubt.
#pragma once

#include <graze/number/column.hpp>
#include <graze/number/constant.hpp>
#include <graze/number/floating.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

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

/// The same vector with one magnitude for all its components, so that the compiler finds most of a
/// formula's magnitudes equal. The filter then no longer sees that a single component is zero.
template <int K, int S, int R, std::size_t N>
constexpr auto pooled(const column<filtered<K, S, R>, N>& v) {
  double size = v.x.magnitude + v.y.magnitude;
  if constexpr (N == 3) size += v.z.magnitude;
  return per_axis<N>(
      [size](const auto& x) { return filtered<K, S, capped_reach(R + 2)>{x.value, size}; }, v);
}

template <int K, int S, int R>
constexpr auto pooled(const std::array<filtered<K, S, R>, 4>& q) {
  const double size = (q[0].magnitude + q[1].magnitude) + (q[2].magnitude + q[3].magnitude);
  using part = filtered<K, S, capped_reach(R + 2)>;
  return std::array<part, 4>{
      {{q[0].value, size}, {q[1].value, size}, {q[2].value, size}, {q[3].value, size}}};
}

/// Other numbers have no magnitudes to pool.
template <Number T, std::size_t N>
constexpr column<T, N> pooled(column<T, N> v) {
  return v;
}

template <Number T, std::size_t N>
constexpr std::array<T, N> pooled(std::array<T, N> q) {
  return q;
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
