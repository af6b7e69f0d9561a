// Sweeps at a mesh. Times are compared before rounding.
//
// Of the triangles that are met first, the hit is on the one of lowest index whose normal is not
// false (seams.hpp). If all are, it takes the normal of the first face that the shape rests on, and
// failing that the one that the triangle has in common with its neighbours.
#pragma once

#include <graze/query/compound/cast.hpp>
#include <graze/query/compound/true_normal.hpp>
#include <graze/query/convex/overhang.hpp>
#include <graze/scene/mesh/interior.hpp>
#include <graze/scene/mesh/raycast.hpp>
#include <graze/scene/mesh/seams.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D, class Geometry>
class mesh_sweeper {
 public:
  /// The arguments are those of `first_piece`.
  mesh_sweeper(const mesh_view<S, D, Geometry>& mesh, const core<S, D>& mover,
               const motion_of<S, D>& motion, bool strict, bool bounded = true)
      : mesh_(mesh),
        mover_(&mover),
        motion_(motion),
        strict_(strict),
        bounded_(bounded),
        first_(mover, motion, strict, bounded),
        limit_(bounded ? 1 : no_limit) {
    require_finite(motion.to);
  }

  [[nodiscard]] std::optional<mesh_hit<S, D>> first() {
    scan();
    if (!first_.started_inside() && starts_in_seam()) {
      return mesh_hit<S, D>{{.started_inside = true}, first_touched()};
    }
    const auto found = first_.measure();
    if (!found) return std::nullopt;
    mesh_hit<S, D> out{*found, index_};
    if (choice_.rank == by_face) out.normal = unit_normal(first_.cores(), choice_.side);
    if (choice_.rank == by_false_normal) {
      if (const auto normal = common_normal()) out.normal = normal;
    }
    return out;
  }

  /// For comparing times, with a mover that starts outside.
  [[nodiscard]] first_piece<S, D> landing() {
    scan();
    return first_;
  }

  [[nodiscard]] bool any() const {
    const auto meets = [&](const core<S, D>& piece) {
      return first_meeting(first_.with(piece), strict_, bounded_).has_value();
    };
    return mesh_.tree().walk(node_test(), limit_,
                             [&](std::uint32_t index) { return meets(mesh_.piece(index)); }) ||
           any_gate([&](std::uint32_t, const core<S, D>& gate) { return meets(gate); }) ||
           starts_in_seam();
  }

 private:
  enum ranks : unsigned char { by_own_normal, by_face, by_gate, by_false_normal };

  struct choice {
    ranks rank = by_own_normal;
    facet side{};
  };

  [[nodiscard]] beam<D::size> node_test() const {
    return mesh_.beam_of(as_window(core_bounds(*mover_)), motion_.from, motion_.to, !bounded_);
  }

  [[nodiscard]] bool starts_in_seam() const {
    if constexpr (D::size == 2) {
      return strict_ && mesh_interior<S>{mesh_, *mover_}.is_entered();
    } else {
      return false;
    }
  }

  template <class Test>
  [[nodiscard]] bool any_gate([[maybe_unused]] const Test& test) const {
    if constexpr (D::size == 2) {
      return strict_ && mesh_interior<S>{mesh_, *mover_}.any_gate(node_test(), motion_, test);
    } else {
      return false;
    }
  }

  /// The lowest index that the mover touches where it starts.
  [[nodiscard]] std::uint32_t first_touched() const {
    std::uint32_t found = 0;
    mesh_.tree().in_order(mesh_.beam_of(as_window(core_bounds(*mover_))), [&](std::uint32_t index) {
      found = index;
      return cores_meet(*mover_, mesh_.piece(index), false);
    });
    return found;
  }

  /// The walk's stack is gone by the time that the hit is measured.
  GRAZE_NOINLINE void scan() {
    mesh_.tree().walk(node_test(), limit_, [&](std::uint32_t index) {
      offer(index, mesh_.piece(index), false);
      return false;
    });
    static_cast<void>(any_gate([&](std::uint32_t index, const core<S, D>& gate) {
      offer(index, gate, true);
      return false;
    }));
  }

