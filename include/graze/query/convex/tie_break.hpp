#pragma once

#include <graze/linear/vec.hpp>

#include <array>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// The directions that break ties between normals, in order: the caller's, then y, x and z.
template <Scalar S, Dimension D>
constexpr std::array<vec<S, D>, D::size + 1> tie_break_directions(const vec<S, D>& preferred) {
  std::array<vec<S, D>, D::size + 1> out{preferred};
  for (std::size_t k = 0; k < D::size; ++k) out[k + 1][k < 2 ? 1 - k : k] = S{1};
  return out;
}

/// Whether `holds(direction)` for one of those along which touching cores are tried, in order: the
/// caller's, then each axis both ways.
template <Scalar S, Dimension D, std::predicate<const vec<S, D>&> Holds>
constexpr bool any_parting_direction(const vec<S, D>& preferred, const Holds& holds) {
  const auto order = tie_break_directions(preferred);
  for (std::size_t k = is_zero(preferred) ? 2 : 1; k < 2 * order.size(); ++k) {
    if (holds(k < 2 || k % 2 == 0 ? order[k / 2] : -order[k / 2])) return true;
  }
  return false;
}

}  // namespace GRAZE_PER_TARGET::detail
