// A cylinder or cone in floating point.
#pragma once

#include <graze/query/curved/geometry.hpp>

#include <array>
#include <cstddef>

namespace graze::detail::curved {

template <class T>
T most(const T& a, const T& b) {
  return a < b ? b : a;
}

template <class T>
T least(const T& a, const T& b) {
  return b < a ? b : a;
}

template <class T>
triple<coarse> roughly(const triple<T>& v) {
  return {to_double(v.x), to_double(v.y), to_double(v.z)};
}

/// The size of the largest coordinate.
template <class T>
T extent(const triple<T>& v) {
  return most(abs(v.x), most(abs(v.y), abs(v.z)));
}

template <class T>
T length(const triple<T>& v) {
  return sqrt(dot(v, v));
}

/// Zero stays zero.
template <class T>
triple<T> unit(const triple<T>& v) {
  const T size = dot(v, v);
  if constexpr (std::same_as<T, coarse>) {
    // Its square may have lost digits to underflow.
    if (size < 0x1p-900) return {};
  }
  return sign_of(size) > 0 ? v * inverse_root(size) : v;
}

/// The part of v across a unit vector.
template <class T>
triple<T> radial(const triple<T>& v, const triple<T>& axis) {
  // In this form, rounding cannot tilt a short result toward the axis.
  return cross(axis, cross(v, axis));
}

/// Two unit vectors across a unit axis and each other, the first along the part of `guide` there.
template <class T>
std::array<triple<T>, 2> frame_round(const triple<T>& axis, const triple<T>& guide) {
  const triple<T> second = unit(cross(axis, guide));
  return {cross(second, axis), second};
}

/// For a straight shape it holds only the radius.
template <class T>
struct solid {
  form kind = form::straight;
  std::array<triple<T>, 2> ends{};
  /// Of unit length, from the first end to the second.
  triple<T> axis{};
  T disc{};
  T radius{};
  /// The side's normals are run·w + rise·axis, for each unit w across the axis.
  T run = 1;
  T rise{};

  [[nodiscard]] const triple<T>& end(int i) const { return ends[static_cast<std::size_t>(i)]; }
  [[nodiscard]] triple<T> middle() const { return (ends[0] + ends[1]) * T{0.5}; }

  /// From a cone's height and radius, in any unit.
  void set_slope(const T& height, const T& width) {
    const T scale = inverse_root(height * height + width * width);
    run = height * scale;
    rise = width * scale;
  }

  /// Its support function, without the radius.
  [[nodiscard]] T reach(const triple<T>& n) const {
    const T rim = disc * length(cross(n, axis));
    const T first = dot(n, ends[0]);
    const T second = dot(n, ends[1]);
    return kind == form::cone ? most(first + rim, second) : most(first, second) + rim;
  }

  /// For an n no shorter than 2^-300. It falls short by 2^-40 of the radius at most.
  [[nodiscard]] triple<T> support(const triple<T>& n) const {
    // What rounding leaves of a normal along the axis may point anywhere, even out of the cap.
    const triple<T> aside = radial(n, axis);
    const bool leans = dot(aside, aside) > dot(n, n) * T{0x1p-80};
    const triple<T> rim = leans ? unit(aside) * disc : triple<T>{};
    const triple<T> first = ends[0] + rim;
    const triple<T> second = kind == form::cone ? ends[1] : ends[1] + rim;
    return dot(n, second - first) > T{} ? second : first;
  }
};

}  // namespace graze::detail::curved
