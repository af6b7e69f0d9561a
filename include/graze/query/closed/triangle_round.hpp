// A triangle against a point, a ball or a capsule. The nearest point of the triangle lies under an
// end, or where the capsule's segment crosses it, or else on an edge that an end lies outside of.
#pragma once

#include <graze/query/closed/cast_facet.hpp>
#include <graze/query/closed/rods.hpp>
#include <graze/query/closed/triangles.hpp>

#include <bit>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// A triangle's edges from its first corner, and their products.
template <class Edge, class Square, class Product, class Area>
struct spanned {
  Edge u, v;
  Square uu, vv;
  Product uv;
  /// The normal's squared length.
  Area whole;
};

template <class Lift, Scalar S, Dimension D>
constexpr auto span_of(Lift lift, const triangle<S, D>& t) {
  auto u = pooled_by_length(lift.offset(t.a(), t.b()));
  auto v = pooled_by_length(lift.offset(t.a(), t.c()));
  auto uu = length_squared(u), vv = length_squared(v);
  auto uv = dot(u, v);
  auto whole = uu * vv - square(uv);
  return spanned<decltype(pooled_by_length(u)), decltype(uu), decltype(uv), decltype(whole)>{
      u, v, uu, vv, uv, whole};
}

/// Bit k is set unless p lies strictly inside edge k. A flat triangle has no inside.
template <class Lift, class Span, class Offset>
constexpr unsigned edges_facing(Lift lift, const Span& t, const Offset& p) {
  auto pu = dot(p, t.u), pv = dot(p, t.v);
  auto of_b = pu * t.vv - pv * t.uv, of_c = pv * t.uu - pu * t.uv;
  const auto outside = [&](const auto& weight) {
    return static_cast<unsigned>(lift.template below<false>(weight));
  };
  return outside(of_c) | (outside(t.whole - (of_b + of_c)) << 1U) | (outside(of_b) << 2U);
}

/// Whether `meets` holds for one of the edges in the mask.
template <Scalar S, Dimension D, class Meets>
constexpr bool any_edge(const triangle<S, D>& t, unsigned mask, const Meets& meets) {
  auto corners = corners_round(t);
  for (; mask != 0; mask &= mask - 1) {
    auto k = static_cast<std::size_t>(std::countr_zero(mask));
    if (meets(edge_view<S, D>{corners[k], corners[k + 1]})) return true;
  }
  return false;
}

template <bool Strict, Scalar S, Dimension D, Round B>
constexpr bool closed_form(const triangle<S, D>& a, const B& b) {
  const auto formula = [](auto lift, const auto& t, const auto& q) {
    auto span = span_of(lift, t);
    auto offset = pooled(lift.offset(t.a(), center_of(q)));
    auto reach = thickness(lift, q);
    int over_plane = -1;
    if constexpr (D::size == 3) {
      auto height = dot(offset, cross(span.u, span.v));
      over_plane = lift.sign(square(height) - square(reach) * span.whole);
      if (over_plane > 0) return false;
    }
    const unsigned facing = edges_facing(lift, span, offset);
    if (facing == 0) return closes<Strict>(over_plane);
    return any_edge(t, facing, [&](const auto& edge) {
      return closes<Strict>(clearance_of(lift, edge, center_of(q), reach));
    });
  };
  return settle(formula, a, b);
}

template <bool Strict, Scalar S, Dimension D>
constexpr bool closed_form(const triangle<S, D>& a, const capsule<S, D>& b) {
  if (!is_thick(b)) {
    const segment<S, D> bare{b.a(), b.b()};
    if constexpr (D::size == 2) {
      return closed_form<Strict>(a, bare);
    } else {
      return closed_form<Strict>(bare, a);
    }
  }
  const auto formula = [](auto lift, const auto& t, const auto& rod) {
    auto span = span_of(lift, t);
    auto start = pooled(lift.offset(t.a(), rod.a())), end = pooled(lift.offset(t.a(), rod.b()));
    auto reach = lift(rod.radius());
    int over_a = -1, over_b = -1;
    if constexpr (D::size == 3) {
      auto normal = cross(span.u, span.v);
      auto height_a = dot(start, normal), height_b = dot(end, normal);
      auto limit = square(reach) * span.whole;
      over_a = lift.sign(square(height_a) - limit);
      over_b = lift.sign(square(height_b) - limit);
      if (const int side = lift.sign(height_a); side * lift.sign(height_b) < 0) {
        auto moment = cross(start, end);
        auto of_b = dot(span.v, moment);
        auto of_c = -dot(span.u, moment);
        auto of_a = (height_a - height_b) - (of_b + of_c);
        if (all_agree<false>(lift, height_a, side, of_a, of_b, of_c)) return true;
      } else if (over_a > 0 && over_b > 0) {
        return false;
      }
    }
    const unsigned facing_a = edges_facing(lift, span, start);
    if (facing_a == 0 && closes<Strict>(over_a)) return true;
    const unsigned facing_b = edges_facing(lift, span, end);
    if (facing_b == 0 && closes<Strict>(over_b)) return true;
    return any_edge(t, facing_a | facing_b, [&](const auto& edge) {
      return closes<Strict>(rod_clearance(lift, edge, rod, reach));
    });
  };
  return settle(formula, a, b);
}

}  // namespace GRAZE_PER_TARGET::detail
