// Whether a normal of one piece is also a normal of the union.
//
// A contact lies on a feature of its piece: a vertex, an edge or a facet. Another piece hides a
// point of that feature if it holds the point and reaches further along the normal. The contact is
// hidden if that is so at its witness and at each corner of the region that the other shape faces.
// Each point is first moved a hair toward the feature's middle, so that a piece which only meets
// the feature at its border hides none of it.
#pragma once

#include <graze/query/compound/obstacles.hpp>
#include <graze/query/convex/contact.hpp>
#include <graze/query/convex/solid.hpp>
#include <graze/query/terrain/piece_plane.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// `visit(corner)` for each corner of the part of one side's support set that the other side faces.
/// False if one of them has no outline.
template <Scalar S, Dimension D, class Visit>
bool for_each_faced_corner(contact_measure<S, D>& measure, int side, const Visit& visit) {
  contact_sides seen = measure.sides;
  contact_side& far_side = seen[side == 0 ? 1 : 0];
  if (seen[side == 0 ? 0 : 1].support.kind == patch::form::none) return false;
  if (measure.signs.shape(1 - side).vertex_count > 1) {
    const patch facing = facing_of(measure.signs, 1 - side, far_side.support.is_vertex());
    if (facing.kind == patch::form::none) return false;
    if (facing.is_segment() || tilt_of(measure.signs, 1 - side, facing.plane) != 0)
      far_side.support = facing;
  }
  for_each_corner(measure.signs, view_of(seen, D::size),
                  [&](const clipped_corner& found) { visit(found.at); });
  return true;
}

/// How much of a feature a piece hides, as far as their vertices tell.
enum class coverage : unsigned char { none, whole, unknown };

/// One side's feature in a contact, against the other pieces of the same union.
template <Scalar S, Dimension D>
class feature_in_union {
  using piece = core<S, D>;

 public:
  /// The contact's rounded normal, if it is given, serves as a filter.
  feature_in_union(const core_pair<S, D>& cores, const contact_axis<S, D>& axis, int side,
                   const patch& feature, const vec<S, D>* normal = nullptr)
      : cores_(cores), axis_(axis), side_(side), feature_(feature), normal_(normal) {}

  /// In a welded mesh it is never unknown, so no point of contact is needed.
  [[nodiscard]] GRAZE_WHOLE coverage coverage_by(const piece& other) const {
    if (!may_hide(other)) return coverage::none;
    const bool is_shared = has_corners_of(own(), feature_, other);
    if ((!is_shared && misses_plane_of(other)) || !reaches_further(other)) return coverage::none;
    return is_shared ? coverage::whole : coverage::unknown;
  }

  /// An endless feature has no middle. Its point moves along each of the axis's edges instead, or
  /// against it if that bit of `bearing` is set.
  [[nodiscard]] bool is_hidden_at(const corner& c, const piece& other, unsigned bearing) const {
    const coverage found = coverage_by(other);
    return found == coverage::whole || (found == coverage::unknown && holds(other, c, bearing));
  }

 private:
  [[nodiscard]] const piece& own() const { return cores_[side_]; }

  /// Round pieces have a seam only where their radii are equal.
  [[nodiscard]] bool may_hide(const piece& other) const {
    return other.curves == nullptr && (!own().rounded() || have_same_radius(own(), other)) &&
           !is_same_piece(own(), other);
  }

  [[nodiscard]] bool is_corner(const piece& other, int i) const {
    if (feature_.kind != patch::form::listed || !share_placement(own(), other)) return false;
    for (int slot = 0; slot < feature_.count; ++slot) {
      if (is_same_vertex(own(), feature_.corner(slot), other, i)) return true;
    }
    return false;
  }

  /// Whether all but the border of the feature lies to one side of a triangle, or a segment in 2D.
  [[nodiscard]] bool misses_plane_of(const piece& other) const {
    if (feature_.kind != patch::form::listed || other.vertex_count != D::size ||
        !share_frames(own(), other))
      return false;
    const piece_plane<S, D> level{other, {{0, 1, 2}}};
    int seen = 0;
    for (int slot = 0; slot < feature_.count; ++slot) {
      const int side = level.side_of(own(), feature_.corner(slot));
      if (side * seen < 0) return false;
      seen = side != 0 ? side : seen;
    }
    return seen != 0;
  }

  /// For pieces as they lie in the world. None if the normal's rounding leaves it open.
  [[nodiscard]] std::optional<bool> reaches_further_roughly(const piece& other) const {
    const vec<S, D> foot = stored_vertex(own(), axis_.base_of(side_));
    const S tilt = scalar_policy<S>::spacing(S{1});
    std::optional<bool> out = false;
    for (int i = 0; i < other.vertex_count; ++i) {
      if (is_corner(other, i)) continue;
      const int side = decide<S>([&, p = stored_vertex(other, i)](auto lift) {
        const auto arm = lift.offset(foot, p);
        const auto height = dot(lift(*normal_), arm);
        return lift.sign(abs(height) - taxicab_length(arm) * lift(tilt)) > 0 ? lift.sign(height)
                                                                             : 0;
      });
      if (side > 0) return true;
      if (side == 0) out.reset();
    }
    return out;
  }

