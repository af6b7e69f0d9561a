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

}  // namespace GRAZE_PER_TARGET::detail
