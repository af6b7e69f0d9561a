// What closed forms read from the simple shapes, so that one formula serves several.
#pragma once

#include <graze/shape/aabb.hpp>
#include <graze/shape/ball.hpp>
#include <graze/shape/capsule.hpp>
#include <graze/shape/obb.hpp>
#include <graze/shape/point.hpp>
#include <graze/shape/ray.hpp>
#include <graze/shape/segment.hpp>
#include <graze/shape/triangle.hpp>

#include <concepts>
#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

template <class T, template <class, class> class Kind>
concept Is = std::same_as<T, Kind<scalar_of<T>, dimension_of<T>>>;

/// A point with a radius or none.
template <class T>
concept Round = Is<T, point> || Is<T, ball>;

/// A segment with a radius or none.
template <class T>
concept Rod = Is<T, segment> || Is<T, capsule>;

template <class T>
concept Box = Is<T, aabb> || Is<T, obb>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A ray, or a segment, which runs from `a` at t = 0 to `b` at t = 1.
template <class T>
concept Path = detail::Is<T, ray> || detail::Is<T, segment>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <Round T>
constexpr const vec_of<T>& center_of(const T& shape) {
  if constexpr (Is<T, point>) {
    return shape.at();
  } else {
    return shape.center();
  }
}

/// A segment between two points that another shape holds.
template <Scalar S, Dimension D>
struct edge_view {
  const vec<S, D>* from = nullptr;
  const vec<S, D>* to = nullptr;

  [[nodiscard]] constexpr const vec<S, D>& a() const { return *from; }
  [[nodiscard]] constexpr const vec<S, D>& b() const { return *to; }
};

template <class T>
concept HasEnd = requires(const T line) { line.b(); };

template <class Lift, class T>
constexpr auto thickness(Lift lift, const T& shape) {
  if constexpr (requires { shape.radius(); }) {
    return lift(shape.radius());
  } else {
    return number::zero{};
  }
}

template <class T>
constexpr bool is_thick(const T& shape) {
  if constexpr (requires { shape.radius(); }) {
    return shape.radius() > scalar_of<T>{0} || sign(shape.radius()) > 0;
  } else {
    return false;
  }
}

template <class T>
constexpr const auto& start_of(const T& path) {
  if constexpr (!HasEnd<T>) {
    return path.origin();
  } else {
    return path.a();
  }
}

template <class Lift, class T>
constexpr auto step_of(Lift lift, const T& path) {
  if constexpr (!HasEnd<T>) {
    return lift(path.direction());
  } else {
    return lift.offset(path.a(), path.b());
  }
}

/// Whether a clearance of this sign counts as meeting.
template <bool Strict>
constexpr bool closes(int clearance) {
  return Strict ? clearance < 0 : clearance <= 0;
}

}  // namespace GRAZE_PER_TARGET::detail
