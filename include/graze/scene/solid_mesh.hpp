// Closed meshes as solids. A query that starts outside goes to the surface.
#pragma once

#include <graze/query/compound.hpp>
#include <graze/scene/mesh.hpp>
#include <graze/scene/mesh/solid_mesh.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail {

template <class Lift, class M>
auto outward_normal(Lift lift, const solid_mesh<M>& solid, std::uint32_t index) {
  const auto triangle = solid.mesh().surface().piece(index);
  const auto origin = triangle.origin();
  const auto n = normal_of(body<Lift, d3>{lift, triangle, origin}, facet{0, 1, 2});
  return negated_if(solid.sides_of(index).winding < 0, n);
}

/// 1 for a way that leads out through the triangle, and -1 for one that leads in.
template <class M>
int outward_slope(const solid_mesh<M>& solid, std::uint32_t index, const vec_of<M>& way) {
  return exactly<scalar_of<M>>(
      [&](auto lift) { return lift.sign(dot(outward_normal(lift, solid, index), lift(way))); });
}

/// Whether b is also just behind one of a's triangles. Solids with one surface overlap only so.
template <class A, class B>
bool is_lined_by(const solid_mesh<A>& a, const solid_mesh<B>& b) {
  using S = scalar_of<A>;
  const auto view = a.mesh().surface();
  return view.tree().walk(view.beam_of(b.box()), 1.0, [&](std::uint32_t index) {
    vec<S, d3> inward;
    for (std::size_t k = 0; k < 3 && is_zero(inward); ++k) {
      inward[k] = S{1};
      inward[k] = S(-outward_slope(a, index, inward));
    }
    const auto triangle = view.piece(index);
    return a.sides_of(index).winding != 0 &&
           mesh_inside<S>{b.mesh().surface(), triangle, {{}, inward}}.holds_inner_point();
  });
}

/// A shape with no interior can get into a solid and penetrate no triangle.
template <class M>
class thin_sweeper {
  using S = scalar_of<M>;
  using piece = core<S, d3>;

 public:
  thin_sweeper(const solid_mesh<M>& solid, const piece& mover, const vec<S, d3>& motion)
      : solid_(&solid),
        mesh_(solid.mesh().surface()),
        mover_(&mover),
        motion_{{}, motion},
        first_(mover, motion_, false, true) {}

  /// For a mover that starts outside. `crossing` is where it first penetrates a triangle.
  [[nodiscard]] GRAZE_NOINLINE std::optional<mesh_hit<S, d3>> first(
      const std::optional<mesh_hit<S, d3>>& crossing) {
    scan();
    if (!first_.found()) return crossing;
    mesh_hit<S, d3> out{{}, index_};
    if (first_.started_inside()) {
      nearest_face resting{*first_.cores().b, *mover_};
      resting.apply_tie_rule();
      if (const auto point = resting.point_on(0)) out.point = *point;
    } else {
      out = {measure_hit(first_.cores(), first_.members()), index_};
    }
    if (crossing && !less(out.t, crossing->t)) return crossing;
    out.normal = exactly<S>([&](auto lift) {
      return round_vec(lift, unit_along(outward_normal(lift, *solid_, index_))).value;
    });
    return out;
  }

 private:
  void scan() {
    const mesh_inside<S> way{mesh_, *mover_, motion_};
    const bool goes_straight_in = way.holds_inner_point();
    const auto node_test = mesh_.beam_of(as_window(core_bounds(*mover_)), {}, motion_.to);
    mesh_.tree().in_order(node_test, [&](std::uint32_t index) {
      const piece triangle = mesh_.piece(index);
      const auto met = first_meeting(first_.with(triangle), false, true);
      if (!met || solid_->sides_of(index).winding == 0) return false;
      const int closing = -outward_slope(*solid_, index, motion_.to);
      if (closing < 0 || !wins(triangle, *met, closing > 0)) return false;
      if (goes_straight_in && met->from_start && closing > 0) {
        offer(index, triangle, true);
      } else {
        way.for_each_entry(index, closing > 0,
                           [&](const piece& feature) { offer(index, feature, closing > 0); });
      }
      return first_.started_inside() && is_facing_;
    });
  }

