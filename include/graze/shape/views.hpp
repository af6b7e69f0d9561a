// Corners and edges as lazy ranges. Kept apart, since range-v3 is slow to compile.
#pragma once

#include <graze/shape/aabb.hpp>
#include <graze/shape/convex.hpp>
#include <graze/shape/obb.hpp>
#include <graze/shape/segment.hpp>
#include <graze/shape/triangle.hpp>

#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

template <class F>
constexpr auto indexed(std::size_t count, F f) {
  return ranges::views::transform(ranges::views::iota(std::size_t{0}, count), f);
}

template <class Points>
constexpr auto cyclic_edges(Points points) {
  return indexed(points.size(), [points](std::size_t i) {
    return segment{points[i], points[(i + 1) % points.size()]};
  });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// In the order of `aabb::corner`.
template <Scalar S, Dimension D>
constexpr auto corners(const aabb<S, D>& box) {
  return detail::indexed(box.corner_count, [box](std::size_t i) { return box.corner(i); });
}

/// As anchors, since a corner of an obb is rarely representable.
template <Scalar S, Dimension D>
constexpr auto corners(const obb<S, D>& box) {
  return detail::indexed(box.corner_count,
                         [box](std::size_t i) { return anchor{box.frame(), box.local_corner(i)}; });
}

/// ab, bc, ca.
template <Scalar S, Dimension D>
constexpr auto edges(const triangle<S, D>& t) {
  return detail::cyclic_edges(std::array{t.a(), t.b(), t.c()});
}

/// From each point to the next, and from the last to the first. The range reads the loop's points.
template <Scalar S>
constexpr auto edges(const convex_view<S, d2>& loop) {
  return detail::cyclic_edges(loop.points());
}

template <Scalar S>
auto edges(const convex<S, d2>& loop) {
  return edges(loop.view());
}

template <Scalar S>
void edges(const convex<S, d2>&&) = delete;

}  // namespace graze
