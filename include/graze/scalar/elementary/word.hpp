// Binary fractions of 64 or 128 bits, in which the elementary functions sum their series.
#pragma once

#include <graze/number/limb.hpp>

#include <bit>

namespace GRAZE_PER_TARGET::detail::soft {

using number::limb;

template <int N>
concept Width = N == 1 || N == 2;

/// A number in [0, 1) of N limbs. Sums wrap; products and shifts drop what falls off the end.
template <int N>
  requires Width<N>
struct word {
  static constexpr int bits = N * number::limb_bits;

  limb high = 0;
  limb low = 0;  // Always zero for N = 1.

  template <int M>
  static constexpr word from(word<M> x) {
    return {x.high, N == 1 ? 0 : x.low};
  }

  static constexpr word half() { return {limb{1} << 63}; }

  [[nodiscard]] constexpr bool is_zero() const { return (high | low) == 0; }

  [[nodiscard]] constexpr int leading_zeros() const {
    return N == 1 || high != 0 ? std::countl_zero(high) : 64 + std::countl_zero(low);
  }

  /// This, or its complement if `flip`, without a branch.
  [[nodiscard]] constexpr word flipped_if(bool flip) const {
    const limb mask = limb{0} - static_cast<limb>(flip);
    return {high ^ mask, N == 1 ? 0 : low ^ mask};
  }

  friend constexpr bool operator==(word, word) = default;
  friend constexpr bool operator<(word a, word b) {
    return N == 1 || a.high != b.high ? a.high < b.high : a.low < b.low;
  }

  /// 1 - x, less one unit, so that it fits also for x = 0.
  friend constexpr word operator~(word x) { return x.flipped_if(true); }

  friend constexpr word operator+(word a, word b) {
    if constexpr (N == 1) return {a.high + b.high};
    const limb sum = a.low + b.low;
    return {a.high + b.high + static_cast<limb>(sum < a.low), sum};
  }

  friend constexpr word operator-(word a, word b) {
    if constexpr (N == 1) return {a.high - b.high};
    return {a.high - b.high - static_cast<limb>(a.low < b.low), a.low - b.low};
  }

  /// Never too large, and short by less than 2N - 1 units.
  friend constexpr word operator*(word a, word b) {
    using number::multiply_add;
    if constexpr (N == 1) return {multiply_add(a.high, b.high).high};
    const auto product = multiply_add(a.high, b.high, multiply_add(a.high, b.low).high,
                                      multiply_add(a.low, b.high).high);
    return {product.high, product.low};
  }

  /// For any shift ≥ 0.
  friend constexpr word operator>>(word x, int shift) {
    if (shift >= bits) return {};
    if constexpr (N == 1) return {x.high >> shift};
    if (shift >= 64) return {0, x.high >> (shift - 64)};
    return {x.high >> shift, (x.low >> shift) | ((x.high << 1) << (63 - shift))};
  }

  /// For any shift ≥ 0.
  friend constexpr word operator<<(word x, int shift) {
    if (shift >= bits) return {};
    if constexpr (N == 1) return {x.high << shift};
    if (shift >= 64) return {x.low << (shift - 64)};
    return {(x.high << shift) | number::shift_left(x.low, shift).high, x.low << shift};
  }

  /// The integer that `x << shift` drops, for 0 ≤ shift ≤ 64.
  friend constexpr limb whole_part(word x, int shift) {
    return shift == 0 ? 0 : x.high >> (64 - shift);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::soft
