#pragma once

#include <graze/scene/instance.hpp>
#include <graze/scene/mesh/inside.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace graze {

/// A closed mesh or instance together with all that it `encloses`. Winding does not matter, and a
/// shell within a shell is a cavity. Its pieces are its triangles, so only its surface has parts.
///
/// Making one casts a ray from each triangle, to learn which side is out. Copies share that.
template <ClosableMesh M>
class solid_mesh {
  using S = scalar_of<M>;
  using V = vec<S, d3>;
  using side_list = std::vector<detail::facet_sides>;

 public:
  using scalar = S;
  using dimension = d3;
  template <Scalar T>
  using with_scalar = solid_mesh<typename M::template with_scalar<T>>;
  static constexpr const char* name = "solid_mesh";

  explicit solid_mesh(const M& mesh) : solid_mesh(try_make(mesh).value()) {}

  /// The error is `not_closed`.
  static result<solid_mesh> try_make(const M& mesh) {
    if (!mesh.is_closed()) return errc::not_closed;
    const auto& geometry = *mesh.surface().geometry;
    side_list sides(geometry.triangles.size());
    for (std::uint32_t i = 0; i < sides.size(); ++i) sides[i] = detail::outward_sides(geometry, i);
    return solid_mesh{mesh, detail::copy_on_write{std::move(sides)}};
  }

  static constexpr auto fields() { return detail::field_list(field{"mesh", &solid_mesh::mesh}); }

  /// For `translated`, which takes constant time for an instance.
  result<solid_mesh> moved_by(const V& offset) const {
    const auto moved = try_translated(mesh_, offset);
    if (!moved) return moved.error();
    if (moved->surface().geometry != mesh_.surface().geometry) return try_make(*moved);
    return solid_mesh{*moved, sides_};
  }

  [[nodiscard]] const M& mesh() const { return mesh_; }

  /// A solid instance of the same triangles, in constant time. Raises `not_finite`.
  [[nodiscard]] solid_mesh<mesh_instance<S, d3>> instance(const pose<S, d3>& frame,
                                                          const V& scale = {S{1}, S{1}, S{1}}) const
    requires std::same_as<M, triangle_mesh<S, d3>>
  {
    return {mesh_instance{mesh_, frame, scale}, sides_};
  }

  void set_pose(const pose<S, d3>& frame)
    requires std::same_as<M, mesh_instance<S, d3>>
  {
    mesh_.set_pose(frame);
  }

  [[nodiscard]] aabb<S, d3> box() const { return mesh_.box(); }

  /// Which side of a triangle is out, as it lies in the world.
  [[nodiscard]] detail::facet_sides sides_of(std::uint32_t index) const {
    detail::facet_sides out = (*sides_)[index];
    if (const auto* placed = mesh_.surface().placement) {
      const V& scale = placed->scale;
      const int mirror = detail::sign(scale.x) * detail::sign(scale.y) * detail::sign(scale.z);
      out = {static_cast<signed char>(out.winding * mirror), out.is_solid_behind && mirror != 0};
    }
    return out;
  }

  template <std::predicate<const detail::core<S, d3>&> Test>
  bool any_piece(const detail::probe<S, d3>& wanted, const Test& test) const {
    return mesh_.any_piece(wanted, [&](const detail::core<S, d3>& triangle) -> bool {
      if (wanted.source == nullptr) return test(triangle);
      return wanted.offer_facet(triangle, sides_of(wanted.source->name.part.value_or(0)), test);
    });
  }

  /// Whether the shape reaches the inside; if it has an interior, without penetrating a triangle.
  [[nodiscard]] GRAZE_NOINLINE bool is_entered_by(const detail::core<S, d3>& shape) const {
    const auto view = mesh_.surface();
    const detail::mesh_inside<S> inside{view, shape};
    if (inside.holds_inner_point()) return true;
    if (detail::is_solid(shape)) return false;
    const auto is_crossed = [&](std::uint32_t index) {
      const auto triangle = view.piece(index);
      return detail::cores_meet(shape, triangle, false) &&
             ((sides_of(index).is_solid_behind && detail::cores_meet(shape, triangle, true)) ||
              inside.passes_through(index));
    };
    return view.tree().walk(view.beam_of(detail::as_window(detail::core_bounds(shape))), 1.0,
                            is_crossed);
  }

 private:
  template <ClosableMesh>
  friend class solid_mesh;

  solid_mesh(M mesh, const detail::copy_on_write<side_list>& sides)
      : mesh_(std::move(mesh)), sides_(sides) {}

  M mesh_;
  detail::copy_on_write<side_list> sides_;
};

}  // namespace graze
