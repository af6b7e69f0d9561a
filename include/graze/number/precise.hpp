// Floating-point numbers for iterations that only converge, of any length.
#pragma once

#include <graze/number/coarse.hpp>
#include <graze/number/division.hpp>
#include <graze/number/estimate.hpp>

#include <compare>
#include <cstdint>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// The double that an estimate holds, exactly.
constexpr dyadic dyadic_of(const estimate& x) {
  const auto pattern = std::bit_cast<std::uint64_t>(x.mantissa);
  const auto binade = static_cast<int>(pattern >> 52) & 0x7FF;
  if (binade == 0) return {};
  const auto size = static_cast<std::int64_t>((pattern << 12 >> 12) | (1ULL << 52));
  const int zeros = std::countr_zero(static_cast<std::uint64_t>(size));
  return {(x.mantissa < 0 ? -size : size) >> zeros, x.exponent + binade - 1075 + zeros};
}

/// A result keeps as many bits as the more precise of its operands.
class precise {
 public:
  using number_tag = void;

  precise() = default;
  /// Exact, and with no precision of its own.
  precise(double x) : value_(dyadic_of({x, 0})) {}  // NOLINT(google-explicit-constructor)
  precise(dyadic x, int bits) : value_(std::move(x)), bits_(bits) { cut(); }

  [[nodiscard]] const dyadic& exact() const { return value_; }
  [[nodiscard]] int bits() const { return bits_; }

  friend precise operator+(const precise& a, const precise& b) { return sum(a, b, false); }
  friend precise operator-(const precise& a, const precise& b) { return sum(a, b, true); }
  friend precise operator-(const precise& x) {
    return {x.bits_, [&] { return -x.value_; }};
  }
  GRAZE_NOINLINE friend precise operator*(const precise& a, const precise& b) {
    return {larger(a.bits_, b.bits_), [&] { return a.value_ * b.value_; }};
  }

  /// For b other than zero.
  GRAZE_NOINLINE friend precise operator/(const precise& a, const precise& b) {
    const int bits = larger(larger(a.bits_, b.bits_), limb_bits);
    if (sign_of(a) == 0) return {a.value_, bits};
    const int room = bits + 8 + top_bit(b.value_) - top_bit(a.value_);
    return {shifted(whole_quotient(shifted(a.value_, room), b.value_), -room), bits};
  }

  /// For x > 0. Each of Newton's steps doubles the bits that are right.
  GRAZE_NOINLINE friend precise inverse_root(const precise& x) {
    precise y{dyadic_of(estimate{1, 0} / sqrt(estimate_of(x.value_))), 0};
    for (int right = 48; right < x.bits_; right *= 2) {
      const int bits = 2 * right + limb_bits;
      const precise leading{x.value_, bits < x.bits_ ? bits : x.bits_};
      y = y + shifted(y * (1 - leading * y * y), -1);
    }
    y.bits_ = x.bits_;
    return y;
  }

  friend precise sqrt(const precise& x) { return sign_of(x) > 0 ? x * inverse_root(x) : precise{}; }
  friend precise abs(const precise& x) { return sign_of(x) < 0 ? -x : x; }
  friend precise shifted(precise x, int power) {
    x.value_.shift(power);
    return x;
  }
  friend bool operator<(const precise& a, const precise& b) { return sign_of(a - b) < 0; }
  friend bool operator>(const precise& a, const precise& b) { return b < a; }
  friend double to_double(const precise& x) { return estimate_of(x.value_).clamped(); }
  friend int sign_of(const precise& x) { return sign_of(x.value_); }

 private:
  template <std::invocable Make>
  precise(int bits, const Make& make) : value_(make()), bits_(bits) {
    cut();
  }

  /// The top limb may hold a single bit.
  void cut() { value_.truncate(larger(bits_, limb_bits) / limb_bits + 1); }

  GRAZE_NOINLINE static precise sum(const precise& a, const precise& b, bool subtract) {
    const int bits = larger(a.bits_, b.bits_);
    return {bits, [&] {
              // A term far below the other's last bit would only make the sum long.
              const digit_form x = a.value_.view().form;
              const digit_form y = b.value_.view().form;
              const int gap = x.exponent - y.exponent + (x.size - y.size) * limb_bits;
              if (x.size != 0 && y.size != 0 && larger(gap, -gap) > bits + 3 * limb_bits)
                return gap > 0 ? a.value_ : subtract ? -b.value_ : b.value_;
              return subtract ? a.value_ - b.value_ : a.value_ + b.value_;
            }};
  }

  dyadic value_;
  int bits_ = 0;
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
