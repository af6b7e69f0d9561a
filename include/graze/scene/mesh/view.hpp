// A mesh or an instance in one form, so that a query is compiled once for both. A height field
// takes the same form, with a geometry of its own.
#pragma once

#include <graze/scene/mesh/beams.hpp>
#include <graze/scene/mesh/build.hpp>
#include <graze/shape/compound.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
struct mesh_geometry {
  using corner_list = std::array<const vec<S, D>*, 3>;
  /// Whether it may have a placement that its owner's type does not show.
  static constexpr bool may_need_placing = false;

  std::vector<vec<S, D>> vertices;
  std::vector<triangle_indices> triangles;
  mesh_hierarchy<D::size> tree;
  /// Vertices in the order of the tree.
  std::vector<vec<S, D>> copies;

  [[nodiscard]] const mesh_hierarchy<D::size>& hierarchy() const { return tree; }

  [[nodiscard]] std::array<vec<S, D>, 3> corners(std::uint32_t index) const {
    const auto& [a, b, c] = triangles[index];
    return {vertices[a], vertices[b], vertices[c]};
  }

  /// The tree's walk, with `visit(index, corner_list)`.
  template <class NodeTest, class Visit>
  bool walk_corners(const NodeTest& node_test, const double& limit, const Visit& visit) const {
    return tree.walk(node_test, limit, copies.data(), visit);
  }
};

template <Scalar S, Dimension D>
struct mesh_placement {
  pose<S, D> frame;
  vec<S, D> scale;
  rough_frame<D::size> roughly;
};

template <Scalar S, Dimension D, class Geometry = mesh_geometry<S, D>>
struct mesh_view {
  using scalar = S;
  using dimension = D;
  using V = vec<S, D>;

  const Geometry* geometry;
  /// Null for a mesh by itself.
  const mesh_placement<S, D>* placement = nullptr;

  [[nodiscard]] const auto& tree() const { return geometry->hierarchy(); }
  [[nodiscard]] const rough_frame<D::size>& frame() const {
    return placement != nullptr ? placement->roughly : tree().frame;
  }

  /// In model space.
  [[nodiscard]] std::array<V, 3> corners(std::uint32_t index) const {
    return geometry->corners(index);
  }

  [[nodiscard]] GRAZE_NOINLINE core<S, D> piece(std::uint32_t index) const {
    return placed(corners(index));
  }

  /// The hull of some points in model space.
  [[nodiscard]] core<S, D> placed(const std::array<V, 3>& points, int count = 3) const {
    core<S, D> out{layout::cloud, count, points[0], points[1], points[2]};
    if (placement == nullptr) return out;
    if (!every_axis<D>([&](std::size_t k) { return placement->scale[k] == S{1}; })) {
      out.kind = layout::stretched;
      out.scale = &placement->scale;
    }
    out.place_in(placement->frame);
    return out;
  }

  [[nodiscard]] beam<D::size> beam_of(const std::optional<aabb<S, D>>& window, const V& from = {},
                                      const V& to = {}, bool endless = false) const {
    return beam_over(frame(), window, from, to, endless);
  }

  /// By rising index. The test may shrink the probe's window.
  template <class Test>
  bool any_triangle(const probe<S, D>& wanted, const Test& test) const {
    auto window = wanted.window;
    auto node_test = beam_of(window);
    return tree().in_order(node_test, [&](std::uint32_t index) {
      wanted.name_part(index);
      if (test(piece(index))) return true;
      if (wanted.window != window) node_test = beam_of(window = wanted.window);
      return false;
    });
  }
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A `triangle_mesh`, a `mesh_instance` or a `height_field`.
template <class T>
concept Mesh = Compound<T> && requires(const T mesh) { mesh.surface().geometry; };

/// A 3D `triangle_mesh` or `mesh_instance`.
template <class M>
concept ClosableMesh = Mesh<M> && requires(const M mesh) { mesh.is_closed(); };

/// A mesh that a shape can meet. Overloads spell it `M<S, D>` to outrank those for any compound:
/// ranking them by constraints instead takes clang many minutes.
template <class M, class A>
concept MeshFor = Mesh<M> && SameSpace<A, M>;

}  // namespace graze

GRAZE_PRECISE_END
