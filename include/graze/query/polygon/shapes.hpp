// A polygon and a convex shape, in either order: whether they meet, and how far apart they are.
#pragma once

#include <graze/query/compound/distance.hpp>
#include <graze/query/polygon/gap.hpp>
#include <graze/query/polygon/sides.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET {

/// A convex shape in the plane of S.
template <class T, class S>
concept PlanarShape = Shape<T> && InSpace<T, S, d2>;

namespace detail {

/// For a shape that touches no edge, so that any of its points tells.
template <Scalar S, Shape B>
bool lies_in_solid(const polygon<S>& target, const B& shape) {
  const auto points = core_of(shape);
  if constexpr (!Round<B> && !Rod<B> && !Is<B, aabb>) {
    if (points.frame_count > 0 || !points.stores_vertices()) {
      return pieces_meet(target, points, closeness::touch);
    }
  }
  return contains(target, points.vertex(0));
}

/// The number of the first edge that is nearest to the shape. `nearest` keeps that pair.
template <Scalar S>
GRAZE_NOINLINE std::uint32_t nearest_edge(const outline<S>& edges, const core<S, d2>& shape,
                                          nearest_pieces<S, d2>& nearest) {
  const auto box = core_bounds(shape);
  const vec<S, d2> middle = shape.origin();
  std::uint32_t best = 0;
  edges.tree().any(
      [&](const branch& at) {
        return !box || nearest.reach().saturated ||
               !boxes_clear(edges.tree().box(at), *box, nearest.reach().value);
      },
      [&](std::uint32_t i) {
        if (nearest.offer(edges.edge(i).core(), shape, i < best)) best = i;
        return false;
      },
      [&](const branch& earlier, const branch& later) {
        return compare_spans(middle, edges[later.middle()], middle, edges[earlier.middle()]) < 0;
      });
  return best;
}

template <Scalar S>
GRAZE_NOINLINE drop<S> drop_to_edges(const outline<S>& edges, const vec<S, d2>& p) {
  drop<S> best = drop<S>::onto(p, edges[0], edges[1]);
  measured<S> reach = best.length(rounding::up);
  edges.tree().any(
      [&](const branch& at) {
        const auto& [ends, radius] = edges.spine_of(at);
        return reach.saturated || radius.saturated ||
               !drop<S>::onto(p, edges[ends[0]], edges[ends[1]]).exceeds(reach, radius, S{0});
      },
      [&](std::uint32_t i) {
        const drop<S> way = drop<S>::onto(p, edges[i], edges.end_of(i));
        if (way.versus(best) < 0) {
          best = way;
          reach = way.length(rounding::up);
        }
        return false;
      },
      [&](const branch& earlier, const branch& later) {
        return compare_spans(p, edges[later.middle()], p, edges[earlier.middle()]) < 0;
      });
  return best;
}

template <Scalar S>
GRAZE_NOINLINE result<std::optional<gap_segment<S>>> gap_to_shape(const outline<S>& edges,
                                                                  const core<S, d2>& shape,
                                                                  const S& quantum, bool reversed) {
  using answer = std::optional<gap_segment<S>>;
  nearest_pieces<S, d2> nearest;
  nearest_edge(edges, shape, nearest);
  nearest_face<S, d2> found = nearest.face();
  const bool is_wide = search<S>([&](auto lift) {
    const auto x = found.distance(lift);
    return lift.sign(x.a - scaled<-1>(lift(quantum)) * x.d, x.b, x.c) > 0;
  });
  if (!is_wide) return answer{};
  found.apply_tie_rule();
  const auto start = found.point_on(reversed ? 1 : 0);
  const auto end = found.point_on(reversed ? 0 : 1);
  if (!start || !end) return errc::out_of_range;
  const measured<S> length = nearest.distance(false);
  return answer{{*start, *end, length.value, length.saturated}};
}

template <Scalar S, Shape B>
result<std::optional<gap_segment<S>>> gap_between(const polygon<S>& a, const B& b, const S& quantum,
                                                  bool reversed) {
  if (const errc code = check_quantum(quantum); code != errc{}) return code;
  if (intersects(a, b)) return std::optional<gap_segment<S>>{};
  return gap_to_shape(a.outline(), core_of(b), quantum, reversed);
}

}  // namespace detail

template <Scalar S, PlanarShape<S> B>
bool intersects(const polygon<S>& a, const B& b) {
  if constexpr (detail::Is<B, point>) {
    return contains(a, b.at());
  } else {
    const auto touches = [&](std::uint32_t i) { return intersects(a.edge(i), b); };
    return a.outline().tree().any_in(detail::window_round(b), touches) ||
           detail::lies_in_solid(a, b);
  }
}

