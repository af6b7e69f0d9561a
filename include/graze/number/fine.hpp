// Binary fixed point with 120 bits after the point, for values that were scaled to below 1.
//
// A sum is exact and a product is off by less than 2^-111, so a formula's error is easy to bound.
// Both are several times quicker than in a floating format of this length.
#pragma once

#include <graze/number/config.hpp>
#include <graze/number/constant.hpp>
#include <graze/number/floating.hpp>
#include <graze/number/signed_pair.hpp>

#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// It wraps at ±128, so the difference of two large values is right if that is small.
class fine {
 public:
  using number_tag = void;
  static constexpr int fraction_bits = 120;

  constexpr fine() { store_by_member(); }
  constexpr explicit fine(one) : fine(leading(1)) {}

  /// For |x| < 128.
  constexpr explicit fine(double x) {
    const double upper = x * 0x1p56;
    const auto whole = static_cast<std::int64_t>(upper);
    const auto rest = static_cast<std::int64_t>((upper - static_cast<double>(whole)) * 0x1p62);
    raw_ = wrapping_sum(joined({0, static_cast<limb>(whole)}), extended(rest) << 2);
  }

  /// The same without the bits below 2^-56, which makes its products cheaper.
  static constexpr fine leading(double x) {
    return from_raw(joined({0, static_cast<limb>(static_cast<std::int64_t>(x * 0x1p56))}));
  }

  /// whole·2^power, rounded down.
  static constexpr fine scaled_whole(std::int64_t whole, int power) {
    const int by = power + fraction_bits;
    if (by >= 0 && by < 128) [[likely]] {
      return from_raw(extended(whole) << by);
    }
    return by > 0 ? fine{} : from_raw(extended(whole >> (by > -63 ? -by : 63)));
  }

  /// floor(this·2^power), for a power from 0 to 247 and a result that fits.
  [[nodiscard]] constexpr limb_pair times(int power) const {
    return limbs_of(power < fraction_bits ? raw_ >> (fraction_bits - power)
                                          : raw_ << (power - fraction_bits));
  }

  friend constexpr fine operator+(fine a, fine b) { return from_raw(wrapping_sum(a.raw_, b.raw_)); }
  friend constexpr fine operator-(fine a, fine b) {
    return from_raw(wrapping_difference(a.raw_, b.raw_));
  }
  friend constexpr fine operator-(fine x) { return fine{} - x; }

  friend constexpr bool operator<(fine a, fine b) { return (a - b).high() < 0; }

  friend constexpr fine operator*(fine a, fine b) {
    const signed_pair middle =
        product_of_limbs(a.high(), b.low()) + product_of_limbs(a.low(), b.high());
    return from_raw(wrapping_sum(product_of_limbs(a.high(), b.high()) << 8, middle >> 55));
  }

  /// For a quotient below 64. It is off by less than 2^-99 of itself, plus 2^-102 / |b|.
  friend constexpr fine operator/(fine a, fine b) {
    const double inverse = 1 / to_double(b);
    fine guess = leading(to_double(a) * inverse);
    return guess + fine{to_double(a - b.times_leading(guess)) * inverse};
  }

  /// For x > 0. It is off by less than 2^-101 of itself, plus 2^-106 / √x.
  friend constexpr fine sqrt(fine x) {
    const double root = square_root(to_double(x));
    fine guess = leading(root);
    return guess + fine{to_double(x - guess.times_leading(guess)) / (2 * root)};
  }

  friend constexpr fine abs(fine x) { return x.high() < 0 ? -x : x; }

  /// Off by less than 2^-51 of itself, plus 2^-107.
  friend constexpr double to_double(fine x) {
    return static_cast<double>(x.high()) * 0x1p-56 + static_cast<double>(x.low()) * 0x1p-119;
  }

 private:
  static constexpr fine from_raw(signed_pair raw) {
    fine out;
    out.raw_ = raw;
    return out;
  }
  static constexpr signed_pair extended(std::int64_t x) {
    return joined({static_cast<limb>(x), sign_fill(static_cast<limb>(x))});
  }

  /// For a factor that `leading` made.
  [[nodiscard]] constexpr fine times_leading(fine x) const {
    return from_raw(wrapping_sum(product_of_limbs(high(), x.high()) << 8,
                                 product_of_limbs(low(), x.high()) >> 55));
  }

  [[nodiscard]] constexpr std::int64_t high() const {
    return static_cast<std::int64_t>(limbs_of(raw_).high);
  }
  /// Half of the low limb, so that it is positive as a signed number.
  [[nodiscard]] constexpr std::int64_t low() const {
    return static_cast<std::int64_t>(limbs_of(raw_).low >> 1);
  }

  signed_pair raw_{};
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
