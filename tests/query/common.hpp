// Short names for worked cases in fixed64.
#pragma once

#include <graze/graze.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <ostream>

#include "support/outcome.hpp"

namespace graze {

template <Dimension D>
void PrintTo(const vec<fixed64, D>& p, std::ostream* out) {
  for (std::size_t k = 0; k < D::size; ++k) *out << (k == 0 ? "(" : ", ") << p[k];
  *out << ")";
}

namespace worked {

using reference::error_of;
using S = fixed64;
using V2 = vec<S, d2>;
using V3 = vec<S, d3>;

inline constexpr S raw = S::from_raw(1);
inline constexpr S top = std::numeric_limits<S>::max();
inline constexpr S half = S{1} / S{2};

constexpr V2 v(S x, S y) { return {x, y}; }
constexpr V3 v(S x, S y, S z) { return {x, y, z}; }

template <Dimension D>
constexpr aabb<S, D> box(const vec<S, D>& min, const vec<S, D>& max) {
  return aabb<S, D>::from_min_max(min, max);
}

/// Turns +x to (3/5, 4/5).
inline constexpr rotation<S, d2> tilt2{S{1}, half};
inline constexpr rotation<S, d3> tilt3{S{1}, S{0}, S{0}, half};
/// No axis stays an axis.
inline constexpr rotation<S, d3> skew{S{1}, S{1} / S{3}, S{1} / S{5}, S{1} / S{7}};

}  // namespace worked

}  // namespace graze
