#pragma once

#include <graze/linear/pose.hpp>
#include <graze/query/results/hit.hpp>

#include <cstdint>
#include <optional>

namespace graze {

/// Where two shapes that turn or deform first meet. The point and normal are those of `b`.
template <Scalar S, Dimension D>
struct between_hit : hit<S, D> {
  /// The time rounded down, so that they have not met before it.
  S t_down{};
  /// The number of the triangle, cell or part that meets the other, if the shape has such.
  std::optional<std::uint32_t> part_a{};
  std::optional<std::uint32_t> part_b{};

  friend bool operator==(const between_hit&, const between_hit&) = default;
};

template <Spatial T>
using between_hit_for = between_hit<scalar_of<T>, dimension_of<T>>;

/// How far a turning move got.
template <Scalar S, Dimension D>
struct pose_progress {
  /// Where the shape may stand.
  pose<S, D> frame{};
  /// The share of the motion from which that pose was rounded.
  S t{};
  bool blocked = false;
  /// The shape penetrated an obstacle from the start, and did not move.
  bool started_inside = false;

  friend bool operator==(const pose_progress&, const pose_progress&) = default;
};

}  // namespace graze
