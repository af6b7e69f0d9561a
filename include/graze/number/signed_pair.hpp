// A signed integer of 128 bits: the compiler's, or as much of one as `quad` and `fine` need.
#pragma once

#include <graze/number/limb.hpp>

#include <cstdint>
#include <type_traits>

namespace GRAZE_PER_TARGET::number {

#ifdef GRAZE_HAS_INT128

using signed_pair = native_signed_pair;

constexpr limb_pair limbs_of(signed_pair x) {
  return {static_cast<limb>(x), static_cast<limb>(x >> limb_bits)};
}

constexpr signed_pair joined(limb_pair x) {
  return static_cast<signed_pair>(native_pair{x.high} << limb_bits | x.low);
}

constexpr signed_pair wrapping_sum(signed_pair a, signed_pair b) {
  return static_cast<signed_pair>(static_cast<native_pair>(a) + static_cast<native_pair>(b));
}

constexpr signed_pair wrapping_difference(signed_pair a, signed_pair b) {
  return static_cast<signed_pair>(static_cast<native_pair>(a) - static_cast<native_pair>(b));
}

#else

struct signed_pair {
  limb_pair parts{};

  friend constexpr signed_pair operator+(signed_pair a, signed_pair b) {
    const limb low = a.parts.low + b.parts.low;
    return {{low, a.parts.high + b.parts.high + (low < a.parts.low ? 1 : 0)}};
  }
  friend constexpr signed_pair operator-(signed_pair x) {
    return signed_pair{{~x.parts.low, ~x.parts.high}} + signed_pair{{1, 0}};
  }
  friend constexpr signed_pair operator<<(signed_pair x, int by) {
    const limb_pair low = shift_left(x.parts.low, by % limb_bits);
    return by < limb_bits ? signed_pair{{low.low, x.parts.high << by | low.high}}
                          : signed_pair{{0, low.low}};
  }
  friend constexpr signed_pair operator>>(signed_pair x, int by) {
    const auto high = static_cast<limb>(static_cast<std::int64_t>(x.parts.high) >> by % limb_bits);
    if (by >= limb_bits) return {{high, sign_fill(high)}};
    return {{x.parts.low >> by | x.parts.high << 1 << (limb_bits - 1 - by), high}};
  }
};

constexpr limb_pair limbs_of(signed_pair x) { return x.parts; }
constexpr signed_pair joined(limb_pair x) { return {x}; }
constexpr signed_pair wrapping_sum(signed_pair a, signed_pair b) { return a + b; }
constexpr signed_pair wrapping_difference(signed_pair a, signed_pair b) { return a + -b; }

#endif

/// a·b, for factors that were taken from pairs.
constexpr signed_pair product_of_limbs(std::int64_t a, std::int64_t b) {
#ifdef __GNUC__
  // Or g++ sees where the limbs came from, and multiplies three times in place of once.
  if (!std::is_constant_evaluated()) __asm__("" : "+r"(a), "+r"(b));
#endif
  return joined(multiply_signed(a, b));
}

}  // namespace GRAZE_PER_TARGET::number
