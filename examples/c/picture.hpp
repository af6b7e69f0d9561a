// An `svg_picture` from a list of items, so that it needs no handle.
#pragma once

#include "vocabulary.hpp"

#include <graze/io/svg.hpp>

#include <optional>
#include <string>
#include <vector>

namespace graze::c {

template <Scalar S, Dimension D>
void draw_shape(svg_picture& picture, const object<S, D>& shape, const svg_style& style) {
  if constexpr (D::size == 2) {
    if (const auto* loop = shape.template as<polygon<S>>()) return void(picture.add(*loop, style));
  }
  picture.add(any_compound{shape}, style);
}

template <Scalar S, Dimension D>
errc draw_item(svg_picture& picture, const svg_item<S, D>& item) {
  const svg_style style{.stroke = item.stroke, .fill = item.fill, .label = item.label};
  const auto& vectors = item.vectors;
  const bool is_of_shape = item.form != svg_form::polyline && item.form != svg_form::arrow;
  const std::size_t wanted = item.form == svg_form::arrow   ? 2
                             : item.form == svg_form::shape ? 0
                                                            : 1;
  if (item.shapes.size() != (is_of_shape ? 1U : 0U) ||
      (item.form == svg_form::polyline ? vectors.empty() : vectors.size() != wanted)) {
    return errc::wrong_count;
  }
  if (item.form == svg_form::polyline) {
    picture.add_polyline(vectors, style);
  } else if (item.form == svg_form::arrow) {
    picture.add_arrow(vectors[0], vectors[1], style);
  } else if (const object<S, D>& shape = item.shapes[0]; item.form == svg_form::shape) {
    draw_shape(picture, shape, style);
  } else if (item.form == svg_form::sweep && shape.is().is_convex) {
    std::optional<hit<S, D>> stop;
    if (item.t) stop.emplace().t = *item.t;
    picture.add_sweep(any_convex{shape}, vectors[0], stop, style);
  } else if (const auto* dot = shape.template as<point<S, D>>()) {
    hit<S, D> at;
    at.point = dot->at();
    at.normal = vectors[0];
    picture.add(at, style);
  } else if (const auto* p = shape.template as<anchor<S, D>>()) {
    picture.add(contact_point<S, D>{.normal = vectors[0], .on_a = *p, .on_b = *p}, style);
  } else {
    return errc::wrong_type;
  }
  return {};
}

template <Scalar S, Dimension D>
result<std::string> picture_of(const std::vector<svg_item<S, D>>& items) {
  svg_picture picture;
  for (const auto& item : items) {
    if (const errc code = draw_item(picture, item); code != errc{}) return code;
  }
  return picture.str();
}

}  // namespace graze::c
