// The types that the calls take and give, beyond graze's own.
#pragma once

#include "object.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace graze::c {

/// The result of a call that has none.
struct nothing {};

/// A `hit`, with what a mesh, a height field or a grid adds to it.
template <Scalar S, Dimension D>
struct cast_hit : hit<S, D> {
  std::optional<std::uint32_t> triangle_index{};
  std::optional<cell_index<D>> cell{};
};

/// A body after `land`.
template <Scalar S, Dimension D>
struct landing {
  ballistic_state<S, D> body;
  S impact_speed;
};

/// A random number, and the generator after it.
template <Scalar S>
struct draw {
  S value;
  xorshift32 generator;
};

/// What an `svg_item` draws, from its shapes and vectors.
enum class svg_form : unsigned char {
  shape,     ///< One shape.
  sweep,     ///< One convex shape along one motion, stopped at `t` if that is given.
  normal,    ///< One point or anchor, and one direction.
  polyline,  ///< The vectors in turn.
  arrow,     ///< From one vector to another.
};

/// One call on an `svg_picture`. The strings are those of `svg_style`.
template <Scalar S, Dimension D>
struct svg_item {
  svg_form form{};
  std::vector<object<S, D>> shapes{};
  std::vector<vec<S, D>> vectors{};
  std::optional<S> t{};
  std::string stroke{};
  std::string fill{};
  std::string label{};
};

}  // namespace graze::c

namespace graze {

template <Scalar S, Dimension D>
struct description<c::cast_hit<S, D>> {
  using T = c::cast_hit<S, D>;
  static constexpr const char* name = "cast_hit";
  static constexpr auto fields() {
    return detail::io::apply_fields<hit<S, D>>([](auto... f) {
      return field_list(f..., field{"triangle_index", &T::triangle_index}, field{"cell", &T::cell});
    });
  }
};

template <Scalar S, Dimension D>
struct description<c::landing<S, D>> {
  using T = c::landing<S, D>;
  static constexpr const char* name = "landing";
  static constexpr auto fields() {
    return field_list(field{"body", &T::body}, field{"impact_speed", &T::impact_speed});
  }
};

template <Scalar S>
struct description<c::draw<S>> {
  using T = c::draw<S>;
  static constexpr const char* name = "draw";
  static constexpr auto fields() {
    return field_list(field{"value", &T::value}, field{"generator", &T::generator});
  }
};

template <>
struct description<c::svg_form> {
  using T = c::svg_form;
  static constexpr std::pair<T, const char*> names[] = {{T::shape, "shape"},
                                                        {T::sweep, "sweep"},
                                                        {T::normal, "normal"},
                                                        {T::polyline, "polyline"},
                                                        {T::arrow, "arrow"}};
};

template <Scalar S, Dimension D>
struct description<c::svg_item<S, D>> {
  using T = c::svg_item<S, D>;
  static constexpr const char* name = "svg_item";
  static constexpr auto fields() {
    return field_list(field{"form", &T::form}, field{"shapes", &T::shapes},
                      field{"vectors", &T::vectors}, field{"t", &T::t}, field{"stroke", &T::stroke},
                      field{"fill", &T::fill}, field{"label", &T::label});
  }
};

}  // namespace graze

namespace graze::c {

/// Names without commas, for the table's macro.
template <Scalar Number, Dimension Space>
struct vocabulary {
  using S = Number;
  using D = Space;
  using V = vec<S, D>;
  using turn = rotation<S, D>;
  using frame = pose<S, D>;
  using place = anchor<S, D>;
  using box = aabb<S, D>;
  using sphere = ball<S, D>;
  using view = frustum<S, D>;
  using line = segment<S, D>;
  using cell = cell_index<D>;
  using body = ballistic_state<S, D>;
  using shape = object<S, D>;
  using solid = any_convex<S, D>;
  using pieces = any_compound<S, D>;
  using item = any_item<S, D>;
  using tree = any_tree<S, D>;
  using grid = cell_grid<S, D>;
  using kept = handle<S, D>;
  using cast = cast_hit<S, D>;
  using turning_hit = between_hit<S, D>;
  using turned = pose_progress<S, D>;
  using scene_hit = tree_hit<S, D>;
  using touch = contact_point<S, D>;
  using parted = parting<S, D>;
  using patch = contact_manifold<S, D>;
  using piece_patch = piece_manifold<S, D>;
  using moved = progress<S, D>;
  using slid = slide<S, D>;
  using stepped = character_step<S, D>;
  using walker = character_options<S, D>;
  using platform = platform_motion<S, D>;
  using mass = mass_data<S, D>;
  using landed = landing<S, D>;
  using square = matrix<S, D::size>;
  using knot = vec<S, d2>;
  using drawing = svg_item<S, D>;
  using text = std::string;
  using u8 = std::uint8_t;
  using u32 = std::uint32_t;
  using u64 = std::uint64_t;
  template <class T>
  using maybe = std::optional<T>;
  template <class T>
  using list = std::vector<T>;
};

}  // namespace graze::c
