// A box against a capsule. The distance to the box is convex along the capsule's line. So it is
// least at an end if it grows from there, and else is the distance of the whole line, which passes
// through the box or is nearest to an edge that it clears.
#pragma once

#include <graze/query/closed/box_path.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// From the origin to the nearest point of the box.
template <class Center, class Half, std::size_t N>
constexpr auto way_to_box(const number::column<Center, N>& center, const Half& half) {
  return number::per_axis<N>(
      [](const auto& c, const auto& h) { return c - minimum(maximum(c, -h), h); }, center, half);
}

/// Whether the line through the origin comes within reach of the box.
template <bool Strict, class Lift, class View, class Step, class Reach>
constexpr bool line_nears_box(Lift lift, const View& box, const number::column<Step, 3>& step,
                              const Reach& reach_squared) {
  auto moment = cross(box.center, step);
  auto gaps = abs(moment) - shadow_across(box.half, step);
  if (lift.template below<false>(widest(gaps))) return true;
  for (std::size_t k = 0; k < 3; ++k) {
    if (lift.sign(gaps[k]) <= 0) continue;
    const std::size_t i = (k + 1) % 3, j = (k + 2) % 3;
    auto across = square(step[i]) + square(step[j]);
    if (!closes<Strict>(lift.sign(square(gaps[k]) - reach_squared * across))) return false;
    // The middle of the edge along k that faces the line, and the nearest place on that edge.
    const bool turns_left = lift.sign(moment[k]) > 0;
    auto x = box.center[i] + negated_if(turns_left == (lift.sign(step[j]) > 0), box.half[i]);
    auto y = box.center[j] + negated_if(turns_left != (lift.sign(step[i]) > 0), box.half[j]);
    auto place = (x * step[i] + y * step[j]) * step[k] - box.center[k] * across;
    if (lift.sign(abs(place) - box.half[k] * across) <= 0) return true;
    auto z = box.center[k] + negated_if(lift.sign(place) < 0, box.half[k]);
    auto corner = cross(number::column{x, y, z}, number::column{step[i], step[j], step[k]});
    if (closes<Strict>(lift.sign(length_squared(corner) - reach_squared * length_squared(step)))) {
      return true;
    }
  }
  return false;
}

template <bool Strict, class Lift, class View, class Step, class Reach>
constexpr bool line_nears_box(Lift lift, const View& box, const number::column<Step, 2>& step,
                              const Reach& reach_squared) {
  auto gap = abs(cross(box.center, step)) - shadow_across(box.half, step);
  return lift.sign(gap) <= 0 ||
         closes<Strict>(lift.sign(square(gap) - reach_squared * length_squared(step)));
}

template <bool Strict, Box B, Scalar S, Dimension D>
constexpr bool closed_form(const B& a, const capsule<S, D>& b) {
  if (!is_thick(b)) return closed_form<Strict>(segment<S, D>{b.a(), b.b()}, a);
  const auto formula = [](auto lift, const auto& box, const auto& rod) {
    auto view = view_of(lift, box, rod.a());
    auto step = view.frame.back(pooled(step_of(lift, rod)));
    auto reach = lift(rod.radius()) * view.frame.norm;
    auto middle = scaled<-1>(step);
    auto clear = widest(abs(view.center - middle) - (view.half + abs(middle)));
    if (!lift.template below<Strict>(clear - reach)) return false;

    auto from_a = way_to_box(view.center, view.half);
    auto from_b = way_to_box(view.center - step, view.half);
    auto reach_squared = square(reach);
    auto nearer = minimum(length_squared(from_a), length_squared(from_b));
    if (lift.template below<Strict>(nearer - reach_squared)) return true;
    if (lift.template below<false>(minimum(dot(from_a, step), -dot(from_b, step)))) return false;
    return line_nears_box<Strict>(lift, view, step, reach_squared);
  };
  return settle(formula, a, b);
}

}  // namespace GRAZE_PER_TARGET::detail
