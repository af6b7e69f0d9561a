#pragma once

#include <graze/query/curved.hpp>

#include <type_traits>

namespace GRAZE_PER_TARGET {

/// Whether a cylinder along y, whose centre goes from `start` to `end`, enters the interior of a
/// convex shape, such as a posed prism. So it is false for a shape of no volume, which
/// `sweep_penetrates` may not be. The errors are those of `centered_cylinder`.
template <Scalar S, Shape B>
  requires InSpace<B, S, d3>
bool upright_cylinder_sweep_enters(const vec<S, d3>& start, const vec<S, d3>& end,
                                   const std::type_identity_t<S>& length,
                                   const std::type_identity_t<S>& radius, const B& shape) {
  detail::require_finite(end);
  const auto mover = centered_cylinder<S>{start, rotation<S, d3>{}, length, radius}.core();
  const auto target = detail::core_of(shape);
  return detail::is_solid(target) &&
         detail::first_meeting(detail::core_pair<S, d3>{&mover, &target, {start, end}}, true, true);
}

}  // namespace GRAZE_PER_TARGET
