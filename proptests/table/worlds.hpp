// The queries of height fields, grids and solid meshes. tests/mesh has their properties.
#pragma once

#include "table/entries.hpp"
#include "table/terrain.hpp"

#include <graze/query/push_out.hpp>
#include <graze/scene/cell_grid.hpp>
#include <graze/scene/height_field.hpp>
#include <graze/scene/solid_mesh.hpp>

#include <span>
#include <vector>

namespace graze::harness {

/// A `solid_mesh` as a case writes one.
template <Scalar S>
struct listed_solid {
  using scalar = S;
  using dimension = d3;
  static constexpr const char* name = "solid_mesh";

  solid_mesh<triangle_mesh<S, d3>> solid;

  [[nodiscard]] std::span<const vec<S, d3>> vertices() const { return solid.mesh().vertices(); }
  [[nodiscard]] std::span<const triangle_indices> triangles() const {
    return solid.mesh().triangles();
  }

  static constexpr auto fields() {
    return field_list(field{"vertices", &listed_solid::vertices},
                      field{"triangles", &listed_solid::triangles});
  }

  static result<listed_solid> try_make(const std::vector<vec<S, d3>>& points,
                                       const std::vector<triangle_indices>& faces) {
    const auto mesh = triangle_mesh<S, d3>::try_make(points, faces);
    if (!mesh) return mesh.error();
    if (!mesh->is_closed()) return errc::not_closed;
    return listed_solid{solid_mesh{*mesh}};
  }
};

template <class C>
const auto& world_of(const C& given) {
  if constexpr (Compound<C>) {
    return given;
  } else {
    return given.solid;
  }
}

template <class C>
void add_world(table& out) {
  using shape = any_shape<scalar_of<C>, dimension_of<C>>;
  using V = vec_of<C>;
  add_terrain<C, shape, decltype([](const C& a) -> const auto& { return world_of(a); })>(out);
  add(out, "bounds", [](const C& a) { return try_bounds(world_of(a)); });
  add(out, "intersects", [](const shape& a, const C& b) { return intersects(a, world_of(b)); });
  add(out, "penetrates", [](const shape& a, const C& b) { return penetrates(a, world_of(b)); });
  add(out, "distance", [](const shape& a, const C& b) { return distance(a, world_of(b)); });
  add(out, "push_out", [](const shape& a, const C& b) { return try_push_out(a, world_of(b)); });
  add(out, "move_and_slide",
      [](const shape& a, const V& by, const C& b) { return move_and_slide(a, by, world_of(b)); });
  add(out, "raycast", [](const ray<scalar_of<C>, dimension_of<C>>& path, const C& b) {
    const auto found = raycast(path, world_of(b));
    if (!found) return value{};
    if constexpr (requires { found->cell; }) {
      return write<hit_for<C>>(*found).set("cell", write(found->cell));
    } else {
      return write<hit_for<C>>(*found).set("triangle_index", value::number(found->triangle_index));
    }
  });
}

template <Scalar S, Dimension D>
void add_worlds(table& out) {
  add_world<cell_grid<S, D>>(out);
  if constexpr (D::size == 3) {
    add_world<height_field<S>>(out);
    add_world<listed_solid<S>>(out);
  }
}

}  // namespace graze::harness
