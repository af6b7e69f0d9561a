// A number or a vector that is known to within a distance: ball arithmetic, in doubles or in `fine`
// numbers.
//
// Sizes and errors of vectors are Euclidean lengths, so a rotation does not inflate them. Sizes are
// bounds and are never read from the values. Callers scale their input to a size of 1, and the
// compiler then works out most of the errors beforehand.
#pragma once

#include <graze/number/coarse.hpp>
#include <graze/number/column.hpp>
#include <graze/number/fine.hpp>
#include <graze/number/surd.hpp>

#include <concepts>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

template <class T>
concept Real = std::same_as<T, coarse> || std::same_as<T, fine>;

template <Real T>
struct precision;

/// It holds when rounding to nearest, also twice over as on x87.
template <>
struct precision<coarse> {
  static constexpr double unit = 0x1p-53 * (1 + 0x1p-10);
  static constexpr double floor = underflow_margin;
  static constexpr bool holds(double) { return true; }
};

template <>
struct precision<fine> {
  static constexpr double unit = 0x1p-101;
  static constexpr double floor = 0x1p-106;
  static constexpr bool holds(double size) { return size < 120; }
};

template <class V>
struct real_in : std::type_identity<V> {};

template <class T, std::size_t N>
struct real_in<column<T, N>> : std::type_identity<T> {};

/// The truth is within `error` of `mid`, and neither is larger than `size`. Both bounds are short
/// of their own rounding, which `radius` adds. An error that is infinite or NaN proves nothing.
template <class V>
struct enclosed {
  using number_tag = void;
  using real = typename real_in<V>::type;

  V mid{};
  double size = 0;
  double error = 0;

  /// For a result of that size, whose last step lost up to `roundings` units of it.
  static constexpr enclosed after(const V& mid, double size, double carried, int roundings) {
    using own = precision<real>;
    const double lost = roundings * own::unit * size + own::floor;
    return {mid, size, own::holds(size) ? carried + lost : infinite_double};
  }

  [[nodiscard]] constexpr double radius() const { return error * bound_slack; }

  constexpr enclosed<real> operator[](std::size_t k) const
    requires(!Real<V>)
  {
    return {mid[k], size, error};
  }
};

template <Real T, std::size_t N>
using enclosed_column = enclosed<column<T, N>>;

/// -1 or 1 if that is certain, else 0.
template <Real T>
constexpr int sure_sign(const enclosed<T>& x) {
  const double mid = to_double(x.mid);
  const double radius = (x.error + precision<T>::floor) * bound_slack;
  return static_cast<int>(mid > radius) - static_cast<int>(mid < -radius);
}

/// No less than the truth.
constexpr double upper_bound(const enclosed<coarse>& x) {
  return x.mid.value + (x.error + precision<coarse>::unit * x.size) * bound_slack;
}

constexpr double lower_bound(const enclosed<coarse>& x) {
  return -upper_bound({-x.mid, x.size, x.error});
}

/// A number that is no less than the truth of one and no more than that of the other.
constexpr enclosed<coarse> between(const enclosed<coarse>& least, const enclosed<coarse>& most) {
  const double below = absolute((most.mid - least.mid).value) + least.error;
  return enclosed<coarse>::after(most.mid, least.size + most.size, below + most.error, 1);
}

/// The same with its size read from its value, so that a small factor shrinks a product's error.
/// A `fine` number has digits to spare, and keeps the size that the compiler knows.
template <Real T>
constexpr enclosed<T> tightened(const enclosed<T>& x) {
  if constexpr (std::same_as<T, fine>) return x;
  return {x.mid, absolute(to_double(x.mid)) + x.radius(), x.error};
}

/// A double that stands for itself, to within a register's excess digits.
template <Real T>
constexpr enclosed<T> exactly(double x, double size) {
  return enclosed<T>::after(T{x}, size, 0, 1);
}

/// No less than its length.
template <std::size_t N>
constexpr double sum_of_sizes(const column<coarse, N>& v) {
  coarse sum = abs(v.x) + abs(v.y);
  return N == 2 ? sum.value : (sum + abs(v[N - 1])).value;
}

template <std::size_t N>
constexpr enclosed_column<coarse, N> exactly(const column<coarse, N>& v) {
  return enclosed_column<coarse, N>::after(v, sum_of_sizes(v), 0, 1);
}

