// Nearest points of a compound: those of its nearest piece, and of equally near ones the first. A
// compound with no pieces has none: `too_few_vertices`.
#pragma once

#include <graze/query/closest.hpp>
#include <graze/query/compound/distance.hpp>

#include <utility>

namespace GRAZE_PER_TARGET {

namespace detail {

/// `f(nearest_face)`, which gives a `result`.
template <class A, class B, class F>
auto with_nearest_pieces(const A& a, const B& b, const F& f) {
  using S = scalar_of<A>;
  using D = dimension_of<A>;
  using answer = decltype(f(std::declval<nearest_face<S, D>>()));
  if constexpr (Vector<B>) {
    return is_finite(b) ? with_nearest_pieces(a, point{b}, f) : answer{errc::not_finite};
  } else {
    nearest_pieces<S, D> nearest;
    nearest.scan_pair(a, b);
    if (!nearest.found()) return answer{errc::too_few_vertices};
    nearest_face<S, D> found = nearest.face();
    if (found.cores.a->has_lines() && found.cores.b->has_lines()) return answer{errc::unbounded};
    if constexpr (!Place<B>) found.apply_tie_rule();
    return f(found);
  }
}

}  // namespace detail

template <Compound A, Place P>
  requires SameSpace<A, P>
result<vec_of<A>> try_closest_point(const A& shape, const P& p) {
  return detail::with_nearest_pieces(shape, p, [](const auto& found) { return found.point_on(0); });
}

template <Compound A, Place P>
  requires SameSpace<A, P>
vec_of<A> closest_point(const A& shape, const P& p) {
  return try_closest_point(shape, p).value();
}

/// If the nearest pieces are both planes or half-spaces, no pair comes first: `unbounded`.
template <class A, class B>
  requires CompoundPair<A, B>
result<point_pair<vec_of<A>>> try_closest_points(const A& a, const B& b) {
  return detail::with_nearest_pieces(
      a, b, [](const auto& found) { return detail::both(found.point_on(0), found.point_on(1)); });
}

template <class A, class B>
  requires CompoundPair<A, B>
point_pair<vec_of<A>> closest_points(const A& a, const B& b) {
  return try_closest_points(a, b).value();
}

/// The anchors of a posed compound are held in its pose.
template <class A, class B>
  requires CompoundPair<A, B>
result<point_pair<anchor_of<A>>> try_closest_anchors(const A& a, const B& b) {
  return detail::with_nearest_pieces(
      a, b, [](const auto& found) { return detail::both(found.anchor_on(0), found.anchor_on(1)); });
}

template <class A, class B>
  requires CompoundPair<A, B>
point_pair<anchor_of<A>> closest_anchors(const A& a, const B& b) {
  return try_closest_anchors(a, b).value();
}

}  // namespace GRAZE_PER_TARGET
