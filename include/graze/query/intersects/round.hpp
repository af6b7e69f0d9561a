// A point or a ball against the other simple shapes: a squared distance against a squared radius.
#pragma once

#include <graze/query/forms.hpp>

#include <cstddef>

namespace graze::detail {

/// The sum of the radii.
template <class Lift, class A, class B>
constexpr auto reach_of(Lift lift, const A& a, const B& b) {
  if constexpr (requires { a.radius(), b.radius(); }) {
    return lift.total(a.radius(), b.radius());
  } else {
    return thickness(lift, a) + thickness(lift, b);
  }
}

template <bool Strict, Round A, Round B>
constexpr bool closed_form(const A& a, const B& b) {
  return decide<scalar_of<A>>(
      [](auto lift, const A& p, const B& q) {
        const auto offset = lift.offset(center_of(p), center_of(q));
        return lift.template below<Strict>(length_squared(offset) - square(reach_of(lift, p, q)));
      },
      a, b);
}

template <Scalar S>
constexpr S held_between(const S& low, const S& x, const S& high) {
  if constexpr (Ieee<S>) {
    // This has no branch, and errs only among subnormal numbers that the processor reads as zero.
    const S raised = x > low ? x : low;
    if (const S out = raised < high ? raised : high; out != 0) return out;
  }
  return lesser(greater(x, low), high);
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
  return decide<S>(
      [](auto lift, const aabb<S, D>& box, const B& q) {
        const auto& p = center_of(q);
        const auto nearest = make_vec<D>(
            [&](std::size_t i) -> S { return held_between(box.min()[i], p[i], box.max()[i]); });
        return lift.template below<Strict>(length_squared(lift.offset(nearest, p)) -
                                           square(thickness(lift, q)));
      },
      a, b);
}

template <bool Strict, Scalar S, Dimension D, Round B>
constexpr bool closed_form(const obb<S, D>& a, const B& b) {
  return decide<S>(
      [](auto lift, const obb<S, D>& box, const B& q) {
        const auto matrix = turn_of(lift, box.rotation());
        auto excess = abs(matrix.back(lift.offset(box.center(), center_of(q)))) -
                      lift(box.half_extents()) * matrix.norm;
        bool inside = true;
        for (std::size_t i = 0; i < D::size; ++i) {
          const int side = lift.sign(excess[i]);
          inside = inside && closes<Strict>(side);
          if (side < 0) excess[i] = {};
        }
        if (inside || !is_thick(q)) return inside;
        return lift.template below<Strict>(length_squared(excess) -
                                           square(thickness(lift, q) * matrix.norm));
      },
      a, b);
}

/// The sign of the distance from p to a ray's or a rod's line, less `reach`.
template <class Lift, class Line, class Reach>
constexpr int clearance_of(Lift lift, const Line& line, const vec_of<Line>& p, const Reach& reach) {
  const auto step = step_of(lift, line);
  const auto offset = lift.offset(start_of(line), p);
  if (lift.sign(dot(offset, step)) <= 0) return lift.sign(length_squared(offset) - square(reach));
  if constexpr (Rod<Line>) {
    const auto past = lift.offset(line.b(), p);
    if (lift.sign(dot(past, step)) >= 0) return lift.sign(length_squared(past) - square(reach));
  }
  return lift.sign(length_squared(cross(offset, step)) - square(reach) * length_squared(step));
}

template <bool Strict, class A, Round B>
  requires Rod<A> || Is<A, ray>
constexpr bool closed_form(const A& a, const B& b) {
  return decide<scalar_of<A>>(
      [](auto lift, const A& line, const B& q) {
        return closes<Strict>(clearance_of(lift, line, center_of(q), reach_of(lift, line, q)));
      },
      a, b);
}

}  // namespace graze::detail
