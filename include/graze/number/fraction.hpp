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
  return x << static_cast<unsigned>(shift);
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
/// common divisors are most of a rational's cost, and binary input never needs one.
struct fraction {
  using number_tag = void;

  big_integer top;
  big_integer bottom = 1;
  int power = 0;

  fraction() = default;
  explicit fraction(zero) {}
  explicit fraction(one) : top(1) {}
  fraction(big_integer numerator, big_integer odd_denominator, int power_of_two)
      : top(std::move(numerator)), bottom(std::move(odd_denominator)), power(power_of_two) {}
  explicit fraction(const big_rational& x) : top(numerator(x)), bottom(denominator(x)) {
    const unsigned twos = lsb(bottom);
    bottom >>= twos;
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
    return {to_dyadic(top, power), {}, {}, to_dyadic(bottom, 0)};
  }

  [[nodiscard]] big_rational reduced() const {
    return big_rational{shifted(top, power > 0 ? power : 0)} /
           big_rational{shifted(bottom, power < 0 ? -power : 0)};
  }

  friend fraction operator-(const fraction& x) { return {-x.top, x.bottom, x.power}; }
  friend fraction operator-(const fraction& a, const fraction& b) { return a + -b; }
  friend fraction abs(const fraction& x) { return x.top.sign() < 0 ? -x : x; }
  friend int sign_of(const fraction& x) { return x.top.sign(); }

  GRAZE_NOINLINE friend fraction operator*(const fraction& a, const fraction& b) {
    if (a.top.is_zero() || b.top.is_zero()) return {};
    return {a.top * b.top, a.bottom * b.bottom, a.power + b.power};
  }

  GRAZE_NOINLINE friend fraction operator+(const fraction& a, const fraction& b) {
    if (a.top.is_zero()) return b;
    if (b.top.is_zero()) return a;
    const int least = a.power < b.power ? a.power : b.power;
    const big_integer x = shifted(a.top, a.power - least);
    const big_integer y = shifted(b.top, b.power - least);
    if (a.bottom == b.bottom) return {x + y, a.bottom, least};
    const big_integer shared = gcd(a.bottom, b.bottom);
    const big_integer rest = b.bottom / shared;
    return {x * rest + y * (a.bottom / shared), a.bottom * rest, least};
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
