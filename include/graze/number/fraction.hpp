// The number that `rational` computes in. All of its integer arithmetic is Boost's or GMP's.
#pragma once

#include <graze/number/config.hpp>
#include <graze/number/constant.hpp>
#include <graze/number/dyadic.hpp>

#ifdef GRAZE_RATIONAL_GMP
#include <boost/multiprecision/gmp.hpp>
#else
#include <boost/multiprecision/cpp_int.hpp>
#endif

#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::number {

// Expression templates are off, since formulas hold results in `auto`.
#ifdef GRAZE_RATIONAL_GMP
using big_integer =
    boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
using big_rational = boost::multiprecision::number<boost::multiprecision::gmp_rational,
                                                   boost::multiprecision::et_off>;
#else
using big_integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                  boost::multiprecision::et_off>;
using big_rational = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                                   boost::multiprecision::et_off>;
#endif

/// x·2^shift for shift ≥ 0.
inline big_integer shifted(const big_integer& x, int shift) {
  // The operator would copy x, and then allocate again to make room.
  using boost::multiprecision::default_ops::eval_left_shift;
  big_integer out;
  eval_left_shift(out.backend(), x.backend(), static_cast<unsigned>(shift));
  return out;
}

inline dyadic to_dyadic(const big_integer& x, int power) {
  std::vector<limb> limbs;
  const big_integer mask = ~limb{0};
  for (big_integer rest = abs(x); !rest.is_zero(); rest >>= limb_bits) {
    limbs.push_back(static_cast<limb>(rest & mask));
  }
  return dyadic{digits{limbs.data(), {static_cast<int>(limbs.size()), power, x.sign() < 0}}};
}

/// top·2^power / bottom, with bottom odd and positive. It is not kept in lowest terms: greatest
/// common divisors are most of a rational's cost, and binary input never needs one. Most of the
/// rest is allocation, so a bottom of 1 is left out.
struct fraction {
  using number_tag = void;

  big_integer top;
  std::optional<big_integer> bottom;
  int power = 0;

  fraction() = default;
  explicit fraction(zero) {}
  explicit fraction(one) : top(1) {}
  fraction(big_integer numerator, big_integer odd_denominator, int power_of_two)
      : top(std::move(numerator)), power(power_of_two) {
    if (odd_denominator != 1) bottom = std::move(odd_denominator);
  }
  GRAZE_NOINLINE explicit fraction(const big_rational& x) : top(numerator(x)) {
    if (top.is_zero()) return;
    const big_integer all = denominator(x);
    const auto twos = static_cast<unsigned>(lsb(all));
    if (twos != msb(all)) bottom = all >> twos;
    power = -static_cast<int>(twos);
  }

  /// For casts from other scalars.
  explicit fraction(const dyadic& x) : power(x.view().form.exponent) {
    const digits from = x.view();
    for (int i = from.form.size - 1; i >= 0; --i) top = shifted(top, limb_bits) + from.data[i];
    if (from.form.negative) top = -top;
  }

  /// For casts to other scalars.
  [[nodiscard]] surd<dyadic, zero, zero, dyadic> binary_ratio() const {
    return {to_dyadic(top, power), {}, {}, to_dyadic(bottom.value_or(1), 0)};
  }

  [[nodiscard]] big_rational reduced() const {
    return big_rational{shifted(top, power > 0 ? power : 0)} /
           big_rational{shifted(bottom.value_or(1), power < 0 ? -power : 0)};
  }

  friend fraction operator-(fraction x) {
    x.top.backend().negate();
    return x;
  }
  friend fraction abs(const fraction& x) { return x.top.sign() < 0 ? -x : x; }
  friend int sign_of(const fraction& x) { return x.top.sign(); }

  friend fraction operator+(const fraction& a, const fraction& b) { return a.plus(b, false); }
  friend fraction operator-(const fraction& a, const fraction& b) { return a.plus(b, true); }

  GRAZE_NOINLINE friend fraction operator*(const fraction& a, const fraction& b) {
    fraction out;
    if (a.top.is_zero() || b.top.is_zero()) return out;
    multiply(out.top, a.top, b.top);
    out.power = a.power + b.power;
    if (a.bottom || b.bottom) out.bottom = a.bottom.value_or(1) * b.bottom.value_or(1);
    return out;
  }

 private:
  [[nodiscard]] GRAZE_NOINLINE fraction plus(const fraction& b, bool negated) const {
    if (b.top.is_zero()) return *this;
    if (top.is_zero()) return negated ? -b : b;
    if (bottom == b.bottom) return plus_over_same_bottom(b, negated);
    const big_integer mine = bottom.value_or(1);
    const big_integer other = b.bottom.value_or(1);
    const big_integer shared = gcd(mine, other);
    const big_integer rest = other / shared;
    return fraction{top * rest, mine * rest, power}.plus_over_same_bottom(
        {b.top * (mine / shared), 1, b.power}, negated);
  }

  [[nodiscard]] fraction plus_over_same_bottom(const fraction& b, bool negated) const {
    fraction out;
    out.bottom = bottom;
    out.power = power < b.power ? power : b.power;
    // At most one of the two is shifted, so the result can hold it meanwhile.
    const auto aligned = [&out](const fraction& x) -> const big_integer& {
      if (x.power == out.power) return x.top;
      return out.top = shifted(x.top, x.power - out.power);
    };
    if (negated) {
      subtract(out.top, aligned(*this), aligned(b));
    } else {
      add(out.top, aligned(*this), aligned(b));
    }
    return out;
  }
};

template <int Power>
fraction scaled(fraction x) {
  x.power += Power;
  return x;
}

/// ⌊√n⌋ by Newton's method, which is far quicker than Boost's digit-by-digit `sqrt`.
inline big_integer floor_root(const big_integer& n) {
  if (n.is_zero()) return n;
  big_integer root = shifted(1, static_cast<int>(msb(n) / 2 + 1));
  for (big_integer next = (root + n / root) / 2; next < root; next = (root + n / root) / 2) {
    root = next;
  }
  return root;
}

}  // namespace GRAZE_PER_TARGET::number
