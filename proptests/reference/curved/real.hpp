// MPFR's numbers, at a precision that each thread sets for itself, and vectors of them.
#pragma once

#include "reference/coords.hpp"

#include <mpfr.h>

#include <compare>

namespace graze::harness::curved {

/// While it lives, new numbers in this thread have so many bits.
class precision {
 public:
  explicit precision(long bits) { mpfr_set_default_prec(bits); }
  precision(const precision&) = delete;
  precision& operator=(const precision&) = delete;
  ~precision() { mpfr_set_default_prec(before_); }

  static long bits() { return mpfr_get_default_prec(); }

 private:
  long before_ = bits();
};

class real {
 public:
  real() { mpfr_init_set_si(&x_, 0, MPFR_RNDN); }
  real(int x) : real() { mpfr_set_si(&x_, x, MPFR_RNDN); }  // NOLINT(google-explicit-constructor)
  explicit real(const exact& x) : real() { mpfr_set_q(&x_, x.get_mpq_t(), MPFR_RNDN); }
  real(const real& other) : real() { mpfr_set(&x_, &other.x_, MPFR_RNDN); }
  real(real&& other) noexcept { mpfr_swap(&x_, &other.x_); }
  real& operator=(real other) noexcept {
    mpfr_swap(&x_, &other.x_);
    return *this;
  }
  ~real() {
    // One that was moved from has no digits.
    if (mpfr_get_prec(&x_) != 0) mpfr_clear(&x_);
  }

  explicit operator double() const { return mpfr_get_d(&x_, MPFR_RNDN); }

  [[nodiscard]] exact fraction() const {
    exact out;
    mpfr_get_q(out.get_mpq_t(), &x_);
    return out;
  }

  [[nodiscard]] int sign() const { return (mpfr_sgn)(&x_); }

  /// One step of Horner's rule.
  void multiply_add(const real& factor, const real& term) {
    mpfr_mul(&x_, &x_, &factor.x_, MPFR_RNDN);
    mpfr_add(&x_, &x_, &term.x_, MPFR_RNDN);
  }

  friend real operator+(real a, const real& b) { return apply(mpfr_add, a, &b.x_); }
  friend real operator-(real a, const real& b) { return apply(mpfr_sub, a, &b.x_); }
  friend real operator*(real a, const real& b) { return apply(mpfr_mul, a, &b.x_); }
  friend real operator/(real a, const real& b) { return apply(mpfr_div, a, &b.x_); }
  friend real operator-(real x) { return apply(mpfr_neg, x); }
  friend real abs(real x) { return apply(mpfr_abs, x); }
  friend real sqrt(real x) { return apply(mpfr_sqrt, x); }
  /// x·2^power
  friend real shifted(real x, long power) { return apply(mpfr_mul_2si, x, power); }

  friend bool operator==(const real& a, const real& b) { return mpfr_equal_p(&a.x_, &b.x_) != 0; }
  friend std::strong_ordering operator<=>(const real& a, const real& b) {
    return mpfr_cmp(&a.x_, &b.x_) <=> 0;
  }

 private:
  static real apply(auto operation, real& x, auto... rest) {
    operation(&x.x_, &x.x_, rest..., MPFR_RNDN);
    return static_cast<real&&>(x);
  }

  __mpfr_struct x_{};
};

/// 2^-k, where k is that share of the working bits.
inline real tolerance(long parts, long of) {
  return shifted(real{1}, -precision::bits() * parts / of);
}

template <class T>
struct triple {
  T x;
  T y;
  T z;

  friend triple operator+(const triple& a, const triple& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend triple operator-(const triple& a, const triple& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend triple operator-(const triple& v) { return {-v.x, -v.y, -v.z}; }
  friend triple operator*(const triple& v, const T& k) { return {v.x * k, v.y * k, v.z * k}; }
  friend T dot(const triple& a, const triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend triple cross(const triple& a, const triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

using vector = triple<real>;

inline vector vector_of(const coords& v) { return {real{v[0]}, real{v[1]}, real{v[2]}}; }
inline real length(const vector& v) { return sqrt(dot(v, v)); }

/// Zero stays zero.
inline vector unit(const vector& v) {
  const real size = length(v);
  return size.sign() == 0 ? v : v * (1 / size);
}

/// The unit vector at right angles to `axis` that is nearest to v, or any if all are as near.
inline vector across(const vector& axis, const vector& v) {
  const vector aside = cross(axis, v);
  if (dot(aside, aside).sign() != 0) return unit(cross(aside, axis));
  return unit(cross(axis, abs(axis.x) < abs(axis.y) ? vector{1, 0, 0} : vector{0, 1, 0}));
}

}  // namespace graze::harness::curved
