// Exact binary fractions of up to 255 bits, for ties between shapes of usual size.
//
// It has one width and two's complement, so a sum is a chain of carries. Most values fit two limbs,
// and are then worked on in registers, a whole dot product at a time. A result that does not fit is
// marked, and marks all that is made from it.
#pragma once

#include <graze/number/column.hpp>
#include <graze/number/estimate.hpp>
#include <graze/number/signed_pair.hpp>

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
        exponent_(x.exponent),
        bits_(static_cast<int>(std::bit_width(magnitude_of(x.mantissa)))) {}

  /// whole·2^exponent, for a whole number that is smaller than 2^bits, and bits up to 127.
  constexpr short_dyadic(const limb_pair& whole, int exponent, int bits)
      : value_(integer::shifted<0>(short_integer<2>{{whole.low, whole.high}})),
        exponent_(exponent),
        bits_((whole.low | whole.high) == 0 ? 0 : bits) {}

  [[nodiscard]] constexpr bool fits() const { return bits_ < lost; }

  /// The same number with a lower exponent. Sums are quickest where exponents are equal.
  [[nodiscard]] GRAZE_WHOLE constexpr short_dyadic at_exponent(int lower) const {
    const int by = exponent_ - lower;
    if (bits_ == 0 || by == 0) return *this;
    short_dyadic out = unset(lower, bits_ + by);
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

  GRAZE_WHOLE friend constexpr short_dyadic operator+(const short_dyadic& a,
                                                      const short_dyadic& b) {
    return sum<false>(a, b);
  }

  GRAZE_WHOLE friend constexpr short_dyadic operator-(const short_dyadic& a,
                                                      const short_dyadic& b) {
    return sum<true>(a, b);
  }

  GRAZE_WHOLE friend constexpr short_dyadic operator-(const short_dyadic& x) {
    short_dyadic out = unset(x.exponent_, x.bits_);
    out.value_.assign_sum<true, 0, 0>(integer{}, x.value_);
    return out;
  }

  friend constexpr short_dyadic abs(const short_dyadic& x) { return sign_of(x) < 0 ? -x : x; }

  GRAZE_WHOLE friend constexpr short_dyadic operator*(const short_dyadic& a,
                                                      const short_dyadic& b) {
    return product(a, b);
  }

  template <std::size_t N>
  GRAZE_WHOLE friend constexpr column<short_dyadic, N> operator*(const column<short_dyadic, N>& a,
                                                                 const short_dyadic& k) {
    if (k.bits_ == 1 && k.exponent_ == 0 && k.value_[0] == 1) return a;
    return per_axis<N>([&](const short_dyadic& x) { return product(x, k); }, a);
  }

  template <std::size_t N>
  GRAZE_WHOLE friend constexpr short_dyadic dot(const column<short_dyadic, N>& a,
                                                const column<short_dyadic, N>& b) {
    product_sum all;
    all.add(a.x, b.x);
    all.add(a.y, b.y);
    if constexpr (N == 3) all.add(a.z, b.z);
    if (all.fits()) return all.value();
    return N == 2 ? a.x * b.x + a.y * b.y : a.x * b.x + a.y * b.y + a[N - 1] * b[N - 1];
  }

  /// a·b - c·d
  GRAZE_WHOLE friend constexpr short_dyadic determinant(const short_dyadic& a,
                                                        const short_dyadic& b,
                                                        const short_dyadic& c,
                                                        const short_dyadic& d) {
    product_sum both;
    both.add(a, b);
    both.add(c, d, true);
    return both.fits() ? both.value() : a * b - c * d;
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

  static constexpr int pair_bits = 2 * limb_bits - 1;

  /// Up to four products with one exponent, in two limbs.
  class product_sum {
   public:
    constexpr void add(const short_dyadic& a, const short_dyadic& b, bool negate = false) {
      if (a.bits_ == 0 || b.bits_ == 0) return;
      const int exponent = a.exponent_ + b.exponent_;
      bits_ = bits_ != 0 && exponent != exponent_ ? lost : larger(bits_, a.bits_ + b.bits_);
      exponent_ = exponent;
      const signed_pair term = pair_product(a, b);
      total_ = negate ? wrapping_difference(total_, term) : wrapping_sum(total_, term);
    }

    [[nodiscard]] constexpr bool fits() const { return bits_ + 2 <= pair_bits; }
    [[nodiscard]] constexpr short_dyadic value() const {
      return {limbs_of(total_), exponent_, bits_ + 2};
    }

   private:
    signed_pair total_{};
    int exponent_ = 0;
    int bits_ = 0;
  };

  static constexpr short_dyadic unset(int exponent, int bits) {
    short_dyadic out;
    out.exponent_ = exponent;
    out.bits_ = bits < lost ? bits : lost;
    return out;
  }

  [[nodiscard]] constexpr signed_pair pair() const { return joined({value_[0], value_[1]}); }

  /// It wraps unless the product fits.
  static constexpr signed_pair pair_product(const short_dyadic& a, const short_dyadic& b) {
    const auto [low, high] = multiply_add(a.value_[0], b.value_[0]);
    return joined({low, high + a.value_[0] * b.value_[1] + a.value_[1] * b.value_[0]});
  }

  static constexpr short_dyadic product(const short_dyadic& a, const short_dyadic& b) {
    if (a.bits_ == 0 || b.bits_ == 0) return {};
    if (a.bits_ + b.bits_ > pair_bits) return long_product(a, b);
    return {limbs_of(pair_product(a, b)), a.exponent_ + b.exponent_, a.bits_ + b.bits_};
  }

  GRAZE_WHOLE static constexpr short_dyadic long_product(const short_dyadic& a,
                                                         const short_dyadic& b) {
    if (a.bits_ + b.bits_ >= lost) return unset(0, lost);
    short_dyadic out = unset(a.exponent_ + b.exponent_, a.bits_ + b.bits_);
    out.value_.assign_product_inline(a.value_, b.value_);
    return out;
  }

  template <bool Subtract>
  static constexpr short_dyadic sum(const short_dyadic& a, const short_dyadic& b) {
    if (b.bits_ == 0) return a;
    if (a.bits_ == 0) return Subtract ? -b : b;
    return a.exponent_ == b.exponent_ ? aligned_sum<Subtract>(a, b) : shifted_sum<Subtract>(a, b);
  }

  template <bool Subtract>
  static constexpr short_dyadic aligned_sum(const short_dyadic& a, const short_dyadic& b) {
    short_dyadic out = unset(a.exponent_, larger(a.bits_, b.bits_) + 1);
    if (!out.fits()) return out;
    out.value_.assign_sum<Subtract, 0, 0>(a.value_, b.value_);
    if (out.value_.is_zero()) out.bits_ = 0;
    return out;
  }

  template <bool Subtract>
  GRAZE_WHOLE static constexpr short_dyadic shifted_sum(const short_dyadic& a,
                                                        const short_dyadic& b) {
    const int lower = a.exponent_ < b.exponent_ ? a.exponent_ : b.exponent_;
    const int bits = larger(a.bits_ + a.exponent_, b.bits_ + b.exponent_) - lower + 1;
    if (bits > pair_bits) return aligned_sum<Subtract>(a.at_exponent(lower), b.at_exponent(lower));
    const signed_pair x = a.pair() << (a.exponent_ - lower), y = b.pair() << (b.exponent_ - lower);
    return {limbs_of(Subtract ? wrapping_difference(x, y) : wrapping_sum(x, y)), lower, bits};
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

template <std::size_t N>
constexpr auto cross(const column<short_dyadic, N>& a, const column<short_dyadic, N>& b) {
  if constexpr (N == 2) {
    return determinant(a.x, b.y, a.y, b.x);
  } else {
    return column<short_dyadic, N>{determinant(a.y, b.z, a.z, b.y), determinant(a.z, b.x, a.x, b.z),
                                   determinant(a.x, b.y, a.y, b.x)};
  }
}

/// The same direction in fewer bits, if it runs along an axis.
template <std::size_t N>
constexpr column<short_dyadic, N> shortened(const column<short_dyadic, N>& v) {
  int used = 0;
  for (std::size_t k = 0; k < N; ++k) used += sign_of(v[k]) == 0 ? 0 : v[k].fits() ? 1 : 2;
  if (used != 1) return v;
  return per_axis<N>(
      [](const short_dyadic& x) { return short_dyadic{binary_parts{sign_of(x), 0}}; }, v);
}

template <Number T, std::size_t N>
constexpr column<T, N> shortened(const column<T, N>& v) {
  return v;
}

}  // namespace GRAZE_PER_TARGET::number
