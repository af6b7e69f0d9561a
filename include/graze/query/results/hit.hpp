#pragma once

#include <graze/query/forms.hpp>

#include <optional>

namespace graze {

/// Where a ray or a moving shape first meets another.
template <Scalar S, Dimension D>
struct hit {
  /// In units of the direction or motion.
  S t{};
  /// The true t lies past the scalar's range.
  bool saturated = false;
  /// They met from the start, so t is 0 and there is no normal.
  bool started_inside = false;
  /// On the shape that was hit. Empty if it cannot be represented, for a sweep that started
  /// inside, and between two planes or half-spaces.
  std::optional<vec<S, D>> point{};
  /// Of unit length, out of the shape that was hit.
  std::optional<vec<S, D>> normal{};

  friend bool operator==(const hit&, const hit&) = default;
};

template <Spatial T>
using hit_for = hit<scalar_of<T>, dimension_of<T>>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <Path P>
constexpr hit_for<P> hit_from_inside(const P& path) {
  return {.started_inside = true, .point = start_of(path)};
}

/// The hit at the surd t, with a normal that is already rounded.
template <class Lift, Path P, class Surd>
constexpr hit_for<P> hit_at(Lift lift, const P& path, const Surd& t, const vec_of<P>& normal) {
  auto start = lift(start_of(path));
  auto step = step_of(lift, path);
  const auto finish = [&](const auto& when, const auto& where) {
    const measured<scalar_of<P>> time = lift.round(when);
    return hit_for<P>{time.value, time.saturated, false, if_in_range(round_vec(lift, where)),
                      normal};
  };
  if constexpr (requires { number::tracked{start.x}; }) {
    // A filter can divide, and so need do that only once.
    const auto by = approximate(t);
    const auto moved = [by](const auto& from, const auto& along) {
      return number::tracked{from} + number::tracked{along} * by;
    };
    return finish(by, over(number::per_axis<dimension_of<P>::size>(moved, start, step)));
  } else {
    return finish(t, surd_vec{start * t.d + step * t.a, step * t.b, t.c, t.d});
  }
}

}  // namespace GRAZE_PER_TARGET::detail
