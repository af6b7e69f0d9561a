// Descriptions of what queries return.
#pragma once

#include <graze/io/values.hpp>
#include <graze/query/closest.hpp>
#include <graze/query/cone_entry.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/interval.hpp>
#include <graze/query/manifold.hpp>
#include <graze/query/mass_properties.hpp>
#include <graze/query/move_character.hpp>
#include <graze/query/polygon.hpp>
#include <graze/query/results/between.hpp>
#include <graze/query/results/piece_manifold.hpp>
#include <graze/query/slab/range.hpp>
#include <graze/scene/batch.hpp>
#include <graze/scene/cell_grid.hpp>
#include <graze/scene/mesh.hpp>
#include <graze/scene/tree.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::io {

/// For a result that keeps a short list in its `storage` and `size`.
template <class T, class Item>
result<T> with_items(T value, const std::vector<Item>& items) {
  if (items.size() > value.storage.size()) return errc::out_of_range;
  for (const Item& item : items) value.storage[value.size++] = item;
  return value;
}

}  // namespace GRAZE_PER_TARGET::detail::io

namespace graze {

template <>
struct description<traced_sign> {
  static constexpr const char* name = "traced_sign";
  static constexpr auto fields() {
    return field_list(field{"sign", &traced_sign::sign}, field{"stage", &traced_sign::stage});
  }
};

template <>
struct description<containment> {
  static constexpr std::pair<containment, const char*> names[] = {
      {containment::disjoint, "disjoint"},
      {containment::intersecting, "intersecting"},
      {containment::contained, "contained"}};
};

template <>
struct description<plane_side> {
  static constexpr std::pair<plane_side, const char*> names[] = {
      {plane_side::back, "back"},
      {plane_side::intersecting, "intersecting"},
      {plane_side::front, "front"}};
};

template <Scalar S, Dimension D>
struct description<hit<S, D>> {
  using T = hit<S, D>;
  static constexpr const char* name = "hit";
  static constexpr auto fields() {
    return field_list(field{"t", &T::t}, field{"saturated", &T::saturated},
                      field{"started_inside", &T::started_inside}, field{"point", &T::point},
                      field{"normal", &T::normal});
  }
};

template <Scalar S>
struct description<stretch<S>> {
  using T = stretch<S>;
  static constexpr const char* name = "stretch";
  static constexpr auto fields() {
    return field_list(field{"enter", &T::enter}, field{"exit", &T::exit},
                      field{"starts_inside", &T::starts_inside},
                      field{"ends_inside", &T::ends_inside}, field{"endless", &T::endless});
  }
};

template <Scalar S>
struct description<slab<S>> {
  using T = slab<S>;
  static constexpr const char* name = "slab";
  static constexpr auto fields() {
    return field_list(field{"bottom", &T::bottom}, field{"top", &T::top});
  }
};

template <>
struct description<triangle_part> {
  static constexpr std::pair<triangle_part, const char*> names[] = {{triangle_part::ab, "ab"},
                                                                    {triangle_part::bc, "bc"},
                                                                    {triangle_part::ca, "ca"},
                                                                    {triangle_part::face, "face"}};
};

template <Spatial P>
struct description<cone_entry<P>> {
  using T = cone_entry<P>;
  static constexpr const char* name = "cone_entry";
  static constexpr auto fields() {
    return field_list(field{"t", &T::t}, field{"point", &T::point}, field{"part", &T::part});
  }
};

template <Spatial P>
struct description<point_pair<P>> {
  using T = point_pair<P>;
  static constexpr const char* name = "point_pair";
  static constexpr auto fields() {
    return field_list(field{"on_a", &T::on_a}, field{"on_b", &T::on_b});
  }
};

template <Scalar S, Dimension D>
struct description<parting<S, D>> {
  using T = parting<S, D>;
  static constexpr const char* name = "parting";
  static constexpr auto fields() {
    return field_list(field{"depth", &T::depth}, field{"saturated", &T::saturated},
                      field{"normal", &T::normal});
  }
};

template <Scalar S, Dimension D>
struct description<contact_point<S, D>> {
  using T = contact_point<S, D>;
  static constexpr const char* name = "contact_point";
  static constexpr auto fields() {
    return field_list(field{"depth", &T::depth}, field{"saturated", &T::saturated},
                      field{"normal", &T::normal}, field{"on_a", &T::on_a},
                      field{"on_b", &T::on_b});
  }
};

template <>
struct description<feature_id> {
  using T = feature_id;
  static constexpr const char* name = "feature_id";
  static constexpr bool positional = true;
  static constexpr auto fields() {
    return field_list(field{"a_from", &T::a_from}, field{"a_to", &T::a_to},
                      field{"b_from", &T::b_from}, field{"b_to", &T::b_to});
  }
};

template <Scalar S, Dimension D>
struct description<manifold_point<S, D>> {
  using T = manifold_point<S, D>;
  static constexpr const char* name = "manifold_point";
  static constexpr auto fields() {
    return field_list(field{"depth", &T::depth}, field{"on_a", &T::on_a}, field{"on_b", &T::on_b},
                      field{"id", &T::id});
  }
};

template <Scalar S, Dimension D>
struct description<contact_manifold<S, D>> {
  using T = contact_manifold<S, D>;
  static constexpr const char* name = "contact_manifold";
  static constexpr auto fields() {
    return field_list(field{"depth", &T::depth}, field{"normal", &T::normal},
                      field{"points", [](const T& x) { return x.points(); }});
  }
  static result<T> try_make(const measured<S>& depth, const vec<S, D>& normal,
                            const std::vector<manifold_point<S, D>>& points) {
    return detail::io::with_items(T{depth, normal}, points);
  }
};

template <>
struct description<piece_id> {
  using T = piece_id;
  static constexpr const char* name = "piece_id";
  static constexpr auto fields() {
    return field_list(field{"index", &T::index}, field{"key", &T::key}, field{"part", &T::part});
  }
};

template <>
struct description<piece_feature_id> {
  using T = piece_feature_id;
  static constexpr const char* name = "piece_feature_id";
  static constexpr auto fields() {
    return field_list(field{"features", &T::features}, field{"a_piece", &T::a_piece},
                      field{"b_piece", &T::b_piece});
  }
};

template <Scalar S, Dimension D>
struct description<piece_point<S, D>> {
  using T = piece_point<S, D>;
  static constexpr const char* name = "piece_point";
  static constexpr auto fields() {
    return field_list(field{"depth", &T::depth}, field{"on_a", &T::on_a}, field{"on_b", &T::on_b},
                      field{"id", &T::id}, field{"a_piece", &T::a_piece},
                      field{"b_piece", &T::b_piece});
  }
};

template <Scalar S, Dimension D>
struct description<piece_manifold<S, D>> {
  using T = piece_manifold<S, D>;
  static constexpr const char* name = "piece_manifold";
  static constexpr auto fields() {
    return field_list(field{"depth", &T::depth}, field{"normal", &T::normal},
                      field{"a_piece", &T::a_piece}, field{"b_piece", &T::b_piece},
                      field{"points", [](const T& x) { return x.points(); }});
  }
  static result<T> try_make(const measured<S>& depth, const vec<S, D>& normal,
                            const piece_id& a_piece, const piece_id& b_piece,
                            const std::vector<piece_point<S, D>>& points) {
    return detail::io::with_items(T{depth, normal, a_piece, b_piece}, points);
  }
};

template <Scalar S, Dimension D>
struct description<progress<S, D>> {
  using T = progress<S, D>;
  static constexpr const char* name = "progress";
  static constexpr auto fields() {
    return field_list(field{"displacement", &T::displacement}, field{"blocked", &T::blocked},
                      field{"started_inside", &T::started_inside});
  }
};

template <Scalar S, Dimension D>
struct description<between_hit<S, D>> {
  using T = between_hit<S, D>;
  static constexpr const char* name = "between_hit";
  static constexpr auto fields() {
    return field_list(field{"t", &T::t}, field{"saturated", &T::saturated},
                      field{"started_inside", &T::started_inside}, field{"point", &T::point},
                      field{"normal", &T::normal}, field{"t_down", &T::t_down},
                      field{"part_a", &T::part_a}, field{"part_b", &T::part_b});
  }
};

template <Scalar S, Dimension D>
struct description<pose_progress<S, D>> {
  using T = pose_progress<S, D>;
  static constexpr const char* name = "pose_progress";
  static constexpr auto fields() {
    return field_list(field{"frame", &T::frame}, field{"t", &T::t}, field{"blocked", &T::blocked},
                      field{"started_inside", &T::started_inside});
  }
};

template <Scalar S, Dimension D>
struct description<slide<S, D>> {
  using T = slide<S, D>;
  static constexpr const char* name = "slide";
  static constexpr auto fields() {
    return field_list(field{"displacement", &T::displacement}, field{"blocked", &T::blocked},
                      field{"started_inside", &T::started_inside},
                      field{"normals", [](const T& x) { return x.normals(); }});
  }
  static result<T> try_make(const vec<S, D>& displacement, bool blocked, bool started_inside,
                            const std::vector<vec<S, D>>& normals) {
    return detail::io::with_items(T{{displacement, blocked, started_inside}}, normals);
  }
};

template <Scalar S, Dimension D>
struct description<move_hit<S, D>> {
  using T = move_hit<S, D>;
  static constexpr const char* name = "move_hit";
  static constexpr auto fields() {
    return field_list(field{"point", &T::point}, field{"normal", &T::normal},
                      field{"index", &T::index}, field{"key", &T::key}, field{"part", &T::part});
  }
};

template <Scalar S, Dimension D>
struct description<character_step<S, D>> {
  using T = character_step<S, D>;
  static constexpr const char* name = "character_step";
  static constexpr auto fields() {
    return field_list(field{"displacement", &T::displacement}, field{"grounded", &T::grounded},
                      field{"ground_normal", &T::ground_normal}, field{"crushed", &T::crushed},
                      field{"hit_ceiling", &T::hit_ceiling},
                      field{"hits", [](const T& x) { return x.hits(); }});
  }
  static result<T> try_make(const vec<S, D>& displacement, bool grounded,
                            const vec<S, D>& ground_normal, bool crushed, bool hit_ceiling,
                            const std::vector<move_hit<S, D>>& hits) {
    return detail::io::with_items(T{displacement, grounded, ground_normal, crushed, hit_ceiling},
                                  hits);
  }
};

template <Scalar S, Dimension D>
struct description<character_options<S, D>> {
  using T = character_options<S, D>;
  static constexpr const char* name = "character_options";
  static constexpr auto fields() {
    return field_list(field{"max_slope", &T::max_slope}, field{"step_height", &T::step_height},
                      field{"snap_distance", &T::snap_distance}, field{"up", &T::up});
  }
};

template <Scalar S, Dimension D>
struct description<platform_motion<S, D>> {
  using T = platform_motion<S, D>;
  static constexpr const char* name = "platform_motion";
  static constexpr auto fields() {
    return field_list(field{"before", &T::before}, field{"after", &T::after});
  }
};

template <Scalar S>
struct description<penetration<S>> {
  using T = penetration<S>;
  static constexpr const char* name = "penetration";
  static constexpr auto fields() {
    return field_list(field{"edge", &T::edge}, field{"edge_index", &T::edge_index},
                      field{"depth", &T::depth}, field{"saturated", &T::saturated},
                      field{"normal", &T::normal});
  }
};

template <Scalar S, Dimension D>
struct description<mass_data<S, D>> {
  using T = mass_data<S, D>;
  static constexpr const char* name = "mass_data";
  static constexpr auto fields() {
    return field_list(field{"mass", &T::mass}, field{"center", &T::center},
                      field{"inertia", &T::inertia}, field{"saturated", &T::saturated});
  }
};

template <Scalar S>
struct description<gap_segment<S>> {
  using T = gap_segment<S>;
  static constexpr const char* name = "gap_segment";
  static constexpr auto fields() {
    return field_list(field{"start", &T::start}, field{"end", &T::end}, field{"length", &T::length},
                      field{"saturated", &T::saturated});
  }
};

template <Scalar S, Dimension D>
struct description<mesh_hit<S, D>> {
  using T = mesh_hit<S, D>;
  static constexpr const char* name = "mesh_hit";
  static constexpr auto fields() {
    return field_list(field{"t", &T::t}, field{"saturated", &T::saturated},
                      field{"started_inside", &T::started_inside}, field{"point", &T::point},
                      field{"normal", &T::normal}, field{"triangle_index", &T::triangle_index});
  }
};

template <Scalar S, Dimension D>
struct description<mesh_contact<S, D>> {
  using T = mesh_contact<S, D>;
  static constexpr const char* name = "mesh_contact";
  static constexpr auto fields() {
    return field_list(field{"depth", &T::depth}, field{"saturated", &T::saturated},
                      field{"normal", &T::normal}, field{"on_a", &T::on_a}, field{"on_b", &T::on_b},
                      field{"triangle_index", &T::triangle_index});
  }
};

template <Scalar S, Dimension D>
struct description<cell_hit<S, D>> {
  using T = cell_hit<S, D>;
  static constexpr const char* name = "cell_hit";
  static constexpr auto fields() {
    return field_list(field{"t", &T::t}, field{"saturated", &T::saturated},
                      field{"started_inside", &T::started_inside}, field{"point", &T::point},
                      field{"normal", &T::normal}, field{"cell", &T::cell});
  }
};

template <Scalar S, Dimension D>
struct description<batch_hit<S, D>> {
  using T = batch_hit<S, D>;
  static constexpr const char* name = "batch_hit";
  static constexpr auto fields() {
    return field_list(field{"index", &T::index}, field{"hit", &T::hit});
  }
};

/// Only the key means anything outside the tree.
template <>
struct description<tree_handle> {
  using T = tree_handle;
  static constexpr const char* name = "tree_handle";
  static constexpr auto fields() { return field_list(field{"key", &T::key}); }
  static result<T> try_make(std::uint64_t key) { return T::from_key(key); }
};

template <SceneObject Object>
struct description<dynamic_tree<Object>> {
  using T = dynamic_tree<Object>;
  static constexpr const char* name = "dynamic_tree";
  static constexpr bool tagged = true;
  static constexpr auto fields() { return field_list(field{"objects", &T::objects}); }
  static result<T> try_make(const std::vector<std::pair<std::uint64_t, Object>>& objects) {
    return T::try_restore(objects);
  }
};

template <Scalar S, Dimension D>
struct description<tree_hit<S, D>> {
  using T = tree_hit<S, D>;
  static constexpr const char* name = "tree_hit";
  static constexpr auto fields() {
    return field_list(field{"handle", &T::handle}, field{"hit", &T::hit},
                      field{"triangle_index", &T::triangle_index});
  }
};

template <Scalar S>
struct description<tree_distance<S>> {
  using T = tree_distance<S>;
  static constexpr const char* name = "tree_distance";
  static constexpr auto fields() {
    return field_list(field{"handle", &T::handle}, field{"distance", &T::distance});
  }
};

template <>
struct description<tree_pair> {
  using T = tree_pair;
  static constexpr const char* name = "tree_pair";
  static constexpr auto fields() {
    return field_list(field{"first", &T::first}, field{"second", &T::second});
  }
};

template <>
struct description<listing> {
  using T = listing;
  static constexpr const char* name = "listing";
  static constexpr auto fields() {
    return field_list(field{"size", &T::size}, field{"cut_short", &T::cut_short});
  }
};

}  // namespace graze
