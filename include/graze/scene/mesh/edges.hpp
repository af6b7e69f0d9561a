// Which triangles meet along an edge or at a corner. It goes by position, through the tree, so a
// mesh need not be welded and may have T-junctions. All points are in model space.
#pragma once

#include <graze/query/convex/body.hpp>
#include <graze/scene/mesh/view.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
GRAZE_NOINLINE bool are_in_line(const vec<S, D>& a, const vec<S, D>& b, const vec<S, D>& c) {
  if (compare(a, b) == 0 || compare(a, c) == 0 || compare(b, c) == 0) return true;
  return decide<S>([&](auto lift) {
    return lift.sign(length_squared(cross(lift.offset(a, b), lift.offset(a, c)))) == 0;
  });
}

/// A segment, with its ends in the order of `compare`, which is also an order along it.
template <Scalar S, Dimension D>
struct mesh_edge {
  vec<S, D> low;
  vec<S, D> high;

  static mesh_edge between(const vec<S, D>& a, const vec<S, D>& b) {
    return compare(a, b) <= 0 ? mesh_edge{a, b} : mesh_edge{b, a};
  }

  /// The edge that leaves corner k.
  static mesh_edge of(const std::array<vec<S, D>, 3>& corners, std::size_t k) {
    return between(corners[k], corners[(k + 1) % 3]);
  }

  [[nodiscard]] bool is_point() const { return compare(low, high) == 0; }

  /// What lies on the other too, if that is a part of some length, or all of a point.
  [[nodiscard]] std::optional<mesh_edge> shared_with(const mesh_edge& other) const {
    const mesh_edge both{compare(low, other.low) < 0 ? other.low : low,
                         compare(high, other.high) > 0 ? other.high : high};
    if (compare(both.low, both.high) > (is_point() ? 0 : -1)) return std::nullopt;
    if (!are_in_line(other.low, other.high, low) || !are_in_line(other.low, other.high, high)) {
      return std::nullopt;
    }
    return both;
  }
};

/// Whether `test(index, k, shared part)` holds for some triangle's edge k. By rising index.
template <Scalar S, Dimension D, class Geometry, class Test>
bool any_edge_along(const mesh_view<S, D, Geometry>& mesh, const mesh_edge<S, D>& own,
                    const Test& test) {
  const auto& model = mesh.tree().frame;
  const auto node_test = beam<D::size>::between(model, rough(own.low), rough(own.high));
  return mesh.tree().in_order(node_test, [&](std::uint32_t index) {
    const auto corners = mesh.corners(index);
    for (std::size_t k = 0; k < 3; ++k) {
      const auto shared = own.shared_with(mesh_edge<S, D>::of(corners, k));
      if (shared && test(index, k, *shared)) return true;
    }
    return false;
  });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE bool has_area(const core<S, D>& triangle) {
  return decide<S>([&](auto lift) {
    const auto edge = [&](std::size_t k) {
      const vec<S, D> ones = make_vec<D>([](std::size_t) { return S{1}; });
      return stretched_by(lift(triangle.scale != nullptr ? *triangle.scale : ones),
                          lift.offset(triangle.held[0], triangle.held[k]));
    };
    return lift.sign(length_squared(cross(edge(1), edge(2)))) != 0;
  });
}

}  // namespace GRAZE_PER_TARGET::detail
