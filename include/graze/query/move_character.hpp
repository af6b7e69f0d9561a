#pragma once

#include <graze/linear/pose.hpp>
#include <graze/query/move/character.hpp>
#include <graze/scalar/elementary.hpp>

namespace GRAZE_PER_TARGET::detail {

/// count / 20, rounded once.
template <Scalar S>
constexpr S twentieths(int count) {
  return measure<S>([&](auto lift) {
    const auto one = lift.unit(S{1});
    return number::quotient(lift(S(count)), scaled<4>(one) + scaled<2>(one));
  });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The defaults suit a person, in metres.
template <Scalar S, Dimension D>
struct character_options {
  /// The steepest slope that it stands on and climbs, in radians: from 0 to under a right angle.
  S max_slope = detail::twentieths<S>(16);
  /// The highest step that it climbs. 0 turns steps off.
  S step_height = detail::twentieths<S>(7);
  /// How far down it follows ground that drops away under it. 0 turns that off.
  S snap_distance = detail::twentieths<S>(7);
  /// Of any length but zero.
  vec<S, D> up{S{0}, S{1}};

  friend bool operator==(const character_options&, const character_options&) = default;
};

/// The frame of what a character stands on: at its last move, and now.
template <Scalar S, Dimension D>
struct platform_motion {
  pose<S, D> before{};
  pose<S, D> after{};

  friend bool operator==(const platform_motion&, const platform_motion&) = default;
};

template <Scalar S, Dimension D>
platform_motion(pose<S, D>, pose<S, D>) -> platform_motion<S, D>;

template <Spatial T>
using character_options_for = character_options<scalar_of<T>, dimension_of<T>>;
template <Spatial T>
using platform_motion_for = platform_motion<scalar_of<T>, dimension_of<T>>;
template <Spatial T>
using character_step_for = character_step<scalar_of<T>, dimension_of<T>>;

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D>
GRAZE_NOINLINE result<character_rules<S, D>> rules_of(const character_options<S, D>& how) {
  if (!all_finite(how.max_slope, how.step_height, how.snap_distance, how.up))
    return errc::not_finite;
  if (sign(how.step_height) < 0 || sign(how.snap_distance) < 0) return errc::negative_size;
  const auto up = direction_of(how.up);
  if (!up) return errc::zero_direction;
  if (sign(how.max_slope) < 0 || !less(how.max_slope, S{2})) return errc::outside_domain;
  // A slope that was built at the limit is walkable, however it was rounded.
  const S slack = doubled(scalar_policy<S>::spacing(S{1}), 2);
  const S least_rise = sum_of(graze::cos(how.max_slope), negative(slack)).value;
  if (!less(slack, least_rise)) return errc::outside_domain;
  return character_rules<S, D>{{*up, least_rise}, how.step_height, how.snap_distance};
}

/// How far the platform has taken the middle of the body's foot.
template <Scalar S, Dimension D>
GRAZE_NOINLINE result<vec<S, D>> carry_of(const mover<S, D>& moving, const vec<S, D>& up,
                                          const platform_motion<S, D>& platform) {
  const pose<S, D>&before = platform.before, &after = platform.after;
  if (before.rotation() == after.rotation())
    return in_range(sum_of(after.position(), reversed(before.position())));
  const stance<S, D> home = moving.at({});
  const vec<S, D> middle = home.centre();
  const S depth = moving.reach(home, reversed(up), middle).value_or(S{0});
  return in_range(measure_vec<S>([&](auto lift) {
    const auto from = turn_of(lift, before.rotation());
    const auto to = turn_of(lift, after.rotation());
    const auto arm = lift.offset(before.position(), middle) - lift(up) * lift(depth);
    const auto norm = from.norm * to.norm;
    return over(
        to * from.back(arm) + (lift.offset(before.position(), after.position()) - arm) * norm,
        norm);
  }));
}

}  // namespace detail

/// Moves a body as a walking character. It stands on walkable slopes and slides down steeper ones,
/// takes steps, follows the ground down, stops at ceilings, and gets out of what it starts in.
/// `motion` is this frame's, gravity included; a part along `up` is a jump. `platform` first takes
/// it along with what it stood on.
///
/// Errors: `not_finite`; `negative_size` for a height or distance; `outside_domain` for the slope;
/// `zero_direction` for `up`; `unbounded` for a compound without end; and `out_of_range` if the
/// platform's motion is.
template <Movable A, Obstacles<A> B>
  requires BoundedShape<A> || Compound<A>
result<character_step_for<A>> try_move_character(const A& body, const vec_of<A>& motion,
                                                 const B& obstacles,
                                                 const character_options_for<A>& how = {},
                                                 const platform_motion_for<A>& platform = {}) {
  if (!is_finite(motion)) return errc::not_finite;
  const auto rules = detail::rules_of(how);
  if (!rules) return rules.error();
  const auto& own = detail::moving_form(body);
  if constexpr (!Shape<A>) {
    if (!own.is_bounded()) return errc::unbounded;
  }
  detail::mover moving{own, obstacles};
  const auto carry = detail::carry_of(moving, rules->frame.up, platform);
  if (!carry) return carry.error();
  return detail::walk_character(moving, *rules, motion, *carry);
}

template <Movable A, Obstacles<A> B>
  requires BoundedShape<A> || Compound<A>
character_step_for<A> move_character(const A& body, const vec_of<A>& motion, const B& obstacles,
                                     const character_options_for<A>& how = {},
                                     const platform_motion_for<A>& platform = {}) {
  return try_move_character(body, motion, obstacles, how, platform).value();
}

}  // namespace GRAZE_PER_TARGET
