// A cylinder or cone in floating point.
#pragma once

#include <graze/query/curved/geometry.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

template <class T>
T most(const T& a, const T& b) {
  return a < b ? b : a;
}

template <class T>
T least(const T& a, const T& b) {
  return b < a ? b : a;
}

/// On bare doubles, these compile to one instruction and no branch.
inline coarse most(coarse a, coarse b) { return a.value < b.value ? b.value : a.value; }
inline coarse least(coarse a, coarse b) { return b.value < a.value ? b.value : a.value; }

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

/// top / bottom, brought between 0 and 1, for a bottom that is not negative.
template <class T>
T clamped(const T& top, const T& bottom) {
  return least(most(top, T{0x1p-100}), bottom) * (1 / (bottom + T{0x1p-300}));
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
  void set_slope(const T& height, const T& width) { set_slope(height, width, height * height); }
  /// Given the height's square, it need not wait for the height.
  void set_slope(const T& height, const T& width, const T& squared) {
    const T scale = inverse_root(squared + width * width);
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

  /// Its point nearest to p. However that is rounded, it lies in the shape.
  [[nodiscard]] triple<T> nearest(const triple<T>& p) const {
    const triple<T> line = ends[1] - ends[0];
    const T total = abs(dot(line, axis));
    const T height = dot(p - ends[0], axis);
    const triple<T> aside = p - ends[0] - axis * height;
    const T distance = length(aside);
    T part = clamped(height, total);
    T width = disc;
    if (kind == form::cone) {
      // From outside the side, the way in is slanted, and so ends lower.
      const T outside = most((distance - disc) * run + height * rise, T{0x1p-100});
      part = clamped(height - outside * rise, total);
      width = disc - disc * part;
    }
    return ends[0] + line * part + aside * clamped(width, distance);
  }

  /// Near `support` and quicker, for an n shorter than 4. It may lie outside by 2^-30.
  [[nodiscard]] triple<T> toward(const triple<T>& n) const {
    const triple<T> aside = n - axis * dot(n, axis);
    return leading_end(n, aside * (disc * inverse_root(dot(aside, aside) + T{0x1p-36})));
  }

  /// For an n no shorter than 2^-300. It falls short by 2^-40 of the radius at most.
  [[nodiscard]] triple<T> support(const triple<T>& n) const {
    // What rounding leaves of a normal along the axis may point anywhere, even out of the cap.
    const triple<T> aside = radial(n, axis);
    const bool leans = dot(aside, aside) > dot(n, n) * T{0x1p-80};
    const T scale = leans ? disc * inverse_root(dot(aside, aside)) : T{};
    return leading_end(n, aside * scale);
  }

  /// Of the two ends of a line along the side. Indexing spares a branch that cannot be predicted.
  [[nodiscard]] triple<T> leading_end(const triple<T>& n, const triple<T>& rim) const {
    const T rise_along = dot(n, ends[1] - ends[0]);
    if (kind != form::cone) return ends[static_cast<std::size_t>(rise_along > T{})] + rim;
    const std::array both{ends[0] + rim, ends[1]};
    return both[static_cast<std::size_t>(rise_along > dot(n, rim))];
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved
