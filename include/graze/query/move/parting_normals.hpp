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

/// The move along a rounded normal that parts the shape from the piece, if that is in range.
template <Scalar S, Dimension D>
std::optional<S> overlap_along(const core<S, D>& shape, const core<S, D>& piece,
                               const vec<S, D>& normal) {
  const auto back = reach_along(shape, reversed(normal), shape.origin(), false);
  const auto front = back ? reach_along(piece, normal, shape.origin(), false) : std::nullopt;
  if (!front || is_range_end(magnitude(*front), false) || is_range_end(magnitude(*back), false))
    return std::nullopt;
  return if_in_range(sum_of(*front, *back));
}

}  // namespace GRAZE_PER_TARGET::detail
