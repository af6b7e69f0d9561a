#pragma once

#include <graze/query/quick/gauge.hpp>
#include <graze/query/quick/nearest.hpp>

#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

/// A simplex bounds the distance from above and a plane from below, even where faces are parallel.
template <Quick S, Dimension D>
std::optional<S> bracketed_distance(sketch<S, D>& pair, const approach<D::size>& found) {
  const auto& n = found.held.normal;
  const double size = dot(n, n).value;
  if (!(size > 0x1p-600 && pair.is_sure_of(n))) return std::nullopt;
  const double most = number::square_root(found.held.gap_squared);
  const double least = found.floor / number::square_root(size);
  return rounded_gap<S>(most - pair.reach, number::absolute(most - least) + slack_for(pair.span()));
}

template <Quick S, Dimension D>
GRAZE_NOINLINE std::optional<S> distance(const core_pair<S, D>& cores) {
  if (!is_readable(cores)) return std::nullopt;
  sketch<S, D> pair{cores};
  const auto closed = close_in(pair, {.apart = false, .overlapping = true});
  if (closed.sign < 0) return S{0};
  if (const auto found = bracketed_distance(pair, closed)) return found;

  const auto found = nearest_feature(pair, closed.held);
  if (!found || clearance_of(*found, pair.reach) <= 0) return std::nullopt;
  gauge<S, D> fine_pair{cores, found->lever.span()};
  const auto at = fine_pair.flat_of(found->face).foot_of({}, found->normal);
  const S out = fine_pair.length(at.gap - fine_pair.reach(), found->lever.given(fine_error).level);
  return fine_pair.round.doubt ? std::nullopt : std::optional{out};
}

/// The sign of the gap with the radii, or 0 if that or the nearest face is in doubt.
template <Quick S, Dimension D>
GRAZE_NOINLINE int find_nearest(const core_pair<S, D>& cores, simplex_pair& members) {
  if (!is_readable(cores)) return 0;
  sketch<S, D> pair{cores};
  const auto found = nearest_feature(pair, close_in(pair, {false, false}).held);
  const int clearance = found ? clearance_of(*found, pair.reach) : 0;
  if (clearance != 0) members = found->face.members();
  return clearance;
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
