// Nearest points. One that cannot be represented is `out_of_range`; an anchor, which is held in
// its shape's own frame, can be had for it still.
#pragma once

#include <graze/query/convex/distance.hpp>
#include <graze/query/forms.hpp>

#include <concepts>

namespace graze {

/// A vector, a `point` or an `anchor`.
template <class T>
concept Place = Vector<T> || detail::Is<T, point> || detail::Is<T, anchor>;

template <Spatial P>
struct point_pair {
  P on_a;
  P on_b;

  friend bool operator==(const point_pair&, const point_pair&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

template <Spatial T>
using anchor_of = anchor<scalar_of<T>, dimension_of<T>>;

namespace detail {

template <class A, class B, class F>
constexpr auto with_nearest(const A& a, const B& b, const F& f) {
  if constexpr (Vector<B>) {
    return with_nearest(a, point{b}, f);
  } else {
    const auto first = core_of(a);
    const auto second = core_of(b);
    nearest_face found{first, second};
    if constexpr (!Place<B>) found.apply_tie_rule();
    return f(found);
  }
}

template <class P>
constexpr result<point_pair<P>> both(const result<P>& on_a, const result<P>& on_b) {
  if (!on_a || !on_b) return on_a ? on_b.error() : on_a.error();
  return point_pair<P>{*on_a, *on_b};
}

}  // namespace detail

/// The point of the shape that is nearest to p: p itself if it is inside.
template <Shape A, Place P>
  requires SameSpace<A, P>
constexpr result<vec_of<A>> try_closest_point(const A& shape, const P& p) {
  if constexpr (Vector<P>) {
    if (!is_finite(p)) return errc::not_finite;
  }
  return detail::with_nearest(shape, p, [](const auto& found) { return found.point_on(0); });
}

template <Shape A, Place P>
  requires SameSpace<A, P>
constexpr vec_of<A> closest_point(const A& shape, const P& p) {
  return try_closest_point(shape, p).value();
}

template <Shape A, Place P>
  requires SameSpace<A, P>
constexpr result<anchor_of<A>> try_closest_anchor(const A& shape, const P& p) {
  if constexpr (Vector<P>) {
    if (!is_finite(p)) return errc::not_finite;
  }
  return detail::with_nearest(shape, p, [](const auto& found) { return found.anchor_on(0); });
}

template <Shape A, Place P>
  requires SameSpace<A, P>
constexpr anchor_of<A> closest_anchor(const A& shape, const P& p) {
  return try_closest_anchor(shape, p).value();
}

/// A nearest point of each; one common point if they intersect. Of several nearest pairs of the
/// shapes without their radii, it takes the least by x, then y, then z; but before that, the first
/// along a ray, or along the sum of an open frustum's inward normals.
template <Shape A, Shape B>
  requires PointedPair<A, B>
constexpr result<point_pair<vec_of<A>>> try_closest_points(const A& a, const B& b) {
  return detail::with_nearest(
      a, b, [](const auto& found) { return detail::both(found.point_on(0), found.point_on(1)); });
}

template <Shape A, Shape B>
  requires PointedPair<A, B>
constexpr point_pair<vec_of<A>> closest_points(const A& a, const B& b) {
  return try_closest_points(a, b).value();
}

template <Shape A, Shape B>
  requires PointedPair<A, B>
constexpr result<point_pair<anchor_of<A>>> try_closest_anchors(const A& a, const B& b) {
  return detail::with_nearest(
      a, b, [](const auto& found) { return detail::both(found.anchor_on(0), found.anchor_on(1)); });
}

template <Shape A, Shape B>
  requires PointedPair<A, B>
constexpr point_pair<anchor_of<A>> closest_anchors(const A& a, const B& b) {
  return try_closest_anchors(a, b).value();
}

}  // namespace GRAZE_PER_TARGET
