// The planes beyond which a shape is free of one piece: their normals, and how far out they lie.
#pragma once

#include <graze/query/convex/minimum_translation.hpp>
#include <graze/query/move/surface.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// The unit normal of the plane that the members span, on either side; none if they span none.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<vec<S, D>> spanned_normal(const core_pair<S, D>& cores,
                                                       const simplex_pair& members) {
  return search<S>([&](auto lift) {
    return rounded_unit(lift, plane_of(body_pair{lift, cores}, members).normal);
  });
}

/// `visit(normal)` for the normals of all facets of the differences, among others. A round shape
/// has those of its core and of its bounding box.
template <Scalar S, Dimension D, class Visit>
void for_each_parting_normal(const core<S, D>& a, const core<S, D>& b, const Visit& visit) {
  const auto list = [&](const core_pair<S, D>& cores) {
    exactly<S>([&](auto lift) {
      const body_pair pair{lift, cores};
      const auto offer = [&](const simplex_pair& members) {
        const auto normal = spanned_normal(cores, members);
        if (!normal) return;
        // Which side comes first must not depend on the stage that measured it.
        const bool is_back = compare(*normal, vec<S, D>{}) < 0;
        visit(is_back ? reversed(*normal) : *normal);
        visit(is_back ? *normal : reversed(*normal));
      };
      const auto is_far = [](const auto&, const auto&) { return false; };
      facet_proposer{pair, offer, is_far}.run();
      return true;
    });
  };
  const auto is_round = [](const core<S, D>& x) { return x.rounded() || x.curves != nullptr; };
  core<S, D> cube{layout::box, 1 << D::size, {}, make_vec<D>([](std::size_t) { return S{1}; })};
  cube.solid = true;
  if (a.curves == nullptr && b.curves == nullptr) list({&a, &b});
  if (is_round(a) || is_round(b)) list({is_round(a) ? &cube : &a, is_round(b) ? &cube : &b});
}

/// As `overlap_along`, in one rounding, for shapes that end along the normal.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<S> exact_overlap_along(const core<S, D>& shape,
                                                    const core<S, D>& piece,
                                                    const vec<S, D>& normal) {
  const auto straight = [](const core<S, D>& own, const vec<S, D>& way) {
    if (own.curves == nullptr) return std::optional{own};
    const auto tip = own.curves->support_anchor(own, way);
    return tip ? std::optional{core_of(*tip)} : std::nullopt;
  };
  const auto rear = straight(shape, reversed(normal)), ahead = straight(piece, normal);
  if (!rear || !ahead) return std::nullopt;
  const vec<S, D> from = shape.origin();
  return if_in_range(exactly<S>([&](auto lift) {
    const auto reach = [&](const core<S, D>& own, const vec<S, D>& way) {
      const body<decltype(lift), D> points{lift, own, from};
      auto best = points.position(0);
      for (int i = 1; i < own.vertex_count; ++i) {
        const auto p = points.position(i);
        if (lift.sign(dot(lift(way), p.a * best.d - best.a * p.d)) > 0) best = p;
      }
      return number::quotient(dot(lift(way), best.a) + radius_of(lift, own) * best.d, best.d);
    };
    const auto back = reach(*rear, reversed(normal)), front = reach(*ahead, normal);
    return lift.round(number::quotient(back.a * front.d + front.a * back.d, back.d * front.d));
  }));
}

/// The move along a rounded normal that parts the shape from the piece, if that is in range.
template <Scalar S, Dimension D>
std::optional<S> overlap_along(const core<S, D>& shape, const core<S, D>& piece,
                               const vec<S, D>& normal) {
  const auto back = reach_along(shape, reversed(normal), shape.origin(), false);
  const auto front = reach_along(piece, normal, shape.origin(), false);
  if ((!back && shape.curves == nullptr) || (!front && piece.curves == nullptr))
    return std::nullopt;
  // Far from the shape's origin, each reach can be out of range though their sum is not.
  const auto fits = [](const std::optional<S>& x) {
    return x && !is_range_end(magnitude(*x), false);
  };
  return fits(back) && fits(front) ? if_in_range(sum_of(*front, *back))
                                   : exact_overlap_along(shape, piece, normal);
}

}  // namespace GRAZE_PER_TARGET::detail
