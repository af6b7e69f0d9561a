// A point or a ball against the other simple shapes: a squared distance against a squared radius.
#pragma once

#include <graze/query/closed/axes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// The sum of the radii.
template <class Lift, class A, class B>
constexpr auto reach_of(Lift lift, const A& a, const B& b) {
  if constexpr (requires { a.radius(), b.radius(); }) {
    return lift.total(a.radius(), b.radius());
  } else {
    return thickness(lift, a) + thickness(lift, b);
  }
}

/// In fixed point, offsets that fit a word are quicker to square exactly than to filter.
template <bool Strict, Fixed S, Dimension D>
constexpr std::optional<bool> within_words(const vec<S, D>& p, const vec<S, D>& q,
                                           number::limb reach) {
  std::int64_t x = 0, y = 0, z = 0;
  if (number::subtract_overflows(p.x.raw(), q.x.raw(), x)) return {};
  if (number::subtract_overflows(p.y.raw(), q.y.raw(), y)) return {};
  if constexpr (D::size == 3) {
    if (number::subtract_overflows(p.z.raw(), q.z.raw(), z)) return {};
  }
  return number::is_shorter<Strict>(x, y, z, reach);
}

template <Round T>
constexpr number::limb raw_radius(const T& shape) {
  if constexpr (Is<T, ball>) {
    return static_cast<number::limb>(shape.radius().raw());
  } else {
    return 0;
  }
}

template <bool Strict, Round A, Round B>
constexpr bool closed_form(const A& a, const B& b) {
  const auto formula = [](auto lift, const auto& p, const auto& q) {
    auto offset = lift.offset(center_of(p), center_of(q));
    return lift.template below<Strict>(length_squared(offset) - square(reach_of(lift, p, q)));
  };
  if constexpr (Fixed<scalar_of<A>>) {
    auto found = within_words<Strict>(center_of(a), center_of(b), raw_radius(a) + raw_radius(b));
    return found ? *found : settle_at_length(formula, a, b);
  } else {
    return settle<floats_in::floats>(formula, a, b);
  }
}

/// Unless `Exact`, it may err among subnormal numbers that the processor reads as zero.
template <bool Exact, Scalar S, Dimension D>
constexpr vec<S, D> held_in(const aabb<S, D>& box, const vec<S, D>& p) {
  return make_vec<D>([&](std::size_t i) -> S {
    if constexpr (Machine<S>) {
      // This has no branch.
      const S low = box.min()[i], high = box.max()[i], x = p[i];
      const S raised = x > low ? x : low;
      const S out = raised < high ? raised : high;
      if (Fixed<S> || !Exact || out != S{0}) return out;
    }
    return lesser(greater(p[i], box.min()[i]), box.max()[i]);
  });
}

template <bool Strict, Scalar S, Dimension D, Round B>
constexpr bool closed_form(const aabb<S, D>& a, const B& b) {
  const auto& c = center_of(b);
  if (Is<B, point> || (Strict && !is_thick(b))) {
    return every_axis<D>([&](std::size_t i) {
      return Strict ? less(a.min()[i], c[i]) && less(c[i], a.max()[i])
                    : !less(c[i], a.min()[i]) && !less(a.max()[i], c[i]);
    });
  }
  const auto formula = []<class Lift>(Lift lift, const auto& box, const auto& q) {
    auto offset = lift.offset(held_in<!StaticFilter<Lift>>(box, center_of(q)), center_of(q));
    return lift.template below<Strict>(length_squared(offset) - square(thickness(lift, q)));
  };
  if constexpr (Fixed<S>) {
    auto found = within_words<Strict>(held_in<true>(a, c), c, raw_radius(b));
    return found ? *found : settle_at_length(formula, a, b);
  } else {
    return settle<floats_in::floats>(formula, a, b);
  }
}

template <bool Strict, Scalar S, Dimension D, Round B>
constexpr bool closed_form(const obb<S, D>& a, const B& b) {
  const auto formula = [](auto lift, const auto& box, const auto& q) {
    auto [frame, center, half] = view_of(lift, box, center_of(q));
    auto gaps = abs(center) - half;
    if (!is_thick(q)) return !separates<Strict>(lift, gaps);
    auto excess = number::per_axis<D::size>(
        [](const auto& gap) { return maximum(gap, number::zero{}); }, gaps);
    return lift.template below<Strict>(length_squared(excess) -
                                       square(thickness(lift, q) * frame.norm));
  };
  return settle(formula, a, b);
}

/// The sign of the distance from p to a ray's or a rod's line, less `reach`.
template <class Lift, class Line, class V, class Reach>
constexpr int clearance_of(Lift lift, const Line& line, const V& p, const Reach& reach) {
  auto step = step_of(lift, line);
  auto offset = lift.offset(start_of(line), p);
  auto size = length_squared(step);
  auto at_start = length_squared(offset) - square(reach);
  // Over `size`, this is the parameter of p's foot, if that is not behind the start.
  auto ahead = maximum(dot(pooled_by_length(offset), pooled_by_length(step)), number::zero{});
  const int side = [&] {
    if constexpr (HasEnd<Line>) {
      auto nearest = minimum(ahead, size);
      return lift.sign(at_start * size - nearest * (scaled<1>(ahead) - nearest));
    } else {
      return lift.sign(at_start * size - square(ahead));
    }
  }();
  return side != 0 || lift.sign(size) != 0 ? side : lift.sign(at_start);
}

template <bool Strict, class A, Round B>
  requires Rod<A> || Is<A, ray>
constexpr bool closed_form(const A& a, const B& b) {
  return settle(
      [](auto lift, const auto& line, const auto& q) {
        return closes<Strict>(clearance_of(lift, line, center_of(q), reach_of(lift, line, q)));
      },
      a, b);
}

}  // namespace GRAZE_PER_TARGET::detail
