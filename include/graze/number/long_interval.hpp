// Enclosures to any number of bits, in integers alone: of quotients, roots and arc sines.
#pragma once

#include <graze/number/long_ratio.hpp>

#include <initializer_list>
#include <utility>

namespace GRAZE_PER_TARGET::number {

/// ⌊√x⌋ for x ≥ 1, by Newton's method from above.
GRAZE_NOINLINE constexpr dyadic whole_root(const dyadic& x) {
  for (dyadic root{1, (top_bit(x) + 1) / 2};;) {
    dyadic next = whole_quotient(root + whole_quotient(x, root), dyadic{2, 0});
    if (sign_of(next - root) >= 0) return root;
    root = std::move(next);
  }
}

/// √x for x > 0, or zero if that is irrational.
GRAZE_NOINLINE constexpr dyadic exact_root(const dyadic& x) {
  const int twos = low_bit(x);
  const dyadic odd = shifted(x, -twos);
  // An odd square is one more than a multiple of eight.
  const dyadic even = odd - dyadic{one{}};
  if (twos % 2 != 0 || (sign_of(even) != 0 && low_bit(even) < 3)) return {};
  const dyadic root = whole_root(odd);
  return sign_of(root * root - odd) == 0 ? shifted(root, twos / 2) : dyadic{};
}

/// Some number from `low` to `high`. Sums and products lose nothing.
struct long_interval {
  dyadic low;
  dyadic high;

  GRAZE_NOINLINE static constexpr long_interval of(const long_ratio& x, int bits) {
    if (is_zero(x)) return {};
    const int unit = top_bit(x.top) - top_bit(x.bottom) - bits;
    const dyadic inner = shifted(whole_quotient(shifted(x.top, -unit), x.bottom), unit);
    const dyadic outer = inner + dyadic{sign_of(x), unit};
    return sign_of(x) > 0 ? long_interval{inner, outer} : long_interval{outer, inner};
  }

  /// √x for x > 0.
  static constexpr long_interval root(const dyadic& x, int bits) {
    const int unit = top_bit(x) / 2 - bits;
    const dyadic below = shifted(whole_root(shifted(x, -2 * unit)), unit);
    return {below, below + dyadic{1, unit}};
  }

  /// θ / (sin θ cos θ), given s = sin²θ ≤ 1/2. Euler's series for it is 1 + (2/3)s + (2·4/3·5)s² +
  /// …
  ///
  /// Each term is less than half the last, so rounding down never leaves one two units short, and
  /// all from the first that rounds to zero add up to less than four.
  GRAZE_NOINLINE static constexpr long_interval arc_factor(const long_ratio& s, int bits) {
    dyadic sum;
    int k = 0;
    for (dyadic term{1, bits}; sign_of(term) != 0;) {
      sum = sum + term;
      ++k;
      term = whole_quotient(term * (s.top * dyadic{k, 1}), s.bottom * dyadic{k + k + 1, 0});
    }
    return {shifted(sum, -bits), shifted(sum + dyadic{k + 2, 1}, -bits)};
  }

  friend constexpr long_interval operator+(const long_interval& a, const long_interval& b) {
    return {a.low + b.low, a.high + b.high};
  }

  GRAZE_NOINLINE friend constexpr long_interval operator*(const long_interval& a,
                                                          const long_interval& b) {
    long_interval out{a.low * b.low, a.low * b.low};
    for (const dyadic& x : {a.low * b.high, a.high * b.low, a.high * b.high}) {
      if (sign_of(x - out.low) < 0) out.low = x;
      if (sign_of(x - out.high) > 0) out.high = x;
    }
    return out;
  }

  /// For a positive `low`.
  [[nodiscard]] constexpr long_interval reciprocal(int bits) const {
    const dyadic unit{one{}};
    return {of(long_ratio{unit, high}, bits).low, of(long_ratio{unit, low}, bits).high};
  }
};

}  // namespace GRAZE_PER_TARGET::number
