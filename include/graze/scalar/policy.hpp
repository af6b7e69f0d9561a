// The stages that a `scalar_policy` can list, and what generic code asks of any scalar.
#pragma once

#include <graze/concepts/scalar.hpp>
#include <graze/number/error.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <concepts>

namespace graze {

/// A value enters as a `number::filtered`. Answers only when its error bound allows.
struct filter_stage {};

/// A value enters exactly, in a type that has `sign_of`. Always answers.
struct exact_stage {};

/// The stages of a policy, in the order in which they are tried.
template <std::default_initializable... Stages>
using ladder_of = boost::hana::basic_tuple<Stages...>;

/// False for NaN and infinity, also under `-ffast-math`.
template <Scalar S>
constexpr bool is_finite(const S& x) {
  if constexpr (requires { scalar_policy<S>::finite(x); }) {
    return scalar_policy<S>::finite(x);
  } else {
    return true;
  }
}

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// a < b, also where the processor is set to read subnormal numbers as zero.
template <Scalar S>
constexpr bool less(const S& a, const S& b) {
  if constexpr (requires { scalar_policy<S>::less(a, b); }) {
    return scalar_policy<S>::less(a, b);
  } else {
    return a < b;
  }
}

template <Scalar S>
constexpr int compare(const S& a, const S& b) {
  return less(a, b) ? -1 : static_cast<int>(less(b, a));
}

template <Scalar S>
constexpr int sign(const S& x) {
  return compare(x, S{0});
}

template <Scalar S>
constexpr const S& lesser(const S& a, const S& b) {
  return less(b, a) ? b : a;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

template <Scalar S>
constexpr const S& greater(const S& a, const S& b) {
  return less(a, b) ? b : a;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

/// -x, with +0 for either zero. The lowest fixed-point value saturates.
template <Scalar S>
constexpr S negative(const S& x) {
  return sign(x) == 0 ? S{0} : -x;
}

template <Scalar S>
constexpr S magnitude(const S& x) {
  return sign(x) > 0 ? x : negative(x);
}

/// The value, or `out_of_range` if it saturated.
template <class T>
constexpr result<T> in_range(const measured<T>& x) {
  if (x.saturated) return errc::out_of_range;
  return x.value;
}

}  // namespace GRAZE_PER_TARGET::detail
