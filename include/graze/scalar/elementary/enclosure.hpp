// Numbers of any precision with a proven error bound, for the elementary functions of `rational`.
// They share no code and no table with the other scalars' functions, which they are a check on.
#pragma once

#include <graze/number/fraction.hpp>

namespace GRAZE_PER_TARGET::detail::enclosed {

using integer = number::big_integer;

inline int bit_count(const integer& x) {
  return x.is_zero() ? 0 : static_cast<int>(msb(abs(x))) + 1;
}

/// x/2^shift, toward zero.
inline integer truncated(const integer& x, int shift) {
  const integer size = abs(x) >> static_cast<unsigned>(shift);
  return x.sign() < 0 ? -size : size;
}

/// Some number within (middle ± radius)/2^places. The operands of an operation share `places`.
struct enclosure {
  integer middle;
  integer radius;
  int places = 0;

  static enclosure of(const integer& top, const integer& bottom, int places) {
    return {number::shifted(top, places) / bottom, 1, places};
  }

  [[nodiscard]] enclosure whole(const integer& k) const {
    return {number::shifted(k, places), 0, places};
  }

  [[nodiscard]] bool may_be_zero() const { return abs(middle) <= radius; }

  friend enclosure operator-(const enclosure& x) { return {-x.middle, x.radius, x.places}; }
  friend enclosure operator-(const enclosure& a, const enclosure& b) { return a + -b; }

  friend enclosure operator+(const enclosure& a, const enclosure& b) {
    return {a.middle + b.middle, a.radius + b.radius, a.places};
  }

  friend enclosure operator*(const enclosure& a, const enclosure& b) {
    const integer spread = abs(a.middle) * b.radius + (abs(b.middle) + b.radius) * a.radius;
    return {truncated(a.middle * b.middle, a.places), truncated(spread, a.places) + 2, a.places};
  }

  /// This times top/bottom, for bottom > 0.
  [[nodiscard]] enclosure times(const integer& top, const integer& bottom = 1) const {
    return {middle * top / bottom, radius * abs(top) / bottom + 2, places};
  }

  /// For a divisor that cannot be zero.
  friend enclosure operator/(const enclosure& a, const enclosure& b) {
    const integer size = abs(b.middle);
    const integer spread = number::shifted(a.radius * size + abs(a.middle) * b.radius, a.places);
    return {number::shifted(a.middle, a.places) / b.middle, spread / (size * (size - b.radius)) + 2,
            a.places};
  }
};

/// √(top/bottom)
inline enclosure root(const integer& top, const integer& bottom, int places) {
  return {number::floor_root(number::shifted(top, 2 * places) / bottom), 2, places};
}

/// The sum of a series in which `next(term, n)` is term n. From the first term that may be zero,
/// each must be at most half the one before, so that twice that term covers all the rest.
template <class Next>
enclosure sum(enclosure term, const Next& next) {
  enclosure total = term.whole(0);
  for (int n = 1; !term.may_be_zero(); ++n) {
    total = total + term;
    term = next(term, n);
  }
  total.radius += 4 * term.radius;
  return total;
}

/// atan(x) for side -1 and atanh(x) for side 1, where |x| ≤ 2/3.
inline enclosure odd_series(const enclosure& x, int side) {
  const enclosure square = x * x;
  return sum(x, [&](const enclosure& term, int n) {
    return (term * square).times(side * (2 * n - 1), 2 * n + 1);
  });
}

/// By Machin's formula.
inline enclosure pi(int places) {
  return odd_series(enclosure::of(1, 5, places), -1).times(16) -
         odd_series(enclosure::of(1, 239, places), -1).times(4);
}

inline enclosure ln_two(int places) { return odd_series(enclosure::of(1, 3, places), 1).times(2); }

/// The whole number nearest to x/unit, as far as the middles tell.
inline integer nearest_multiple(const enclosure& x, const enclosure& unit) {
  return (2 * x.middle + x.middle.sign() * unit.middle) / (2 * unit.middle);
}

/// sin(x + quarters·π/2). The places must exceed the bits of x's whole part by a limb or more.
inline enclosure sine(const enclosure& x, unsigned quarters) {
  const enclosure right_angle = pi(x.places).times(1, 2);
  const integer count = nearest_multiple(x, right_angle);
  const enclosure r = x - right_angle.times(count);
  const int quadrant = static_cast<int>((count % 4 + 4 + quarters) % 4);
  const int odd = 1 - quadrant % 2;
  const enclosure square = r * r;
  const enclosure value = sum(odd == 1 ? r : r.whole(1), [&](const enclosure& term, int n) {
    return (term * square).times(-1, integer{2 * n + odd - 1} * (2 * n + odd));
  });
  return quadrant < 2 ? value : -value;
}

/// The angle of (x, y), where y has the sign of `side` and the longer of the two is about 1.
inline enclosure angle(enclosure y, const enclosure& x, int side) {
  if (side < 0) y = -y;
  // Turning back by eighths of a turn needs only sums, and ends with a slope of 1/2 or less.
  enclosure along = x;
  int eighths = 0;
  for (; 2 * abs(y.middle) > along.middle; ++eighths) {
    const enclosure turned = along + y;
    y = y - along;
    along = turned;
  }
  const enclosure value = pi(x.places).times(eighths, 4) + odd_series(y / along, -1);
  return side < 0 ? -value : value;
}

/// log(top/bottom), for positive integers.
inline enclosure logarithm(const integer& top, const integer& bottom, int places) {
  const int twos = bit_count(top) - bit_count(bottom);
  const integer a = number::shifted(top, twos < 0 ? -twos : 0);
  const integer b = number::shifted(bottom, twos > 0 ? twos : 0);
  return ln_two(places).times(twos) + odd_series(enclosure::of(a - b, a + b, places), 1).times(2);
}

/// e^x, for |x| ≤ 1/2.
inline enclosure exponential(const enclosure& x) {
  return sum(x.whole(1), [&](const enclosure& term, int n) { return (term * x).times(1, n); });
}

}  // namespace GRAZE_PER_TARGET::detail::enclosed
