// Measures of what a polygon's rings enclose, whichever side is solid. Each is rounded once.
#pragma once

#include <graze/shape/polygon.hpp>
#include <graze/shape/polygon/total.hpp>

#include <cstdint>

namespace GRAZE_PER_TARGET::detail {

/// Twice the signed area of the triangle from the first point to edge i.
template <class Lift, Scalar S>
auto fan_area(Lift lift, const outline<S>& loop, std::uint32_t i) {
  return cross(lift.offset(loop[0], loop[i]), lift.offset(loop[0], loop.end_of(i)));
}

template <class Lift, Scalar S>
auto doubled_area(Lift lift, const outline<S>& loop) {
  running_total<decltype(fan_area(lift, loop, 0))> total;
  for (std::uint32_t i = 1; i < loop.size(); ++i) total.add(fan_area(lift, loop, i));
  return total.value;
}

template <Scalar S>
measured<S> loop_area(const outline<S>& loop, bool negate) {
  return measure<S>(
      [&](auto lift) { return scaled<-1>(negated_if(negate, doubled_area(lift, loop))); });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <Scalar S>
measured<S> area(const polygon<S>& shape) {
  return detail::loop_area(shape.outline(), shape.is_inside_out());
}

/// Negative if it is inside out.
template <Scalar S>
measured<S> signed_area(const polygon<S>& shape) {
  return detail::loop_area(shape.outline(), false);
}

template <Scalar S>
vec<S, d2> centroid(const polygon<S>& shape) {
  const auto& loop = shape.outline();
  return detail::measure_vec<S>([&](auto lift) {
    const auto moment = [&](std::uint32_t i) {
      return (lift(loop[0]) + lift(loop[i]) + lift(loop.end_of(i))) *
             detail::fan_area(lift, loop, i);
    };
    detail::running_total<decltype(moment(0).x)> x, y;
    for (std::uint32_t i = 1; i < loop.size(); ++i) {
      const auto term = moment(i);
      x.add(term.x);
      y.add(term.y);
    }
    const auto weight = detail::doubled_area(lift, loop);
    return detail::over(negated_if(shape.is_inside_out(), number::column{x.value, y.value}),
                        abs(scaled<1>(weight) + weight));
  });
}

}  // namespace graze
