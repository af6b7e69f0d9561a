// Sine, cosine and tangent. Payne and Hanek's reduction multiplies the angle by just those bits of
// 1/2π that matter modulo one turn; Taylor's series does the remaining eighth of a turn.
#pragma once

#include <graze/number/error.hpp>
#include <graze/scalar/elementary/real.hpp>
#include <graze/scalar/elementary/tables.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET::detail::soft {

/// The 64 bits of 1/2π that follow the first `skip`, for skip ≥ -128.
constexpr limb turn_bits(int skip) {
  const auto start = static_cast<unsigned>(skip + 128);
  const auto shift = static_cast<int>(start % 64);
  return (turns_per_radian[start / 64] << shift) |
         number::shift_left(turns_per_radian[start / 64 + 1], shift).high;
}

/// |x|/2π modulo 1, for |x| ≥ 1/2, top limb first. The extra limb is for what cancels near a
/// multiple of π/2: 61 bits for the worst double.
template <int N>
constexpr std::array<limb, N + 1> turns(const real<N>& x) {
  if (x.exponent > 1024) raise(errc::out_of_range);
  constexpr std::size_t size = 2 * N + 1;
  std::array<limb, size> sum{};
  GRAZE_UNROLL
  for (int row = 0; row < N; ++row) {
    const limb factor = row == 0 ? x.mantissa.high : x.mantissa.low;
    limb carry = 0;
    GRAZE_UNROLL
    for (std::size_t done = 0; done < size; ++done) {
      const std::size_t i = size - 1 - done;
      const int skip = x.exponent + 64 * (static_cast<int>(i) - row - 1);
      const auto part = number::multiply_add(factor, turn_bits(skip), sum[i], carry);
      sum[i] = part.low;
      carry = part.high;
    }
  }
  if constexpr (N == 1) {
    return {sum[0], sum[1]};
  } else {
    return {sum[0], sum[1], sum[2]};
  }
}

/// An angle as a count of equal sectors of the circle, and the radians left over.
template <int N>
struct reduced {
  limb sectors;
  real<N> rest;
};

/// Splits |x| at the nearest multiple of 2π/2^Bits.
template <int Bits, int N>
constexpr reduced<N> reduce(const real<N>& x) {
  if (x.exponent < 0) return {0, x.magnitude()};
  auto digits = turns(x);
  const limb sectors = (digits[0] >> (63 - Bits)) + 1;
  const bool past_half = (sectors & 1) == 0;
  for (limb& part : digits) part ^= limb{0} - static_cast<limb>(past_half);
  digits[0] &= ~limb{0} >> Bits;

  int exponent = 3;
  if (digits[0] == 0) [[unlikely]] {
    for (std::size_t i = 0; i <= N; ++i) digits[i] = i < N ? digits[i + 1] : 0;
    exponent -= 64;
  }
  const int zeros = std::countl_zero(digits[0] | 1);
  const auto digit = [&](std::size_t i) {
    return (digits[i] << zeros) | number::shift_left(digits[i + 1], zeros).high;
  };
  const real<N> eighths{{digit(0), N == 1 ? 0 : digit(N - 1)}, exponent - zeros, past_half};
  return {sectors >> 1, eighths.times(word<N>::from(quarter_pi))};
}

/// sin(quarters·π/2 + r), for |r| ≤ π/4.
template <int N>
constexpr real<N> sine_past(limb quarters, const real<N>& r) {
  const bool is_sine = (quarters & 1) == 0;
  const word<N> size = r.fraction();
  // 1 - cos r and 1 - (sin r)/r differ only in taking the even or the odd factorials.
  const word<N> deficit = series < N == 1 ? 9 : 15, signs::alternating,
                2 > (size * size, inverse_factorials.data() + (is_sine ? 1 : 0));
  real<N> value = is_sine ? r : real<N>::one();
  value.negative = value.negative != ((quarters & 2) != 0);
  return r.is_zero() ? value : value.times(~deficit);
}

/// sin(x·2^Scale + Quarters·π/2)
template <unsigned Quarters, int Scale = 0>
struct wave {
  static constexpr int lost_bits(int /*exponent*/) { return 5; }

  template <int N>
  constexpr real<N> operator()(const real<N>& x) const {
    const auto [quarters, rest] = reduce<2>(x.scaled(Scale));
    // The sine is odd and the cosine even.
    const limb mirror = Quarters == 0 && x.negative ? 2 : 0;
    return sine_past(quarters + Quarters + mirror, rest);
  }

  /// `coarse` is within 2^-41, most of it the first term that its series leaves out.
  static constexpr int coarse_lost_bits = 23;

  /// For x = raw/2^F, with exponent 0 whatever its size. Fixed point needs no relative accuracy,
  /// which saves every shift and branch.
  template <int F>
  static constexpr real<1> coarse(std::int64_t raw) {
    constexpr limb high = turn_bits(Scale - F);
    constexpr limb low = turn_bits(Scale - F + 64);
    const auto bits = static_cast<limb>(raw);
    const limb phase = bits * high + number::multiply_add(bits, low).high -
                       (number::sign_fill(bits) & low) + (limb{Quarters} << 62);
    const limb octant = phase >> 61;
    const word<1> r = word<1>{phase << 3}.flipped_if((octant & 1) != 0) * word<1>::from(quarter_pi);
    const limb is_cosine = ((octant + 1) >> 1) & 1;
    const word<1> deficit =
        series<6, signs::alternating, 2>(r * r, inverse_factorials.data() + 1 - is_cosine);
    return {word<1>{r.high | (0 - is_cosine)} * ~deficit, 0, octant >= 4};
  }
};

using sine = wave<0>;
using cosine = wave<1>;
using half_sine = wave<0, -1>;
using half_cosine = wave<1, -1>;

struct tangent {
  static constexpr int lost_bits(int /*exponent*/) { return 6; }

  template <int N>
  constexpr real<N> operator()(const real<N>& x) const {
    const auto [quarters, rest] = reduce<2>(x);
    const real<N> value = sine_past(quarters, rest) / sine_past(quarters + 1, rest);
    return x.negative ? -value : value;
  }
};

/// x less the nearest multiple of 2π.
struct principal_angle {
  static constexpr int lost_bits(int /*exponent*/) { return 5; }

  template <int N>
  constexpr real<N> operator()(const real<N>& x) const {
    const real<N> rest = reduce<0>(x).rest;
    return x.negative ? -rest : rest;
  }
};

}  // namespace GRAZE_PER_TARGET::detail::soft
