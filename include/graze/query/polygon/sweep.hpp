// Sweeps at polygons and chains. They are made at the edges, so that no seam shows in a normal.
#pragma once

#include <graze/query/compound/cast.hpp>
#include <graze/query/convex/distance.hpp>
#include <graze/query/polygon/sides.hpp>

#include <cstdint>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// Whether the normal at which the mover meets `tip` leans over the edge from there to `next`.
template <Scalar S>
bool leans_over(placement<S> where, const first_piece<S, d2>& first, const vec<S, d2>& tip,
                const vec<S, d2>& next) {
  return at_arrival(first.cores(), first.members(), [&](const auto& to) {
    return to.gain(1, where.along(to.lift(), tip, next)) > 1;
  });
}

/// Where rings touch at vertex v, only the open wedge that the mover comes through counts.
template <Scalar S>
GRAZE_NOINLINE std::optional<vec<S, d2>> normal_at_pinch(placement<S> where,
                                                         const outline<S>& edges, std::uint32_t v,
                                                         const first_piece<S, d2>& first) {
  const core_pair<S, d2> cores = first.cores();
  const auto enters = [&](const auto& a, const auto& b) {
    return where.heading_across(a, b, cores.motion);
  };
  std::uint32_t k = v;
  do {
    const auto& before = *edges.before(k, hand::right);
    const auto& tip = edges[k];
    const auto& after = edges.end_of(k);
    const int earlier = enters(before, tip);
    const int later = enters(tip, after);
    if (turn_at(before, tip, after) <= 0) {
      if (earlier >= 0 && later >= 0 && earlier + later > 0) {
        return later > 0 ? where.left_normal(after, tip) : where.left_normal(tip, before);
      }
    } else if (earlier >= 0 || later >= 0) {
      if (leans_over(where, first, tip, after)) return where.left_normal(after, tip);
      if (leans_over(where, first, tip, before)) return where.left_normal(tip, before);
      break;
    }
    k = edges.next(edges.previous(k, hand::left), hand::right);
  } while (k != v);
  return std::nullopt;
}

/// The end of an edge has normals that lean over the next edge, and the outline has none such. This
/// gives the true one in their place: the edge's own in a hollow, and the next one's at a peak.
template <Scalar S>
GRAZE_NOINLINE std::optional<vec<S, d2>> mended_normal(placement<S> where, const outline<S>& edges,
                                                       std::uint32_t i, facing front,
                                                       const first_piece<S, d2>& first) {
  const core_pair<S, d2> cores = first.cores();
  const simplex_pair members = first.members();
  if (cores.b->vertex_count != 2 || members.count(1) != 1) return std::nullopt;
  const bool at_start = members.base(1) == 0;
  const std::uint32_t end = edges.next(i, hand::right);
  const std::uint32_t v = at_start ? i : end;
  if (edges.previous(v, hand::left) != edges.previous(v, hand::right)) {
    return normal_at_pinch(where, edges, v, first);
  }
  const auto& tip = edges[v];
  const auto& tail = edges[at_start ? end : i];
  const auto* next = at_start ? edges.before(v) : edges.after(v);
  const int side = front == facing::both ? -where.heading_across(tail, tip, cores.motion)
                                         : static_cast<int>(front) * (at_start ? -1 : 1);
  if (next == nullptr || side == 0) return std::nullopt;
  const bool leans = leans_over(where, first, tip, *next);
  const bool at_peak = turn_at(tail, tip, *next) == -side;
  // Only a two-sided chain can be met from behind a hollow.
  if (!leans && (at_peak || front == facing::both)) return std::nullopt;
  const auto& a = at_peak ? tip : tail;
  const auto& b = at_peak ? *next : tip;
  return side > 0 ? where.left_normal(a, b) : where.left_normal(b, a);
}

/// The first edge in a mover's way.
template <Scalar S>
struct first_edge {
  placement<S> where;
  const outline<S>* edges;
  first_piece<S, d2> first;
  std::uint32_t number = 0;

  /// `parts(i, offer)` offers what stands for edge i.
  template <class Parts>
  first_edge(placement<S> frame, const core<S, d2>& mover, const motion_of<S, d2>& motion,
             const outline<S>& target, bool strict, const Parts& parts)
      : where(frame), edges(&target), first(mover, motion, strict, true) {
    target.tree().any_in(where.own(swept_window(mover, motion)), [&](std::uint32_t i) {
      return parts(i, [&](const core<S, d2>& piece) {
        if (first.offer(where.placed(piece))) number = i;
        return first.started_inside();
      });
    });
  }

  first_edge(placement<S> frame, const core<S, d2>& mover, const motion_of<S, d2>& motion,
             const outline<S>& target, bool strict)
      : first_edge(frame, mover, motion, target, strict,
                   [&](auto i, const auto& offer) { return offer(target.edge(i).core()); }) {}

