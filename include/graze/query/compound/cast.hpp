// Casts at a compound. The hit is on the earliest piece, by exact times. Of pieces met at once it
// is on the one whose normal is least opposed to the motion, which leaves out the false normals at
// seams; and then on the first in the compound's order.
#pragma once

#include <graze/query/compound/first_piece.hpp>
#include <graze/query/compound/intersects.hpp>
#include <graze/query/compound/true_normal.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D, class C>
bool any_piece_in_way(const core<S, D>& mover, const motion_of<S, D>& motion, const C& target,
                      bool strict) {
  const probe<S, D> wanted{swept_window(mover, motion), &mover, motion.from, motion.to};
  return target.any_piece(wanted, [&](const core<S, D>& piece) {
    return first_meeting(core_pair<S, D>{&mover, &piece, motion}, strict, true).has_value();
  });
}

/// A compound with more to it than pieces specialises this.
template <class C>
struct compound_caster {
  using S = scalar_of<C>;
  using D = dimension_of<C>;

  static std::optional<hit<S, D>> sweep(const core<S, D>& mover, const motion_of<S, D>& motion,
                                        const C& target, bool strict) {
    if (strict && is_entered(target, mover)) return hit<S, D>{.started_inside = true};
    first_piece first{mover, motion, strict, true};
    const auto window = swept_window(mover, motion);
    first.scan(target, window);
    auto found = first.measure();
    if (strict && first.is_timed()) {
      true_normal<S, D> normal{first.cores(), first.members()};
      normal.look_among(obstacle_list<S, D>{target}, window);
      if (normal.found()) found->normal = normal.found();
    }
    return found;
  }

  static bool meets(const core<S, D>& mover, const motion_of<S, D>& motion, const C& target,
                    bool strict) {
    return any_piece_in_way(mover, motion, target, strict) ||
           (strict ? is_entered(target, mover) : lies_within(target, mover));
  }
};

template <class A, class C>
std::optional<hit_for<A>> sweep_at(const A& a, const vec_of<A>& motion, const C& b, bool strict) {
  require_finite(motion);
  return compound_caster<C>::sweep(core_of(a), {{}, motion}, b, strict);
}

template <class A, class C>
bool sweep_meets(const A& a, const vec_of<A>& motion, const C& b, bool strict) {
  require_finite(motion);
  return compound_caster<C>::meets(core_of(a), {{}, motion}, b, strict);
}

/// A box round the part of the path that may meet the compound.
template <class P, class C>
std::optional<aabb<scalar_of<P>, dimension_of<P>>> window_along(const P& path, const C& target) {
  const auto all = window_round(target);
  if (Is<P, segment> || !all) return window_round(path);
  const auto [from, to] = motion_along(path);
  vec_of<P> end = start_of(path);
  for (std::size_t k = 0; k < dimension_of<P>::size; ++k) {
    if (const int way = compare(to[k], from[k]); way != 0) {
      end[k] = (way < 0 ? all->min() : all->max())[k];
    }
  }
  return aabb<scalar_of<P>, dimension_of<P>>::from_min_max(start_of(path), end);
}

}  // namespace detail

/// A shape and a compound that it can be cast at.
template <class A, class C>
concept CompoundTarget = Shape<A> && Compound<C> && SameSpace<A, C>;

template <Path P, Compound C>
  requires CompoundTarget<P, C>
std::optional<hit_for<P>> raycast(const P& path, const C& target) {
  const auto start = point{detail::start_of(path)}.core();
  detail::first_piece first{start, detail::motion_along(path), false, detail::Is<P, segment>};
  first.scan(target, detail::window_along(path, target));
  return first.started_inside() ? detail::hit_from_inside(path) : first.measure();
}

template <class A, class C>
  requires CompoundTarget<A, C>
std::optional<hit_for<A>> sweep(const A& a, const vec_of<A>& motion, const C& b) {
  return detail::sweep_at(a, motion, b, false);
}

template <class A, class C>
  requires CompoundTarget<A, C>
std::optional<hit_for<A>> sweep_strict(const A& a, const vec_of<A>& motion, const C& b) {
  return detail::sweep_at(a, motion, b, true);
}

template <class A, class C>
  requires CompoundTarget<A, C>
bool sweep_touches(const A& a, const vec_of<A>& motion, const C& b) {
  return detail::sweep_meets(a, motion, b, false);
}

template <class A, class C>
  requires CompoundTarget<A, C>
bool sweep_penetrates(const A& a, const vec_of<A>& motion, const C& b) {
  return detail::sweep_meets(a, motion, b, true);
}

}  // namespace GRAZE_PER_TARGET
