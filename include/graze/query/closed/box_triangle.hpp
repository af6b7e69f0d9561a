// A box against a triangle: the box's axes, their cross products with the triangle's edges, and
// the triangle's normal. A flat triangle or box needs no others.
#pragma once

#include <graze/query/closed/axes.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

template <bool Strict, Box B, Scalar S, Dimension D>
constexpr bool closed_form(const B& a, const triangle<S, D>& b) {
  const auto formula = [](auto lift, const auto& box, const auto& corners) {
    // The corners are 0, u and v.
    auto view = view_of(lift, box, corners.a());
    auto u = view.frame.back(pooled(lift.offset(corners.a(), corners.b())));
    auto v = view.frame.back(pooled(lift.offset(corners.a(), corners.c())));
    const auto face_gap = [](const auto& center, const auto& half, const auto& p, const auto& q) {
      auto high = maximum(maximum(p, q), number::zero{});
      auto depth = maximum(-minimum(p, q), number::zero{});
      return maximum(center - high, -center - depth) - half;
    };
    if (separates<Strict>(lift,
                          number::per_axis<D::size>(face_gap, view.center, view.half, u, v))) {
      return false;
    }
    // Across each of these edges, the triangle's shadow runs from 0 to the normal's component.
    auto normal = cross(u, v);
    auto middle = scaled<-1>(normal);
    const auto across = [&](const auto& edge) {
      auto gaps =
          abs(cross(view.center, edge) - middle) - (abs(middle) + shadow_across(view.half, edge));
      return static_cast<unsigned>(separates_across<Strict>(lift, gaps, edge));
    };
    unsigned apart = across(-u) | across(v) | across(v - u);
    if constexpr (D::size == 3) {
      auto gap = abs(dot(view.center, normal)) - dot(view.half, abs(normal));
      apart |= static_cast<unsigned>(separates<Strict>(
          lift, gap, [&](std::size_t) { return lift.sign(widest(abs(normal))) != 0; }));
    }
    return apart == 0;
  };
  return settle(formula, a, b);
}

}  // namespace GRAZE_PER_TARGET::detail
