// A `quad` that carries its own error, as `tracked` does, and knows when it has none.
//
// Sums and products of short numbers are exact, so it sees the zeros of input on a lattice or along
// the axes. The error counts in units of the last place, so it cannot underflow.
#pragma once

#include <graze/number/column.hpp>
#include <graze/number/quad.hpp>
#include <graze/number/tracked.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

class tracked_quad {
 public:
  using number_tag = void;

  constexpr tracked_quad() = default;
  constexpr explicit tracked_quad(one) : tracked_quad(1.0) {}

  /// For a normal x, or zero.
  // NOLINTNEXTLINE(google-explicit-constructor): formulas read better with bare constants.
  constexpr tracked_quad(double x)
      : value_(quad::of(x)), slip_(absolute(x) <= largest_double ? 0 : infinite_double) {}

  template <int B, int F>
    requires(B < 125)
  GRAZE_WHOLE explicit tracked_quad(const wide<B, F>& x)
      : tracked_quad(normal(joined({x.store[0], x.store[1]}), -F, 0)) {}

  GRAZE_WHOLE explicit tracked_quad(const dyadic& x) {
    if (sign_of(x) == 0) return;
    value_ = quad::of(x.view());
    slip_ = low_bit(x) < value_.exponent ? 1 : 0;
  }

  explicit tracked_quad(tracked x) : tracked_quad(tracked_quad{x.value}.blurred(x.slip)) {}

  [[nodiscard]] constexpr bool is_zero() const { return value_.exponent == quad::zero_exponent; }

  /// With that much more error.
  [[nodiscard]] GRAZE_NOINLINE tracked_quad blurred(double error) const {
    if (error <= 0) return *this;
    const tracked_quad reach = error + underflow_margin;
    return *this + tracked_quad{{{}, reach.value_.exponent}, reach.size() + reach.slip_};
  }

  /// Some number in the enclosure, taken as the truth.
  [[nodiscard]] tracked_quad middle() const {
    return value_.mantissa == limb_pair{} ? tracked_quad{} : tracked_quad{value_, 0};
  }

  /// The same in a double.
  [[nodiscard]] tracked shortened() const {
    const int scale = value_.exponent + limb_bits;
    if (scale < -900 || scale > 700) [[unlikely]] {
      if (is_zero()) return {};
      return scale < 0 && slip_ < 0x1p400 ? tracked::within(0, underflow_margin)
                                          : tracked::unknown();
    }
    const auto high = static_cast<double>(value_.high());
    const double error = absolute(high) * roundoff + (slip_ * 0x1p-64 + 1);
    return tracked::within(high * power_of_two(scale),
                           error * power_of_two(scale) + underflow_margin);
  }

  /// A double near it, and the rest.
  [[nodiscard]] std::pair<double, tracked> split() const {
    const double head = shortened().value;
    return {head, (*this - tracked_quad{head}).shortened()};
  }

  /// The least and the most that it can be. Empty if the error dwarfs all of its digits.
  [[nodiscard]] std::optional<std::array<dyadic, 2>> ends() const {
    if (!(tracked::within(0, slip_).error() < 0x1p160)) return std::nullopt;
    const dyadic middle = value_.exact(), reach = dyadic_of({slip_ * bound_slack, value_.exponent});
    return std::array{middle - reach, middle + reach};
  }

  friend constexpr tracked_quad operator-(const tracked_quad& x) { return {-x.value_, x.slip_}; }
  friend tracked_quad abs(const tracked_quad& x) { return x.value_.high() < 0 ? -x : x; }

  friend constexpr tracked_quad shifted(const tracked_quad& x, int power) {
    return {{x.value_.mantissa, x.value_.exponent + (x.is_zero() ? 0 : power)}, x.slip_};
  }

  GRAZE_WHOLE friend tracked_quad operator+(const tracked_quad& a, const tracked_quad& b) {
    if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
    return sum_of(a, b);
  }

  GRAZE_WHOLE friend tracked_quad operator-(const tracked_quad& a, const tracked_quad& b) {
    if (a.is_zero() || b.is_zero()) return a.is_zero() ? -b : a;
    return sum_of(a, -b);
  }

  GRAZE_WHOLE friend tracked_quad operator*(const tracked_quad& a, const tracked_quad& b) {
    return product_of(a, b);
  }

  /// a·b - c·d
  GRAZE_WHOLE friend tracked_quad determinant(const tracked_quad& a, const tracked_quad& b,
                                              const tracked_quad& c, const tracked_quad& d) {
    return sum_of(product_of(a, b), -product_of(c, d));
  }

  GRAZE_WHOLE static tracked_quad dot_product(const column<tracked_quad, 3>& a,
                                              const column<tracked_quad, 3>& b) {
    return sum_of(product_of(a.x, b.x), product_of(a.y, b.y), product_of(a.z, b.z));
  }

