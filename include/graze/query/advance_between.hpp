#pragma once

#include <graze/query/sweep_between.hpp>

#include <concepts>
#include <cstddef>
#include <optional>

namespace graze {

/// An obb, or a posed shape or compound.
template <class T>
concept Turnable = Sweepable<T> && requires(const T shape) {
  { shape.frame() } -> std::convertible_to<pose<scalar_of<T>, dimension_of<T>>>;
} && (requires(const T shape) { posed{shape.frame(), shape.shape()}; } || requires { T::corner_count; });

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail::kinetic {

/// Each number is rounded once. Empty if the whole quaternion rounds to zero.
template <Scalar S, Dimension D>
std::optional<pose<S, D>> pose_at(const pose<S, D>& from, const pose<S, D>& to, const S& t) {
  const auto blend = [&](const S& p, const S& q) {
    return measure<S>([&](auto lift) { return lift(p) + lift.offset(p, q) * lift(t); }).value;
  };
  auto parts = nearer_form(from.rotation(), to.rotation());
  for (std::size_t k = 0; k < parts.size(); ++k) {
    parts[k] = blend(from.rotation().components()[k], parts[k]);
  }
  const auto turned = rotation<S, D>::try_from_components(parts);
  if (!turned) return std::nullopt;
  const auto along = [&](std::size_t k) { return blend(from.position()[k], to.position()[k]); };
  return pose<S, D>{make_vec<D>(along), *turned};
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE pose_progress<S, D> advance_pose(const obstacle_list<S, D>& pieces,
                                                const pose<S, D>& from, const pose<S, D>& to,
                                                const obstacle_list<S, D>& obstacles) {
  const auto is_held = [&](const core<S, D>& own) { return obstacles.has_inside(own); };
  if (pieces.any({}, is_held)) return {from, S{0}, true, true};
  const rigid_body<S, D> world{obstacles};
  const auto blow = [&](const pose<S, D>& end, bool only_decide) {
    return meet_bodies(rigid_body<S, D>{pieces, end}, world, {S{0}, true, only_decide, true});
  };
  const auto met = blow(to, false);
  if (!met) return {to, S{1}};
  S back = scalar_policy<S>::spacing(met->t_down);
  for (S t = met->t_down; sign(t) > 0; back = sum_of(back, back)) {
    const auto end = pose_at(from, to, t);
    if (end && !blow(*end, true)) return {*end, t, true};
    t = sum_of(met->t_down, -back, rounding::down);
  }
  return {from, S{0}, true, met->started_inside};
}

}  // namespace detail::kinetic

/// Turns and moves `a` toward the pose `end`, as far as `sweep_between_strict` allows. Where a pair
/// cannot penetrate it stops short of touching, unless they touch from the start.
///
/// It tries the pose at the time rounded down, then 1, 2, 4… units earlier, and last the start. It
/// takes the first that a sweep from the start reaches freely, so it passes through nothing.
template <Turnable A, Obstacles<A> B>
pose_progress<scalar_of<A>, dimension_of<A>> advance_between(
    const A& a, const pose<scalar_of<A>, dimension_of<A>>& end, const B& obstacles) {
  using list = detail::obstacle_list<scalar_of<A>, dimension_of<A>>;
  return detail::kinetic::advance_pose(list{a}, a.frame(), end, list{obstacles});
}

}  // namespace GRAZE_PER_TARGET