/// Whether the shape reaches the polygon's interior.
template <Scalar S, PlanarShape<S> B>
bool intersects_strict(const polygon<S>& a, const B& b) {
  if constexpr (detail::Is<B, point>) {
    return detail::region<S>::solid_of(a).place_of(b.at()) > 0;
  } else {
    bool touching = false;
    const auto crosses = [&](std::uint32_t i) {
      if (!intersects(a.edge(i), b)) return false;
      touching = true;
      return penetrates(a.edge(i), b);
    };
    if (a.outline().tree().any_in(detail::window_round(b), crosses)) return true;
    // The core of a round shape lies in its interior, which no edge has reached.
    if (!touching || detail::is_thick(b)) return detail::lies_in_solid(a, b);
    return detail::pieces_meet(a, detail::core_of(b), detail::closeness::penetration);
  }
}

template <Scalar S, PlanarShape<S> B>
bool penetrates(const polygon<S>& a, const B& b) {
  return intersects_strict(a, b);
}

template <Scalar S, PlanarShape<S> B>
measured<S> distance(const polygon<S>& a, const B& b) {
  if (intersects(a, b)) return {};
  if constexpr (detail::Is<B, point>) {
    return detail::drop_to_edges(a.outline(), b.at()).length();
  } else {
    detail::nearest_pieces<S, d2> nearest;
    const auto shape = detail::core_of(b);
    detail::nearest_edge(a.outline(), shape, nearest);
    return nearest.distance(false);
  }
}

/// As between polygons. Ties go to the polygon's first edge, and then as in `closest_points`.
/// An end that cannot be represented is `out_of_range`.
template <Scalar S, PlanarShape<S> B>
result<std::optional<gap_segment<S>>> try_gap(const polygon<S>& a, const B& b,
                                              const std::type_identity_t<S>& quantum = S{0}) {
  return detail::gap_between(a, b, quantum, false);
}

template <Scalar S, PlanarShape<S> A>
result<std::optional<gap_segment<S>>> try_gap(const A& a, const polygon<S>& b,
                                              const std::type_identity_t<S>& quantum = S{0}) {
  return detail::gap_between(b, a, quantum, true);
}

template <Scalar S, PlanarShape<S> B>
std::optional<gap_segment<S>> gap(const polygon<S>& a, const B& b,
                                  const std::type_identity_t<S>& quantum = S{0}) {
  return try_gap(a, b, quantum).value();
}

template <Scalar S, PlanarShape<S> A>
std::optional<gap_segment<S>> gap(const A& a, const polygon<S>& b,
                                  const std::type_identity_t<S>& quantum = S{0}) {
  return try_gap(a, b, quantum).value();
}

/// Whether p is at most half a `quantum` from the solid.
template <Scalar S>
bool contains(const polygon<S>& shape, const vec_of<polygon<S>>& p,
              const std::type_identity_t<S>& quantum) {
  detail::require_quantum(quantum);
  return contains(shape, p) || !detail::is_wide(detail::drop_to_edges(shape.outline(), p), quantum);
}

template <Scalar S>
bool contains(const polygon<S>& shape, const point<S, d2>& p,
              const std::type_identity_t<S>& quantum) {
  return contains(shape, p.at(), quantum);
}

/// Whether they are at most half a `quantum` apart, so that they have no `gap`.
template <Scalar S, PlanarShape<S> B>
bool intersects(const polygon<S>& a, const B& b, const std::type_identity_t<S>& quantum) {
  detail::require_quantum(quantum);
  // Only a gap that is there can have an end out of range.
  const auto found = try_gap(a, b, quantum);
  return found && !found->has_value();
}

template <Scalar S, PlanarShape<S> A>
bool intersects(const A& a, const polygon<S>& b, const std::type_identity_t<S>& quantum) {
  return intersects(b, a, quantum);
}

template <Scalar S, PlanarShape<S> A>
bool intersects(const A& a, const polygon<S>& b) {
  return intersects(b, a);
}

template <Scalar S, PlanarShape<S> A>
bool intersects_strict(const A& a, const polygon<S>& b) {
  return intersects_strict(b, a);
}

template <Scalar S, PlanarShape<S> A>
bool penetrates(const A& a, const polygon<S>& b) {
  return intersects_strict(b, a);
}

template <Scalar S, PlanarShape<S> A>
measured<S> distance(const A& a, const polygon<S>& b) {
  return distance(b, a);
}

}  // namespace GRAZE_PER_TARGET
