// A mesh or an instance in one form, so that a query is compiled once for both.
#pragma once

#include <graze/scene/mesh/build.hpp>
#include <graze/scene/mesh/gauges.hpp>
#include <graze/shape/compound.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

namespace graze {

namespace detail {

template <Scalar S, Dimension D>
struct mesh_geometry {
  std::vector<vec<S, D>> vertices;
  std::vector<triangle_indices> triangles;
  mesh_hierarchy<D::size> tree;
};

template <Scalar S, Dimension D>
struct mesh_placement {
  pose<S, D> frame;
  vec<S, D> scale;
  rough_frame<D::size> roughly;
};

template <Scalar S, Dimension D>
struct mesh_view {
  using V = vec<S, D>;

  const mesh_geometry<S, D>* geometry;
  /// Null for a mesh by itself.
  const mesh_placement<S, D>* placement = nullptr;

  [[nodiscard]] const mesh_hierarchy<D::size>& tree() const { return geometry->tree; }
  [[nodiscard]] const rough_frame<D::size>& frame() const {
    return placement != nullptr ? placement->roughly : tree().frame;
  }

  /// In model space.
  [[nodiscard]] std::array<V, 3> corners(std::uint32_t index) const {
    const auto& [a, b, c] = geometry->triangles[index];
    return {geometry->vertices[a], geometry->vertices[b], geometry->vertices[c]};
  }

  [[nodiscard]] GRAZE_NOINLINE core<S, D> piece(std::uint32_t index) const {
    core<S, D> out{.vertex_count = 3, .held = corners(index)};
    if (placement == nullptr) return out;
    if (!every_axis<D>([&](std::size_t k) { return placement->scale[k] == S{1}; })) {
      out.kind = layout::stretched;
      out.scale = &placement->scale;
    }
    return out.place_in(placement->frame);
  }

  [[nodiscard]] GRAZE_NOINLINE beam<D::size> beam_of(const std::optional<aabb<S, D>>& window,
                                                     const V& motion = {}) const {
    const auto step = rough(motion);
    return {frame(), rough_window(frame(), window, rough_size(step)), frame().local(step)};
  }

  /// By rising index. The test may shrink the probe's window.
  template <class Test>
  bool any_piece(const probe<S, D>& wanted, const Test& test) const {
    auto window = wanted.window;
    auto gauge = beam_of(window);
    return tree().in_order(gauge, [&](std::uint32_t index) {
      if (test(piece(index))) return true;
      if (wanted.window != window) gauge = beam_of(window = wanted.window);
      return false;
    });
  }
};

}  // namespace detail

/// A `triangle_mesh` or a `mesh_instance`.
template <class T>
concept Mesh = Compound<T> && requires(const T mesh) {
  { mesh.surface() } -> std::same_as<detail::mesh_view<scalar_of<T>, dimension_of<T>>>;
};

/// A mesh that a shape can meet. Overloads spell it `M<S, D>` to outrank those for any compound:
/// ranking them by constraints instead takes clang many minutes.
template <class M, class A>
concept MeshFor = Mesh<M> && SameSpace<A, M>;

}  // namespace graze
