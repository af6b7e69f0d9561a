// How a stored scalar becomes a `real`, and how a `real` rounds back.
#pragma once

#include <graze/scalar/elementary/real.hpp>
#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ieee.hpp>

#include <cstdint>
#include <limits>

namespace GRAZE_PER_TARGET::detail::soft {

/// The top `kept` ≤ 64 bits of a mantissa as an integer, rounded to nearest, ties to even.
/// It stops at the largest limb, which is past every format's range.
template <int N>
constexpr limb rounded_digits(word<N> mantissa, int kept) {
  if (kept < 0) return 0;
  const limb whole = whole_part(mantissa, kept);
  word<N> rest = mantissa << kept;
  rest.high |= whole & 1;
  return whole + static_cast<limb>(word<N>::half() < rest && whole != ~limb{0});
}

/// Whether an error of 2^lost_bits units leaves `rounded_digits` as it is.
constexpr bool clear_of_tie(word<1> mantissa, int kept, int lost_bits) {
  if (kept + lost_bits > 61) return false;
  if (kept < 0) return kept < -1;
  const limb error = limb{1} << (kept + lost_bits);
  return (mantissa.high << kept) - (word<1>::half().high - error) > 2 * error;
}

/// For the scalars whose values fit one limb. `kept` is the count of mantissa bits that a result
/// of that exponent has room for.
template <class S>
struct format {};

template <int I, int F>
struct format<fixed<I, F>> {
  static constexpr real<1> load(fixed<I, F> x) { return real<1>::from_integer(x.raw(), -F); }
  static constexpr int kept(int exponent) { return exponent + F; }

  template <int N>
  static constexpr measured<fixed<I, F>> round(const real<N>& x) {
    using limits = std::numeric_limits<fixed<I, F>>;
    const limb size = x.exponent > I ? ~limb{0} : rounded_digits(x.mantissa, kept(x.exponent));
    const auto minus = static_cast<limb>(x.negative);
    if (size > static_cast<limb>(limits::max().raw()) + minus) [[unlikely]] {
      return {x.negative ? limits::lowest() : limits::max(), true};
    }
    return {fixed<I, F>::from_raw(static_cast<std::int64_t>((size ^ (0 - minus)) + minus))};
  }
};

template <Ieee T>
struct format<T> {
  using grid = ieee_grid<T>;

  static constexpr real<1> load(T x) {
    const auto [mantissa, exponent] = grid::parts(grid::index(x));
    return real<1>::from_integer(mantissa, exponent);
  }

  static constexpr int kept(int exponent) {
    const int room = exponent - grid::least_exponent;
    return room < std::numeric_limits<T>::digits ? room : std::numeric_limits<T>::digits;
  }

  template <int N>
  static constexpr measured<T> round(const real<N>& x) {
    std::int64_t index = grid::highest + 1;
    if (x.exponent <= std::numeric_limits<T>::max_exponent) {
      const int bits = kept(x.exponent);
      // A mantissa that rounds up to the next power of two carries into the exponent.
      index = (std::int64_t{x.exponent - bits - grid::least_exponent} << grid::fraction_bits) +
              static_cast<std::int64_t>(rounded_digits(x.mantissa, bits));
    }
    const bool saturated = index > grid::highest;
    if (saturated) index = grid::highest;
    return {grid::value(x.negative ? -index : index), saturated};
  }
};

template <class S>
concept OneLimb = requires(const S x) { format<S>::load(x); };

}  // namespace GRAZE_PER_TARGET::detail::soft
