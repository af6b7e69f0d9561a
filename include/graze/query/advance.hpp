#pragma once

#include <graze/query/move/moved.hpp>
#include <graze/query/move/neighbours.hpp>
#include <graze/query/move/obstacles.hpp>
#include <graze/query/search/arrival.hpp>

#include <cstddef>

namespace graze {

/// How far a move got. `translated(a, displacement)` is where the shape may stand.
template <Scalar S, Dimension D>
struct progress {
  vec<S, D> displacement{};
  /// It is not the whole motion: an obstacle or the end of the range was in the way.
  bool blocked = false;
  /// The shape penetrated an obstacle from the start, and did not move.
  bool started_inside = false;

  friend bool operator==(const progress&, const progress&) = default;
};

namespace detail {

/// Whether the stored shape can go from `start` to `displacement` on. Rounding may change a
/// floating-point shape as it moves, so the test is on the hull of both places.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool way_is_clear(const core<S, D>& start, const vec<S, D>& displacement,
                                 const obstacle_list<S, D>& obstacles) {
  const auto end = moved(start, displacement);
  if (!end) return false;
  core<S, D> trail = start;
  trail.twin = &*end;
  return !obstacles.any([&](const core<S, D>& obstacle) {
    if (can_penetrate(start, obstacle)) return cores_meet(trail, obstacle, true);
    if (!cores_meet(trail, obstacle, false)) return false;
    // What it touches already cannot stop it, unless rounding makes the two able to penetrate.
    return !cores_meet(start, obstacle, false) || cores_meet(*end, obstacle, true);
  });
}

/// The motion up to the first obstacle, each coordinate rounded once.
template <Scalar S, Dimension D>
GRAZE_NOINLINE progress<S, D> free_motion(const core<S, D>& mover, const vec<S, D>& motion,
                                          const obstacle_list<S, D>& obstacles) {
  vec<S, D> reach = motion;
  const bool inside = obstacles.any([&](const core<S, D>& obstacle) {
    const core_pair<S, D> cores{&mover, &obstacle, {{}, motion}};
    const bool strict = can_penetrate(mover, obstacle);
    const auto found = first_meeting(cores, strict, true);
    if (!found || found->from_start) return found && strict;
    for (std::size_t k = 0; k < D::size; ++k) {
      if (sign(motion[k]) == 0) continue;
      // Rounding keeps order, so the least rounded part belongs to the earliest obstacle.
      const S part = time_of(cores, found->members, motion[k]);
      if (compare(part, reach[k]) == -sign(motion[k])) reach[k] = part;
    }
    return false;
  });
  return {inside ? vec<S, D>{} : reach, inside, inside};
}

/// `motion`, scaled to fall short of `reach` by `retreat` on axis k; zero if that is all of it.
template <Scalar S, Dimension D>
GRAZE_NOINLINE vec<S, D> short_of(const vec<S, D>& motion, const vec<S, D>& reach, std::size_t k,
                                  const S& retreat) {
  if (!less(retreat, magnitude(reach[k]))) return {};
  return measure_vec<S>([&](auto lift) {
    return over(lift(motion) * (abs(lift(reach[k])) - lift(retreat)), abs(lift(motion[k])));
  });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE progress<S, D> advance_core(const core<S, D>& mover, const vec<S, D>& motion,
                                           const obstacle_list<S, D>& obstacles) {
  using V = vec<S, D>;
  const progress<S, D> free = free_motion(mover, motion, obstacles);
  if (free.started_inside) return free;

  std::size_t major = 0;
  V back = grain_of(mover, free.displacement);
  for (std::size_t k = 0; k < D::size; ++k) {
    if (less(magnitude(motion[major]), magnitude(motion[k]))) major = k;
    if (sign(motion[k]) > 0) back[k] = negative(back[k]);
  }
  const auto accept = [&](const V& step) {
    const bool within = every_axis<D>(
        [&](std::size_t k) { return sign(step[k]) * compare(step[k], motion[k]) <= 0; });
    return within && way_is_clear(mover, step, obstacles);
  };

  V center = free.displacement;
  for (S retreat = magnitude(back[major]); !is_zero(center);) {
    if (const auto found = first_neighbour(center, back, accept)) {
      return {*found, compare(*found, motion) != 0};
    }
    retreat = measure<S>([&](auto lift) { return lift(retreat) + lift(retreat); });
    center = short_of(motion, free.displacement, major, retreat);
  }
  return {{}, !is_zero(motion)};
}

}  // namespace detail

/// Goes as far along `motion` as `sweep_strict` allows, and never through anything. Where a pair
/// cannot penetrate it stops short of touching, unless they touch from the start.
///
/// It tries the exact displacement rounded to nearest, then that one's neighbours between zero and
/// `motion`; then the same again 2, 4, 8… units further back; and last, zero.
template <Shape A, Obstacles<A> B>
progress<scalar_of<A>, dimension_of<A>> advance(const A& a, const vec_of<A>& motion,
                                                const B& obstacles) {
  detail::require_finite(motion);
  return detail::advance_core(detail::movable(detail::core_of(a)), motion,
                              detail::obstacle_list<scalar_of<A>, dimension_of<A>>{obstacles});
}

}  // namespace graze
