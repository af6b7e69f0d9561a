// Reference arithmetic from GMP and MPFR. It reads graze's values, and runs none of its formulas.
#pragma once

#include <graze/number/dyadic.hpp>
#include <graze/number/fine.hpp>
#include <graze/number/wide.hpp>
#include <graze/scalar/fixed.hpp>

#include <mpfr.h>
#include <boost/multiprecision/gmp.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <span>

namespace graze::reference {

using whole =
    boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
using exact = boost::multiprecision::number<boost::multiprecision::gmp_rational,
                                            boost::multiprecision::et_off>;

inline exact two_to(int power) {
  const exact size{whole{1} << static_cast<unsigned>(std::abs(power))};
  return power < 0 ? 1 / size : size;
}

inline whole whole_of(std::span<const number::limb> limbs) {
  whole out;
  mpz_import(out.backend().data(), limbs.size(), -1, sizeof(number::limb), 0, 0, limbs.data());
  return out;
}

inline exact exact_of(const number::digits& x) {
  const exact size{whole_of({x.data, static_cast<std::size_t>(x.form.size)})};
  return (x.form.negative ? -size : size) * two_to(x.form.exponent);
}

inline exact exact_of(const number::dyadic& x) { return exact_of(x.view()); }

template <int B, int F>
exact exact_of(const number::wide<B, F>& x) {
  if constexpr (number::wide<B, F>::is_short) {
    const bool negative = (x.store.data.back() >> 63) != 0;
    const exact wrap = negative ? two_to(64 * number::wide<B, F>::limbs) : exact{0};
    return (exact{whole_of(x.store.data)} - wrap) * two_to(-F);
  } else {
    return exact_of(x.store.view());
  }
}

inline exact exact_of(number::fine x) {
  const number::limb_pair raw = x.times(number::fine::fraction_bits);
  const exact wrap = number::sign_fill(raw.high) != 0 ? two_to(128) : exact{0};
  return (exact{whole_of(std::array{raw.low, raw.high})} - wrap) *
         two_to(-number::fine::fraction_bits);
}

template <int I, int F>
exact exact_of(fixed<I, F> x) {
  return exact{x.raw()} * two_to(-F);
}

template <std::floating_point T>
exact exact_of(T x) {
  return exact{static_cast<double>(x)};
}

/// √x: exact if that is a fraction, else to `bits` binary places or more.
inline exact root_of(const exact& x, int bits) {
  const whole top = sqrt((numerator(x) * denominator(x)) << static_cast<unsigned>(2 * bits));
  return exact{top} / exact{denominator(x)} * two_to(-bits);
}

inline whole to_whole(const exact& x, rounding mode) {
  whole floor;
  mpz_fdiv_q(floor.backend().data(), numerator(x).backend().data(),
             denominator(x).backend().data());
  const exact twice_rest = 2 * (x - exact{floor});
  if (mode == rounding::down || twice_rest == 0) return floor;
  const bool up = mode == rounding::up || twice_rest > 1 || (twice_rest == 1 && floor % 2 != 0);
  return up ? floor + 1 : floor;
}

/// x rounded to S.
template <class S>
measured<S> rounded(const exact& x, rounding mode = rounding::nearest) {
  using limits = std::numeric_limits<S>;
  const measured<S> end{x < 0 ? limits::lowest() : limits::max(), true};
  if (mode != rounding::nearest && abs(x) > abs(exact_of(end.value))) return end;
  if constexpr (std::floating_point<S>) {
    // At this precision no fraction but a true tie looks like one.
    const auto bits = mpz_sizeinbase(numerator(x).backend().data(), 2) +
                      mpz_sizeinbase(denominator(x).backend().data(), 2) + 128;
    const mpfr_rnd_t way = mode == rounding::nearest ? MPFR_RNDN
                           : mode == rounding::up    ? MPFR_RNDU
                                                     : MPFR_RNDD;
    __mpfr_struct value{};
    mpfr_init2(&value, static_cast<mpfr_prec_t>(bits));
    mpfr_set_q(&value, x.backend().data(), MPFR_RNDN);
    const S out = std::same_as<S, float> ? static_cast<S>(mpfr_get_flt(&value, way))
                                         : static_cast<S>(mpfr_get_d(&value, way));
    mpfr_clear(&value);
    if (std::isinf(out)) return end;
    return {out == 0 ? S{0} : out};
  } else {
    const whole raw = to_whole(x * two_to(S::fraction_bits), mode);
    if (raw < limits::lowest().raw() || raw > limits::max().raw()) return end;
    return {S::from_raw(static_cast<std::int64_t>(raw))};
  }
}

}  // namespace graze::reference
