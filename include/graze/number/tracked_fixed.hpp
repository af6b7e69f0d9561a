// Fixed point of about 100 bits that carries its own error, and knows when it has none.
//
// A word holds 50 bits after the point, and a double holds the rest. A product is one integer
// multiplication and nothing is normalised, so it is quicker than `tracked_quad`.
// It suits numbers near 1: a small one has few digits, and one past 2^11 is unknown.
#pragma once

#include <graze/number/column.hpp>
#include <graze/number/estimate.hpp>
#include <graze/number/signed_pair.hpp>
#include <graze/number/tracked.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

class tracked_fixed {
 public:
  using number_tag = void;

  constexpr tracked_fixed() { store_by_member(); }
  constexpr explicit tracked_fixed(one) : tracked_fixed(1.0) {}

  /// For a normal x, or zero.
  // NOLINTNEXTLINE(google-explicit-constructor): formulas read better with bare constants.
  constexpr tracked_fixed(double x) : tracked_fixed(near_to(x)) {
    tail_ = x - leading();
    slip_ += lost(tail_) + margin(absolute(tail_));
  }

  template <int B, int F>
    requires(B <= 2 * limb_bits && F <= 50)
  explicit tracked_fixed(const wide<B, F>& x) : slip_(infinite_double) {
    const limb low = x.store[0];
    if (x.store[1] == sign_fill(low))
      *this = shifted(tracked_fixed{static_cast<std::int64_t>(low), 0, 0}, head_bits - F);
  }

  GRAZE_NOINLINE explicit tracked_fixed(const dyadic& x) {
    *this = near_to(estimate_of(x).clamped());
    const tracked rest = nearby(estimate_of(x - dyadic{head_, -head_bits}));
    *this = {head_, rest.value, slip_ + rest.slip + lost(rest.value)};
  }

  explicit tracked_fixed(tracked x) : tracked_fixed(tracked_fixed{x.value}.blurred(x.slip)) {}

  [[nodiscard]] constexpr bool is_zero() const { return head_ == 0 && slip_ <= 0; }

  /// With that much more error.
  [[nodiscard]] tracked_fixed blurred(double error) const {
    return {head_, tail_, slip_ + error + margin(error)};
  }

  /// Some number in the enclosure, taken as the truth.
  [[nodiscard]] tracked_fixed middle() const {
    return {head_, tail_, lost(tail_) + margin(absolute(tail_))};
  }

  /// The same in a double.
  [[nodiscard]] tracked shortened() const {
    const double value = leading() + tail_;
    return tracked::within(value, 2 * roundoff * absolute(value) + slip_);
  }

  /// The least and the most that it can be. Empty if the error dwarfs all of its digits.
  [[nodiscard]] std::optional<std::array<dyadic, 2>> ends() const {
    if (!(tracked::within(0, slip_).error() < 0x1p20)) return std::nullopt;
    const dyadic middle = dyadic{head_, -head_bits} + dyadic_of({tail_, 0});
    const dyadic reach = dyadic_of({slip_ * bound_slack, 0});
    return std::array{middle - reach, middle + reach};
  }

  friend constexpr tracked_fixed operator-(const tracked_fixed& x) {
    return {-x.head_, -x.tail_, x.slip_};
  }
  friend tracked_fixed abs(const tracked_fixed& x) {
    // Rounding can only hide the sign where the tail cancels a long head.
    return (x.shortened().value < 0 ? -x : x).blurred(2 * roundoff * absolute(x.tail_));
  }

  friend tracked_fixed shifted(const tracked_fixed& x, int power) {
    if (power > 61 || power < -61) [[unlikely]]
      return x.is_zero() ? x : unknown();
    const double factor = power_of_two(power);
    if (power >= 0) {
      if (!fits(x.head_, 61 - power)) return unknown();
      return {x.head_ << power, x.tail_ * factor, x.slip_ * factor};
    }
    const std::int64_t rest = x.head_ & ((std::int64_t{1} << -power) - 1);
    const double part = static_cast<double>(rest) * step * factor;
    return rounded(x.head_ >> -power, x.tail_ * factor + part,
                   x.slip_ * factor + 2 * roundoff * part);
  }

  friend tracked_fixed operator+(const tracked_fixed& a, const tracked_fixed& b) {
    const std::int64_t head = a.head_ + b.head_;
    if (!fits(head, 61)) [[unlikely]]
      return unknown();
    const double tail = a.tail_ + b.tail_;
    return {head, tail, a.slip_ + b.slip_ + roundoff * absolute(tail)};
  }

  friend tracked_fixed operator-(const tracked_fixed& a, const tracked_fixed& b) { return a + -b; }

  GRAZE_WHOLE friend tracked_fixed operator*(const tracked_fixed& a, const tracked_fixed& b) {
    return product::of(a, b).total();
  }

  /// a·b - c·d
  GRAZE_WHOLE friend tracked_fixed determinant(const tracked_fixed& a, const tracked_fixed& b,
                                               const tracked_fixed& c, const tracked_fixed& d) {
    return product::of(a, b).plus(product::of(-c, d)).total();
  }

  GRAZE_WHOLE static tracked_fixed dot_product(const column<tracked_fixed, 3>& a,
                                               const column<tracked_fixed, 3>& b) {
    return product::of(a.x, b.x).plus(product::of(a.y, b.y)).plus(product::of(a.z, b.z)).total();
  }

  GRAZE_WHOLE static column<tracked_fixed, 3> cross_product(const column<tracked_fixed, 3>& a,
                                                            const column<tracked_fixed, 3>& b) {
    const column<tracked_fixed, 3> c{-a.x, -a.y, -a.z};
    return {product::of(a.y, b.z).plus(product::of(c.z, b.y)).total(),
            product::of(a.z, b.x).plus(product::of(c.x, b.z)).total(),
            product::of(a.x, b.y).plus(product::of(c.y, b.x)).total()};
  }

  GRAZE_WHOLE static column<tracked_fixed, 3> multiple(const column<tracked_fixed, 3>& a,
                                                       const tracked_fixed& k) {
    return {product::of(a.x, k).total(), product::of(a.y, k).total(), product::of(a.z, k).total()};
  }

  GRAZE_WHOLE friend tracked_fixed operator/(const tracked_fixed& a, const tracked_fixed& b) {
    const tracked divisor = b.shortened();
    if (!divisor.sign_is_certain() || b.is_zero()) return unknown();
    const tracked_fixed guess = near_to(a.shortened().value / divisor.value);
    return guess.with_tail((a - product::of_head(guess, b).total()).shortened() / divisor);
  }

  GRAZE_WHOLE friend tracked_fixed inverse_root(const tracked_fixed& x) {
    const double value = x.shortened().value;
    if (!(value > 0)) return unknown();
    const tracked_fixed guess = near_to(square_root(value) * (1 / value));
    const tracked_fixed check = product::of_head(guess, product::of_head(guess, x).total()).total();
    const tracked miss = (tracked_fixed{1.0} - check).shortened();
    const double most = absolute(miss.value) + miss.slip, half = guess.leading() / 2;
    if (!(most < 0.25)) return unknown();
    // The series for 1/√(1 - miss), whose later terms come to less than half the miss's square.
    const double error = miss.slip + 2 * roundoff * most + most * most;
    return guess.with_tail(tracked::within(half * miss.value, half * error));
  }

  /// For a true value that is not negative.
  GRAZE_NOINLINE friend tracked_fixed sqrt(const tracked_fixed& x) {
    const tracked rough = x.shortened();
    if (!(rough.value > 0x1p-60 + 2 * rough.slip)) return tracked_fixed{sqrt(rough)};
    const tracked_fixed guess = near_to(square_root(rough.value));
    return guess.with_tail((x - guess * guess).shortened() / (guess.shortened() + sqrt(rough)));
  }

  /// A multiple of v whose longest part is about 1, if v is so short that its square loses digits.
  static column<tracked_fixed, 3> lengthened(const column<tracked_fixed, 3>& v) {
    const auto bits = [](const tracked_fixed& x) {
      return static_cast<limb>(x.head_ ^ x.head_ >> 63);
    };
    const int spare = std::countl_zero(bits(v.x) | bits(v.y) | bits(v.z)) - (limb_bits - head_bits);
    if (spare < 6) [[likely]]
      return v;
    return per_axis<3>([&](const tracked_fixed& x) { return shifted(x, spare); }, v);
  }

