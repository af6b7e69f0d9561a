#pragma once

#include <graze/linear/vec.hpp>

#include <string>

namespace graze {

/// How one item of an `svg_picture` is drawn. Colours are CSS's, such as "teal" or "#0a7".
struct svg_style {
  /// If empty, the next colour of a palette.
  std::string stroke{};
  /// If empty, the stroke's colour. It may be "none".
  std::string fill{};
  std::string label{};
  double fill_opacity = 0.2;
  /// In pixels.
  double stroke_width = 1.5;
  bool dashed = false;
};

struct svg_options {
  /// The most pixels that the picture takes. It shrinks one way to fit what it shows.
  int width = 640;
  int height = 480;
  /// For 3D: the direction from the scene toward the viewer, and the one that points up the page.
  vec<double, d3> toward_viewer{3, 2, 5};
  vec<double, d3> up{0, 1, 0};
};

}  // namespace graze
