// A convex polygon, a segment or a vertex of a core, by vertex numbers, so that it serves every
// stage; and the way round it.
#pragma once

#include <graze/query/convex/certifier.hpp>
#include <graze/query/convex/facets.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET::detail {

struct patch {
  enum class form : unsigned char {
    none,     ///< The core goes on without end, or is a point, and has no outline to offer.
    whole,    ///< A whole plane.
    listed,   ///< `corners`.
    stored,   ///< `list`.
    ring,     ///< Every `stride`th vertex from `corners[0]`. It may repeat points.
    wrapped,  ///< From `corners[0]`, each next one by `next_corner`.
  };

  form kind = form::none;
  /// Vertices that span it, of which a segment uses two.
  facet plane{};
  /// A list repeats its last to fill them.
  std::array<int, 4> corners{};
  int count = 0;
  int stride = 1;
  const std::uint32_t* list = nullptr;

  static constexpr patch vertex(int i) { return {form::listed, {i, i, i}, {i, i, i, i}, 1}; }
  static constexpr patch segment(int i, int j) {
    return {form::listed, {i, j, j}, {i, j, j, j}, 2};
  }

  static constexpr patch of_list(const facet& plane, const std::uint32_t* list, int count) {
    if (count > 4) return {form::stored, plane, {}, count, 1, list};
    const auto at = [&](int slot) { return static_cast<int>(list[slot]); };
    return {form::listed, plane, {at(0), at(1), at(2), at(count - 1)}, count};
  }

  [[nodiscard]] constexpr bool is_vertex() const { return kind == form::listed && count == 1; }
  [[nodiscard]] constexpr bool is_segment() const { return kind == form::listed && count == 2; }

  /// For any form but `wrapped`.
  [[nodiscard]] constexpr int corner(int slot) const {
    if (kind == form::listed) return corners[static_cast<std::size_t>(slot)];
    return kind == form::stored ? static_cast<int>(list[slot]) : corners[0] + slot * stride;
  }

  /// False if the numbers alone do not show it.
  [[nodiscard]] constexpr bool has(int i) const {
    if (kind == form::listed)
      return (corners[0] == i) || (corners[1] == i) || (corners[2] == i) || (corners[3] == i);
    if (kind == form::stored)
      return std::find(list, list + count, static_cast<std::uint32_t>(i)) != list + count;
    return kind == form::whole || (kind == form::ring && i % stride == corners[0]);
  }

  /// Whether `has` is true of each of the core's vertices that is one of its corners.
  [[nodiscard]] constexpr bool lists_all() const {
    return kind != form::none && kind != form::wrapped;
  }
};

/// Outward, as in facets.hpp.
template <class Pair>
constexpr auto normal_of(const Pair& g, int side, const facet& f) {
  const auto normal = facet_normal(g, {side, f.vertex, f.first}, {side, f.vertex, f.second});
  return negated_if(Pair::axes == 2, normal);
}

/// Whether vertex i lies in the facet's plane.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr bool is_level(certifier<S, D>& signs, int side, const facet& f, int i) {
  if (i == f.vertex || i == f.first || (D::size == 3 && i == f.second)) return true;
  return signs.sign([=](const auto& g) {
    return dot(normal_of(g, side, f), g.step({side, f.vertex, i}));
  }) == 0;
}

/// The sign of one edge along another.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int agreement_of(certifier<S, D>& signs, const edge_id& e,
                                          const edge_id& f) {
  return signs.sign([=](const auto& g) { return dot(g.step(e), g.step(f)); });
}

/// On a facet of a core that stores no order: the corner after `at`, or before it if `way` is -1.
template <Scalar S>
GRAZE_NOINLINE constexpr int next_corner(certifier<S, d3>& signs, int side, const facet& f, int at,
                                         int way) {
  int next = at;
  for (int k = 0; k < signs.shape(side).vertex_count; ++k) {
    if (k == at || !is_level(signs, side, f, k)) continue;
    const int turn = next == at ? 0 : way * signs.sign([=](const auto& g) {
      return dot(normal_of(g, side, f), cross(g.step({side, at, k}), g.step({side, at, next})));
    });
    if (turn > 0 || (turn == 0 && agreement_of(signs, {side, at, k}, {side, next, k}) > 0))
      next = k;
  }
  return next;
}

/// A corner, and how many come before it.
struct patch_cursor {
  int vertex = 0;
  int slot = 0;
};

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr patch_cursor unlisted_neighbour(certifier<S, D>& signs, int side,
                                                         const patch& outline, patch_cursor at,
                                                         int way) {
  if constexpr (D::size == 3) {
    if (outline.kind == patch::form::wrapped)
      return {next_corner(signs, side, outline.plane, at.vertex, way), at.slot + way};
  }
  const core<S, D>& shape = signs.shape(side);
  const auto after = [&](int steps) { return (at.slot + steps + outline.count) % outline.count; };
  for (int left = outline.count; left > 0; --left) {
    at = {outline.corner(after(way)), after(way)};
    // Of repeated points, the last one counts.
    if (outline.kind != patch::form::ring ||
        compare(shape.vertex(at.vertex), shape.vertex(outline.corner(after(1)))) != 0)
      break;
  }
  return at;
}

/// The corner after `at`, or before it if `way` is -1.
template <Scalar S, Dimension D>
constexpr patch_cursor neighbour_of(certifier<S, D>& signs, int side, const patch& outline,
                                    const patch_cursor& at, int way) {
  if (outline.kind != patch::form::listed) return unlisted_neighbour(signs, side, outline, at, way);
  const int slot = at.slot + way;
  const int wrapped = slot < 0 ? outline.count - 1 : slot == outline.count ? 0 : slot;
  return {outline.corners[static_cast<std::size_t>(wrapped)], wrapped};
}

template <Scalar S, Dimension D>
constexpr patch_cursor first_corner(certifier<S, D>& signs, int side, const patch& outline) {
  if (outline.kind == patch::form::ring) return neighbour_of(signs, side, outline, {0, -1}, 1);
  return {outline.kind == patch::form::stored ? outline.corner(0) : outline.corners[0]};
}

}  // namespace GRAZE_PER_TARGET::detail
