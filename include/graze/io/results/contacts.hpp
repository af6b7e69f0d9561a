// Descriptions of contacts and manifolds.
#pragma once

#include <graze/io/results/short_list.hpp>
#include <graze/query/manifold.hpp>
#include <graze/query/results/piece_manifold.hpp>

#include <vector>

namespace graze {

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

}  // namespace graze