  GRAZE_NOINLINE void offer(std::uint32_t index, const core<S, D>& piece, bool is_gate) {
    if (first_.started_inside() && index > index_) return;
    const core_pair<S, D> cores = first_.with(piece);
    const auto met = first_meeting(cores, strict_, bounded_);
    if (!met) return;
    choice found;
    if (!met->from_start) {
      if (first_.started_inside()) return;
      const int order = first_.found() ? first_.compare_time(piece, met->members) : -1;
      if (order > 0 || (order == 0 && choice_.rank == by_own_normal && index > index_)) return;
      found = is_gate ? choice{by_gate} : choose_normal(index, cores, met->members);
      if (order == 0 && std::pair{found.rank, index} > std::pair{choice_.rank, index_}) return;
    }
    first_ = {*mover_, motion_, strict_, bounded_};
    first_.offer(piece);
    index_ = index;
    choice_ = found;
    const auto t = met->from_start ? measured<S>{} : time_of(cores, met->members);
    limit_ = std::min(limit_, limit_after(t));
  }

  [[nodiscard]] GRAZE_NOINLINE choice choose_normal(std::uint32_t index,
                                                    const core_pair<S, D>& cores,
                                                    const simplex_pair& members) const {
    // A rounded shape has one normal at each point, and would have met the neighbour sooner.
    if (cores.rounded()) return {};
    const auto own_slopes = [&](const core<S, D>& triangle) {
      if (cores.curves() != nullptr) return slopes_along(timing(cores, members), triangle, true);
      return at_arrival(cores, members, [&](const auto& to) {
        return slopes_along(to.lift(), triangle, -to.rate_across);
      });
    };
    const auto is_false = [&](const auto& slopes) {
      return leads_into(
          mesh_, index, slopes, [&](const core<S, D>& part) { return is_met_with(part, *cores.b); },
          [](const core<S, D>&) { return true; });
    };
    if (!is_false(own_slopes)) return {};
    for (int k = 0; k < (D::size == 3 ? 1 : 3); ++k) {
      const facet side{k, (k + 1) % 3, (k + 2) % 3};
      const auto slopes = [&](const core<S, D>& triangle) {
        return exactly<S>([&](auto lift) {
          return slopes_along(lift, triangle, opposing(body_pair{lift, cores}, side));
        });
      };
      if (rests_on(cores, members, side) && !is_false(slopes)) {
        return {by_face, side};
      }
    }
    return {by_false_normal};
  }

  /// A strict sweep has not seen the neighbours that it only touches, which have the true normal.
  [[nodiscard]] GRAZE_NOINLINE std::optional<vec<S, D>> common_normal() const {
    using edge = mesh_edge<S, D>;
    const core_pair<S, D> cores = first_.cores();
    if (cores.curves() != nullptr) return std::nullopt;
    true_normal<S, D> normal{cores, first_.members()};
    const auto offer_neighbour = [&](std::uint32_t other, std::size_t, const edge&) {
      return normal.offer(mesh_.piece(other), 1), false;
    };
    const auto own = mesh_.corners(index_);
    for (std::size_t k = 0; k < 3; ++k) {
      any_edge_along(mesh_, edge::of(own, k), offer_neighbour);
      any_edge_along(mesh_, {own[k], own[k]}, offer_neighbour);
    }
    return normal.found();
  }

  /// Whether a part of a triangle's edge is touched by the time that the triangle is met.
  [[nodiscard]] GRAZE_NOINLINE bool is_met_with(const core<S, D>& part,
                                                const core<S, D>& triangle) const {
    const auto met = first_meeting(first_.with(part), false, bounded_);
    if (!met || met->from_start) return met.has_value();
    first_piece whole{*mover_, motion_, strict_, bounded_};
    return whole.offer(triangle) && whole.compare_time(part, met->members) <= 0;
  }

