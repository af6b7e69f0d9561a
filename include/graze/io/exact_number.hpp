// Any scalar as a fraction of long integers, and back. This is how every scalar, a user's
// included, is written and read with no code of its own.
#pragma once

#include <graze/scalar/cast.hpp>

#include <bit>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace GRAZE_PER_TARGET::detail::io {

/// An integer that is not negative. Its limbs run upward, and the last is not zero.
struct natural {
  using limb = number::limb;

  std::vector<limb> limbs;

  [[nodiscard]] bool is_zero() const { return limbs.empty(); }
  [[nodiscard]] bool is_one() const { return limbs.size() == 1 && limbs[0] == 1; }

  void multiply_add(limb factor, limb carry = 0) {
    for (limb& part : limbs) {
      const auto product = number::multiply_add(part, factor, carry);
      part = product.low;
      carry = product.high;
    }
    if (carry != 0) limbs.push_back(carry);
  }

  /// Returns the remainder.
  limb divide(limb divisor) {
    limb rest = 0;
    for (std::size_t i = limbs.size(); i-- > 0;) {
      const auto step = number::divide({.low = limbs[i], .high = rest}, divisor);
      limbs[i] = step.quotient;
      rest = step.remainder;
    }
    if (!is_zero() && limbs.back() == 0) limbs.pop_back();
    return rest;
  }

  void shift_up(int bits) {
    if (is_zero()) return;
    multiply_add(limb{1} << (bits % number::limb_bits));
    limbs.insert(limbs.begin(), static_cast<std::size_t>(bits / number::limb_bits), 0);
  }

  /// Divides by 2 until it is odd, and returns how often. It must not be zero.
  int make_odd() {
    int whole = 0;
    while (limbs[static_cast<std::size_t>(whole)] == 0) ++whole;
    limbs.erase(limbs.begin(), limbs.begin() + whole);
    const int bits = std::countr_zero(limbs[0]);
    divide(limb{1} << bits);
    return whole * number::limb_bits + bits;
  }

  /// Writes more decimal digits after those it has.
  void append(std::string_view digits) {
    for (std::size_t at = 0; at < digits.size(); at += chunk_digits) {
      limb scale = 1;
      limb chunk = 0;
      for (const char c : digits.substr(at, chunk_digits)) {
        scale *= 10;
        chunk = chunk * 10 + static_cast<limb>(c - '0');
      }
      multiply_add(scale, chunk);
    }
  }

  void append_zeros(std::size_t count) {
    limbs.reserve(limbs.size() + count / chunk_digits + 1);
    for (; count >= chunk_digits; count -= chunk_digits) multiply_add(chunk_scale);
    limb scale = 1;
    for (; count > 0; --count) scale *= 10;
    multiply_add(scale);
  }

  [[nodiscard]] std::string decimal() const {
    std::string out;
    for (natural rest = *this; !rest.is_zero();) {
      const std::string chunk = std::to_string(rest.divide(chunk_scale));
      out.insert(0, chunk);
      if (!rest.is_zero()) out.insert(0, chunk_digits - chunk.size(), '0');
    }
    return out.empty() ? "0" : out;
  }

  [[nodiscard]] number::dyadic scaled(int power, bool negative) const {
    if (is_zero()) return {};
    return number::dyadic{
        number::digits{limbs.data(), {static_cast<int>(limbs.size()), power, negative}}};
  }

 private:
  static constexpr std::size_t chunk_digits = 19;
  static constexpr limb chunk_scale = 10'000'000'000'000'000'000U;
};

/// ±top·2^power / bottom
struct exact_number {
  bool negative = false;
  natural top{};
  natural bottom{{1}};
  int power = 0;

  /// x is finite. Unless it is zero, top and bottom come out odd, so equal scalars agree.
  template <Scalar S>
  static exact_number of(const S& x) {
    if constexpr (!ExactScalar<S>) {
      return of(x.value());
    } else {
      const auto ratio = exact_ratio(x);
      return of(ratio.a.view(), number::dyadic{ratio.d}.view());
    }
  }

  /// Rounded to nearest, or `out_of_range`. The bottom is not zero.
  template <ExactScalar S>
  result<S> rounded() const {
    const auto ratio = number::quotient(top.scaled(power, negative), bottom.scaled(0, false));
    return in_range(scalar_policy<S>::round(ratio, rounding::nearest));
  }

  /// "7" or "-7/2".
  [[nodiscard]] std::string text() const {
    natural above = top;
    natural below = bottom;
    (power > 0 ? above : below).shift_up(power > 0 ? power : -power);
    return (negative ? "-" : "") + above.decimal() + (below.is_one() ? "" : '/' + below.decimal());
  }

 private:
  static exact_number of(const number::digits& above, const number::digits& below) {
    if (above.form.size == 0) return {};
    exact_number out{above.form.negative,
                     {{above.data, above.data + above.form.size}},
                     {{below.data, below.data + below.form.size}}};
    out.power = above.form.exponent + out.top.make_odd();
    out.power -= below.form.exponent + out.bottom.make_odd();
    return out;
  }
};

}  // namespace GRAZE_PER_TARGET::detail::io
