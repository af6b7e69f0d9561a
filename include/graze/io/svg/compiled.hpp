// The parts of a picture that the CMake target `graze::compiled` holds, as in <graze/compiled.hpp>.
#pragma once

#include <graze/io/svg/page.hpp>
#include <graze/scalar/fixed.hpp>

#include <string>
#include <vector>

// NOLINTBEGIN(bugprone-macro-parentheses)

#define GRAZE_SVG_DOCUMENT(HOW)                                           \
  namespace GRAZE_PER_TARGET::detail::svg {                               \
  HOW std::string document(const std::vector<item>&, const svg_options&); \
  }

#define GRAZE_SVG_FIGURES(HOW, S)                \
  namespace GRAZE_PER_TARGET::detail::svg {      \
  HOW figure plotter::trace(const core<S, d2>&); \
  HOW figure plotter::trace(const core<S, d3>&); \
  HOW spot plotter::place(const vec<S, d2>&);    \
  HOW spot plotter::place(const vec<S, d3>&);    \
  }

// NOLINTEND(bugprone-macro-parentheses)
