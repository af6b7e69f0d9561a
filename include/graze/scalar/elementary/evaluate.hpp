// Runs an elementary function for a scalar. A function is an object that maps `real<N>` to
// `real<N>`, and whose `lost_bits` bounds the error of its one-limb result.
//
// A series is summed in 64 bits, and again in 128 when its error bound reaches a rounding tie.
// Before rounding, the worst relative error found in the second pass was 2⁻¹⁰⁹ for `pow`, 2⁻¹¹⁵ for
// `exp` and 2⁻¹²⁰ for the rest. That is against MPFR at 320 bits, for `fixed64`, `fixed32`,
// `fixed<2, 62>`, `fixed<64, 0>`, `float` and `double`, on arguments from the whole range, near
// multiples of π/2, near ±1 and at the ends.
#pragma once

#include <graze/scalar/cast.hpp>
#include <graze/scalar/elementary/format.hpp>

namespace graze {

class rational;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// A user's scalar: its values are read to 128 bits, and its policy rounds the result.
template <Scalar S>
struct evaluator {
  template <class Function, class... Args>
  static constexpr measured<S> run(const Function& f, const Args&... args) {
    const soft::real<2> y = f(load(args)...);
    const std::array<number::limb, 2> limbs{y.mantissa.low, y.mantissa.high};
    const number::digit_form form =
        y.is_zero() ? number::digit_form{} : number::digit_form{2, y.exponent - 128, y.negative};
    return scalar_policy<S>::round(
        number::quotient(number::dyadic{number::digits{limbs.data(), form}}), rounding::nearest);
  }

 private:
  static constexpr soft::real<2> leading(number::one) { return soft::real<2>::one(); }

  static constexpr soft::real<2> leading(const number::dyadic& x) {
    const number::digits all = x.view();
    soft::real<2> sum;
    for (int i = number::larger(all.form.size - 3, 0); i < all.form.size; ++i) {
      sum = sum + soft::real<2>::normalized({all[i]}, all.form.exponent + 64 * (i + 1));
    }
    return all.form.negative ? -sum : sum;
  }

  static constexpr soft::real<2> load(const S& x) {
    const auto ratio = exact_ratio(x);
    if constexpr (std::same_as<decltype(ratio.d), number::one>) {
      return leading(ratio.a);
    } else {
      return leading(ratio.a) / leading(ratio.d);
    }
  }
};

/// Each precision answers only when its error cannot change the rounding, and passes the
/// question on otherwise. So the result is always that of two limbs.
template <Scalar S>
  requires soft::OneLimb<S>
struct evaluator<S> {
  template <class Function, class... Args>
  static constexpr measured<S> run(const Function& f, Args... args) {
    return with_one_limb(f, args...);
  }

  template <class Function, int I, int F>
    requires(F + Function::coarse_lost_bits < 60)
  GRAZE_FLATTEN static constexpr measured<S> run(const Function& f, fixed<I, F> x) {
    const soft::real<1> y = Function::template coarse<F>(x.raw());
    if (soft::clear_of_tie(y.mantissa, F, Function::coarse_lost_bits)) [[likely]] {
      return format::round(y);
    }
    return with_one_limb(f, x);
  }

 private:
  using format = soft::format<S>;

  template <class Function, class... Args>
  GRAZE_NOINLINE GRAZE_FLATTEN static constexpr measured<S> with_one_limb(Function f,
                                                                          Args... args) {
    const soft::real<1> y = f(format::load(args)...);
    if (soft::clear_of_tie(y.mantissa, format::kept(y.exponent), f.lost_bits(y.exponent))) {
      return format::round(y);
    }
    return with_two_limbs(f, args...);
  }

  template <class Function, class... Args>
  GRAZE_NOINLINE static constexpr measured<S> with_two_limbs(Function f, Args... args) {
    return format::round(f(soft::real<2>::from(format::load(args))...));
  }
};

/// Defined by <graze/rational.hpp>.
template <class Rational>
struct rational_evaluator;

/// The scalar that keeps the contract: T for `plain<T>`, and otherwise the argument itself.
template <Scalar S>
constexpr const auto& unwrapped(const S& x) {
  if constexpr (ExactScalar<S>) {
    return x;  // NOLINT(bugprone-return-const-ref-from-parameter)
  } else {
    return x.value();
  }
}

/// f(x, more...) rounded to S, for arguments in its domain. NaN and infinity raise `not_finite`.
template <class Function, Scalar S, std::same_as<S>... More>
constexpr measured<S> evaluate(const Function& f, const S& x, const More&... more) {
  if (!(is_finite(x) && ... && is_finite(more))) raise(errc::not_finite);
  if constexpr (!ExactScalar<S>) {
    const auto inner = detail::evaluate(f, x.value(), more.value()...);
    return {S{inner.value}, inner.saturated};
  } else if constexpr (std::same_as<S, rational>) {
    return rational_evaluator<S>::run(f, x, more...);
  } else {
    return evaluator<S>::run(f, x, more...);
  }
}

}  // namespace GRAZE_PER_TARGET::detail
