// The nearest facet of two boxes that penetrate. Every facet of their differences lies across one
// of fifteen axes.
#pragma once

#include <graze/query/quick/feature.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

template <Scalar S>
GRAZE_NOINLINE std::optional<finding<3>> between_boxes(sketch<S, d3>& pair) {
  using point = column<coarse, 3>;
  const auto& first = pair[0].frame;
  const auto& second = pair[1].frame;
  const point half_a = abs(pair[0].local(7) - pair[0].local(0)) * coarse{0.5};
  const point half_b = abs(pair[1].local(7) - pair[1].local(0)) * coarse{0.5};
  const point offset = pair.middle();
  const std::array axes_a{first.axis(0), first.axis(1), first.axis(2)};
  const std::array axes_b{second.axis(0), second.axis(1), second.axis(2)};

  // The second box as the first sees it.
  std::array<std::array<double, 3>, 3> cosines{}, sizes{};
  std::array<double, 3> place{};
  GRAZE_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    place[i] = dot(axes_a[i], offset).value;
    GRAZE_UNROLL
    for (std::size_t j = 0; j < 3; ++j) {
      cosines[i][j] = dot(axes_a[i], axes_b[j]).value;
      sizes[i][j] = number::absolute(cosines[i][j]);
    }
  }

  // The square of the overlap along each axis, or less, and which is the least.
  const double slack = slack_for(pair.span());
  double least = number::largest_double, next = least;
  std::size_t best = 0;
  const auto note = [&](std::size_t axis, coarse overlap, double length_squared) {
    const double sure = overlap.value - slack;
    const double order = sure * number::absolute(sure) / (length_squared + 16 * rough_error);
    const double other = order < least ? least : order;
    next = other < next ? other : next;
    best = order < least ? axis : best;
    least = order < least ? order : least;
  };
  GRAZE_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    const point row{sizes[i][0], sizes[i][1], sizes[i][2]};
    const point down{sizes[0][i], sizes[1][i], sizes[2][i]};
    note(9 + i, half_a[i] + dot(row, half_b) - abs(coarse{place[i]}), 1);
    note(12 + i, half_b[i] + dot(down, half_a) - abs(dot(axes_b[i], offset)), 1);
    GRAZE_UNROLL
    for (std::size_t j = 0; j < 3; ++j) {
      const std::size_t k = (i + 1) % 3, l = (i + 2) % 3, m = (j + 1) % 3, n = (j + 2) % 3;
      const coarse radii = (half_a[k] * sizes[l][j] + half_a[l] * sizes[k][j]) +
                           (half_b[m] * sizes[i][n] + half_b[n] * sizes[i][m]);
      note(3 * i + j, radii - abs(coarse{place[l] * cosines[k][j] - place[k] * cosines[l][j]}),
           sizes[k][j] * sizes[k][j] + sizes[l][j] * sizes[l][j]);
    }
  }
  if (!(least > 0)) return std::nullopt;

  const std::size_t own = best < 9 ? best / 3 : best % 3;
  const point axis = best < 9    ? cross(axes_a[own], axes_b[best % 3])
                     : best < 12 ? axes_a[own]
                                 : axes_b[own];
  const point normal = axis * coarse{dot(axis, offset) < 0 ? -1.0 : 1.0};
  feature<3> face{pair.lowest(normal).ids, {}, 2};
  const auto spoke = [&](int side, std::size_t k) {
    return member{side, face.base_of(side) ^ (1 << k % 3)};
  };
  const int side = best < 12 ? 0 : 1;
  face.spokes = best < 9 ? std::array{spoke(0, own), spoke(1, best)}
                         : std::array{spoke(side, own + 1), spoke(side, own + 2)};
  const auto found = facet_within(pair, face, normal);
  // The opposite facet on that axis is further only by twice the centres' offset.
  const bool is_nearest = found && square(coarse{found->error - found->gap}) < next &&
                          dot(found->normal, offset) > 2 * found->error;
  return is_nearest ? found : std::nullopt;
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
