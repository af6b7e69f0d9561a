// How far two boxes overlap on each axis.
#pragma once

#include <graze/shape/aabb.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET {

namespace detail {

/// From how far the first box's max lies past the second's min, and the second's past the first's.
template <class Lift, class Column>
constexpr bool both_reach(Lift lift, const Column& first, const Column& second, std::size_t axes) {
  for (std::size_t k = 0; k < axes; ++k) {
    if (lift.sign(first[k]) <= 0 || lift.sign(second[k]) <= 0) return false;
  }
  return true;
}

/// The depth on each axis. `reach(lift, swapped)` is one box's max less the other's min.
template <Dimension D, class Lift, class Reach>
constexpr auto lesser_reach(Lift lift, const Reach& reach) {
  auto least = reach(lift, false);
  const auto other = reach(lift, true);
  if (!both_reach(lift, least, other, D::size)) return decltype(least){};
  for (std::size_t k = 0; k < D::size; ++k) {
    if (lift.sign(other[k] - least[k]) < 0) least[k] = other[k];
  }
  return least;
}

template <Scalar S, Dimension D, class Reach>
constexpr measured<vec<S, D>> every_depth(const Reach& reach) {
  return measure_vec<S>([&](auto lift) { return over(lesser_reach<D>(lift, reach)); });
}

template <Scalar S, Dimension D, class Reach>
constexpr measured<S> depth_on(std::size_t axis, const Reach& reach) {
  return measure<S>([&](auto lift) { return lesser_reach<D>(lift, reach)[axis]; });
}

template <Scalar S, Dimension D>
constexpr auto reach_of_boxes(const aabb<S, D>& a, const aabb<S, D>& b) {
  return [&a, &b](auto lift, bool swapped) {
    return swapped ? lift.offset(a.min(), b.max()) : lift.offset(b.min(), a.max());
  };
}

/// Two rectangles by corner and size. Their far corners need not be representable.
template <Scalar S>
struct raw_rectangles {
  vec<S, d2> a, a_size, b, b_size;

  template <class Lift>
  constexpr auto operator()(Lift lift, bool swapped) const {
    return swapped ? lift.offset(a, b) + abs(lift(b_size)) : lift.offset(b, a) + abs(lift(a_size));
  }
};

template <Scalar S>
constexpr raw_rectangles<S> finite_rectangles(const raw_rectangles<S>& x) {
  require_finite(x.a, x.a_size, x.b, x.b_size);
  return x;
}

}  // namespace detail

/// On each axis, how far one box has to move to leave the other: the lesser of a.max - b.min and
/// b.max - a.min, rounded once. All are zero unless all are positive.
template <Scalar S, Dimension D>
constexpr measured<vec<S, D>> overlap_depth(const aabb<S, D>& a, const aabb<S, D>& b) {
  return detail::every_depth<S, D>(detail::reach_of_boxes(a, b));
}

/// The same from each rectangle's least corner, width and height. The signs of sizes are dropped.
template <Scalar S>
constexpr measured<vec<S, d2>> overlap_depth(const S& ax, const S& ay, const S& aw, const S& ah,
                                             const S& bx, const S& by, const S& bw, const S& bh) {
  return detail::every_depth<S, d2>(
      detail::finite_rectangles<S>({{ax, ay}, {aw, ah}, {bx, by}, {bw, bh}}));
}

/// One component of `overlap_depth`, which is `saturated` only if that component is.
template <Scalar S, Dimension D>
constexpr measured<S> overlap_depth_x(const aabb<S, D>& a, const aabb<S, D>& b) {
  return detail::depth_on<S, D>(0, detail::reach_of_boxes(a, b));
}

template <Scalar S, Dimension D>
constexpr measured<S> overlap_depth_y(const aabb<S, D>& a, const aabb<S, D>& b) {
  return detail::depth_on<S, D>(1, detail::reach_of_boxes(a, b));
}

template <Scalar S>
constexpr measured<S> overlap_depth_z(const aabb<S, d3>& a, const aabb<S, d3>& b) {
  return detail::depth_on<S, d3>(2, detail::reach_of_boxes(a, b));
}

template <Scalar S>
constexpr measured<S> overlap_depth_x(const S& ax, const S& ay, const S& aw, const S& ah,
                                      const S& bx, const S& by, const S& bw, const S& bh) {
  return detail::depth_on<S, d2>(
      0, detail::finite_rectangles<S>({{ax, ay}, {aw, ah}, {bx, by}, {bw, bh}}));
}

template <Scalar S>
constexpr measured<S> overlap_depth_y(const S& ax, const S& ay, const S& aw, const S& ah,
                                      const S& bx, const S& by, const S& bw, const S& bh) {
  return detail::depth_on<S, d2>(
      1, detail::finite_rectangles<S>({{ax, ay}, {aw, ah}, {bx, by}, {bw, bh}}));
}

/// Whether those depths are positive before rounding. Touching is no overlap.
template <Scalar S>
constexpr bool rectangles_overlap(const S& ax, const S& ay, const S& aw, const S& ah, const S& bx,
                                  const S& by, const S& bw, const S& bh) {
  const auto reach = detail::finite_rectangles<S>({{ax, ay}, {aw, ah}, {bx, by}, {bw, bh}});
  return detail::decide<S>([&](auto lift) {
    return detail::both_reach(lift, reach(lift, false), reach(lift, true), 2);
  });
}

}  // namespace GRAZE_PER_TARGET
