// Conversion between scalars, rounded once.
#pragma once

#include <graze/number/dyadic.hpp>
#include <graze/number/surd.hpp>
#include <graze/scalar/policy.hpp>

#include <concepts>

namespace GRAZE_PER_TARGET::detail {

/// Any exact scalar as a quotient of dyadic numbers, which every policy can round.
template <ExactScalar S>
constexpr auto exact_ratio(const S& x) {
  const auto exact = scalar_policy<S>::enter(last_stage_of<S>{}, x);
  if constexpr (requires { exact.binary_ratio(); }) {
    return exact.binary_ratio();
  } else {
    return number::quotient(number::dyadic{exact});
  }
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// x rounded to the nearest T; `not_finite` or `out_of_range` if there is none.
template <Scalar T, Scalar S>
constexpr result<T> try_scalar_cast(const S& x) {
  if (!is_finite(x)) return errc::not_finite;
  if constexpr (std::same_as<S, T>) {
    return x;
  } else if constexpr (!ExactScalar<S>) {
    return try_scalar_cast<T>(x.value());
  } else if constexpr (!ExactScalar<T>) {
    const auto inner = try_scalar_cast<typename T::value_type>(x);
    if (!inner) return inner.error();
    return T{*inner};
  } else {
    return detail::in_range(scalar_policy<T>::round(detail::exact_ratio(x), rounding::nearest));
  }
}

template <Scalar T, Scalar S>
constexpr T scalar_cast(const S& x) {
  return try_scalar_cast<T>(x).value();
}

}  // namespace graze