  /// Of triangles that let it in at once, one that faces the motion has the normal that stops it.
  [[nodiscard]] bool wins(const piece& feature, const meeting& met, bool is_facing) const {
    if (!first_.found()) return true;
    const int order = met.from_start || first_.started_inside()
                          ? int{first_.started_inside()} - int{met.from_start}
                          : first_.compare_time(feature, met.members);
    return order < 0 || (order == 0 && is_facing && !is_facing_);
  }

  GRAZE_NOINLINE void offer(std::uint32_t index, const piece& feature, bool is_facing) {
    const auto met = first_meeting(first_.with(feature), false, true);
    if (!met || !wins(feature, *met, is_facing)) return;
    first_ = {*mover_, motion_, false, true};
    first_.offer(feature);
    index_ = index;
    is_facing_ = is_facing;
  }

  const solid_mesh<M>* solid_;
  mesh_view<S, d3> mesh_;
  const piece* mover_;
  motion_of<S, d3> motion_;
  first_piece<S, d3> first_;
  std::uint32_t index_ = 0;
  bool is_facing_ = false;
};

template <class M, Scalar S>
std::optional<mesh_hit<S, d3>> solid_sweep(const core<S, d3>& mover, const vec<S, d3>& motion,
                                           const solid_mesh<M>& solid, bool strict) {
  const auto view = solid.mesh().surface();
  const auto found = mesh_sweeper{view, mover, {{}, motion}, strict}.first();
  if (found && found->started_inside) return found;
  if (solid.is_entered_by(mover)) {
    return mesh_hit<S, d3>{{.started_inside = true}, nearest_index(view, mover)};
  }
  return strict && !is_solid(mover) ? thin_sweeper{solid, mover, motion}.first(found) : found;
}

}  // namespace detail

/// A hit that starts inside names the nearest triangle.
template <Path P, ClosableMesh M>
  requires SameSpace<P, M>
std::optional<mesh_hit_for<P>> raycast(const P& path, const solid_mesh<M>& solid) {
  const auto start = detail::start_of(path);
  if (!encloses(solid.mesh(), start)) return raycast(path, solid.mesh());
  return mesh_hit_for<P>{detail::hit_from_inside(path), nearest_triangle(solid.mesh(), start)};
}

template <Path P, ClosableMesh M>
  requires SameSpace<P, M>
bool intersects(const P& path, const solid_mesh<M>& solid) {
  return intersects(path, solid.mesh()) || encloses(solid.mesh(), detail::start_of(path));
}

template <Path P, ClosableMesh M>
  requires SameSpace<P, M>
bool intersects(const solid_mesh<M>& solid, const P& path) {
  return intersects(path, solid);
}

template <ClosableMesh A, ClosableMesh B>
  requires SameSpace<A, B>
bool penetrates(const solid_mesh<A>& a, const solid_mesh<B>& b) {
  return detail::compounds_meet(a, b, detail::closeness::penetration) || detail::is_lined_by(a, b);
}

template <ClosableMesh A, ClosableMesh B>
  requires SameSpace<A, B>
bool intersects_strict(const solid_mesh<A>& a, const solid_mesh<B>& b) {
  return penetrates(a, b);
}

template <Shape A, ClosableMesh M>
  requires SameSpace<A, M>
std::optional<mesh_hit_for<A>> sweep(const A& a, const vec_of<A>& motion,
                                     const solid_mesh<M>& solid) {
  return detail::solid_sweep(detail::core_of(a), motion, solid, false);
}

/// A segment or flat shape is stopped even where it would get in and penetrate no triangle.
template <Shape A, ClosableMesh M>
  requires SameSpace<A, M>
std::optional<mesh_hit_for<A>> sweep_strict(const A& a, const vec_of<A>& motion,
                                            const solid_mesh<M>& solid) {
  return detail::solid_sweep(detail::core_of(a), motion, solid, true);
}

template <Shape A, ClosableMesh M>
  requires SameSpace<A, M>
bool sweep_touches(const A& a, const vec_of<A>& motion, const solid_mesh<M>& solid) {
  return sweep_touches(a, motion, solid.mesh()) || solid.is_entered_by(detail::core_of(a));
}

template <Shape A, ClosableMesh M>
  requires SameSpace<A, M>
bool sweep_penetrates(const A& a, const vec_of<A>& motion, const solid_mesh<M>& solid) {
  return sweep_strict(a, motion, solid).has_value();
}

}  // namespace GRAZE_PER_TARGET