  [[nodiscard]] std::optional<hit<S, d2>> measure(facing front = facing::right) const {
    auto found = first.measure();
    if (found && !found->started_inside) {
      if (const auto normal = mended_normal(where, *edges, number, front, first))
        found->normal = normal;
    }
    return found;
  }
};

template <class T>
  requires PlacedAs<T, chain>
struct compound_caster<T> {
  using S = scalar_of<T>;

  static std::optional<hit<S, d2>> sweep(const core<S, d2>& mover, const motion_of<S, d2>& motion,
                                         const T& target, bool strict) {
    const placement<S> where = placement_of(target);
    const chain<S>& own = unposed_of(target);
    if (own.side() == facing::both) {
      return first_edge<S>{where, mover, motion, own.outline(), strict}.measure(facing::both);
    }
    const auto parts = [&](auto i, const auto& offer) {
      return any_part_facing(own, i, mover, where.frame, offer);
    };
    return first_edge<S>{where, mover, motion, own.outline(), strict, parts}.measure(own.side());
  }

  static bool meets(const core<S, d2>& mover, const motion_of<S, d2>& motion, const T& target,
                    bool strict) {
    return any_piece_in_way(mover, motion, target, strict);
  }
};

template <class T>
  requires PlacedAs<T, polygon>
struct compound_caster<T> {
  using S = scalar_of<T>;
  using piece = core<S, d2>;

  static std::optional<hit<S, d2>> sweep(const piece& mover, const motion_of<S, d2>& motion,
                                         const T& target, bool strict) {
    if (pieces_meet(target, mover, strict ? closeness::penetration : closeness::touch)) {
      return hit<S, d2>{.started_inside = true};
    }
    if (strict && !is_solid(mover)) return sweep_thin(mover, motion, target);
    return first_edge<S>{placement_of(target), mover, motion, unposed_of(target).outline(), strict}
        .measure();
  }

  static bool meets(const piece& mover, const motion_of<S, d2>& motion, const T& target,
                    bool strict) {
    return any_piece_in_way(mover, motion, target, strict) ||
           (strict && target.is_entered_by(mover));
  }

 private:
  /// A shape with no interior may get in without penetrating an edge, so the pieces give the time.
  /// The normal is that of the first edge that it lands on then, or else of one that it penetrates.
  static std::optional<hit<S, d2>> sweep_thin(const piece& mover, const motion_of<S, d2>& motion,
                                              const T& target) {
    const placement<S> where = placement_of(target);
    const auto window = swept_window(mover, motion);
    first_piece first{mover, motion, true, true};
    first.scan(target, window);
    auto found = first.measure();
    if (!found || found->started_inside) return found;
    const outline<S>& edges = unposed_of(target).outline();
    const bool lands = edges.tree().any_in(where.own(window), [&](std::uint32_t i) {
      if (!lands_on_line(where, first, edges[i], edges.end_of(i))) return false;
      const piece edge = where.edge(edges[i], edges.end_of(i));
      const auto met = first_meeting(first.with(edge), false, true);
      if (!met) return false;
      if (met->from_start) {
        if (lateness(first.cores(), first.members(), 0) != 0) return false;
        nearest_face resting{edge, mover};
        resting.apply_tie_rule();
        const auto point = resting.point_on(0);
        found->point = point ? std::optional{*point} : std::nullopt;
      } else {
        if (first.compare_time(edge, met->members) != 0) return false;
        found->point = measure_hit(first.with(edge), met->members).point;
      }
      found->normal = where.left_normal(edges.end_of(i), edges[i]);
      return true;
    });
    if (lands) return found;
    const first_edge<S> crossed{where, mover, motion, edges, true};
    if (crossed.first.found() && !crossed.first.started_inside() &&
        first.compare_time(*crossed.first.cores().b, crossed.first.members()) == 0) {
      return crossed.measure();
    }
    return found;
  }

  /// Whether the mover reaches the line from a to b, from its right, just as it meets its piece.
  GRAZE_NOINLINE static bool lands_on_line(placement<S> where, const first_piece<S, d2>& first,
                                           const vec<S, d2>& a, const vec<S, d2>& b) {
    const core_pair<S, d2> cores = first.cores();
    if (where.heading_across(a, b, cores.motion) <= 0) return false;
    return at_arrival(cores, first.members(), [&](const auto& to) {
      auto lift = to.lift();
      const body<decltype(lift), d2> points{lift, *cores.a, where.origin(a)};
      const auto inward = perpendicular(where.along(lift, a, b));
      if (is_endless(lift, points, inward)) return false;
      const auto p = points.position(furthest(lift, points, inward));
      const auto foot = where.arm(lift, a);
      return to.t.sign(lift, dot(inward, p.a * foot.d - foot.a * p.d),
                       dot(inward, to.flat->pair->motion()) * (p.d * foot.d)) == 0;
    });
  }
};

}  // namespace GRAZE_PER_TARGET::detail
