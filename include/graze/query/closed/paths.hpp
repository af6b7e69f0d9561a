// Two rays or segments. Unless their lines are skew or parallel they cross, at parameters that any
// component of the cross products gives.
#pragma once

#include <graze/query/closed/upright.hpp>
#include <graze/query/settle.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// A component that is not zero, or 0 as the sign if there is none.
struct live_axis {
  std::size_t index = 0;
  int sign = 0;
};

template <class Lift, class T>
constexpr live_axis live_axis_of(Lift lift, const T& v) {
  if constexpr (number::Number<T>) {
    return {0, lift.sign(v)};
  } else {
    if (const int side = lift.sign(v.x); side != 0) return {0, side};
    if (const int side = lift.sign(v.y); side != 0) return {1, side};
    return {2, lift.sign(v.z)};
  }
}

/// The plane across an axis, in which a cross product is that component of the one in space.
template <class T, std::size_t N>
constexpr number::column<T, 2> seen_along(std::size_t axis, const number::column<T, N>& v) {
  if constexpr (N == 3) {
    if (axis == 0) return {v.y, v.z};
    if (axis == 1) return {v.z, v.x};
  }
  return {v.x, v.y};
}

template <bool Strict, Path A, Path B>
constexpr bool closed_form(const A& a, const B& b) {
  using D = dimension_of<A>;
  if constexpr (Strict && D::size == 3) return false;
  const auto formula = []<class Lift>(Lift lift, const auto& p, const auto& q) {
    if constexpr (!StaticFilter<Lift>) {
      if (runs_along_an_axis(p) && runs_along_an_axis(q)) return ranges_meet<Strict>(p, q);
    }
    auto u = pooled(step_of(lift, p));
    auto v = pooled(step_of(lift, q));
    auto offset = pooled(lift.offset(start_of(p), start_of(q)));
    auto normal = cross(u, v);
    if constexpr (D::size == 3) {
      if (lift.sign(dot(offset, normal)) != 0) return false;
    }
    const live_axis axis = live_axis_of(lift, normal);
    if (axis.sign == 0) [[unlikely]] {
      return !Strict && live_axis_of(lift, cross(offset, u)).sign == 0 &&
             live_axis_of(lift, cross(offset, v)).sign == 0 && ranges_meet<false>(p, q);
    }
    const auto area = [&](const auto& x, const auto& y) {
      return cross(seen_along(axis.index, x), seen_along(axis.index, y));
    };
    const auto agrees = [&](const auto& x) { return closes<Strict>(-axis.sign * lift.sign(x)); };
    auto s = area(offset, v);
    auto t = area(offset, u);
    return agrees(s) && agrees(t) && (!HasEnd<A> || agrees(area(u, v) - s)) &&
           (!HasEnd<B> || agrees(area(u, v) - t));
  };
  return settle(formula, a, b);
}

}  // namespace GRAZE_PER_TARGET::detail