 private:
  static constexpr int head_bits = 50;
  static constexpr double step = power_of_two(-head_bits);

  /// A sum of up to three products, before it is rounded.
  struct product {
    signed_pair heads;
    double tail;
    double carried;

    static product of(const tracked_fixed& a, const tracked_fixed& b) {
      const double first = a.leading() + a.tail_, second = b.leading();
      return {
          joined(multiply_signed(a.head_, b.head_)), first * b.tail_ + second * a.tail_,
          (absolute(first) + a.slip_) * b.slip_ + (absolute(second) + absolute(b.tail_)) * a.slip_};
    }

    /// For an `a` that is a head alone.
    static product of_head(const tracked_fixed& a, const tracked_fixed& b) {
      return {joined(multiply_signed(a.head_, b.head_)), a.leading() * b.tail_,
              absolute(a.leading()) * b.slip_ + a.slip_};
    }

    [[nodiscard]] product plus(product other) const {
      other.heads = heads + other.heads;
      other.tail += tail;
      other.carried += carried;
      return other;
    }

    [[nodiscard]] tracked_fixed total() const {
      const auto [low, high] = limbs_of(heads);
      if (!fits(static_cast<std::int64_t>(high), 61 + head_bits - limb_bits)) [[unlikely]]
        return unknown();
      const auto rest = static_cast<std::int64_t>(low & ((limb{1} << head_bits) - 1));
      return rounded(static_cast<std::int64_t>(limbs_of(heads >> head_bits).low),
                     tail + static_cast<double>(rest) * (step * step), carried);
    }
  };

  constexpr tracked_fixed(std::int64_t head, double tail, double slip)
      : tail_(tail), head_(head), slip_(slip) {}

  static constexpr tracked_fixed unknown() { return {0, 0, infinite_double}; }

  static constexpr bool fits(std::int64_t x, int bits) {
    return static_cast<limb>(x) + (limb{1} << bits) < limb{2} << bits;
  }

  /// What a tail can lose in being made, and in the six roundings of a sum of products.
  static constexpr double lost(double tail) { return 7 * roundoff * absolute(tail); }
  static constexpr double margin(double error) { return error > 0 ? underflow_margin : 0; }

  static tracked_fixed rounded(std::int64_t head, double tail, double carried) {
    double error = carried + lost(tail);
    // A branch, so that no later step waits for this.
    if (std::bit_cast<limb>(error) - 1 < std::bit_cast<limb>(underflow_margin)) [[unlikely]]
      error = opaque(2 * underflow_margin);
    return {head, tail, error};
  }

  [[nodiscard]] constexpr double leading() const { return static_cast<double>(head_) * step; }

  /// A head alone, which is exact unless it is unknown.
  static constexpr tracked_fixed near_to(double x) {
    if (!(absolute(x) < 0x1p61 * step)) [[unlikely]]
      return unknown();
    return {static_cast<std::int64_t>(x / step), 0, 0};
  }

  /// For a head alone.
  [[nodiscard]] tracked_fixed with_tail(tracked tail) const {
    return rounded(head_, tail.value, slip_ + tail.slip);
  }

  /// It is head·step + tail, with a head no larger than 2^61. The doubles lie apart, or g++ would
  /// store them together and make the tail wait for its error.
  double tail_ = 0;
  std::int64_t head_ = 0;
  /// The error, and what the next step's roundings can lose of the tail. It is short of its own
  /// rounding, and either zero or at least `underflow_margin`.
  double slip_ = 0;
};

inline tracked_fixed dot(const column<tracked_fixed, 3>& a, const column<tracked_fixed, 3>& b) {
  return tracked_fixed::dot_product(a, b);
}

inline column<tracked_fixed, 3> cross(const column<tracked_fixed, 3>& a,
                                      const column<tracked_fixed, 3>& b) {
  return tracked_fixed::cross_product(a, b);
}

inline column<tracked_fixed, 3> operator*(const column<tracked_fixed, 3>& a,
                                          const tracked_fixed& k) {
  return tracked_fixed::multiple(a, k);
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
