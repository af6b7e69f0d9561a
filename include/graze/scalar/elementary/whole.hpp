// Whole parts and remainders, exactly, for every scalar.
#pragma once

#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ieee.hpp>

#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// x modulo m, for x ≥ 0 and m > 0, by binary long division. Each subtraction takes at least
/// half of what is left, so it is exact also in floating point.
template <Scalar S>
constexpr S modulo(S x, const S& m) {
  if (less(x, m)) return x;
  S part = m;
  int doublings = 0;
  for (; !less<S>(x - part, part); ++doublings) part = part + part;
  for (; doublings > 0; --doublings, part = part / S{2}) {
    if (!less(x, part)) x = x - part;
  }
  return less(x, m) ? x : S{x - m};
}

template <int I, int F>
constexpr fixed<I, F> round_down(const fixed<I, F>& x) {
  return fixed<I, F>::from_raw(std::int64_t{x.raw()} >> F << F);
}

/// The greatest whole number that is at most x, which must be finite.
template <Scalar S>
constexpr S round_down(const S& x) {
  if constexpr (!ExactScalar<S>) {
    return S{detail::round_down(x.value())};
  } else if constexpr (Ieee<S>) {
    // From this size on, every value is whole.
    if (!(x > -0x1p52 && x < 0x1p52)) return x;
    const auto toward_zero = static_cast<std::int64_t>(x);
    return static_cast<S>(toward_zero - (less(x, static_cast<S>(toward_zero)) ? 1 : 0));
  } else {
    const S part = modulo(magnitude(x), S{1});
    if (sign(x) >= 0 || sign(part) == 0) return x - part;
    return x + part - S{1};
  }
}

template <int I, int F>
constexpr bool is_odd(const fixed<I, F>& x) {
  return ((std::int64_t{x.raw()} >> F) & 1) != 0;
}

/// For a whole x.
template <Scalar S>
constexpr bool is_odd(const S& x) {
  if constexpr (!ExactScalar<S>) {
    return is_odd(x.value());
  } else {
    const S half = detail::round_down<S>(x / S{2});
    return compare<S>(half + half, x) != 0;
  }
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
