// A ray or a segment against a box: the box's axes, and their cross products with the step.
#pragma once

#include <graze/query/closed/axes.hpp>
#include <graze/query/closed/upright.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// How far `center` lies behind the start of a ray that has this step. With no step both sides are
/// behind, but a static filter may take either: the cross products then tell, or leave it in doubt.
template <class Lift, class Center, class Step>
constexpr auto behind(Lift lift, const Center& center, const Step& step) {
  if constexpr (StaticFilter<Lift>) {
    return -signed_by(center, step);
  } else {
    const int heading = lift.sign(step);
    return negated_if(heading == 0 ? lift.sign(center) < 0 : heading > 0, center);
  }
}

template <bool Strict>
struct path_axes_test {
  template <class Lift, class P, class B>
  constexpr bool operator()(Lift lift, const P& line, const B& target) const {
    if constexpr (Is<B, aabb>) {
      if (!StaticFilter<Lift> && runs_along_an_axis(line)) return ranges_meet<Strict>(line, target);
    }
    auto [frame, center, half] = view_of(lift, target, start_of(line));
    auto step = frame.back(pooled(step_of(lift, line)));
    bool apart =
        separates_across<Strict>(lift, abs(cross(center, step)) - shadow_across(half, step), step);
    if constexpr (Is<P, ray>) {
      const auto lag = [&](const auto& c, const auto& s) { return behind(lift, c, s); };
      apart |= separates<Strict>(lift,
                                 number::per_axis<dimension_of<P>::size>(lag, center, step) - half);
    } else {
      auto middle = scaled<-1>(step);
      apart |= separates<Strict>(lift, abs(center - middle) - (half + abs(middle)));
    }
    return !apart;
  }
};

template <bool Strict, class P, class B>
GRAZE_NOINLINE constexpr bool no_axis_parts_aside(const P& path, const B& box) {
  return settle(path_axes_test<Strict>{}, path, box);
}

/// The time from leaving the first slab to entering the last, times the product of the step's
/// components. That takes half the work of the axes, but is zero for a hit along a slab.
template <class Lift, Path P, Scalar S>
constexpr auto slab_gap(Lift lift, const P& line, const aabb<S, d3>& box) {
  auto low = lift.offset(start_of(line), box.min()), high = lift.offset(start_of(line), box.max());
  number::pool_range(low, high);
  auto step = pooled(step_of(lift, line));
  auto whole = step.x * step.y * step.z;
  auto x = signed_by(step.x, whole), y = signed_by(step.y, whole);
  auto pace = number::column{y * step.z, x * step.z, x * step.y};
  const auto first = [](auto p, auto q, auto by) { return minimum(p * by, q * by); };
  const auto last = [](auto p, auto q, auto by) { return maximum(p * by, q * by); };
  auto enter = maximum(widest(number::per_axis<3>(first, low, high, pace)), number::zero{});
  auto leaves = number::per_axis<3>(last, low, high, pace);
  auto leave = minimum(minimum(leaves.x, leaves.y), leaves.z);
  if constexpr (HasEnd<P>) {
    return enter - minimum(leave, abs(whole));
  } else {
    return enter - leave;
  }
}

/// Whether they meet, if the filter is sure.
template <bool Strict, Path P, Box B>
constexpr auto filter_path(const P& path, const B& box) {
  if constexpr (Is<B, aabb> && dimension_of<B>::size == 3) {
    const auto formula = [](auto lift, const auto& line, const auto& target) {
      return lift.template below<Strict>(slab_gap(lift, line, target));
    };
    return filter_statically<floats_in::floats>(formula, path, box);
  } else {
    return filter_statically<floats_in::doubles>(path_axes_test<Strict>{}, path, box);
  }
}

template <bool Strict, Path P, Box B>
constexpr bool closed_form(const P& path, const B& box) {
  if constexpr (Is<B, aabb> && dimension_of<B>::size == 3) {
    auto sure = filter_path<Strict>(path, box);
    return sure ? *sure : no_axis_parts_aside<Strict>(path, box);
  } else {
    return settle(path_axes_test<Strict>{}, path, box);
  }
}

}  // namespace GRAZE_PER_TARGET::detail
