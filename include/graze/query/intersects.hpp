#pragma once

#include <graze/query/closed/ball_curved.hpp>
#include <graze/query/closed/box_capsule.hpp>
#include <graze/query/closed/box_path.hpp>
#include <graze/query/closed/box_triangle.hpp>
#include <graze/query/closed/boxes.hpp>
#include <graze/query/closed/cast_box.hpp>
#include <graze/query/closed/cast_facet.hpp>
#include <graze/query/closed/paths.hpp>
#include <graze/query/closed/planes.hpp>
#include <graze/query/closed/rods.hpp>
#include <graze/query/closed/round.hpp>
#include <graze/query/closed/triangle_round.hpp>
#include <graze/query/closed/triangles.hpp>
#include <graze/query/convex/nearest.hpp>
#include <graze/query/convex/solid.hpp>

namespace GRAZE_PER_TARGET {

namespace detail {

template <bool Strict, class A, class B>
concept HasClosedForm = requires(const A a, const B b) { closed_form<Strict>(a, b); };

/// The one place where a pair finds its closed form, in either order.
template <bool Strict, class A, class B>
constexpr bool meet(const A& a, const B& b, [[maybe_unused]] simplex_cache* warm = nullptr) {
  if constexpr (HasClosedForm<Strict, A, B>) {
    return closed_form<Strict>(a, b);
  } else if constexpr (HasClosedForm<Strict, B, A>) {
    return closed_form<Strict>(b, a);
  } else {
    return cores_meet(core_of(a), core_of(b), Strict, warm);
  }
}

/// A closed form tells sooner than a measurement's own search. For two boxes that starts with the
/// same axes.
template <class A, class B>
concept IsTestedFirst =
    (HasClosedForm<false, A, B> || HasClosedForm<false, B, A>) &&
    !(Box<A> && Box<B> && !(Is<A, aabb> && Is<B, aabb>) && Enclosable<scalar_of<A>>);

template <class A, class B>
constexpr bool is_plainly_apart(const A& a, const B& b) {
  if constexpr (IsTestedFirst<A, B>) {
    return !meet<false>(a, b);
  } else {
    return false;
  }
}

template <class T>
constexpr bool has_interior(const T& shape) {
  if constexpr (Round<T> || Rod<T>) {
    return is_thick(shape);
  } else if constexpr (Box<T>) {
    return shape.core().solid;
  } else {
    return is_solid(core_of(shape));
  }
}

}  // namespace detail

/// Whether they share a point. Touching counts.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr bool intersects(const A& a, const B& b) {
  return detail::meet<false>(a, b);
}

/// Whether the exact depth is positive: no move, however small, parts them.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr bool penetrates(const A& a, const B& b) {
  return detail::meet<true>(a, b);
}

/// Whether one reaches the other's interior: `penetrates`, unless neither has an interior.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr bool intersects_strict(const A& a, const B& b) {
  return penetrates(a, b) && (detail::has_interior(a) || detail::has_interior(b));
}

}  // namespace GRAZE_PER_TARGET
