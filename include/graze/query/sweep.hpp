// Casts of a shape `a` that is at a + t·motion for t in [0, 1]. A motion that is NaN or infinite is
// `not_finite`.
#pragma once

#include <graze/query/convex/cast.hpp>
#include <graze/shape/centered_capsule.hpp>

#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET {

namespace detail {

template <class A, class B, class F>
constexpr auto with_motion(const A& a, const vec_of<A>& motion, const B& b, const F& f) {
  require_finite(motion);
  const auto mover = core_of(a);
  const auto target = core_of(b);
  return f(pair_for<A>{&mover, &target, {{}, motion}});
}

}  // namespace detail

/// The first touch. Being rounded, t may lie just past it: to move a shape, use `advance`.
/// The normal is the outward one most opposed to the motion. Of several witnesses, the point is
/// the one that `closest_points` would pick.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr std::optional<hit_for<A>> sweep(const A& a, const vec_of<A>& motion, const B& b) {
  return detail::with_motion(
      a, motion, b, [](const auto& cores) { return detail::cast_cores(cores, false, true); });
}

/// When penetration begins, so that a resting shape may slide or leave. Only touching at t = 1 is
/// a miss, and only a start that already penetrates counts as inside.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr std::optional<hit_for<A>> sweep_strict(const A& a, const vec_of<A>& motion, const B& b) {
  return detail::with_motion(
      a, motion, b, [](const auto& cores) { return detail::cast_cores(cores, true, true); });
}

/// Whether `sweep` finds a hit, without measuring it.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr bool sweep_touches(const A& a, const vec_of<A>& motion, const B& b) {
  return detail::with_motion(a, motion, b, [](const auto& cores) {
    return detail::first_meeting(cores, false, true).has_value();
  });
}

/// Whether `sweep_strict` finds a hit, without measuring it.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr bool sweep_penetrates(const A& a, const vec_of<A>& motion, const B& b) {
  return detail::with_motion(a, motion, b, [](const auto& cores) {
    return detail::first_meeting(cores, true, true).has_value();
  });
}

/// Whether a capsule along y, whose centre goes from `start` to `end`, enters the interior of a
/// convex shape. So it is false for a polygon of no area, which `sweep_penetrates` may not be.
/// `length` is that of the axis; a negative length or radius is `negative_size`.
template <Scalar S, Shape B>
  requires InSpace<B, S, d2>
constexpr bool upright_capsule_sweep_enters(const vec<S, d2>& start, const vec<S, d2>& end,
                                            const std::type_identity_t<S>& length,
                                            const std::type_identity_t<S>& radius,
                                            const B& polygon) {
  detail::require_finite(end);
  const auto mover = centered_capsule<S, d2>{start, rotation<S, d2>{}, length, radius}.core();
  const auto target = detail::core_of(polygon);
  return detail::is_solid(target) &&
         detail::first_meeting(detail::core_pair<S, d2>{&mover, &target, {start, end}}, true, true);
}

}  // namespace GRAZE_PER_TARGET
