// Sections on scalars and game math.
#pragma once

#include <graze/graze.hpp>

#include <array>
#include <cstdint>
#include <limits>

#include "inputs.hpp"
#include "record.hpp"

namespace graze::platforms {

inline void elementary(source& in, record& out) {
  const S x = in.number();
  const S y = in.number();
  const S positive = in.positive_size();
  const S fraction = in.signed_fraction();
  NOTE(graze::sin(x));
  NOTE(graze::cos(x));
  NOTE(try_tan(x));
  NOTE(try_asin(fraction));
  NOTE(try_acos(fraction));
  NOTE(graze::atan(x));
  NOTE(graze::atan2(y, x));
  NOTE(try_exp(x));
  NOTE(try_log(positive));
  NOTE(try_pow(positive, y));
  NOTE(try_sqrt(positive));
  NOTE(graze::abs(x));
  NOTE(graze::floor(x));
  NOTE(try_scalar_cast<float>(x));
  NOTE(try_scalar_cast<double>(x));
  NOTE(try_scalar_cast<fixed32>(x));
}

inline void random_numbers(source& in, record& out) {
  xorshift32 random{in.below(1U << 31)};
  NOTE(random.next<S>());
  NOTE(random.next_signed<S>());
  NOTE(random.gaussian<S>());
  NOTE(random.jitter(1000));
  NOTE(random.chance(in.fraction()));
  NOTE(random.uniform_int(-(std::int64_t{1} << 50), 77));
  std::array deck{0, 1, 2, 3, 4, 5, 6, 7, 8};
  random.shuffle(deck);
  NOTE(deck);
}

/// The helpers that are exact, or round once.
inline void exact_math(source& in, record& out) {
  const V3 a = in.direction<d3>();
  const V3 b = in.direction<d3>();
  const V3 p = in.place<d3>();
  const S x = in.number();
  const S size = in.size();
  NOTE(length(a));
  NOTE(distance_squared(a, b));
  NOTE(try_normalize(p));
  NOTE(direction_between(a, b));
  NOTE(clamp_length(a, size));
  NOTE(shorten_by(a, size));
  NOTE(angle_between(a, b));
  NOTE(to_radians(x));
  NOTE(to_degrees(x));
  NOTE(wrap_angle(x));
  NOTE(normalize_angle(x));
  NOTE(in_cone(p, a, half, size, b));
  NOTE(in_line(p, a, size, in.size(), b));
  NOTE(box_distance_squared(in.extents<d3>(), p));
  NOTE(distance_off_ray(p, normalize(a), b));
  NOTE(time_to_apex(a, b));
  const std::array curve{V2{S{-2}, a.x}, V2{S{0}, a.y}, V2{S{3}, a.z}};
  NOTE(try_evaluate_curve(curve, x));
  NOTE(try_invert_curve(curve, x));
}

inline void rotations(source& in, record& out) {
  const std::array turns{in.turn<d3>(), in.turn<d3>()};
  const std::array flat{in.turn<d2>(), in.turn<d2>()};
  const std::array arrows{in.direction<d3>(), in.direction<d3>()};
  const std::array flat_arrows{in.direction<d2>(), in.direction<d2>()};
  const auto order = static_cast<euler_order>(in.below(6));
  const S t = in.fraction();
  NOTE(try_slerp(turns[0], turns[1], t));
  NOTE(try_slerp(flat[0], flat[1], in.number()));
  NOTE(angle_between(turns[0], turns[1]));
  NOTE(try_rotation_between(arrows[0], arrows[1]));
  NOTE(try_rotation_between(flat_arrows[0], flat_arrows[1]));
  NOTE(try_look_rotation(arrows[0], arrows[1]));
  NOTE(try_rotation_from_euler(in.place<d3>(), order));
  NOTE(to_euler(turns[0], order));
  NOTE(to_angle(flat[0]));
  NOTE(turn_toward(turns[0], turns[1], t));
  NOTE(face_toward(turns[0], arrows[0], arrows[1], t));
  NOTE(face_toward(flat[0], flat_arrows[0], flat_arrows[1], t));
}

// On x87 these do not compile for double, which `run` checks.
#ifndef GRAZE_WITHOUT_HELPERS

/// The helpers that evaluate an expression in the scalar's own arithmetic.
inline void helpers(source& in, record& out) {
  const auto [p, v, g] = in.places<d3, 3>();
  const V3 n = normalize(in.direction<d3>());
  const auto [x, y, z] = std::array{in.number(), in.number(), in.number()};
  const S t = in.fraction();
  const S step = in.positive_size();
  // Under flush-to-zero, a subnormal divisor would be an error.
  const S divisor = is_floating && detail::less(step, std::numeric_limits<S>::min()) ? S{3} : step;
  const V2 flat{x, y};
  const bool overflows = is_floating && (in.kind() == regime::huge || in.kind() == regime::mixed);
  if (overflows) out.treat_nans_alike();

  NOTE(graze::lerp(x, y, t));
  NOTE(inverse_lerp(S{-4}, step, x));
  NOTE(approach(x, y, step));
  NOTE(dot(p, v));
  NOTE(cross(p, v));
  NOTE(project(v, n));
  NOTE(add_along(v, n, z));
  NOTE(ballistic_position(p, v, g, t));
  NOTE(launch_velocity(p, v, g, divisor));
  NOTE(from_polar(ccw_angle{z}, step));
  NOTE(rotate(flat, ccw_angle{z}));
  NOTE(quantize(t));
  NOTE(angle_difference(x, y));
  NOTE(approach_angle(x, y, step));
  NOTE(round_half_up(x));
  if (const auto corners = try_arc(flat, step, t, S{100}, S{40})) {
    for (const V2 corner : *corners) NOTE(corner);
  }

  // These hand one step's result to the next, which refuses an infinity.
  if (overflows) return;
  NOTE(remap(x, S{-4}, S{3}, t, S{2}));
  NOTE(point_velocity(v, g, p));
  NOTE(euler_step(p, v, g, step).position);
  NOTE(reject(v, n));
  NOTE(jump_off(v, n, z));
  NOTE(bounce(v, n, t));
  NOTE(parabolic_sample(p, v, t, z, quarter, half));
  NOTE(to_box_frame(flat, ccw_angle{z}, V2{p.x, p.y}));
}

/// The physics layer, and the verbs on it.
inline void physics(source& in, record& out) {
  const auto [p, v, target] = in.places<d3, 3>();
  const V3 direction = in.direction<d3>();
  const V3 n = normalize(direction);
  const auto [speed, rate, dt] = std::array{in.size(), in.size(), in.positive_size()};
  const S t = in.fraction();
  NOTE(approach(p, target, dt));
  NOTE(takeoff_speed(speed, rate));
  NOTE(linear_drag(v, rate, dt));
  NOTE(steer(v, arrive_velocity(p, target, speed, rate, dt), rate, dt));
  NOTE(flee_velocity(p, target, speed));

  // The rest would raise an error where a length or a step's result does not fit.
  if (length(v).saturated) return;
  if (is_floating && (in.kind() == regime::huge || in.kind() == regime::mixed)) return;
  NOTE(quadratic_drag(v, rate, dt));
  NOTE(add_force(v, target, t, dt));
  NOTE(add_angular_impulse(v, p, target, to_matrix(in.turn<d3>())));
  NOTE(add_angular_impulse(t, V2{p.x, p.y}, V2{v.x, v.y}, rate));
  NOTE(collision_impulse(v, rate, target, half, n, t));
  NOTE(radial_impulse(target, p, speed, S{4}));
  NOTE(home_in_velocity(p, v, target, t));
  NOTE(turn_toward(V2{v.x, v.y}, V2{p.x, p.y}, t));
  NOTE(face_toward(yaw{speed}, V2{p.x, p.y}, V2{target.x, target.y}, t));

  ballistic_state<S, d3> body{p, v};
  knock_back(body, target, speed, t);
  run_along(body, n, speed, rate, dt);
  skid(body, n, rate, dt);
  NOTE(body);
  NOTE(land(body, n));
  seek(body, target, speed, rate, dt);
  dash(body, direction, speed);
  fly(body, target, dt);
  NOTE(body);
}

#endif

}  // namespace graze::platforms
