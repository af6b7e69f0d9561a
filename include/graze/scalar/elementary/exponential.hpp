// Exponential, logarithm, power and root. Powers of two are split off exactly; what is left of
// e^x is Taylor's series, and of log m it is 2·atanh((m - 1)/(m + 1)).
#pragma once

#include <graze/scalar/elementary/real.hpp>
#include <graze/scalar/elementary/tables.hpp>

#include <bit>

namespace GRAZE_PER_TARGET::detail::soft {

/// A result beyond 2^±exponent_limit only stands for an overflow or an underflow.
inline constexpr int exponent_limit = 1 << 20;

struct exponential {
  /// The argument's relative error is magnified by its size, which the result's exponent shows.
  static constexpr int lost_bits(int exponent) {
    return 5 + static_cast<int>(std::bit_width(number::magnitude_of(exponent)));
  }

  template <int N>
  constexpr real<N> operator()(const real<N>& x) const {
    if (x.is_zero()) return real<N>::one();
    const real<N> twos = x.times(word<N>::from(half_over_ln_two)).scaled(1);
    if (twos.exponent > 21) return real<N>::one().scaled((x.negative ? -2 : 2) * exponent_limit);
    const bool below_one = twos.exponent <= 0;
    const int whole = below_one ? 0 : static_cast<int>(whole_part(twos.mantissa, twos.exponent));
    const word<N> part = below_one ? twos.fraction() : twos.mantissa << twos.exponent;
    const word<N> r = part.flipped_if(x.negative) * word<N>::from(ln_two);
    // Everything is truncated, so e^r - 1 stays below 1.
    const word<N> growth = r + r * series < N == 1 ? 17 : 30,
                  signs::equal > (r, inverse_factorials.data());
    return {word<N>::half() + (growth >> 1), x.negative ? -whole : whole + 1};
  }
};

/// log |x|, for x other than zero.
struct logarithm {
  static constexpr int lost_bits(int /*exponent*/) { return 6; }

  template <int N>
  constexpr real<N> operator()(const real<N>& x) const {
    // m lies between √½ and √2, so nothing cancels near x = 1.
    constexpr limb root_half = 0xB504F333F9DE6484;
    const real<N> m{x.mantissa, x.mantissa.high < root_half ? 1 : 0};
    const real<N> s = (m - real<N>::one()) / (m + real<N>::one());
    const word<N> excess = series<12 * N, signs::equal>((s * s).fraction(), inverse_odds.data());
    return real<N>::from_integer(x.exponent - m.exponent).times(word<N>::from(ln_two)) +
           (s + s * real<N>::normalized(excess, 0)).scaled(1);
  }
};

/// ±|x|^y, for x other than zero.
struct power {
  bool negative = false;

  static constexpr int lost_bits(int exponent) { return exponential::lost_bits(exponent) + 1; }

  template <int N>
  constexpr real<N> operator()(const real<N>& x, const real<N>& y) const {
    real<N> value = exponential{}(y * logarithm{}(x));
    if constexpr (N == 2) {
      // Unlike the other functions, a power can be exactly a tie. Rounding off the bits that
      // hold the error restores it, so that it goes to even.
      constexpr int noise = 18;
      value = value + real<N>::one().scaled(value.exponent - word<N>::bits + noise - 2);
      value.mantissa = value.mantissa >> noise << noise;
    }
    return negative ? -value : value;
  }
};

struct root {
  static constexpr int lost_bits(int /*exponent*/) { return 4; }

  template <int N>
  constexpr real<N> operator()(const real<N>& x) const {
    return square_root(x);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::soft