  GRAZE_WHOLE friend tracked_quad operator/(const tracked_quad& a, const tracked_quad& b) {
    const tracked_quad x = b.normal();
    if (!(x.size() > 2 * x.slip_ && x.value_.high() != 0)) return unknown();
    return a * tracked_quad{inverse(x.value_), quad::inverse_error}.widened(x.relative_error());
  }

  GRAZE_WHOLE friend tracked_quad inverse_root(const tracked_quad& a) {
    const tracked_quad x = a.normal();
    if (!(x.size() > 2 * x.slip_ && x.value_.high() > 0)) return unknown();
    const tracked_quad middle{inverse_root(x.value_), quad::inverse_error};
    return middle.widened(x.relative_error() / 2);
  }

  /// For a true value that is not negative.
  GRAZE_NOINLINE friend tracked_quad sqrt(const tracked_quad& a) {
    const tracked_quad x = a.normal();
    if (!(x.size() > x.slip_ && x.value_.high() > 0)) return tracked_quad{sqrt(a.shortened())};
    return (x.middle() * inverse_root(x.middle())).widened(x.slip_ / x.size());
  }

 private:
  constexpr tracked_quad(const quad& value, double slip) : value_(value), slip_(slip) {}

  static constexpr tracked_quad unknown() { return {{{}, 0}, infinite_double}; }

  /// Bounds the mantissa over 2^64, short of its own rounding.
  [[nodiscard]] double high_size() const {
    return absolute(static_cast<double>(value_.high())) + 1;
  }
  [[nodiscard]] double size() const { return high_size() * 0x1p64; }

  /// The error over the least that its size can be.
  [[nodiscard]] double relative_error() const { return slip_ / (size() - slip_); }

  /// With that share of its size as more error.
  [[nodiscard]] tracked_quad widened(double share) const {
    return {value_, slip_ + size() * share};
  }

  static tracked_quad product_of(const tracked_quad& a, const tracked_quad& b) {
    // An unknown factor may be a quotient by zero.
    if (a.is_zero() || b.is_zero())
      return a.slip_ + b.slip_ <= largest_double ? tracked_quad{} : unknown();
    const quad value = a.value_ * b.value_;
    const double carried = (a.high_size() + a.slip_ * 0x1p-64) * b.slip_ + b.high_size() * a.slip_;
    if (carried <= 0 && a.value_.low_bit() + b.value_.low_bit() > value.exponent + 1)
      return {value, 0};
    return {value, carried * 0x1p-61 + quad::product_error};
  }

  /// The error of `value_.aligned(exponent)`.
  [[nodiscard]] double slip_at(int exponent) const {
    if (slip_ <= 0) return is_zero() || value_.low_bit() >= exponent ? 0 : 1;
    return slip_ * power_of_two(larger(value_.exponent - exponent, -1000)) + 1;
  }

  /// Of three terms at most.
  template <std::same_as<tracked_quad>... Terms>
  static tracked_quad sum_of(const Terms&... terms) {
    int top = quad::zero_exponent;
    ((top = larger(top, terms.value_.exponent)), ...);
    return normal((terms.value_.aligned(top) + ...), top, (terms.slip_at(top) + ...));
  }

  [[nodiscard]] tracked_quad normal() const {
    return normal(joined(value_.mantissa), value_.exponent, slip_);
  }

  /// Where the error dwarfs the mantissa, it may stop short.
  static tracked_quad normal(signed_pair x, int exponent, double slip) {
    auto [low, high] = limbs_of(x);
    for (; high == sign_fill(high); exponent -= 61, slip *= 0x1p61) {
      if (!(slip < 0x1p96)) return {{{low, high}, exponent}, slip};
      if ((low | high) == 0 && slip <= 0) return {};
      high = high << 61 | low >> 3;
      low <<= 61;
    }
    // Up to the sign and back, which takes no branch.
    const int spare = std::countl_zero(high ^ sign_fill(high)) - 1;
    const signed_pair full = joined({low << spare, high << spare | shift_left(low, spare).high});
    const bool is_exact = slip <= 0 && (limbs_of(full).low & 3) == 0;
    return {{limbs_of(full >> 2), exponent + 2 - spare},
            is_exact ? 0 : slip * power_of_two(spare - 2) + 1};
  }

  /// Only a true zero has `zero_exponent`.
  quad value_;
  /// Zero, or at least 1. It is short of its own rounding.
  double slip_ = 0;
};

inline tracked_quad dot(const column<tracked_quad, 3>& a, const column<tracked_quad, 3>& b) {
  return tracked_quad::dot_product(a, b);
}

GRAZE_NOINLINE inline column<tracked_quad, 3> cross(const column<tracked_quad, 3>& a,
                                                    const column<tracked_quad, 3>& b) {
  return {determinant(a.y, b.z, a.z, b.y), determinant(a.z, b.x, a.x, b.z),
          determinant(a.x, b.y, a.y, b.x)};
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
