// How a convex shape stands to the edges and vertices of an outline. Polygons and chains call these
// for the pieces that depend on who asks.
#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/convex/arrival.hpp>
#include <graze/query/polygon/placement.hpp>
#include <graze/shape/chain.hpp>
#include <graze/shape/polygon.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// The sign of how far the shape reaches past p: along the way, or else to its left. The way is a
/// motion in the world, or else an edge.
template <Scalar S>
GRAZE_NOINLINE int reach_past(placement<S> where, const core<S, d2>& shape, const vec<S, d2>& p,
                              const motion_of<S, d2>& way, bool is_edge, bool leftward) {
  return search<S>([&](auto lift) {
    const body<decltype(lift), d2> points{lift, shape, where.origin(p)};
    const auto step = (is_edge ? where : placement<S>{}).along(lift, way.from, way.to);
    using direction = decltype(perpendicular(step));
    int cursor = 0;
    return overhang(lift, points, radius_of(lift, shape),
                    leftward ? perpendicular(step) : number::widened<direction>(step),
                    where.arm(lift, p), cursor);
  });
}

template <Scalar S>
bool reaches_left_of(placement<S> where, const core<S, d2>& shape, const vec<S, d2>& a,
                     const vec<S, d2>& b) {
  return reach_past(where, shape, a, {a, b}, true, true) > 0;
}

/// A vertex with its neighbours, in the order that puts the solid, or the back, on the left.
template <Scalar S>
struct joint {
  const vec<S, d2>* before;
  const vec<S, d2>* at;
  const vec<S, d2>* after;

  joint(const outline<S>& edges, std::uint32_t i, facing side = facing::right)
      : before(edges.before(i)), at(&edges[i]), after(edges.after(i)) {
    if (side == facing::left) std::swap(before, after);
  }

  [[nodiscard]] bool is_end() const { return before == nullptr || after == nullptr; }
  /// 1 at a peak, -1 in a hollow.
  [[nodiscard]] int turn() const { return turn_at(*before, *at, *after); }

  /// Whether a direction leads into the solid, given its side of each edge.
  [[nodiscard]] bool admits(int of_earlier, int of_later) const {
    return turn() > 0 ? of_earlier > 0 && of_later > 0 : of_earlier > 0 || of_later > 0;
  }
};

/// Whether a shape without a radius has a vertex or direction that leads into the solid.
template <Scalar S>
GRAZE_NOINLINE bool leads_in(placement<S> where, const joint<S>& corner, const core<S, d2>& shape) {
  return search<S>([&](auto lift) {
    const body<decltype(lift), d2> points{lift, shape, where.origin(*corner.at)};
    const auto tip = where.arm(lift, *corner.at);
    const auto leads = [&](const auto& way) {
      return corner.admits(lift.sign(cross(where.along(lift, *corner.before, *corner.at), way)),
                           lift.sign(cross(where.along(lift, *corner.at, *corner.after), way)));
    };
    const auto leads_to = [&](const auto& p) { return leads(p.a * tip.d - tip.a * p.d); };
    for (int i = -shape.direction_count; i < all_vertices(shape); ++i) {
      if (i < 0 ? leads(points.edge(0, i).a) : leads_to(points.position(i))) return true;
    }
    return false;
  });
}

/// A shape that gets in and penetrates no piece has no interior, and lies along seams. Those meet
/// the boundary only at vertices.
template <Scalar S>
GRAZE_NOINLINE bool enters_along_seam(const polygon<S>& target, const core<S, d2>& shape,
                                      const pose<S, d2>* frame) {
  if (is_solid(shape)) return false;
  const placement<S> where{frame};
  const outline<S>& edges = target.outline();
  const auto window = where.own(as_window(core_bounds(shape)));
  bool touching = false;
  const bool at_vertex = edges.tree().any_in(window, [&](std::uint32_t i) {
    if (!cores_meet(where.edge(edges[i], edges.end_of(i)), shape, false)) return false;
    touching = true;
    return cores_meet(where.tip(edges[i]), shape, false) &&
           leads_in(where, joint<S>{edges, i}, shape);
  });
  if (at_vertex || touching) return at_vertex;
  return target.any_part(window, [&](const core<S, d2>& piece) {
    return cores_meet(where.placed(piece), shape, false);
  });
}