template <class V>
constexpr enclosed<V> operator+(const enclosed<V>& a, const enclosed<V>& b) {
  return enclosed<V>::after(a.mid + b.mid, a.size + b.size, a.error + b.error, 1);
}

template <class V>
constexpr enclosed<V> operator-(const enclosed<V>& a, const enclosed<V>& b) {
  return enclosed<V>::after(a.mid - b.mid, a.size + b.size, a.error + b.error, 1);
}

template <class V>
constexpr enclosed<V> operator-(const enclosed<V>& x) {
  return {-x.mid, x.size, x.error};
}

template <class V>
constexpr enclosed<V> abs(const enclosed<V>& x) {
  return {abs(x.mid), x.size, x.error};
}

/// It moves no further than either input does.
constexpr enclosed<coarse> maximum(const enclosed<coarse>& a, const enclosed<coarse>& b) {
  return {opaque(a.mid > b.mid ? a.mid.value : b.mid.value), a.size > b.size ? a.size : b.size,
          a.error + b.error};
}

constexpr enclosed<coarse> minimum(const enclosed<coarse>& a, const enclosed<coarse>& b) {
  return {opaque(a.mid < b.mid ? a.mid.value : b.mid.value), a.size > b.size ? a.size : b.size,
          a.error + b.error};
}

template <class V, class A, class B>
constexpr enclosed<V> bilinear(const V& mid, const enclosed<A>& a, const enclosed<B>& b,
                               int roundings) {
  return enclosed<V>::after(mid, a.size * b.size, a.size * b.error + b.size * a.error, roundings);
}

template <class V, Real T>
constexpr enclosed<V> operator*(const enclosed<V>& a, const enclosed<T>& b) {
  return bilinear(a.mid * b.mid, a, b, 1);
}

template <int Power, class V>
constexpr enclosed<V> scaled(const enclosed<V>& x) {
  return x * exactly<typename enclosed<V>::real>(power_of_two(Power), power_of_two(Power));
}

template <Real T, std::size_t N>
constexpr enclosed<T> dot(const enclosed_column<T, N>& a, const enclosed_column<T, N>& b) {
  return bilinear(dot(a.mid, b.mid), a, b, 3);
}

template <Real T, std::size_t N>
constexpr auto cross(const enclosed_column<T, N>& a, const enclosed_column<T, N>& b) {
  return bilinear(cross(a.mid, b.mid), a, b, 3);
}

template <Real T>
constexpr enclosed_column<T, 2> perpendicular(const enclosed_column<T, 2>& a) {
  return {perpendicular(a.mid), a.size, a.error};
}

/// The nearest point of a box, which moves no further than its inputs do.
template <Real T, std::size_t N>
constexpr enclosed_column<T, N> clamp(const enclosed_column<T, N>& p,
                                      const enclosed_column<T, N>& low,
                                      const enclosed_column<T, N>& high) {
  const auto held = [](T x, T least, T most) {
    T above = x < least ? least : x;
    return most < above ? most : above;
  };
  return {per_axis<N>(held, p.mid, low.mid, high.mid), low.size + high.size,
          p.error + low.error + high.error};
}

template <class V>
inline constexpr enclosed<V> unknown{{}, 1, infinite_double};

/// a / b, for a quotient that the caller knows to be no larger than `size`.
template <class V, Real T>
constexpr enclosed<V> bounded_quotient(const enclosed<V>& a, const enclosed<T>& b, double size) {
  using own = precision<T>;
  const double least = absolute(to_double(b.mid)) - b.radius() - own::floor;
  // Past this the errors would carry the quotient out of its size, and a `fine` one out of range.
  const double carried = (a.error + size * b.error + own::unit) / least;
  if (!(least > 0 && carried < size * 0x1p-24 + 0x1p-30 && own::holds(2 * size))) return unknown<V>;
  if constexpr (std::same_as<T, coarse>) {
    return enclosed<V>::after(a.mid * (1 / b.mid), size + carried, carried, 2);
  } else {
    return enclosed<V>::after(a.mid / b.mid, size + carried, carried, 4);
  }
}

