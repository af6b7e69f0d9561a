// A floating-point number of 124 bits, in integers alone.
#pragma once

#include <graze/number/coarse.hpp>
#include <graze/number/column.hpp>
#include <graze/number/division.hpp>
#include <graze/number/estimate.hpp>
#include <graze/number/signed_pair.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// Results are cut off, and so lose a bit or two.
class quad {
 public:
  using number_tag = void;

  /// Bounds one operation's error, relative to the sum of its terms' sizes.
  static constexpr double roundoff = 0x1p-118;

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

  /// The greatest k for which it is a multiple of 2^k, unless it is zero.
  [[nodiscard]] constexpr int low_bit() const {
    const auto [low, high] = limbs_of(mantissa_);
    return exponent_ + (low != 0 ? std::countr_zero(low) : limb_bits + std::countr_zero(high));
  }

  friend constexpr quad operator-(const quad& x) { return {-x.mantissa_, x.exponent_}; }

  GRAZE_NOINLINE friend constexpr quad operator+(const quad& a, const quad& b) {
    // A branch here could not be predicted.
    const std::array<const quad*, 2> both{&a, &b};
    const std::size_t first = a.exponent_ > b.exponent_ ? 0 : 1;
    const quad& greater = *both[first];
    const quad& lesser = *both[1 - first];
    if (lesser.high() == 0) return greater;
    return normal(greater.mantissa_ + lesser.aligned(greater.exponent_), greater.exponent_);
  }
  friend constexpr quad operator-(const quad& a, const quad& b) { return a + -b; }

  GRAZE_NOINLINE friend constexpr quad operator*(const quad& a, const quad& b) {
    // It is short by one bit at most, which is quicker to mend than to count.
    const signed_pair x = product(a.mantissa_, b.mantissa_);
    const limb_pair parts = limbs_of(x);
    const limb is_short = sign_fill((parts.high ^ sign_fill(parts.high)) - (limb{1} << 60));
    return {x + joined({parts.low & is_short, parts.high & is_short}),
            larger(scale_of(a, b) + static_cast<int>(is_short), zero_exponent)};
  }

  /// a·b + c·d + e·f. Normalising once, at the end, halves the work.
  GRAZE_NOINLINE GRAZE_FLATTEN static constexpr quad sum_of_products(const quad& a, const quad& b,
                                                                     const quad& c, const quad& d,
                                                                     const quad& e, const quad& f) {
    const int top = larger(scale_of(a, b), larger(scale_of(c, d), scale_of(e, f)));
    return normal(term(a, b, top) + term(c, d, top) + term(e, f, top), top);
  }

  /// a·b - c·d
  GRAZE_NOINLINE GRAZE_FLATTEN friend constexpr quad determinant(const quad& a, const quad& b,
                                                                 const quad& c, const quad& d) {
    const int top = larger(scale_of(a, b), scale_of(c, d));
    return normal(term(a, b, top) + -term(c, d, top), top);
  }

  /// A double's reciprocal, and one step of the third order. Dividing by zero gives zero.
  GRAZE_NOINLINE friend constexpr quad operator/(const quad& a, const quad& b) {
    if (b.high() == 0) return {};
    const signed_pair guess = widened(1 / b.leading());
    return a * corrected(guess, product(b.mantissa_, guess), 0, 1, -b.exponent_ - 124);
  }

  /// For x > 0.
  GRAZE_NOINLINE friend constexpr quad inverse_root(const quad& x) {
    const int odd = x.exponent_ & 1;
    const signed_pair guess = widened(1 / square_root(x.leading() * (1 + odd)));
    return corrected(guess, product(x.mantissa_ << odd, product(guess, guess)), 1, 0.375,
                     (odd - x.exponent_) / 2 - 62);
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

  /// The last bit stays clear, so that halving a limb for a product loses nothing.
  constexpr quad(signed_pair mantissa, int exponent)
      : mantissa_(joined({limbs_of(mantissa).low & ~limb{1}, limbs_of(mantissa).high})),
        exponent_(exponent) {}

  /// a·b / 2^125, for factors up to 2^126.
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

  static constexpr int scale_of(const quad& a, const quad& b) {
    return a.exponent_ + b.exponent_ + 125;
  }

  static constexpr signed_pair lowered(signed_pair x, int by) { return x >> (by < 127 ? by : 127); }

  /// a·b in units of 2^exponent.
  static constexpr signed_pair term(const quad& a, const quad& b, int exponent) {
    return lowered(product(a.mantissa_, b.mantissa_), exponent - scale_of(a, b));
  }

  /// x·2^125, for an x between about 1/2 and 1 in size.
  static constexpr signed_pair widened(double x) {
    return joined({0, static_cast<limb>(static_cast<std::int64_t>(x * 0x1p61))});
  }

  /// guess·(1 + miss / 2^halvings + weight·miss²)·2^power, where `check` is (1 - miss)·2^124.
  static constexpr quad corrected(signed_pair guess, signed_pair check, int halvings, double weight,
                                  int power) {
    const signed_pair miss = joined({0, limb{1} << 60}) + -check;
    const auto rough = static_cast<double>(static_cast<std::int64_t>(limbs_of(miss >> 32).low));
    const auto second =
        static_cast<limb>(static_cast<std::int64_t>(rough * rough * weight * 0x1p-59));
    return normal(guess + product(guess, (miss << (1 - halvings)) + joined({second, 0})),
                  power - 125);
  }

  static constexpr quad normal(signed_pair x, int exponent) {
    const limb_pair parts = limbs_of(x);
    const limb top = parts.high ^ sign_fill(parts.high);
    if (top == 0) [[unlikely]] {
      if ((parts.low | parts.high) == 0) return {};
      const int spare = 61 + std::countl_zero(parts.low ^ parts.high);
      return {x << spare, exponent - spare};
    }
    // Up to the sign and back, which takes no branch.
    const int spare = std::countl_zero(top) - 1;
    const limb high = parts.high << spare | shift_left(parts.low, spare).high;
    return {joined({parts.low << spare, high}) >> 2, exponent + 2 - spare};
  }

  [[nodiscard]] constexpr signed_pair aligned(int exponent) const {
    return lowered(mantissa_, exponent - exponent_);
  }

  [[nodiscard]] constexpr std::int64_t high() const {
    return static_cast<std::int64_t>(limbs_of(mantissa_).high);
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

constexpr quad dot(const column<quad, 3>& a, const column<quad, 3>& b) {
  return quad::sum_of_products(a.x, b.x, a.y, b.y, a.z, b.z);
}

GRAZE_NOINLINE constexpr column<quad, 3> cross(const column<quad, 3>& a, const column<quad, 3>& b) {
  return {determinant(a.y, b.z, a.z, b.y), determinant(a.z, b.x, a.x, b.z),
          determinant(a.x, b.y, a.y, b.x)};
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
