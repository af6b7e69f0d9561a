// 2D decisions on shapes with tiny whole coordinates, in `long long` and with none of graze's code.
#pragma once

#include "data/value.hpp"

#include <array>
#include <vector>

namespace graze::harness {

/// A shape of the exhaustive mode, scaled so that its corners are whole numbers.
struct figure {
  using spot = std::array<long long, 2>;

  /// The shape is all within `radius` of the hull of these. A ray is cut off far away.
  std::vector<spot> points;
  long long radius = 0;
  /// Or it is normal·x = level, and if `solid` all behind that.
  spot normal{};
  long long level = 0;
  bool solid = false;

  /// Its numbers are multiples of 1/2 in [-2, 2).
  explicit figure(const value& shape);
};

/// At most one of the two is a plane or a half-space.
bool figures_meet(const figure& a, const figure& b, bool strictly);

/// a is a box along the axes, or a ball.
bool figure_contains(const figure& a, const figure& b);

}  // namespace graze::harness
