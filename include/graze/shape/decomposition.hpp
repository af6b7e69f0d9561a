// A polygon's solid as triangles or as convex parts, in O(n log n) time. They have no vertices but
// the polygon's, do not overlap, and meet only along whole sides or at corners. A polygon that is
// inside out is `unbounded`.
#pragma once

#include <graze/shape/polygon.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace graze {

/// Positions in `points()`, counter-clockwise. Every point is used, and no triangle is flat.
template <Scalar S>
result<std::vector<std::array<std::uint32_t, 3>>> try_triangulate(const polygon<S>& shape) {
  if (shape.is_inside_out()) return errc::unbounded;
  const auto loops = shape.outline().linked();
  const detail::index_list corners = detail::triangulator<S>{loops, loops.in_order()}.corners();
  std::vector<std::array<std::uint32_t, 3>> out(corners.size() / 3);
  for (std::size_t k = 0; k < corners.size(); ++k) out[k / 3][k % 3] = corners[k];
  return out;
}

template <Scalar S>
std::vector<std::array<std::uint32_t, 3>> triangulate(const polygon<S>& shape) {
  return try_triangulate(shape).value();
}

/// Each runs counter-clockwise. At most two cuts are left for each dent.
template <Scalar S>
result<std::vector<convex<S, d2>>> try_convex_decomposition(const polygon<S>& shape) {
  if (shape.is_inside_out()) return errc::unbounded;
  const auto loops = shape.outline().linked();
  std::vector<convex<S, d2>> out;
  for (const auto& corners : detail::convex_parts_of(loops, loops.in_order())) {
    auto part = convex<S, d2>::try_make(corners);
    if (!part) return part.error();
    out.push_back(*std::move(part));
  }
  return out;
}

template <Scalar S>
std::vector<convex<S, d2>> convex_decomposition(const polygon<S>& shape) {
  return try_convex_decomposition(shape).value();
}

}  // namespace graze
