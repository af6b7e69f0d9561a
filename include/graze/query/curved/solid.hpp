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
inline coarse clamped(coarse top, coarse bottom) {
  return least(most(top, coarse{0x1p-100}), bottom) * (1 / (bottom + 0x1p-300));
}

/// Zero stays zero.
inline triple<coarse> unit(const triple<coarse>& v) {
  const coarse size = dot(v, v);
  // Its square may have lost digits to underflow.
  if (size < 0x1p-900) return {};
  return sign_of(size) > 0 ? v * inverse_root(size) : v;
}

/// The part of v across a unit vector.
template <class T>
triple<T> radial(const triple<T>& v, const triple<T>& axis) {
  // In this form, rounding cannot tilt a short result toward the axis.
  return cross(axis, cross(v, axis));
}

/// Two unit vectors across a unit axis and each other, the first along the part of `guide` there.
inline std::array<triple<coarse>, 2> frame_round(const triple<coarse>& axis,
                                                 const triple<coarse>& guide) {
  const triple<coarse> second = unit(cross(axis, guide));
  return {cross(second, axis), second};
}

/// For a straight shape it holds only the radius.
struct solid {
  using V = triple<coarse>;

  solid() { number::store_by_member(); }

  form kind = form::straight;
  std::array<V, 2> ends{};
  /// Of unit length, from the first end to the second.
  V axis{};
  coarse disc{};
  coarse radius{};
  /// The side's normals are run·w + rise·axis, for each unit w across the axis.
  coarse run = 1;
  coarse rise{};

  [[nodiscard]] const V& end(int i) const { return ends[static_cast<std::size_t>(i)]; }
  [[nodiscard]] V middle() const { return (ends[0] + ends[1]) * coarse{0.5}; }

  /// From a cone's height and radius, in any unit.
  void set_slope(coarse height, coarse width) { set_slope(height, width, height * height); }
  /// Given the height's square, it need not wait for the height.
  void set_slope(coarse height, coarse width, coarse squared) {
    const coarse scale = inverse_root(squared + width * width);
    run = height * scale;
    rise = width * scale;
  }

  /// Its support function, without the radius.
  [[nodiscard]] coarse reach(const V& n) const {
    const coarse rim = disc * length(cross(n, axis));
    const coarse first = dot(n, ends[0]);
    const coarse second = dot(n, ends[1]);
    return kind == form::cone ? most(first + rim, second) : most(first, second) + rim;
  }

  /// Its point nearest to p. However that is rounded, it lies in the shape.
  [[nodiscard]] V nearest(const V& p) const {
    const V line = ends[1] - ends[0];
    const coarse total = abs(dot(line, axis));
    const coarse height = dot(p - ends[0], axis);
    const V aside = p - ends[0] - axis * height;
    const coarse distance = length(aside);
    coarse part = clamped(height, total);
    coarse width = disc;
    if (kind == form::cone) {
      // From outside the side, the way in is slanted, and so ends lower.
      const coarse outside = most((distance - disc) * run + height * rise, coarse{0x1p-100});
      part = clamped(height - outside * rise, total);
      width = disc - disc * part;
    }
    return ends[0] + line * part + aside * clamped(width, distance);
  }

  /// Near `support` and quicker, for an n shorter than 4. It may lie outside by 2^-30.
  [[nodiscard]] V toward(const V& n) const {
    const V aside = n - axis * dot(n, axis);
    return leading_end(n, aside * (disc * inverse_root(dot(aside, aside) + coarse{0x1p-36})));
  }

  /// For an n no shorter than 2^-300. It falls short by 2^-40 of the radius at most.
  [[nodiscard]] V support(const V& n) const {
    // What rounding leaves of a normal along the axis may point anywhere, even out of the cap.
    const V aside = radial(n, axis);
    const bool leans = dot(aside, aside) > dot(n, n) * coarse{0x1p-80};
    const coarse scale = leans ? disc * inverse_root(dot(aside, aside)) : coarse{};
    return leading_end(n, aside * scale);
  }

  /// Of the two ends of a line along the side. Indexing spares a branch that cannot be predicted.
  [[nodiscard]] V leading_end(const V& n, const V& rim) const {
    const coarse rise_along = dot(n, ends[1] - ends[0]);
    if (kind != form::cone) return ends[static_cast<std::size_t>(rise_along > coarse{})] + rim;
    const std::array both{ends[0] + rim, ends[1]};
    return both[static_cast<std::size_t>(rise_along > dot(n, rim))];
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved
