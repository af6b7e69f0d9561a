// The ways out of a solid whose pieces only bound it.
//
// A point of the shape that is inside must end outside, so its straight way leaves through some
// triangle. Each triangle thus gives a convex region of displacements to search: beyond its plane,
// within the cone that the point sees it in.
#pragma once

#include <graze/query/compound/obstacles.hpp>
#include <graze/query/intersects.hpp>
#include <graze/query/move/active_set.hpp>
#include <graze/query/move/stance.hpp>
#include <graze/query/move/supporting_plane.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
class exit_finder {
  using V = vec<S, d3>;
  using piece = core<S, d3>;

 public:
  /// A side with no normal allows everything.
  using cone = std::array<constraint_plane<S, d3>, 4>;

  /// With `solid_moves`, it is the solid that has to get away from the shape.
  exit_finder(const stance<S, d3>& here, const piece& shape, bool solid_moves)
      : here_(&here), solid_moves_(solid_moves) {
    if (const auto box = core_bounds(shape)) inner_ = box->center();
    if (cores_meet(piece{layout::cloud, 1, inner_}, shape, false)) return;
    inner_ = measure_vec<S>([&](auto lift) {
      const V zero{};
      const auto p = body<decltype(lift), d3>{lift, shape, zero}.position(0);
      return over(p.a, p.d);
    });
  }

  /// `visit(cone)` for the triangles in ever larger windows, until those reach as far as `reach()`
  /// says that a better way could.
  template <class Reach, class Visit>
  void each(const obstacle_list<S, d3>& obstacles, const Reach& reach, const Visit& visit) const {
    piece_source<S, d3> source;
    const auto is_wall = [&] { return source.sides.is_solid_behind && source.sides.winding != 0; };
    std::optional<piece> done;
    const auto is_done = [&](const piece& wall) { return done && cores_meet(*done, wall, false); };
    const auto is_left = [&](const piece& wall) { return is_wall() && !is_done(wall); };
    for (S radius = greater(here_->nearness(), S{1} / S{16}); true; radius = doubled(radius)) {
      const std::optional<S> most = reach();
      const bool is_last = (most && !less(radius, *most)) || !less(radius, doubled(radius));
      if (most) radius = lesser(radius, *most);
      const auto window = expand_clipped(aabb<S, d3>::from_min_max(inner_, inner_), radius);
      const piece room = window.core();
      obstacles.any({.window = window, .source = &source}, [&](const piece& wall) {
        if (!is_left(wall) || !cores_meet(room, wall, false)) return false;
        if (const auto found = cone_of(wall, source.sides.winding < 0)) visit(*found);
        return false;
      });
      done = room;
      if (is_last || (!reach() && !obstacles.any({.source = &source}, is_left))) return;
    }
  }

 private:
  /// None if the point is beyond the triangle already.
  [[nodiscard]] GRAZE_NOINLINE std::optional<cone> cone_of(const piece& wall, bool flipped) const {
    cone out = search<S>([&](auto lift) {
      const body<decltype(lift), d3> corners{lift, wall, inner_};
      const auto n = cross(corners.edge(0, 1).a, corners.edge(0, 2).a);
      const int turn = lift.sign(dot(n, corners.position(0).a));
      cone sides{};
      sides[0].normal = rounded_unit(lift, negated_if(flipped, n)).value_or(V{});
      for (int k = 0; k < 3 && turn != 0; ++k) {
        const auto across = cross(corners.position(k).a, corners.edge(k, (k + 1) % 3).a);
        sides[static_cast<std::size_t>(k) + 1] = {
            rounded_unit(lift, negated_if(turn < 0, across)).value_or(V{}), here_->place,
            negative(here_->nearness())};
      }
      return sides;
    });
    const auto depth = reach_along(wall, out[0].normal, inner_, false);
    if (!depth || sign(*depth) < 0) return std::nullopt;
    out[0].through = here_->place;
    out[0].clearance = greater(*depth, here_->unit);
    for (auto& side : out) side.normal = solid_moves_ ? reversed(side.normal) : side.normal;
    return out;
  }

  const stance<S, d3>* here_;
  bool solid_moves_;
  /// A point of the shape, to within rounding.
  V inner_;
};

}  // namespace GRAZE_PER_TARGET::detail
