// Circular arcs as lazy ranges of points. Angles are in degrees, so that the count is exact.
#pragma once

#include <graze/math/directions.hpp>
#include <graze/math/sampled.hpp>
#include <graze/scalar/cast.hpp>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
struct arc_sampler {
  vec<S, d2> center;
  S radius{};
  S start{};
  S end{};
  int segments = 0;

  constexpr vec<S, d2> operator()(int i) const {
    const S degrees = measure<S>([&](auto lift) {
      return number::quotient(
          lift(start) * lift(static_cast<S>(segments - i)) + lift(end) * lift(static_cast<S>(i)),
          lift(static_cast<S>(segments)));
    });
    return stored(own(center) + own(graze::from_polar_degrees(degrees, radius)));
  }
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A random-access range that holds its arguments by value.
template <Scalar S>
using arc_view = detail::sampled_view<detail::arc_sampler<S>>;

/// The ends of max(2, ⌈|end - start|/max_segment⌉) equal segments, clockwise if end < start. Each
/// is center + from_polar_degrees(a, radius), with its angle a rounded once. `out_of_range` for
/// more than 2²⁴ segments or than S can count, or if the circle leaves the range of S.
/// The segments are counted exactly from the degrees, and points on the axes are exact.
template <Scalar S>
constexpr result<arc_view<S>> try_arc(const vec<S, d2>& center, const detail::like<S>& radius,
                                      const detail::like<S>& start_degrees,
                                      const detail::like<S>& end_degrees,
                                      const detail::like<S>& max_segment_degrees) {
  if (!detail::all_finite(center, radius, start_degrees, end_degrees, max_segment_degrees)) {
    return errc::not_finite;
  }
  if (detail::sign(radius) < 0) return errc::negative_size;
  if (detail::sign(max_segment_degrees) <= 0) return errc::step_not_positive;
  const vec<S, d2> reach{radius, radius};
  if (!detail::moved_point(center, reach) || !detail::moved_point(center, -reach)) {
    return errc::out_of_range;
  }
  const auto pieces = [&](auto lift) {
    return number::quotient(abs(lift.offset(start_degrees, end_degrees)),
                            lift(max_segment_degrees));
  };
  // Rounding up cannot pass a whole number, so it keeps the ceiling.
  const measured<S> ratio = detail::measure<S>(pieces, rounding::up);
  const S whole = graze::floor(ratio.value);
  const double count =
      try_scalar_cast<double>(whole).value_or(0x1p32) + (detail::less(whole, ratio.value) ? 1 : 0);
  if (ratio.saturated || count > detail::most_segments || !try_scalar_cast<S>(count)) {
    return errc::out_of_range;
  }
  const int segments = number::larger(static_cast<int>(count), 2);
  return detail::sampled(
      segments + 1, detail::arc_sampler<S>{center, radius, start_degrees, end_degrees, segments});
}

template <Scalar S>
constexpr arc_view<S> arc(const vec<S, d2>& center, const detail::like<S>& radius,
                          const detail::like<S>& start_degrees, const detail::like<S>& end_degrees,
                          const detail::like<S>& max_segment_degrees) {
  return graze::try_arc(center, radius, start_degrees, end_degrees, max_segment_degrees).value();
}

/// A container that takes a V at its end.
template <class C, class V>
concept Appendable = requires(C& container, const V& v) { container.push_back(v); };

/// Appends the points of `arc`. Bad arguments leave `points` as it was.
template <Scalar S, Appendable<vec<S, d2>> C>
constexpr void append_arc(C& points, const vec<S, d2>& center, const detail::like<S>& radius,
                          const detail::like<S>& start_degrees, const detail::like<S>& end_degrees,
                          const detail::like<S>& max_segment_degrees) {
  for (const auto& p :
       graze::arc(center, radius, start_degrees, end_degrees, max_segment_degrees)) {
    points.push_back(p);
  }
}

}  // namespace graze

GRAZE_PRECISE_END
