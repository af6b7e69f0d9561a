// A floating-point number of 124 bits, in integers alone. It is many times quicker than `precise`.
#pragma once

#include <graze/number/precise.hpp>
#include <graze/number/signed_pair.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace graze::number {

/// Results are cut off, and so lose a bit or two.
class quad {
 public:
  using number_tag = void;

  constexpr quad() = default;
  constexpr explicit quad(one) : quad(1.0) {}

  /// Subnormal numbers count as zero.
  constexpr quad(double x) {  // NOLINT(google-explicit-constructor)
    const auto pattern = std::bit_cast<limb>(x);
    const auto binade = static_cast<int>(pattern >> 52) & 0x7FF;
    const limb size = (pattern << 11 | limb{1} << 63) >> 3;
    if (binade != 0)
      *this = {joined({0, sign_fill(pattern) != 0 ? 0 - size : size}), binade - 1147};
  }

  constexpr explicit quad(const digits& x) {
    const int size = x.form.size;
    if (size == 0) return;
    const int lead = std::countl_zero(x.data[size - 1]);
    const limb_pair middle = shift_left(size > 1 ? x.data[size - 2] : 0, lead);
    const limb high = x.data[size - 1] << lead | middle.high;
    const limb low = middle.low | shift_left(size > 2 ? x.data[size - 3] : 0, lead).high;
    const signed_pair top = joined({low >> 3 | high << 61, high >> 3});
    *this = {x.form.negative ? -top : top, x.form.exponent + (size - 2) * limb_bits - lead + 3};
  }

  template <int B, int F>
  constexpr explicit quad(const wide<B, F>& x) {
    if constexpr (B < 125) {
      *this = normal(joined({x.store[0], x.store[1]}), -F);
    } else {
      *this = quad{x.as_long().view()};
    }
  }
  constexpr explicit quad(const dyadic& x) : quad(x.view()) {}

  [[nodiscard]] constexpr dyadic exact(arena* home) const {
    return dyadic::written(2, home, [&](limb* out) {
      const limb_pair size = limbs_of(abs(*this).mantissa_);
      out[0] = size.low;
      out[1] = size.high;
      return high() == 0 ? digit_form{} : digit_form{2, exponent_, high() < 0};
    });
  }

  friend constexpr quad operator-(const quad& x) { return {-x.mantissa_, x.exponent_}; }
  friend constexpr quad operator-(const quad& a, const quad& b) { return a + -b; }

  friend constexpr quad operator+(const quad& a, const quad& b) {
    const int top = larger(a.exponent_, b.exponent_) + 1;
    return normal(a.aligned(top) + b.aligned(top), top);
  }

  friend constexpr quad operator*(const quad& a, const quad& b) {
    const auto product = [](std::int64_t x, std::int64_t y) {
      return joined(multiply_signed(x, y));
    };
    const signed_pair middle =
        product(a.high(), b.low()) + product(a.low(), b.high()) + (product(a.low(), b.low()) >> 63);
    const signed_pair x = (product(a.high(), b.high()) << 3) + (middle >> 60);
    // It is short by one bit at most, which is quicker to mend than to count.
    const limb_pair parts = limbs_of(x);
    const limb is_short = sign_fill((parts.high ^ sign_fill(parts.high)) - (limb{1} << 60));
    return {x + joined({parts.low & is_short, parts.high & is_short}),
            larger(a.exponent_ + b.exponent_ + 125 + static_cast<int>(is_short), zero_exponent)};
  }

  /// A double's reciprocal, and one step of the third order. Dividing by zero gives zero.
  friend constexpr quad operator/(const quad& a, const quad& b) {
    if (b.high() == 0) return {};
    const quad guess = shifted(quad{1 / b.leading()}, -b.exponent_ - 124);
    const quad miss = 1 - b * guess;
    return a * (guess + guess * (miss + quad{square(to_double(miss))}));
  }

  /// For x > 0.
  friend constexpr quad inverse_root(const quad& x) {
    const int odd = x.exponent_ & 1;
    const quad guess =
        shifted(quad{1 / square_root(x.leading() * (1 + odd))}, (odd - x.exponent_) / 2 - 62);
    const quad miss = 1 - x * guess * guess;
    return guess + guess * (shifted(miss, -1) + quad{square(to_double(miss)) * 0.375});
  }

  friend constexpr quad sqrt(const quad& x) { return x.high() > 0 ? x * inverse_root(x) : quad{}; }
  friend constexpr quad abs(const quad& x) { return x.high() < 0 ? -x : x; }
  friend constexpr quad shifted(const quad& x, int power) {
    return {x.mantissa_, x.exponent_ + power};
  }

  friend constexpr bool operator<(const quad& a, const quad& b) {
    const int top = larger(a.exponent_, b.exponent_);
    return sign_fill(limbs_of(a.aligned(top) + -b.aligned(top)).high) != 0;
  }
  friend constexpr bool operator>(const quad& a, const quad& b) { return b < a; }

  friend constexpr double to_double(const quad& x) {
    return estimate{x.leading(), x.exponent_ + 124}.clamped();
  }
  friend constexpr int sign_of(const quad& x) {
    return (x.high() > 0 ? 1 : 0) - (x.high() < 0 ? 1 : 0);
  }

 private:
  /// So low that zero is the smaller term of any sum.
  static constexpr int zero_exponent = -(1 << 28);

  /// The last bit stays clear, so that halving for a sum loses nothing and x - x is zero.
  constexpr quad(signed_pair mantissa, int exponent)
      : mantissa_(joined({limbs_of(mantissa).low & ~limb{1}, limbs_of(mantissa).high})),
        exponent_(exponent) {}

  static constexpr double square(double x) { return x * x; }

  static constexpr quad normal(signed_pair x, int exponent) {
    const limb_pair parts = limbs_of(x);
    const limb top = parts.high ^ sign_fill(parts.high);
    if (top == 0) [[unlikely]] {
      if ((parts.low | parts.high) == 0) return {};
      const int spare = 61 + std::countl_zero(parts.low ^ parts.high);
      return {x << spare, exponent - spare};
    }
    const int spare = std::countl_zero(top) - 3;
    if (spare < 0) [[unlikely]] {
      return {x >> 1, exponent + 1};
    }
    return {joined({parts.low << spare, parts.high << spare | shift_left(parts.low, spare).high}),
            exponent - spare};
  }

  [[nodiscard]] constexpr signed_pair aligned(int exponent) const {
    const int by = exponent - exponent_;
    return mantissa_ >> (by < 127 ? by : 127);
  }

  [[nodiscard]] constexpr std::int64_t high() const {
    return static_cast<std::int64_t>(limbs_of(mantissa_).high);
  }
  /// Half of the low limb, so that it is positive as a signed number.
  [[nodiscard]] constexpr std::int64_t low() const {
    return static_cast<std::int64_t>(limbs_of(mantissa_).low >> 1);
  }
  [[nodiscard]] constexpr double leading() const { return static_cast<double>(high()) * 0x1p-60; }

  /// Zero, or from 2^124 to 2^125 in size, give or take a rounding.
  signed_pair mantissa_{};
  int exponent_ = zero_exponent;
};

template <int Power>
constexpr quad scaled(const quad& x) {
  return shifted(x, Power);
}

}  // namespace graze::number
