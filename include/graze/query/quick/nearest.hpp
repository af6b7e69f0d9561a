// The nearest feature of cores that are apart.
#pragma once

#include <graze/query/quick/approach.hpp>
#include <graze/query/quick/feature.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

template <Scalar S, Dimension D>
std::optional<feature<D::size>> feature_of(sketch<S, D>& pair, const simplex<D::size>& held) {
  return feature_of(pair, held.corners.size(),
                    [&](std::size_t k) -> const auto& { return held.corners[k]; });
}

/// From the simplex at which `close_in` ran to its end.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<finding<D::size>> nearest_feature(sketch<S, D>& pair,
                                                               const simplex<D::size>& held) {
  const auto face = feature_of(pair, held);
  if (!face) return std::nullopt;
  const auto plane = flat_of(pair, *face);
  const auto at = plane.foot_of({}, held.normal);
  const leverage lever{plane, at, pair.span()};
  const doubts off = lever.given(rough_error);
  const bool proved = at.gap > off.level && surely_inside(pair, *face, at, off.weight) &&
                      surely_supports(pair, plane, at.normal, off.level);
  if (!proved) return std::nullopt;
  return finding<D::size>{*face, at.normal, at.gap.value, off.level, lever};
}

/// Of the gap with the radii; 0 if it is in doubt.
template <std::size_t N>
int clearance_of(const finding<N>& found, double reach) {
  const double gap = found.gap - reach;
  return (gap > 2 * found.error ? 1 : 0) - (gap < -2 * found.error ? 1 : 0);
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
