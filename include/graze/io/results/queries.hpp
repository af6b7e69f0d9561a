// Descriptions of what decisions, casts and measurements return.
#pragma once

#include <graze/io/values.hpp>
#include <graze/query/closest.hpp>
#include <graze/query/cone_entry.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/interval.hpp>
#include <graze/query/mass_properties.hpp>
#include <graze/query/polygon.hpp>
#include <graze/query/slab/range.hpp>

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

}  // namespace graze
