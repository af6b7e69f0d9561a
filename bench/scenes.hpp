// The arguments of each row. A scene takes `dice` and returns a tuple.
#pragma once

#include <tuple>

#include "dice.hpp"

namespace bench::scenes {

using graze::capsule, graze::obb, graze::ray, graze::triangle, graze::vec;
using std::tuple;

// General position.

inline constexpr auto balls = [](auto& roll) { return tuple{roll.ball(1.5), roll.ball(1.5)}; };
inline constexpr auto aabb_ball = [](auto& roll) { return tuple{roll.aabb(2), roll.ball(2)}; };
inline constexpr auto obbs = [](auto& roll) { return tuple{roll.obb(2.1), roll.obb(2.1)}; };
inline constexpr auto capsules = [](auto& roll) {
  return tuple{roll.capsule(1.3), roll.capsule(1.3)};
};
inline constexpr auto obb_triangle = [](auto& roll) {
  return tuple{roll.obb(1.6), roll.triangle(1.6)};
};
inline constexpr auto obb_capsule = [](auto& roll) {
  return tuple{roll.obb(1.7), roll.capsule(1.7)};
};
inline constexpr auto ray_aabb = [](auto& roll) {
  return tuple{roll.ray_at({}, 1.6), roll.aabb(0.5)};
};
inline constexpr auto ray_capsule = [](auto& roll) {
  return tuple{roll.ray_at({}, 0.9), roll.capsule(0.3)};
};

inline constexpr auto ray_triangle = []<class S>(dice<S>& roll) {
  const auto [a, b, c] = tuple{roll.place(2), roll.place(2), roll.place(2)};
  return tuple{roll.ray_at({}, 0.7), triangle<S, d3>{a - b, b - c, c - a}};
};

inline constexpr auto capsule_in_room = []<class S>(dice<S>& roll) {
  return tuple{obb<S, d3>{roll.place(0.6), roll.rotation(), roll.sizes() + vec<S, d3>{1, 1, 1}},
               roll.capsule(0.6)};
};

inline constexpr auto capsule_toward_obb = []<class S>(dice<S>& roll) {
  const auto path = roll.ray_at({}, 2.3);
  const auto half = roll.place(1);
  return tuple{capsule<S, d3>{path.origin() - half, path.origin() + half, roll.number(0.25, 0.75)},
               path.direction(), roll.obb(0.5)};
};

// Along the axes, so that many terms are exactly zero, but not tied.

inline constexpr auto upright_obbs = []<class S>(dice<S>& roll) {
  return tuple{obb<S, d3>{roll.place(1.9), roll.yaw(), roll.sizes()},
               obb<S, d3>{roll.place(1.9), roll.yaw(), roll.sizes()}};
};

inline constexpr auto upright_capsules = []<class S>(dice<S>& roll) {
  const auto one = [&] {
    const auto foot = roll.place(1);
    return capsule<S, d3>{foot, foot + vec<S, d3>{0, roll.size(), 0}, roll.number(0.25, 0.75)};
  };
  return tuple{one(), one()};
};

inline constexpr auto plumb_line_aabb = []<class S>(dice<S>& roll) {
  return tuple{ray<S, d3>{roll.level(1.4, 6), {0, -1, 0}}, roll.aabb(0.5)};
};

// Exact ties: the shapes touch and no more.

inline constexpr auto touching_balls = []<class S>(dice<S>& roll) {
  const auto a = roll.ball(1.5);
  const S k = roll.number(0.6, 1);
  return tuple{a, graze::ball<S, d3>{a.center() + vec<S, d3>{1, 2, -2} * k, k * 3 - a.radius()}};
};

inline constexpr auto ball_on_aabb = []<class S>(dice<S>& roll) {
  const auto box = roll.aabb(0.25);
  const S radius = roll.size();
  return tuple{box, graze::ball<S, d3>{roll.level(0.25, box.max().y + radius), radius}};
};

inline constexpr auto ray_at_triangle_edge = []<class S>(dice<S>& roll) {
  const auto target = roll.triangle(0);
  const auto origin = roll.place(4);
  return tuple{ray<S, d3>{origin, (target.b() - origin) + (target.c() - origin)}, target};
};

inline constexpr auto ray_at_aabb_corner = []<class S>(dice<S>& roll) {
  const auto box = roll.aabb(0.5);
  return tuple{roll.ray_at(box.max(), 0), box};
};

inline constexpr auto crossed_capsules = []<class S>(dice<S>& roll) {
  const auto lying = [&](const S& y, const S& radius) {
    const auto half = roll.level(1, 0);
    return capsule<S, d3>{vec<S, d3>{0, y, 0} - half, vec<S, d3>{0, y, 0} + half + half, radius};
  };
  const S y = roll.size(), lower = roll.size(), upper = roll.size();
  return tuple{lying(y, lower), lying(y + lower + upper, upper)};
};

/// A box turned about y, whose top is at height 1.
template <class S>
obb<S, d3> platform(dice<S>& roll) {
  const auto half = roll.sizes();
  return {roll.level(0.1, 1 - half.y), roll.yaw(), half};
}

/// A leaning capsule near the y axis, whose lowest point is at height y.
template <class S>
capsule<S, d3> standing(dice<S>& roll, const S& y) {
  const S radius = roll.number(0.05, 0.1);
  return {roll.level(0.1, y + radius), roll.level(0.1, y + radius + roll.number(0.2, 0.6)), radius};
}

inline constexpr auto stacked_obbs = []<class S>(dice<S>& roll) {
  const auto half = roll.sizes();
  return tuple{platform(roll), obb<S, d3>{roll.level(0.5, 1 + half.y), roll.yaw(), half}};
};

inline constexpr auto triangle_on_obb = []<class S>(dice<S>& roll) {
  return tuple{platform(roll),
               triangle<S, d3>{roll.level(0.2, 1), roll.level(2, 2), roll.level(2, 3)}};
};

inline constexpr auto capsule_on_obb = []<class S>(dice<S>& roll) {
  return tuple{platform(roll), standing(roll, S{1})};
};

inline constexpr auto capsule_on_floor_of_obb = []<class S>(dice<S>& roll) {
  const auto room = platform(roll);
  return tuple{room, standing<S>(roll, room.center().y - room.half_extents().y)};
};

inline constexpr auto ray_over_capsule = []<class S>(dice<S>& roll) {
  const auto target = standing(roll, S{0});
  const auto top = target.b() + vec<S, d3>{0, target.radius(), 0};
  const auto step = roll.level(1, 0) + vec<S, d3>{3, 0, 0};
  return tuple{ray<S, d3>{top - step, step}, target};
};

inline constexpr auto capsule_landing_on_obb = []<class S>(dice<S>& roll) {
  return tuple{standing(roll, S{2}), roll.level(0.1, -1), platform(roll)};
};

/// It rests on the box, and the motion leads into it.
inline constexpr auto capsule_pressing_on_obb = []<class S>(dice<S>& roll) {
  return tuple{standing(roll, S{1}), roll.level(1, -1), platform(roll)};
};

}  // namespace bench::scenes
