// A floating-point number of 124 bits, in integers alone, and the steps that `tracked_quad` is made
// of. Each step says how many units of its result's last place it can be off by.
#pragma once

#include <graze/number/division.hpp>
#include <graze/number/estimate.hpp>
#include <graze/number/signed_pair.hpp>

#include <bit>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// mantissa·2^exponent. The mantissa is at most 2^125 in size, give or take a rounding, so three
/// can be added. It is normal if it is at least 2^124.
struct quad {
  /// So low that zero is the smaller term of any sum.
  static constexpr int zero_exponent = -(1 << 28);

  static constexpr double product_error = 4;
  static constexpr double inverse_error = 16;

  /// Not a `signed_pair`, whose alignment would leave a gap after the exponent.
  limb_pair mantissa{};
  int exponent = zero_exponent;

  /// Normal and exact, for a finite x. Subnormal numbers count as zero.
  static constexpr quad of(double x) {
    const auto pattern = std::bit_cast<limb>(x);
    const auto binade = static_cast<int>(pattern >> 52) & 0x7FF;
    const limb size = (pattern << 11 | limb{1} << 63) >> 3;
    if (binade == 0) return {};
    return {{0, sign_fill(pattern) != 0 ? 0 - size : size}, binade - 1147};
  }

  /// Normal, and off by less than one unit, for an x that is not zero.
  static constexpr quad of(const digits& x) {
    const int size = x.form.size;
    const int lead = std::countl_zero(x.data[size - 1]);
    const limb_pair middle = shift_left(size > 1 ? x.data[size - 2] : 0, lead);
    const limb high = x.data[size - 1] << lead | middle.high;
    const limb low = middle.low | shift_left(size > 2 ? x.data[size - 3] : 0, lead).high;
    const quad top{{low >> 3 | high << 61, high >> 3},
                   x.form.exponent + (size - 2) * limb_bits - lead + 3};
    return x.form.negative ? -top : top;
  }

  [[nodiscard]] constexpr dyadic exact() const {
    return dyadic::written(2, nullptr, [&](limb* out) {
      const limb_pair size = (high() < 0 ? -*this : *this).mantissa;
      out[0] = size.low;
      out[1] = size.high;
      const int length = size.high != 0 ? 2 : 1;
      return size == limb_pair{} ? digit_form{} : digit_form{length, exponent, high() < 0};
    });
  }

  /// The mantissa over 2^64, rounded down.
  [[nodiscard]] constexpr std::int64_t high() const {
    return static_cast<std::int64_t>(mantissa.high);
  }

  /// The greatest k for which it is a multiple of 2^k, unless it is zero.
  [[nodiscard]] constexpr int low_bit() const {
    const auto [low, high] = mantissa;
    return exponent + (low != 0 ? std::countr_zero(low) : limb_bits + std::countr_zero(high));
  }

  /// The mantissa for an exponent that is no lower, rounded down.
  [[nodiscard]] constexpr signed_pair aligned(int to) const {
    return joined(mantissa) >> (to - exponent < 127 ? to - exponent : 127);
  }

  friend constexpr quad operator-(const quad& x) {
    return {limbs_of(-joined(x.mantissa)), x.exponent};
  }

  /// It may be a bit shorter than its factors. That costs less than to mend it, as any sum will.
  friend constexpr quad operator*(const quad& a, const quad& b) {
    return {limbs_of(product(joined(a.mantissa), joined(b.mantissa))),
            a.exponent + b.exponent + 125};
  }

  /// For a normal x: a double's reciprocal, and one step of the third order.
  friend constexpr quad inverse(const quad& x) {
    const signed_pair guess = widened(1 / x.leading());
    return {corrected(guess, product(joined(x.mantissa), guess), 0, 1), -x.exponent - 249};
  }

  /// The same for a normal x > 0.
  friend constexpr quad inverse_root(const quad& x) {
    const int odd = x.exponent & 1;
    const signed_pair guess = widened(1 / square_root(x.leading() * (1 + odd)));
    const signed_pair check = product(joined(x.mantissa) << odd, product(guess, guess));
    return {corrected(guess, check, 1, 0.375), (odd - x.exponent) / 2 - 187};
  }

 private:
  /// a·b / 2^125, for factors up to 2^126. It loses a unit to each factor's last bit, and one to
  /// rounding down.
  static constexpr signed_pair product(signed_pair a, signed_pair b) {
    const auto times = [](limb x, limb y) {
      return product_of_limbs(static_cast<std::int64_t>(x), static_cast<std::int64_t>(y));
    };
    // Half of a low limb is positive as a signed number.
    const limb_pair x = limbs_of(a), y = limbs_of(b);
    const signed_pair middle = times(x.high, y.low >> 1) + times(x.low >> 1, y.high) +
                               joined({multiply_add(x.low >> 1, y.low).high, 0});
    return (times(x.high, y.high) << 3) + (middle >> 60);
  }

  /// x·2^125, for an x between about 1/2 and 1 in size.
  static constexpr signed_pair widened(double x) {
    return joined({0, static_cast<limb>(static_cast<std::int64_t>(x * 0x1p61))});
  }

  /// guess·(1 + miss / 2^halvings + weight·miss²), where `check` is (1 - miss)·2^124.
  static constexpr limb_pair corrected(signed_pair guess, signed_pair check, int halvings,
                                       double weight) {
    const signed_pair miss = joined({0, limb{1} << 60}) + -check;
    const auto rough = static_cast<double>(static_cast<std::int64_t>(limbs_of(miss >> 32).low));
    const auto second =
        static_cast<limb>(static_cast<std::int64_t>(rough * rough * weight * 0x1p-59));
    return limbs_of(guess + product(guess, (miss << (1 - halvings)) + joined({second, 0})));
  }

  [[nodiscard]] constexpr double leading() const { return static_cast<double>(high()) * 0x1p-60; }
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
