// Exact binary fractions of up to 255 bits, for ties between shapes of usual size.
//
// It has one width and two's complement, so a sum is a chain of carries and most products are one
// instruction. A result that does not fit is marked, and marks all that is made from it.
#pragma once

#include <graze/number/column.hpp>
#include <graze/number/estimate.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace GRAZE_PER_TARGET::number {

class short_dyadic {
  static constexpr int limbs = 4;
  using integer = short_integer<limbs>;

 public:
  using number_tag = void;

  constexpr short_dyadic() { store_by_member(); }
  constexpr explicit short_dyadic(one) : short_dyadic(binary_parts{1, 0}) {}

  constexpr explicit short_dyadic(const binary_parts& x)
      : value_(integer::shifted<0>(short_integer<1>{{static_cast<limb>(x.mantissa)}})),
        exponent_(x.mantissa == 0 ? 0 : x.exponent),
        bits_(static_cast<int>(std::bit_width(magnitude_of(x.mantissa)))) {}

  /// The same at an exponent that is no higher than its own.
  constexpr short_dyadic(const binary_parts& x, int lower) : short_dyadic(x) {
    const int by = bits_ == 0 ? 0 : exponent_ - lower;
    if (bits_ + by >= limb_bits) [[unlikely]] {
      *this = at_exponent(lower);
      return;
    }
    value_.data[0] <<= by;
    exponent_ -= by;
    bits_ += by;
  }

  [[nodiscard]] constexpr bool fits() const { return bits_ < lost; }
  [[nodiscard]] constexpr int exponent() const { return exponent_; }

  /// The same number with a lower exponent. Sums are quickest where exponents are equal.
  [[nodiscard]] constexpr short_dyadic at_exponent(int lower) const {
    const int by = exponent_ - lower;
    if (bits_ == 0 || by == 0) return *this;
    short_dyadic out{{}, lower, bits_ + by};
    if (!out.fits()) return out;
    out.value_ = value_;
    for (int rest = by; rest >= limb_bits; rest -= limb_bits)
      out.value_ = integer::shifted<limb_bits>(out.value_);
    limb spill = 0;
    GRAZE_UNROLL
    for (limb& part : out.value_.data) {
      const limb_pair moved = shift_left(part, by % limb_bits);
      part = moved.low | spill;
      spill = moved.high;
    }
    return out;
  }

  /// With an odd mantissa, if that fits a word.
  [[nodiscard]] constexpr std::optional<binary_parts> parts() const {
    if (bits_ == 0) return binary_parts{};
    if (!fits()) return std::nullopt;
    const long_integer<limbs> odd = value_.to_long(exponent_);
    if (odd.form.size > 1 || sign_fill(odd.data[0]) != 0) return std::nullopt;
    const auto size = static_cast<std::int64_t>(odd.data[0]);
    return binary_parts{odd.form.negative ? -size : size, odd.form.exponent};
  }

  friend constexpr short_dyadic operator+(const short_dyadic& a, const short_dyadic& b) {
    return a.bits_ == 0 ? b : b.bits_ == 0 ? a : sum<false>(a, b);
  }

  friend constexpr short_dyadic operator-(const short_dyadic& a, const short_dyadic& b) {
    return b.bits_ == 0 ? a : sum<true>(a, b);
  }

  friend constexpr short_dyadic operator-(const short_dyadic& x) { return short_dyadic{} - x; }
  friend constexpr short_dyadic abs(const short_dyadic& x) { return sign_of(x) < 0 ? -x : x; }

  GRAZE_WHOLE friend constexpr short_dyadic operator*(const short_dyadic& a,
                                                      const short_dyadic& b) {
    if (a.bits_ == 0 || b.bits_ == 0) return {};
    short_dyadic out{{}, a.exponent_ + b.exponent_, a.bits_ + b.bits_};
    if (a.bits_ < limb_bits && b.bits_ < limb_bits) {
      out.value_.assign_word_product(a.value_[0], b.value_[0]);
    } else if (out.fits()) {
      out.value_.assign_product_inline(a.value_, b.value_);
    } else {
      return {{}, 0, lost};
    }
    return out;
  }

  /// It means nothing unless the number fits, but is then not zero.
  friend constexpr int sign_of(const short_dyadic& x) {
    return x.bits_ == 0 ? 0 : static_cast<int>(x.value_.fill()) | 1;
  }

  friend constexpr estimate estimate_of(const short_dyadic& x) {
    return estimate_of(x.value_.to_long(x.exponent_).view());
  }

  friend constexpr short_dyadic shifted(short_dyadic x, int power) {
    x.exponent_ += power;
    return x;
  }

 private:
  static constexpr int lost = limbs * limb_bits;

  constexpr short_dyadic(const integer& value, int exponent, int bits)
      : value_(value), exponent_(exponent), bits_(bits < lost ? bits : lost) {}

  template <bool Subtract>
  GRAZE_WHOLE static constexpr short_dyadic sum(const short_dyadic& a, const short_dyadic& b) {
    const auto aligned = [](const short_dyadic& x, const short_dyadic& y, int exponent) {
      short_dyadic out{{}, exponent, larger(x.bits_, y.bits_) + 1};
      if (!out.fits()) return out;
      out.value_.assign_sum<Subtract, 0, 0>(x.value_, y.value_);
      if (out.value_.is_zero()) out.bits_ = 0;
      return out;
    };
    if (a.bits_ == 0 || a.exponent_ == b.exponent_) return aligned(a, b, b.exponent_);
    const int lower = a.exponent_ < b.exponent_ ? a.exponent_ : b.exponent_;
    return aligned(a.at_exponent(lower), b.at_exponent(lower), lower);
  }

  integer value_{};
  int exponent_ = 0;
  /// The integer is smaller than 2 to this power. It is 0 for zero and for nothing else.
  int bits_ = 0;
};

template <int Power>
constexpr short_dyadic scaled(const short_dyadic& x) {
  return shifted(x, Power);
}

/// The same direction in fewer bits, if it runs along an axis.
template <std::size_t N>
constexpr column<short_dyadic, N> shortened(const column<short_dyadic, N>& v) {
  int used = 0;
  for (std::size_t k = 0; k < N; ++k) used += sign_of(v[k]) == 0 ? 0 : v[k].fits() ? 1 : 2;
  if (used != 1) return v;
  return per_axis<N>([](const short_dyadic& x) { return short_dyadic{{sign_of(x), 0}}; }, v);
}

template <Number T, std::size_t N>
constexpr column<T, N> shortened(const column<T, N>& v) {
  return v;
}

}  // namespace GRAZE_PER_TARGET::number
