// Turning the shorter way, by at most `max_angle`. That is a turn rate times the time step, and may
// be zero. Half a turn away, the side is that of `rotation_between`, `slerp` or `approach_angle`.
#pragma once

#include <graze/linear/orientation.hpp>
#include <graze/math/directions.hpp>
#include <graze/math/rotations.hpp>

#include <concepts>

namespace graze {

/// v turned toward `direction`, which has any length, with its own length kept up to rounding. It
/// is unchanged if either is zero. `out_of_range` if a coordinate does not fit.
template <Scalar S, Dimension D>
constexpr vec<S, D> turn_toward(const vec<S, D>& v, const vec<S, D>& direction,
                                const detail::like<S>& max_angle) {
  detail::require_finite(v, direction);
  detail::require_size(max_angle);
  if (detail::is_zero(v) || detail::is_zero(direction) || detail::sign(max_angle) == 0) return v;
  if (!detail::less(max_angle, graze::angle_between(v, direction))) {
    const auto aligned = detail::measure_vec<S>([&](auto lift) {
      const auto unit = detail::unit_along(lift(direction));
      return detail::surd_vec{unit.a, unit.b, unit.c * length_squared(lift(v)), unit.d};
    });
    return detail::in_range(aligned).value();
  }
  if constexpr (D::size == 2) {
    const rotation<S, D> step = graze::rotation_from_angle(max_angle);
    return (graze::orientation(vec<S, D>{}, v, direction) < 0 ? step.inverse() : step).apply(v);
  } else {
    return graze::rotation_from_axis_angle(detail::turning_axis(v, direction), max_angle).apply(v);
  }
}

/// `target` itself once it is within reach.
template <Scalar S, Dimension D>
constexpr rotation<S, D> turn_toward(const rotation<S, D>& q, const rotation<S, D>& target,
                                     const detail::like<S>& max_angle) {
  detail::require_size(max_angle);
  if (detail::sign(max_angle) == 0) return q;
  const auto way = detail::great_arc<S, D>::between(q, target);
  return way && detail::less(max_angle, way->angle()) ? way->at(max_angle) : target;
}

/// approach_angle(a, target, max_angle)
template <Heading A>
constexpr A turn_toward(const A& a, const A& target, const typename A::scalar& max_angle) {
  detail::require_size(max_angle);
  return detail::sign(max_angle) == 0 ? a : graze::approach_angle(a, target, max_angle);
}

/// turn_toward(v, direction_between(p, target), max_angle): a guided missile at p.
template <Scalar S, Dimension D>
constexpr vec<S, D> home_in_velocity(const vec<S, D>& p, const vec<S, D>& v,
                                     const vec<S, D>& target, const detail::like<S>& max_angle) {
  return graze::turn_toward(v, graze::direction_between(p, target), max_angle);
}

/// The heading of a body at p, turned toward the target. It is unchanged if p is the target.
template <Heading A, Scalar S>
  requires std::same_as<typename A::scalar, S>
constexpr A face_toward(const A& a, const vec<S, d2>& p, const vec<S, d2>& target,
                        const detail::like<S>& max_angle) {
  detail::require_size(max_angle);
  const A wanted = A::between(p, target);
  return detail::compare(p, target) == 0 ? a : graze::turn_toward(a, wanted, max_angle);
}

/// The same for a rotation, which turns toward `look_rotation`: +x is forward in 2D.
template <Scalar S>
constexpr rotation<S, d2> face_toward(const rotation<S, d2>& q, const vec<S, d2>& p,
                                      const vec<S, d2>& target, const detail::like<S>& max_angle) {
  const vec<S, d2> d = graze::direction_between(p, target);
  return graze::turn_toward(q, detail::is_zero(d) ? q : graze::look_rotation(d), max_angle);
}

/// In 3D +z is forward, and +y leans toward `up`.
template <Scalar S>
constexpr rotation<S, d3> face_toward(const rotation<S, d3>& q, const vec<S, d3>& p,
                                      const vec<S, d3>& target, const detail::like<S>& max_angle,
                                      const vec<S, d3>& up = {S{0}, S{1}, S{0}}) {
  detail::require_direction(up);
  const vec<S, d3> d = graze::direction_between(p, target);
  return graze::turn_toward(q, detail::is_zero(d) ? q : graze::look_rotation(d, up), max_angle);
}

}  // namespace graze
