// Exact fractions: the reference scalar. It uses no filter and none of graze's integer code.
#pragma once

#include <graze/number/fraction.hpp>
#include <graze/scalar/ieee.hpp>
#include <graze/scalar/policy.hpp>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <utility>

namespace graze {

/// A fraction of any size, in lowest terms. Division by zero is an error.
class rational {
 public:
  using integer = number::big_integer;
  using value_type = number::big_rational;

  rational() = default;

  template <std::integral T>
    requires(!std::same_as<T, bool>)
  rational(T x) : value_(integer{x}) {}  // NOLINT(google-explicit-constructor)

  /// Exact. NaN and infinity are `not_finite`.
  template <detail::Ieee T>
  explicit rational(T x) : value_(exactly(x)) {}

  explicit rational(value_type x) : value_(std::move(x)) {}
  rational(const integer& numerator, const integer& denominator)
      : rational(rational{value_type{numerator}} / rational{value_type{denominator}}) {}

  [[nodiscard]] const value_type& value() const { return value_; }
  [[nodiscard]] integer numerator() const { return boost::multiprecision::numerator(value_); }
  [[nodiscard]] integer denominator() const { return boost::multiprecision::denominator(value_); }

  friend bool operator==(const rational& a, const rational& b) { return (a <=> b) == 0; }
  friend std::strong_ordering operator<=>(const rational& a, const rational& b) {
#ifdef GRAZE_RATIONAL_GMP
    return a.value_.compare(b.value_) <=> 0;
#else
    return (a.numerator() * b.denominator()).compare(b.numerator() * a.denominator()) <=> 0;
#endif
  }

  friend rational operator+(const rational& x) { return x; }
  friend rational operator-(const rational& x) { return rational{-x.value_}; }
  friend rational operator+(rational a, const rational& b) { return a += b; }
  friend rational operator-(rational a, const rational& b) { return a -= b; }
  friend rational operator*(rational a, const rational& b) { return a *= b; }
  friend rational operator/(rational a, const rational& b) { return a /= b; }

  rational& operator+=(const rational& x) {
    value_ += x.value_;
    return *this;
  }
  rational& operator-=(const rational& x) {
    value_ -= x.value_;
    return *this;
  }
  rational& operator*=(const rational& x) {
    value_ *= x.value_;
    return *this;
  }
  rational& operator/=(const rational& x) {
    if (x.value_.is_zero()) detail::raise(errc::division_by_zero);
    value_ /= x.value_;
    return *this;
  }

 private:
  template <detail::Ieee T>
  static value_type exactly(T x) {
    if (!is_finite(x)) detail::raise(errc::not_finite);
    const auto [mantissa, exponent] = detail::ieee_grid<T>::parts(detail::ieee_grid<T>::index(x));
    return number::fraction{mantissa, 1, exponent}.reduced();
  }

  value_type value_;
};

template <>
struct scalar_policy<rational> {
  using ladder = ladder_of<exact_stage>;

  /// An irrational result keeps this many significant bits. Rounded to odd, it rounds again to
  /// what the exact value would in any format that is at least two bits narrower.
  static constexpr int precision = 128;

  static number::fraction enter(exact_stage, const rational& x) {
    return number::fraction{x.value()};
  }

  /// No sum needs rounding.
  static std::optional<rational> sum_if_short(const rational& a, const rational& b, rounding) {
    return a + b;
  }

  template <class A, class B, class C, class D>
  static measured<rational> round(const number::surd<A, B, C, D>& x, rounding mode) {
    using number::fraction;
    return {evaluate(fraction{x.a}, fraction{x.b}, fraction{x.c}, fraction{x.d}, mode)};
  }

  /// A power of two about one unit in the last place of an irrational result near x.
  static rational spacing(const rational& x) {
    const int size = x.value().is_zero() ? 0 : bits(x.numerator()) - bits(x.denominator());
    return rational{number::fraction{1, 1, size + 1 - precision}.reduced()};
  }

  /// It stands in for every other scalar, so it takes any axis that `fixed32` would.
  static rational unit_tolerance() { return {1, 1 << 15}; }

 private:
  using integer = rational::integer;

  static int bits(const integer& x) { return x.is_zero() ? 0 : static_cast<int>(msb(abs(x))) + 1; }

  static integer floor_divide(const integer& n, const integer& d) {
    const integer quotient = n / d;
    return quotient * d > n ? quotient - 1 : quotient;
  }

  static rational evaluate(const number::fraction& a, const number::fraction& b,
                           const number::fraction& c, const number::fraction& d, rounding mode) {
    using number::shifted;
    const rational divisor{d.reduced()};
    rational whole = rational{a.reduced()} / divisor;
    if (sign_of(b) == 0 || sign_of(c) == 0) return whole;

    // The value is (p ± √n) / q in integers.
    const rational radicand = rational{(b * b * c).reduced()} / (divisor * divisor);
    const integer p = whole.numerator() * radicand.denominator();
    const integer q = whole.denominator() * radicand.denominator();
    const integer n = radicand.numerator() * whole.denominator() * q;
    if (const integer root = number::floor_root(n); root * root == n) {
      return {p + sign_of(b) * root, q};
    }
    for (int shift = precision;; shift *= 2) {
      const integer root = number::floor_root(shifted(n, 2 * shift));
      const integer floor =
          floor_divide(shifted(p, shift) + (sign_of(b) > 0 ? root : -root - 1), q);
      const int spare = bits(floor < 0 ? floor + 1 : floor) - precision;
      if (spare < 0) continue;
      integer kept = floor_divide(floor, shifted(1, spare));
      // Not `++`: in Boost 1.74 it drops the sign of a negative cpp_int whose low limb is 1.
      if (mode == rounding::up || (mode == rounding::nearest && kept % 2 == 0)) kept += 1;
      return rational{number::fraction{kept, 1, spare - shift}.reduced()};
    }
  }
};

/// "7", or "-7/2".
inline std::string to_string(const rational& x) {
  const std::string top = x.numerator().str();
  return x.denominator() == 1 ? top : top + '/' + x.denominator().str();
}

inline std::ostream& operator<<(std::ostream& out, const rational& x) {
  return out << to_string(x);
}

inline rational abs(const rational& x) { return x < 0 ? -x : x; }

/// Exact where the root is a fraction, else rounded to odd. A negative x is `outside_domain`.
inline result<rational> try_sqrt(const rational& x) {
  if (x < 0) return errc::outside_domain;
  const number::surd root{number::zero{}, number::one{}, number::fraction{x.value()},
                          number::one{}};
  return scalar_policy<rational>::round(root, rounding::nearest).value;
}

inline rational sqrt(const rational& x) { return try_sqrt(x).value(); }

}  // namespace graze

template <>
struct std::hash<graze::rational> {
  std::size_t operator()(const graze::rational& x) const { return hash_value(x.value()); }
};
