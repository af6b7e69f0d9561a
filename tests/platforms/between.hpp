// Sections on shapes that turn or deform. They keep to 3D, so that one search is compiled.
#pragma once

#include "record.hpp"
#include "shapes.hpp"

namespace graze::platforms {

inline void sweeps_between(source& in, record& out) {
  in.narrow();
  const std::array edges{any_segment<d3>(in), any_segment<d3>(in)};
  const std::array faces{any_triangle<d3>(in), any_triangle<d3>(in)};
  const S clearance = in.below(3) == 0 ? in.size() : S{0};
  NOTE(sweep_between(edges[0], edges[1], faces[0], faces[1], clearance));
  NOTE(sweep_between_strict(edges[0], edges[1], faces[0], faces[1], clearance));

  const posed blade{any_pose<d3>(in), edges[0]};
  NOTE(advance_between(blade, any_pose<d3>(in), faces[0]));
}

inline void stencils(source& in, record& out) {
  in.narrow();
  const std::array faces{any_triangle<d3>(in), any_triangle<d3>(in)};
  const std::array lone{point{in.place<d3>()}, point{in.place<d3>()}};
  const auto first = [&](std::size_t end) { return segment{lone[end].at(), faces[end].a()}; };
  const auto second = [&](std::size_t end) { return segment{faces[end].b(), faces[end].c()}; };
  NOTE(sweep_between(lone[0], lone[1], faces[0], faces[1]));
  NOTE(sweep_between(first(0), first(1), second(0), second(1)));
  NOTE(sweep_between_touches(first(0), first(1), second(0), second(1)));
}

}  // namespace graze::platforms
