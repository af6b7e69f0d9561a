// About 50 bits of an exact number of any size. It tells a search where to start, and decides
// nothing.
#pragma once

#include <graze/number/dyadic.hpp>
#include <graze/number/floating.hpp>
#include <graze/number/tracked.hpp>
#include <graze/number/wide.hpp>

#include <bit>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// mantissa·2^exponent, with a mantissa within a few dozen binary places of 1, or zero.
struct estimate {
  double mantissa = 0;
  int exponent = 0;

  /// The value as a double, clamped to about 2^±900.
  [[nodiscard]] constexpr double clamped() const {
    return mantissa * power_of_two(exponent > 900 ? 900 : larger(exponent, -900));
  }

  friend constexpr estimate operator*(estimate a, estimate b) {
    return {a.mantissa * b.mantissa, a.exponent + b.exponent};
  }
  friend constexpr estimate operator/(estimate a, estimate b) {
    return {a.mantissa / b.mantissa, a.exponent - b.exponent};
  }
  friend constexpr estimate operator-(estimate x) { return {-x.mantissa, x.exponent}; }

  /// For terms that do not cancel.
  friend constexpr estimate operator+(estimate a, estimate b) {
    if (a.mantissa == 0) return b;
    if (b.mantissa == 0) return a;
    const int top = larger(a.exponent, b.exponent);
    return {estimate{a.mantissa, a.exponent - top}.clamped() +
                estimate{b.mantissa, b.exponent - top}.clamped(),
            top};
  }

  friend constexpr estimate sqrt(estimate x) {
    const int odd = x.exponent & 1;
    return {square_root(x.mantissa * (1 + odd)), (x.exponent - odd) / 2};
  }
};

/// For an x that is within two roundings of the truth.
constexpr tracked nearby(const estimate& x) {
  if (!(absolute(x.mantissa) > 0)) return {};
  if (x.exponent > 800) return tracked::unknown();
  if (x.exponent < -800) return tracked::within(0, underflow_margin);
  return tracked::within(x.clamped(), absolute(x.clamped()) * (2 * roundoff) + underflow_margin);
}

constexpr estimate estimate_of(const digits& x) {
  const int size = x.form.size;
  if (size == 0) return {};
  const int lead = std::countl_zero(x.data[size - 1]);
  const limb below = size > 1 ? shift_left(x.data[size - 2], lead).high : 0;
  const double mantissa = static_cast<double>((x.data[size - 1] << lead) | below) * 0x1p-64;
  return {x.form.negative ? -mantissa : mantissa, x.form.exponent + size * limb_bits - lead};
}

constexpr estimate estimate_of(zero) { return {}; }
constexpr estimate estimate_of(one) { return {1, 0}; }
constexpr estimate estimate_of(const dyadic& x) { return estimate_of(x.view()); }

template <int B, int F>
constexpr estimate estimate_of(const wide<B, F>& x) {
  return estimate_of(x.as_long().view());
}

/// The double that an estimate holds, exactly.
constexpr dyadic dyadic_of(const estimate& x) {
  const auto pattern = std::bit_cast<std::uint64_t>(x.mantissa);
  const auto binade = static_cast<int>(pattern >> 52) & 0x7FF;
  if (binade == 0) return {};
  const auto size = static_cast<std::int64_t>((pattern << 12 >> 12) | (1ULL << 52));
  const int zeros = std::countr_zero(static_cast<std::uint64_t>(size));
  return {(x.mantissa < 0 ? -size : size) >> zeros, x.exponent + binade - 1075 + zeros};
}

/// Of a + b√c.
template <Number A, Number B, Number C>
GRAZE_NOINLINE constexpr estimate estimate_of(const A& a, const B& b, const C& c) {
  const estimate root = estimate_of(b) * sqrt(estimate_of(c));
  if (sign_of(a) * sign_of(b) * sign_of(c) >= 0) return estimate_of(a) + root;
  // The terms would cancel; in the conjugate form they do so exactly, in the numerator.
  return estimate_of(a * a - b * b * c) / (estimate_of(a) + -root);
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
