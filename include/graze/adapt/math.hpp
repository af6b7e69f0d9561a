// Lets game math take a host's vectors. Results are graze's, which convert back by themselves.
//
// <graze/adapt.hpp> leaves this out: names such as `lerp` and `project` are common in a host's own
// code, where these forms could win a call that needs a conversion.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/adapt.hpp>

#include <iterator>
#include <ranges>
#include <utility>

// By `const&`, so that the host's own function of the same name, being more specialised, wins.
// NOLINTBEGIN(bugprone-macro-parentheses): `takes` names a concept.
#define GRAZE_TAKE_HOST_VECTORS(name, takes)                                          \
  template <class... T>                                                               \
    requires takes<T...> && requires(const T&... x) { name(detail::imported(x)...); } \
  constexpr auto name(const T&... x) {                                                \
    return name(detail::imported(x)...);                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
#define GRAZE_EACH_HELPER(X) \
  X(dot) X(cross) X(perpendicular) X(perpendicular_clockwise) X(lerp) X(project) X(reject) \
  X(add_along) X(with_component_along) X(approach_component_along) \
  X(length) X(length_squared) X(normalize) X(try_normalize) X(normalize_or) X(normalize_or_zero) \
  X(direction_between) X(clamp_length) X(shorten_by) X(redirect_along) \
  X(angle_between) X(signed_angle_between) X(rotate) X(clamp_elevation) \
  X(in_range) X(in_cone) X(in_line) \
  X(to_box_frame) X(box_contains) X(box_distance_squared) X(rotated_half_extents) \
  X(distance_along_ray) X(distance_off_ray) \
  X(arc) X(try_arc) X(parabolic_sample) X(parabolic_path) \
  X(cancel_into) X(jump_off) X(bounce) X(point_velocity) \
  X(ballistic_position) X(ballistic_velocity) X(time_to_apex) X(ballistic_apex) \
  X(launch_velocity) X(euler_step) X(approach) X(impact_speed) \
  X(linear_drag) X(quadratic_drag) X(surface_friction) \
  X(add_impulse) X(add_force) X(add_angular_impulse) X(collision_impulse) X(radial_impulse) \
  X(dash_velocity) X(knock_back_velocity) X(run_velocity) \
  X(steer) X(seek_velocity) X(flee_velocity) X(arrive_velocity) \
  X(turn_toward) X(home_in_velocity) X(face_toward) \
  X(slerp) X(try_slerp) X(rotation_between) X(try_rotation_between) \
  X(look_rotation) X(try_look_rotation) \
  X(rotation_from_euler) X(try_rotation_from_euler) X(to_euler)
// clang-format on

namespace GRAZE_PER_TARGET::detail {

template <class... T>
concept AnyAdapted = (Adapted<T> || ...);

/// A call that also has one of graze's vectors goes to the form in adapt/queries.hpp.
template <class... T>
concept AllAdapted = (Adapted<T> && ...);

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

#define GRAZE_TAKE_ANY(name) GRAZE_TAKE_HOST_VECTORS(name, detail::AnyAdapted)
GRAZE_EACH_HELPER(GRAZE_TAKE_ANY)
GRAZE_TAKE_HOST_VECTORS(distance, detail::AllAdapted)
GRAZE_TAKE_HOST_VECTORS(distance_squared, detail::AllAdapted)

template <detail::HostPoints R>
constexpr auto remove_duplicates(
    R&& points, const scalar_of<detail::native_of<std::ranges::range_value_t<R>>>& tolerance = {}) {
  return graze::remove_duplicates(graze::to_graze(std::forward<R>(points)), tolerance);
}

template <class C, Adapted V, class... T>
constexpr void append_arc(C& points, const V& center, const T&... rest) {
  graze::append_arc(points, graze::to_graze(center), rest...);
}

/// Fills a range of the host's vectors, or of graze's.
template <Adapted V, std::ranges::sized_range Out, class S = scalar_of<detail::native_of<V>>>
constexpr void parabolic_polyline(const V& start, const V& end, const detail::like<S>& peak,
                                  const detail::like<S>& rise_end, const detail::like<S>& hang_end,
                                  Out&& out) {
  auto slot = std::ranges::begin(out);
  for (const auto& p :
       graze::parabolic_path(start, end, peak, rise_end, hang_end, std::ranges::size(out))) {
    *slot++ = std::ranges::range_value_t<Out>(p);
  }
}

}  // namespace graze

#undef GRAZE_TAKE_ANY
#undef GRAZE_EACH_HELPER
#undef GRAZE_TAKE_HOST_VECTORS

#include <graze/number/restore_macros.hpp>
