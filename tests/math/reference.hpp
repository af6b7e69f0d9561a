// MPFR numbers, as the reference for the elementary functions.
#pragma once

#include "math/common.hpp"

#include <graze/scalar/elementary/real.hpp>

#include <gmp.h>
#include <mpfr.h>

#include <cstdint>

namespace graze::test {

class precise {
 public:
  explicit precise(mpfr_prec_t bits = 320) {
    mpfr_init2(value_, bits);
    mpfr_set_zero(value_, 1);
  }

  explicit precise(double x) : precise() { mpfr_set_d(value_, x, MPFR_RNDN); }

  template <int I, int F>
  explicit precise(fixed<I, F> x) : precise() {
    append(number::magnitude_of(x.raw()));
    finish(-F, x.raw() < 0);
  }

  template <int N>
  explicit precise(const detail::soft::real<N>& x) : precise() {
    append(x.mantissa.high);
    append(x.mantissa.low);
    finish(x.exponent - 128, x.negative);
  }

  explicit precise(const rational& x) : precise(mpfr_prec_t{4096}) {
    mpfr_set_q(value_, x.value().backend().data(), MPFR_RNDN);
  }

  precise(const precise&) = delete;
  precise& operator=(const precise&) = delete;
  ~precise() { mpfr_clear(value_); }

  mpfr_ptr operator*() { return value_; }
  mpfr_srcptr operator*() const { return value_; }

  [[nodiscard]] rational as_rational() const {
    rational::value_type out;
    mpfr_get_q(out.backend().data(), value_);
    return rational{out};
  }

  /// |this - other| in units of 2^power.
  [[nodiscard]] double distance(const precise& other, long power) const {
    precise gap;
    mpfr_sub(*gap, value_, *other, MPFR_RNDN);
    mpfr_abs(*gap, *gap, MPFR_RNDN);
    mpfr_mul_2si(*gap, *gap, -power, MPFR_RNDN);
    return mpfr_get_d(*gap, MPFR_RNDN);
  }

 private:
  void append(std::uint64_t limb) {
    for (const int shift : {32, 0}) {
      mpfr_mul_2ui(value_, value_, 32, MPFR_RNDN);
      mpfr_add_ui(value_, value_, static_cast<std::uint32_t>(limb >> shift), MPFR_RNDN);
    }
  }

  void finish(int power, bool negative) {
    mpfr_mul_2si(value_, value_, power, MPFR_RNDN);
    if (negative && mpfr_zero_p(value_) == 0) mpfr_neg(value_, value_, MPFR_RNDN);
  }

  mpfr_t value_{};
};

/// An MPFR function of two arguments.
using reference = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

/// One of a single argument, in the same form.
template <auto Function>
int unary(mpfr_ptr out, mpfr_srcptr x, mpfr_srcptr /*unused*/, mpfr_rnd_t mode) {
  return Function(out, x, mode);
}

template <auto Function>
int of_half(mpfr_ptr out, mpfr_srcptr x, mpfr_srcptr /*unused*/, mpfr_rnd_t mode) {
  precise half{mpfr_get_prec(x)};
  mpfr_div_2ui(*half, x, 1, MPFR_RNDN);
  return Function(out, *half, mode);
}

}  // namespace graze::test
