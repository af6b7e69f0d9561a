// A section on shapes that turn or deform. It keeps to 3D, so that one search is compiled.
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

}  // namespace graze::platforms
