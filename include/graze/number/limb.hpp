// Single 64-bit digits: carries, full products and two-digit division.
#pragma once

#include <graze/number/config.hpp>

#include <bit>
#include <cstdint>

namespace GRAZE_PER_TARGET::number {

using limb = std::uint64_t;
inline constexpr int limb_bits = 64;

struct limb_pair {
  limb low;
  limb high;
  friend constexpr bool operator==(limb_pair, limb_pair) = default;
};

struct limb_quotient {
  limb quotient;
  limb remainder;
};

/// All ones when the top bit is set, else zero.
constexpr limb sign_fill(limb x) { return limb{0} - (x >> 63); }

constexpr limb magnitude_of(std::int64_t x) {
  return x < 0 ? limb{0} - static_cast<limb>(x) : static_cast<limb>(x);
}

constexpr limb add_with_carry(limb a, limb b, limb& carry) {
  const limb partial = a + b;
  const limb sum = partial + carry;
  carry = static_cast<limb>(partial < a) | static_cast<limb>(sum < partial);
  return sum;
}

constexpr limb subtract_with_borrow(limb a, limb b, limb& borrow) {
  const limb partial = a - b;
  const limb difference = partial - borrow;
  borrow = static_cast<limb>(a < b) | static_cast<limb>(partial < borrow);
  return difference;
}

/// Sets `out` to a - b, wrapped, and says whether it wrapped.
constexpr bool subtract_overflows(std::int64_t a, std::int64_t b, std::int64_t& out) {
#ifdef __GNUC__
  return __builtin_expect(static_cast<long>(__builtin_sub_overflow(a, b, &out)), 0) != 0;
#else
  out = static_cast<std::int64_t>(static_cast<limb>(a) - static_cast<limb>(b));
  return ((a ^ b) & (a ^ out)) < 0;
#endif
}

/// For compilers without a 128-bit integer.
namespace portable {

constexpr limb_pair multiply_add(limb a, limb b, limb c, limb d) {
  constexpr limb half = 0xFFFFFFFF;
  const limb low = (a & half) * (b & half) + (c & half) + (d & half);
  const limb left = (a >> 32) * (b & half) + (low >> 32) + (c >> 32);
  const limb right = (a & half) * (b >> 32) + (left & half) + (d >> 32);
  return {(right << 32) | (low & half), (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32)};
}

constexpr limb_quotient divide(limb_pair n, limb d) {
  for (int i = 0; i < limb_bits; ++i) {
    const bool carried = (n.high >> 63) != 0;
    n = {n.low << 1, (n.high << 1) | (n.low >> 63)};
    if (carried || n.high >= d) n = {n.low | 1, n.high - d};
  }
  return {n.low, n.high};
}

}  // namespace portable

#ifdef GRAZE_HAS_INT128
__extension__ using native_pair = unsigned __int128;
__extension__ using native_signed_pair = __int128;
#endif

/// a·b + c + d, which always fits.
constexpr limb_pair multiply_add(limb a, limb b, limb c = 0, limb d = 0) {
#ifdef GRAZE_HAS_INT128
  const native_pair sum = static_cast<native_pair>(a) * b + c + d;
  return {static_cast<limb>(sum), static_cast<limb>(sum >> limb_bits)};
#else
  return portable::multiply_add(a, b, c, d);
#endif
}

constexpr bool is_less(limb_pair a, limb_pair b) {
#ifdef GRAZE_HAS_INT128
  return ((static_cast<native_pair>(a.high) << limb_bits) | a.low) <
         ((static_cast<native_pair>(b.high) << limb_bits) | b.low);
#else
  return a.high != b.high ? a.high < b.high : a.low < b.low;
#endif
}

/// a·b in two's complement.
constexpr limb_pair multiply_signed(std::int64_t a, std::int64_t b) {
#ifdef GRAZE_HAS_INT128
  const native_signed_pair product = static_cast<native_signed_pair>(a) * b;
  return {static_cast<limb>(product), static_cast<limb>(product >> limb_bits)};
#else
  const auto x = static_cast<limb>(a);
  const auto y = static_cast<limb>(b);
  const limb_pair product = multiply_add(x, y);
  return {product.low, product.high - (sign_fill(x) & y) - (sign_fill(y) & x)};
#endif
}

/// n / d, where n.high < d so that the quotient fits.
constexpr limb_quotient divide(limb_pair n, limb d) {
#ifdef GRAZE_HAS_INT128
  const auto quotient =
      static_cast<limb>(((static_cast<native_pair>(n.high) << limb_bits) | n.low) / d);
  return {quotient, n.low - quotient * d};
#else
  return portable::divide(n, d);
#endif
}

/// x·2^shift, for 0 ≤ shift < 64.
constexpr limb_pair shift_left(limb x, int shift) {
  return {x << shift, (x >> 1) >> (limb_bits - 1 - shift)};
}

}  // namespace GRAZE_PER_TARGET::number