  [[nodiscard]] GRAZE_NOINLINE bool reaches_further(const piece& other) const {
    if (ExactScalar<S> && normal_ != nullptr && own().frame_count == 0 &&
        share_frames(own(), other)) {
      if (const auto known = reaches_further_roughly(other)) return *known;
    }
    const int base = axis_.base_of(side_);
    // From a vertex of the feature, level ground is a zero that the filter can see.
    const vec<S, D> origin =
        own().frame_count == 0 && own().stores_vertices() ? own().vertex(base) : own().origin();
    return search<S>([&](auto lift) {
      const auto n =
          negated_if(side_ == 1, normal_of(exact_pair<decltype(lift), D>{lift, cores_}, axis_));
      const auto foot = body<decltype(lift), D>{lift, own(), origin}.position(base);
      const body<decltype(lift), D> points{lift, other, origin};
      for (int i = 0; i < other.vertex_count && !lift.in_doubt(); ++i) {
        if (is_corner(other, i)) continue;
        const auto p = points.position(i);
        if (lift.sign(dot(n, p.a * foot.d - foot.a * p.d)) > 0) return true;
      }
      return is_endless(lift, points, n);
    });
  }

  /// The side of the plane through v that a point of it reaches by moving into the feature.
  template <class Pair, class Column, class Point>
  [[nodiscard]] int inward_slope(const Pair& g, const Column& outward, const Point& v,
                                 unsigned bearing) const {
    if (feature_.kind == patch::form::none) {
      int slope = 0;
      for (std::size_t k = 0; slope == 0 && k < axis_.rank; ++k) {
        if (axis_.edges[k].side != side_) continue;
        slope = g.lift.sign(
            negated_if((bearing >> k & 1) != 0, dot(outward, g.heading(axis_.edges[k]))));
      }
      return slope;
    }
    const auto height = [&](int i) {
      const auto q = g.points(side_).position(i);
      return dot(outward, q.a * v.d - v.a * q.d);
    };
    const facet& f = feature_.plane;
    return g.lift.sign(height(f.vertex) + height(f.first) +
                       height(D::size == 3 ? f.second : f.first));
  }

  [[nodiscard]] GRAZE_NOINLINE bool holds(const piece& other, const corner& c,
                                          unsigned bearing) const {
    const bool is_flat = !core_is_solid(other);
    return search<S>([&](auto lift) {
      exact_pair<decltype(lift), D> g{lift, cores_};
      g.aim(axis_);
      const auto p = place_of(g, c, side_);
      const body<decltype(lift), D> points{lift, other, g.origin};
      const auto is_behind = [&](const auto& outward, int vertex) {
        const auto v = points.position(vertex);
        const int side = lift.sign(dot(outward, p.a * v.d - v.a * p.d));
        return (side != 0 ? side : inward_slope(g, outward, v, bearing)) <= 0;
      };
      std::optional<facet> plane;
      const bool is_within = every_facet(lift, points, [&](const facet& f, bool flipped) {
        const auto outward = negated_if(flipped, normal_of(points, f));
        if (lift.sign(length_squared(outward)) == 0) return true;
        plane = f;
        return is_behind(outward, f.vertex);
      });
      if (!is_within || !plane) return false;
      // A flat piece is also bounded by its rim.
      bool is_inside = true;
      for (int i = 0; is_flat && !other.has_lines() && i < other.vertex_count; ++i) {
        for_each_neighbour(other, i, [&](int j) {
          if (!is_inside || lift.in_doubt()) return;
          const auto outward = [&] {
            if constexpr (D::size == 2) return points.edge(i, j).a;
            if constexpr (D::size == 3)
              return cross(points.edge(i, j).a, normal_of(points, *plane));
          }();
          is_inside = is_endless(lift, points, outward) ||
                      is_behind(outward, furthest(lift, points, outward));
        });
      }
      return is_inside;
    });
  }

  core_pair<S, D> cores_;
  contact_axis<S, D> axis_;
  int side_;
  patch feature_;
  const vec<S, D>* normal_;
};

/// A box round the corner's point of one side, which is rounded twice on the way.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<aabb<S, D>> window_at(contact_measure<S, D>& measure, const corner& c,
                                                   int side) {
  anchor<S, D> on;
  if (!measure_anchor<S, D>(measure.signs, c, side, nullptr, on) || !is_zero(on.beyond()))
    return std::nullopt;
  const auto p = on.try_point();
  if (!p) return std::nullopt;
  const S unit = scalar_policy<S>::spacing(greater(largest(*p), largest(on.local())));
  return expand_clipped(aabb<S, D>::from_min_max(*p, *p), doubled(unit, 2));
}

/// Whether other pieces hide the corner. `note(piece)` sees the one that does.
template <Scalar S, Dimension D, class Note>
bool is_corner_hidden(contact_measure<S, D>& measure, const corner& c, int side,
                      const obstacle_list<S, D>& pieces, const Note& note) {
  const feature_in_union<S, D> own{*measure.signs.cores, measure.signs.axis(), side,
                                   measure.sides[side == 0 ? 0 : 1].support};
  const auto window = window_at(measure, c, side);
  const bool is_endless = measure.sides[side == 0 ? 0 : 1].support.kind == patch::form::none;
  for (unsigned bearing = 0; bearing < (is_endless ? 1U << measure.signs.axis().rank : 1);
       ++bearing) {
    const auto hides = [&](const core<S, D>& other) {
      return own.is_hidden_at(c, other, bearing) && (note(other), true);
    };
    if (!pieces.any({window}, hides)) return false;
  }
  return true;
}

/// The same for a whole contact that is the pair's shortest way out.
template <Scalar S, Dimension D, class Note>
bool is_contact_hidden(contact_measure<S, D>& measure, int side, const obstacle_list<S, D>& pieces,
                       const Note& note) {
  bool is_hidden = is_corner_hidden(measure, measure.witnesses(), side, pieces, note);
  if (!is_hidden || measure.sides[side == 0 ? 0 : 1].support.is_vertex()) return is_hidden;
  for_each_faced_corner(measure, side, [&](const corner& c) {
    is_hidden = is_hidden && is_corner_hidden(measure, c, side, pieces, note);
  });
  return is_hidden;
}

}  // namespace GRAZE_PER_TARGET::detail
