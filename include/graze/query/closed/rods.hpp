// A capsule against another, a segment or a ray. The nearest pair of the two lines is
// clamped to the first, then to the second. What is left is the distance between the lines, or from
// one end to the other shape.
#pragma once

#include <graze/query/closed/paths.hpp>
#include <graze/query/closed/round.hpp>
#include <graze/query/closed/upright.hpp>

namespace GRAZE_PER_TARGET::detail {

/// The sign of the distance between the segments, less `reach`. The second may be a ray.
template <class Lift, class A, class B, class Reach>
constexpr int rod_clearance(Lift lift, const A& a, const B& b, const Reach& reach) {
  auto u = pooled_by_length(step_of(lift, a));
  auto v = pooled_by_length(step_of(lift, b));
  auto offset = pooled(lift.offset(a.a(), start_of(b)));
  auto uu = length_squared(u);
  auto vv = length_squared(v);
  auto uv = dot(u, v);
  auto ou = dot(offset, u);
  auto ov = dot(offset, v);
  // Over `whole`, these are the nearest pair's parameters.
  auto whole = uu * vv - square(uv);
  auto along_a = ou * vv - ov * uv;

  bool past_b = false;
  if (const bool first = lift.sign(along_a) <= 0; first || lift.sign(along_a - whole) >= 0) {
    auto from_start = pooled_by_length(lift.offset(start_of(b), first ? a.a() : a.b()));
    auto foot = dot(from_start, v);
    past_b = HasEnd<B> && lift.sign(foot - vv) >= 0;
    if (!past_b && lift.sign(foot) > 0) {
      return lift.sign((length_squared(from_start) - square(reach)) * vv - square(foot));
    }
  } else {
    auto along_b = ou * uv - ov * uu;
    past_b = HasEnd<B> && lift.sign(along_b - whole) >= 0;
    if (!past_b && lift.sign(along_b) > 0) {
      if constexpr (number::Number<decltype(cross(u, v))>) {
        return -lift.sign(reach);
      } else {
        return lift.sign(square(dot(offset, cross(u, v))) - square(reach) * whole);
      }
    }
  }
  if constexpr (HasEnd<B>) {
    return clearance_of(lift, a, past_b ? b.b() : b.a(), reach);
  } else {
    return clearance_of(lift, a, b.origin(), reach);
  }
}

/// For rods along the axes. They are often parallel, which would be a tie in `rod_clearance`.
template <bool Strict, Rod A, Rod B>
constexpr bool upright_rods_meet(const A& a, const B& b) {
  const auto formula = [](auto lift, const auto& p, const auto& q) {
    const auto from_a = [&](const auto& to) { return pooled(lift.offset(p.a(), to)); };
    const auto gap = [](const auto& own, const auto& x, const auto& y) {
      auto ahead = minimum(x, y) - maximum(own, number::zero{});
      auto behind = -maximum(x, y) - maximum(-own, number::zero{});
      return maximum(maximum(ahead, behind), number::zero{});
    };
    auto gaps =
        number::per_axis<dimension_of<A>::size>(gap, from_a(p.b()), from_a(q.a()), from_a(q.b()));
    return lift.template below<Strict>(length_squared(gaps) - square(reach_of(lift, p, q)));
  };
  return settle(formula, a, b);
}

template <bool Strict, Scalar S, Dimension D, class B>
  requires Is<B, capsule> || Path<B>
constexpr bool closed_form(const capsule<S, D>& a, const B& b) {
  // Crossing segments penetrate in 2D, at no distance.
  if constexpr (Strict && D::size == 2) {
    if (!is_thick(a) && !is_thick(b)) {
      const segment<S, D> bare{a.a(), a.b()};
      if constexpr (Path<B>) return closed_form<true>(bare, b);
      if constexpr (HasEnd<B>) return closed_form<true>(bare, segment<S, D>{b.a(), b.b()});
    }
  }
  if constexpr (Rod<B>) {
    if (runs_along_an_axis(a) && runs_along_an_axis(b)) return upright_rods_meet<Strict>(a, b);
  }
  return settle(
      [](auto lift, const auto& p, const auto& q) {
        return closes<Strict>(rod_clearance(lift, p, q, reach_of(lift, p, q)));
      },
      a, b);
}

}  // namespace GRAZE_PER_TARGET::detail
