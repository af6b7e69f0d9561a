// The integer arithmetic behind `fixed<I, F>`: exact in 128 bits, then rounded and saturated.
#pragma once

#include <graze/number/floating.hpp>
#include <graze/number/grid.hpp>
#include <graze/number/wide.hpp>

#include <cstdint>

#include <graze/number/hide_macros.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <int I, int F>
struct fixed_raw {
  using raw = std::int64_t;
  using limb = number::limb;
  using pair = number::short_integer<2>;

  static constexpr auto highest = static_cast<raw>((limb{1} << (I + F - 1)) - 1);
  static constexpr raw lowest = -highest - 1;

  static constexpr measured<raw> end(bool negative) { return {negative ? lowest : highest, true}; }

  static constexpr measured<raw> clamp(raw k) {
    if (k < lowest || k > highest) return end(k < 0);
    return {k};
  }

  static constexpr measured<raw> add(raw a, raw b) {
    const auto sum = static_cast<raw>(static_cast<limb>(a) + static_cast<limb>(b));
    return ((a ^ sum) & (b ^ sum)) < 0 ? end(a < 0) : clamp(sum);
  }

  static constexpr measured<raw> subtract(raw a, raw b) {
    raw difference = 0;
    return number::subtract_overflows(a, b, difference) ? end(a < 0) : clamp(difference);
  }

  /// a·b + c. Adding half a unit, less one if the floor is even, rounds ties to even.
  static constexpr measured<raw> multiply_add(raw a, raw b, raw c) {
    const number::limb_pair product = number::multiply_signed(a, b);
    pair sum = pair{{product.low, product.high}} +
               pair::shifted<F>(number::short_integer<1>{{static_cast<limb>(c)}});
    if constexpr (F > 0) {
      sum = sum + pair{{(limb{1} << (F - 1)) - 1 + ((sum.data[0] >> F) & 1), 0}};
      sum = {{(sum.data[0] >> F) | (sum.data[1] << (64 - F)),
              static_cast<limb>(static_cast<raw>(sum.data[1]) >> F)}};
    }
    return sum.fits_one_limb() ? clamp(static_cast<raw>(sum.data[0])) : end(sum.fill() != 0);
  }

  /// a·b / c, for c other than zero.
  static constexpr measured<raw> multiply_divide(raw a, raw b, raw c) {
    const bool negative = ((a ^ b) ^ c) < 0;
    const limb divisor = number::magnitude_of(c);
    const auto product = number::multiply_add(number::magnitude_of(a), number::magnitude_of(b));
    if (product.high >= divisor) return end(negative);
    const auto [floor, remainder] = number::divide(product, divisor);
    const limb up = 2 * remainder + (floor & 1) > divisor ? 1 : 0;
    if (floor > number::magnitude_of(negative ? lowest : highest) - up) return end(negative);
    return {static_cast<raw>(negative ? limb{0} - (floor + up) : floor + up)};
  }

  /// √a for a ≥ 0. A double proposes k, and k is right when k² - k < a·2^F ≤ k² + k.
  static constexpr raw square_root(raw a) {
    if (a == 0) return 0;
    const double root = number::square_root(static_cast<double>(a) * number::power_of_two(F));
    auto k = static_cast<raw>(root + 0.5);  // NOLINT(bugprone-incorrect-roundings)
    // The residue of so close a guess fits a limb, unless the root outgrows a double.
    if constexpr (I + 2 * F > 104) {
      return number::round_onto<fixed_raw>(
                 number::surd{number::zero{}, number::wide<2>::from_raw(1), at(a), number::one{}},
                 rounding::nearest)
          .value;
    }
    const auto residue = [&] {
      return static_cast<raw>((static_cast<limb>(a) << F) -
                              static_cast<limb>(k) * static_cast<limb>(k));
    };
    while (residue() > k) ++k;
    while (residue() <= -k) --k;
    return k;
  }

  // The rest makes this a `number::Grid`.

  static constexpr auto at(raw k) { return number::wide<I + F, F>::from_raw(k); }

  static constexpr auto halfway(raw k, int side) {
    return at(k) + number::wide<2, F + 1>::from_raw(side);
  }

  static constexpr raw near(number::estimate x) {
    const double units = number::estimate{x.mantissa, x.exponent + F}.clamped();
    if (number::absolute(units) >= 0x1p63) return end(units < 0).value;
    return clamp(static_cast<raw>(units)).value;
  }

  static constexpr raw corrected(raw k, number::estimate residue)
    requires(I + F > 48)
  {
    return add(k, near(residue)).value;
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END

#include <graze/number/restore_macros.hpp>
