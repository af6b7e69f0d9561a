#pragma once

#include <graze/linear/vec.hpp>
#include <graze/scalar/ladder.hpp>

namespace graze {

/// The sign of det(b - a, c - a): 1 if a, b, c turn counter-clockwise, 0 if they are in line.
template <Scalar S>
constexpr int orientation(const vec<S, d2>& a, const vec<S, d2>& b, const vec<S, d2>& c) {
  constexpr auto area = [](auto lift, const auto& p, const auto& q, const auto& r) {
    return cross(lift.offset(p, q), lift.offset(p, r));
  };
  return exact_sign(area, a, b, c);
}

/// The sign of det(b - a, c - a, d - a): 1 if a, b, c turn counter-clockwise as seen from d.
template <Scalar S>
constexpr int orientation(const vec<S, d3>& a, const vec<S, d3>& b, const vec<S, d3>& c,
                          const vec<S, d3>& d) {
  constexpr auto volume = [](auto lift, const auto& p, const auto& q, const auto& r,
                             const auto& s) {
    return dot(cross(lift.offset(p, q), lift.offset(p, r)), lift.offset(p, s));
  };
  return exact_sign(volume, a, b, c, d);
}

}  // namespace graze
