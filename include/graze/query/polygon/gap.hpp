// The shortest segment between two polygons, by a walk over both trees that skips all branches
// further apart than the best pair of edges so far.
#pragma once

#include <graze/query/polygon/overlap.hpp>
#include <graze/query/polygon/quantum.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace graze {

/// The shortest way from one shape to another. Each number is rounded once.
template <Scalar S>
struct gap_segment {
  vec<S, d2> start;
  vec<S, d2> end;
  S length{};
  /// The true length lies past the scalar's range.
  bool saturated = false;

  friend bool operator==(const gap_segment&, const gap_segment&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail {

/// Whether the boxes are more than `reach` apart.
template <Scalar S>
GRAZE_NOINLINE bool boxes_clear(const aabb<S, d2>& a, const aabb<S, d2>& b, const S& reach) {
  const auto from = upper_corner(a.min(), b.min());
  const auto to = lower_corner(from, lower_corner(a.max(), b.max()));
  return compare(from, to) != 0 && decide<S>([&](auto lift) {
           return lift.sign(length_squared(lift.offset(from, to)) - square(lift(reach))) > 0;
         });
}

template <Scalar S>
struct shortest_drop {
  drop<S> way;
  bool from_first;
};

/// For outlines that do not meet.
template <Scalar S>
GRAZE_NOINLINE shortest_drop<S> shortest_between(const outline<S>& a, const outline<S>& b) {
  shortest_drop<S> best{drop<S>::onto(a[0], b[0], b[1]), true};
  std::pair<std::uint32_t, std::uint32_t> edges{0, 0};
  measured<S> reach = best.way.length(rounding::up);
  const auto enter = [&](const branch& p, const branch& q) {
    return reach.saturated || !(boxes_clear(a.tree().box(p), b.tree().box(q), reach.value) ||
                                spines_clear(a, p, b, q, reach.value));
  };
  const auto test = [&](std::uint32_t i, std::uint32_t j) {
    for (std::uint32_t k = 0; k < 4; ++k) {
      const drop<S> way = k < 2 ? drop<S>::onto(k == 0 ? a[i] : a.end_of(i), b[j], b.end_of(j))
                                : drop<S>::onto(k == 2 ? b[j] : b.end_of(j), a[i], a.end_of(i));
      const int order = way.versus(best.way);
      if (order > 0 || (order == 0 && std::pair{i, j} >= edges)) continue;
      best = {way, k < 2};
      edges = {i, j};
      if (order < 0) reach = way.length(rounding::up);
    }
    return false;
  };
  any_edge_pair(a, a.tree().root(), b, b.tree().root(), true, enter, test);
  return best;
}

}  // namespace detail

/// Empty if the regions share a point, or are at most half a `quantum` apart. Of equally short
/// segments it takes the one on a's first edge, then on b's; and of those one from the start or
/// else the end of a's edge, or else to the start or the end of b's.
template <Scalar S>
std::optional<gap_segment<S>> gap(const polygon<S>& a, const polygon<S>& b,
                                  const std::type_identity_t<S>& quantum = S{0}) {
  detail::require_quantum(quantum);
  if (intersects(a, b)) return std::nullopt;
  const auto found = detail::shortest_between(a.outline(), b.outline());
  const detail::drop<S>& way = found.way;
  if (detail::sign(quantum) > 0 && !detail::is_wide(way, quantum)) return std::nullopt;
  const measured<S> length = way.length();
  gap_segment<S> out{detail::as_measured(*way.p), way.foot(), length.value, length.saturated};
  if (!found.from_first) std::swap(out.start, out.end);
  return out;
}

/// Whether they are at most half a `quantum` apart, so that they have no `gap`.
template <Scalar S>
bool intersects(const polygon<S>& a, const polygon<S>& b, const std::type_identity_t<S>& quantum) {
  detail::require_quantum(quantum);
  if (intersects(a, b)) return true;
  return !detail::boxes_clear(a.loop_bounds(), b.loop_bounds(), quantum) &&
         !detail::is_wide(detail::shortest_between(a.outline(), b.outline()).way, quantum);
}

template <Scalar S>
measured<S> distance(const polygon<S>& a, const polygon<S>& b) {
  if (intersects(a, b)) return {};
  return detail::shortest_between(a.outline(), b.outline()).way.length();
}

}  // namespace GRAZE_PER_TARGET
