// The inverse circular functions, all through the angle of a point. In the first octant,
// atan(y/x) = atan(c) + atan((y - cx)/(x + cy)), and a tabled c leaves a short series.
#pragma once

#include <graze/scalar/elementary/real.hpp>
#include <graze/scalar/elementary/tables.hpp>

namespace GRAZE_PER_TARGET::detail::soft {

/// 1 - atan(t)/t, for t up to a little over 1/16.
template <int N>
constexpr word<N> arctangent_deficit(word<N> t) {
  return series < N == 1 ? 7 : 15, signs::alternating > (t * t, inverse_odds.data());
}

/// The angle of (x, y) in (-π, π]; 0 at the origin.
template <int N>
constexpr real<N> angle_of_point(const real<N>& y, const real<N>& x) {
  const bool steep = smaller(x, y);
  const real<N> longer = steep ? y : x;
  const real<N> shorter = steep ? x : y;
  if (longer.is_zero()) return {};
  const bool leftward = x.negative && !x.is_zero();
  const bool downward = y.negative && !y.is_zero();

  const word<N> run = longer.mantissa >> 1;
  const word<N> rise = shorter.mantissa >> (longer.exponent - shorter.exponent + 1);
  const auto k = static_cast<std::uint32_t>(rise.high >> 32) /
                 static_cast<std::uint32_t>((run.high >> 36) + 1);
  if ((k | static_cast<unsigned>(steep) | static_cast<unsigned>(leftward)) == 0) {
    // So small an angle needs its own exponent.
    const real<N> slope = y / x;
    return slope.times(~arctangent_deficit(slope.fraction()));
  }
  const word<N> c{limb{k} << 60};
  const word<N> t = (rise - c * run) / (run + c * rise);
  const word<N> octant = word<N>::from(arctangents[k]) + t * ~arctangent_deficit(t);

  // In units of 4 radians, so that π fits. A complement stands in for a negation.
  const word<N> half_turn = word<N>::from(quarter_pi);
  const word<N> axis = steep ? half_turn >> 1 : leftward ? half_turn : word<N>{};
  return real<N>::normalized(axis + (octant >> 2).flipped_if(steep != leftward), 2, downward);
}

/// √(1 - x²), in the form that does not cancel near ±1.
template <int N>
constexpr real<N> other_leg(const real<N>& x) {
  return square_root((real<N>::one() - x) * (real<N>::one() + x));
}

struct inverse_circular {
  /// The table's path has an absolute error, and serves results down to 1/16.
  static constexpr int lost_bits(int exponent) { return exponent < 0 && exponent >= -4 ? 9 : 6; }
};

struct arctangent : inverse_circular {
  template <int N>
  constexpr real<N> operator()(const real<N>& y, const real<N>& x) const {
    return angle_of_point(y, x);
  }
};

struct arcsine : inverse_circular {
  template <int N>
  constexpr real<N> operator()(const real<N>& x) const {
    return angle_of_point(x, other_leg(x));
  }
};

struct arccosine : inverse_circular {
  template <int N>
  constexpr real<N> operator()(const real<N>& x) const {
    return angle_of_point(other_leg(x), x);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::soft