  /// The facet's normal against the motion.
  template <class Pair>
  GRAZE_NOINLINE static auto opposing(const Pair& pair, const facet& side) {
    const auto n = normal_of(pair.b, side);
    return negated_if(pair.lift.sign(dot(n, pair.motion())) > 0, n);
  }

  /// Whether the facet's plane parts the two as they meet, and stands in the way.
  GRAZE_NOINLINE static bool rests_on(const core_pair<S, D>& cores, const simplex_pair& members,
                                      const facet& side) {
    if (cores.curves() != nullptr) return meets_plane_then(cores, members, side);
    return exactly<S>([&](auto lift) {
      const body_pair pair{lift, cores};
      const auto n = opposing(pair, side);
      const auto closing = dot(n, pair.motion());
      if (lift.sign(closing) == 0 || is_endless(lift, pair.a, -n) ||
          lift.sign(dot(n, pair.b.edge(side.vertex, side.second).a)) > 0) {
        return false;
      }
      const auto gap = pair.difference(furthest(lift, pair.a, -n), side.vertex);
      // Between shapes with no radius, t has no root but one that is zero.
      const auto t = moment_of(pair, members);
      return lift.sign(closing * gap.d * t.a - dot(n, gap.a) * t.d) == 0;
    });
  }

  /// The same for a cylinder or cone: it starts in front of the plane, and meets that no sooner.
  static bool meets_plane_then(const core_pair<S, D>& cores, const simplex_pair& members,
                               const facet& side) {
    const int closing = exactly<S>([&](auto lift) {
      const body_pair pair{lift, cores};
      return lift.sign(dot(normal_of(pair.b, side), pair.motion()));
    });
    const int reach = closing == 0 ? 1 : cores.curves()->reach_behind(cores, side, closing > 0);
    if (reach >= 0) return reach == 0 && members.holds_target;
    finding<S, D> plane = timing(cores, {});
    plane.by_plane = true;
    return cores.curves()->compare(plane, timing(cores, members)) == 0;
  }

  GRAZE_NOINLINE static vec<S, D> unit_normal(const core_pair<S, D>& cores, const facet& side) {
    return exactly<S>([&](auto lift) {
      return round_vec(lift, unit_along(opposing(body_pair{lift, cores}, side))).value;
    });
  }

  mesh_view<S, D, Geometry> mesh_;
  const core<S, D>* mover_;
  motion_of<S, D> motion_;
  bool strict_;
  bool bounded_;
  first_piece<S, D> first_;
  std::uint32_t index_ = 0;
  choice choice_;
  double limit_;
};

template <class A, class M>
auto mesh_sweep(const A& a, const vec_of<A>& motion, const M& mesh, bool strict) {
  const auto mover = core_of(a);
  return mesh_sweeper{mesh.surface(), mover, {{}, motion}, strict}.first();
}

template <class A, class M>
bool mesh_sweep_meets(const A& a, const vec_of<A>& motion, const M& mesh, bool strict) {
  const auto mover = core_of(a);
  return mesh_sweeper{mesh.surface(), mover, {{}, motion}, strict}.any();
}

}  // namespace detail

template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
std::optional<mesh_hit_for<A>> sweep(const A& a, const vec_of<A>& motion, const M<S, D>& mesh) {
  return detail::mesh_sweep(a, motion, mesh, false);
}

template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
std::optional<mesh_hit_for<A>> sweep_strict(const A& a, const vec_of<A>& motion,
                                            const M<S, D>& mesh) {
  return detail::mesh_sweep(a, motion, mesh, true);
}

template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
bool sweep_touches(const A& a, const vec_of<A>& motion, const M<S, D>& mesh) {
  return detail::mesh_sweep_meets(a, motion, mesh, false);
}

template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
bool sweep_penetrates(const A& a, const vec_of<A>& motion, const M<S, D>& mesh) {
  return detail::mesh_sweep_meets(a, motion, mesh, true);
}

}  // namespace GRAZE_PER_TARGET

GRAZE_PRECISE_END
