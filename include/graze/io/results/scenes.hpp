// Descriptions of trees, and what the queries of scenes return.
#pragma once

#include <graze/io/results/queries.hpp>
#include <graze/scene/batch.hpp>
#include <graze/scene/cell_grid.hpp>
#include <graze/scene/mesh.hpp>
#include <graze/scene/tree.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace graze {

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
