// Which sieve serves a shape.
#pragma once

#include <graze/scene/batch/container.hpp>
#include <graze/scene/batch/paths.hpp>
#include <graze/scene/batch/solids.hpp>
#include <graze/scene/batch/walls.hpp>
#include <graze/scene/tree/object.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail::sieve {

template <Shape A, std::size_t N>
auto sieve_of(const A& a, const coordinates<N>& origin) {
  if constexpr (Path<A>) {
    return path_sieve<N>{a, origin};
  } else if constexpr (Is<A, ball>) {
    return ball_sieve<N>{a, origin};
  } else if constexpr (broad::Walled<A>) {
    return wall_sieve<N, false>{broad::walled_region<N>{a}, origin};
  } else {
    return box_sieve<N>{broad::try_cover(a).value(), Is<A, aabb> || Is<A, point>, origin};
  }
}

template <Scalar S, Dimension D>
wall_sieve<D::size, true> culling_sieve_of(const frustum<S, D>& view,
                                           const coordinates<D::size>& origin) {
  return {broad::walled_region<D::size>{view}, origin};
}

}  // namespace GRAZE_PER_TARGET::detail::sieve
