// Stored values in doubles or in `fine` numbers.
//
// Everything in this folder is a filter. Doubles propose an answer, and it is given only if bounds
// on the errors prove it. Else the exact code runs, so no limit here decides anything.
#pragma once

#include <graze/linear/rotation.hpp>
#include <graze/scalar/quick.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

using number::coarse;
using number::column;
using number::fine;

/// Bounds the error of a placed point or edge, or of a difference of two, as a share of the pair's
/// span. A matrix entry is off by 25 roundings at most, and so a point by 56 of its terms' size.
inline constexpr double rough_error = 0x1p-46;

/// The same in `fine` numbers. It is 2^-97 of their unit, which may be twice the span; that counts
/// three times over in a witness.
inline constexpr double fine_error = 0x1p-94;

/// Between these no product overflows, and what underflows or is flushed is lost in the errors.
inline constexpr double least_span = 0x1p-28;
inline constexpr double greatest_span = 0x1p120;

/// No less than its length.
template <std::size_t N>
double length_bound(const column<coarse, N>& v) {
  const coarse sum = abs(v.x) + abs(v.y);
  return N == 2 ? sum.value : (sum + abs(v[N - 1])).value;
}

/// Infinite outside those limits, so that it proves nothing.
inline double checked_span(double span) {
  return span > least_span && span < greatest_span ? span : number::infinite_double;
}

/// Bounds the error of a gap that a separating plane or a pair of points shows.
inline double slack_for(double span) { return 8 * rough_error * span; }

/// The least power of two above x > 0.
inline int power_above(double x) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(x) >> 52) - 1022;
}

/// Brings stored values into T.
template <class T, Scalar S>
struct reader;

template <Scalar S>
struct reader<coarse, S> {
  coarse operator()(const S& x) const { return quick_form<S>::rough(x); }
  coarse operator()(const S& from, const S& to) const { return quick_form<S>::rough(from, to); }
  static coarse unit(const S& x) { return quick_form<S>::rough(x); }
};

template <Scalar S>
struct reader<fine, S> {
  /// Lengths count in units of 2^power.
  int power;

  fine operator()(const S& x) const { return quick_form<S>::finely(x, power); }
  fine operator()(const S& from, const S& to) const { return (*this)(to) - (*this)(from); }
  static fine unit(const S& x) { return quick_form<S>::finely(x, 0); }
};

// Doubles are turned in line, and the far longer code for `fine` numbers is there once.
template <std::size_t N>
column<coarse, N> product(const turn<coarse, N>& m, const column<coarse, N>& v) {
  return m * v;
}
template <std::size_t N>
GRAZE_WHOLE column<fine, N> product(const turn<fine, N>& m, const column<fine, N>& v) {
  return m * v;
}
template <std::size_t N>
column<coarse, N> back_product(const turn<coarse, N>& m, const column<coarse, N>& v) {
  return m.back(v);
}
template <std::size_t N>
GRAZE_WHOLE column<fine, N> back_product(const turn<fine, N>& m, const column<fine, N>& v) {
  return m.back(v);
}

/// Sets the rows of the matrix. False for a norm so small that the bounds on errors do not hold.
template <class T, Scalar S, Dimension D>
GRAZE_WHOLE bool set_rows(turn<T, D::size>& matrix, const rotation<S, D>& q) {
  constexpr auto read = reader<T, S>::unit;
  const T w = read(q.w()), x = read(q.x()), y = read(q.y()), z = read(q.z());
  const T one{number::one{}};
  const T norm = D::size == 2 ? w * w + z * z : (w * w + x * x) + (y * y + z * z);
  if (!(to_double(norm) > 0.125)) return false;
  const T scale = (one + one) / norm;
  if constexpr (D::size == 2) {
    const T cosine = one - z * z * scale;
    const T sine = w * z * scale;
    matrix.rows = {{{cosine, -sine}, {sine, cosine}}};
  } else {
    const T sx = x * scale, sy = y * scale, sz = z * scale;
    const T xx = x * sx, yy = y * sy, zz = z * sz, xy = x * sy, xz = x * sz, yz = y * sz;
    const T wx = w * sx, wy = w * sy, wz = w * sz;
    matrix.rows = {{{one - (yy + zz), xy - wz, xz + wy},
                    {xy + wz, one - (xx + zz), yz - wx},
                    {xz - wy, yz + wx, one - (xx + yy)}}};
  }
  return true;
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