/// A triangle that the motion enters at the vertex, through a side that lies along an edge there.
template <Scalar S>
GRAZE_NOINLINE core<S, d2> gate_at(placement<S> where, const joint<S>& corner,
                                   const motion_of<S, d2>& way) {
  using V = vec<S, d2>;
  V inward = where.heading_across(*corner.at, *corner.after, way) > 0
                 ? left_normal(*corner.at, *corner.after)
                 : left_normal(*corner.before, *corner.at);
  if (where.heading_across(V{}, V{inward.y, negative(inward.x)}, way) <= 0) {
    // Rounding has tilted the side past a motion that only just gets in.
    inward = where.nearest_axis(way.from, way.to, true);
  }
  core<S, d2> out{layout::cloud, 3, V{inward.y, negative(inward.x)}, inward,
                  V{negative(inward.y), inward.x}};
  out.solid = true;
  out.place_in(pose<S, d2>{*corner.at});
  return out;
}

/// A point, or a segment along its own line, can run down a seam and penetrate no piece. This
/// offers a gate wherever it would. A gate stands for the solid on that one way only.
template <Scalar S, class Test>
bool any_gate(const polygon<S>& target, const probe<S, d2>& wanted, const Test& test) {
  using piece = core<S, d2>;
  const piece& mover = *wanted.visitor;
  const auto& from = wanted.from;
  const auto& to = wanted.to;
  const motion_of<S, d2> way{from, to};
  const placement<S> where{wanted.frame};
  if (compare(from, to) == 0 || can_penetrate(mover, segment{from, to}.core())) return false;
  return target.outline().tree().any_in(wanted.window, [&](std::uint32_t i) -> bool {
    const joint<S> corner{target.outline(), i};
    const vec<S, d2>& p = *corner.at;
    if (!corner.admits(where.heading_across(*corner.before, p, way),
                       where.heading_across(p, *corner.after, way)) ||
        reach_past(where, mover, p, way, false, true) != 0 ||
        reach_past(where, mover, p, way, false, false) > 0) {
      return false;
    }
    const piece tip = where.tip(p);
    const auto stops = [&](const piece& own) {
      const piece part = where.placed(own);
      return cores_meet(tip, part, false) &&
             face_in_path(core_pair<S, d2>{&tip, &part, way}, true).has_value();
    };
    return !target.any_part(aabb<S, d2>::from_min_max(p, p), stops) &&
           wanted.offer_gate(gate_at(where, corner, way), test);
  });
}

/// Whether a peak or a free end is in the way of the visitor.
template <Scalar S>
GRAZE_NOINLINE bool corner_faces(placement<S> where, const joint<S>& corner,
                                 const core<S, d2>& visitor) {
  const vec<S, d2>& p = *corner.at;
  if (corner.is_end()) {
    // A ball rolls round the end until its centre is level with it.
    core<S, d2> bare = visitor;
    bare.radius = bare.margin = S{0};
    const auto& a = corner.before != nullptr ? *corner.before : p;
    const auto& b = corner.after != nullptr ? *corner.after : p;
    return visitor.rounded() && !reaches_left_of(where, bare, a, b) &&
           !cores_meet(where.edge(a, b), visitor, true);
  }
  if (corner.turn() <= 0) return false;
  // It must stay out of the wedge behind both edges, which is bounded by two rays.
  for (const vec<S, d2>* along : {corner.before, corner.after}) {
    core<S, d2> side{layout::cloud, 1, p, *along, p};
    side.direction_count = 1;
    if (is_solid(visitor) && cores_meet(where.placed(side), visitor, true)) return false;
  }
  return reaches_left_of(where, visitor, p, *corner.before) ||
         reaches_left_of(where, visitor, *corner.after, p);
}

/// Offers edge i of a one-sided chain if the visitor is wholly in front of its line. One that is
/// astride the line can meet only an end of the edge, so it is offered the ends that face it. They
/// are as stored, and not yet in the frame.
template <Scalar S, class Test>
bool any_part_facing(const chain<S>& target, std::uint32_t i, const core<S, d2>& visitor,
                     const pose<S, d2>* frame, const Test& test) {
  const placement<S> where{frame};
  const outline<S>& edges = target.outline();
  const bool forward = target.side() == facing::right;
  if (!reaches_left_of(where, visitor, edges[forward ? i : i + 1], edges[forward ? i + 1 : i])) {
    return test(edges.edge(i).core());
  }
  for (const std::uint32_t k : {i, i + 1}) {
    const joint<S> corner{edges, k, target.side()};
    if ((k == i || corner.is_end()) && corner_faces(where, corner, visitor) &&
        test(point{edges[k]}.core())) {
      return true;
    }
  }
  return false;
}

}  // namespace GRAZE_PER_TARGET::detail