template <Real T>
constexpr enclosed<T> operator/(const enclosed<T>& a, const enclosed<T>& b) {
  if constexpr (std::same_as<T, coarse>) {
    // Doubles have no range to leave, so the quotient can tell its own size.
    coarse quotient = a.mid / b.mid;
    const double size = absolute(quotient.value), least = absolute(b.mid.value) - b.radius();
    const double carried = least > 0 ? (a.error + size * b.error) / least : infinite_double;
    return enclosed<T>::after(quotient, size + carried, carried, 1);
  } else {
    const double least = absolute(to_double(b.mid)) - b.radius();
    return bounded_quotient(a, b, (absolute(to_double(a.mid)) + a.radius()) / least);
  }
}

/// For a truth that is not negative.
template <Real T>
constexpr enclosed<T> sqrt(const enclosed<T>& x) {
  const double mid = to_double(x.mid);
  const double error = x.error + precision<T>::floor;
  if (!(mid > error)) {
    const double most = square_root(absolute(mid) + error);
    return {{}, most, most};
  }
  const double root = square_root(mid);
  const double carried = error / root;
  return enclosed<T>::after(sqrt(x.mid), root + carried, carried, 1);
}

/// |v|. Its error is hardly more than v's, even where v is short.
template <Real T, std::size_t N>
constexpr enclosed<T> length(const enclosed_column<T, N>& v) {
  T squared = dot(v.mid, v.mid);
  if constexpr (std::same_as<T, coarse>) {
    // The root halves the square's relative error. What underflow loses is far below the floor.
    coarse root = sqrt(squared);
    return {root, v.size, enclosed<T>::after(root, root.value, v.error, 3).error};
  } else {
    enclosed<T> root = sqrt(enclosed<T>::after(squared, to_double(squared), 0, 3));
    return {root.mid, v.size, root.error + v.error};
  }
}

/// The same with an error that the compiler knows, for a length that nothing is divided by.
template <std::size_t N>
constexpr enclosed<coarse> distance_from_zero(const enclosed_column<coarse, N>& v) {
  return enclosed<coarse>::after(sqrt(dot(v.mid, v.mid)), v.size, v.error, 3);
}

/// It covers the largest error that `bounded_quotient` lets a unit vector have.
inline constexpr double unit_size = 1 + 0x1p-22;

/// For a caller that has v's length.
template <Real T, std::size_t N>
constexpr enclosed_column<T, N> normalized(const enclosed_column<T, N>& v,
                                           const enclosed<T>& size) {
  auto out = bounded_quotient(v, size, 1);
  out.size = unit_size;
  return out;
}

template <Real T, std::size_t N>
constexpr enclosed_column<T, N> normalized(const enclosed_column<T, N>& v) {
  return normalized(v, length(v));
}

/// The part of v along a direction.
template <Real T, std::size_t N>
constexpr enclosed_column<T, N> projected(const enclosed_column<T, N>& v,
                                          const enclosed_column<T, N>& along) {
  return along * (dot(v, along) / dot(along, along));
}

/// The nearest number from 0 to 1, and 0 for what is not a number.
constexpr coarse within_one(coarse x) {
  const double least = opaque(0.0), most = opaque(1.0);
  const double above = opaque(x.value > least ? x.value : least);
  return opaque(above < most ? above : most);
}

/// part / whole, within [0, 1], and 0 if that is not a number.
constexpr coarse share_of(coarse part, coarse whole) {
  return part > 0 ? (part < whole ? part / whole : 1) : 0;
}

/// From p to the segment from zero to `end`. It moves no further than they do, so only its own
/// roundings need care: they shift the foot along the segment by up to 8 units of p's size.
template <std::size_t N>
constexpr enclosed<coarse> distance_to_segment(const enclosed_column<coarse, N>& p,
                                               const enclosed_column<coarse, N>& end) {
  coarse share = share_of(dot(p.mid, end.mid), dot(end.mid, end.mid));
  return distance_from_zero(
      p - enclosed_column<coarse, N>::after(end.mid * share, p.size + end.size, end.error, 9));
}

/// The value of a surd whose parts are enclosures, `zero` or `one`.
template <class A, class B, class C, class D>
constexpr auto value_of(const surd<A, B, C, D>& x) {
  static_assert(std::same_as<D, one>);
  if constexpr (!Variable<C>) {
    return x.a + x.b * x.c;
  } else {
    return x.a + x.b * sqrt(x.c);
  }
}

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
