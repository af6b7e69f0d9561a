// Boxes, balls and capsules within a box or a ball.
#pragma once

#include <graze/query/closed/axes.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
constexpr bool closed_contains(const aabb<S, D>& a, const aabb<S, D>& b) {
  return every_axis<D>([&](std::size_t i) {
    return !less(b.min()[i], a.min()[i]) && !less(a.max()[i], b.max()[i]);
  });
}

/// A box holds the hull of whatever it holds, so only the corners or the ends matter.
template <Box A, class B>
  requires Is<B, ball> || Rod<B> || Is<B, triangle>
constexpr bool closed_contains(const A& a, const B& b) {
  const auto formula = [](auto lift, const auto& box, const auto& held) {
    const auto leaves = [&](const auto& p) {
      auto [frame, center, half] = view_of(lift, box, p);
      auto reach = thickness(lift, held) * frame.norm;
      const auto gap = [&](const auto& c, const auto& h) { return (abs(c) - h) + reach; };
      return static_cast<unsigned>(
          separates<false>(lift, number::per_axis<dimension_of<A>::size>(gap, center, half)));
    };
    if constexpr (Is<B, ball>) return leaves(held.center()) == 0;
    if constexpr (Rod<B>) return (leaves(held.a()) | leaves(held.b())) == 0;
    if constexpr (Is<B, triangle>)
      return (leaves(held.a()) | leaves(held.b()) | leaves(held.c())) == 0;
  };
  return settle(formula, a, b);
}

template <Scalar S, Dimension D, class B>
  requires Is<B, ball> || Rod<B> || Is<B, triangle>
constexpr bool closed_contains(const ball<S, D>& a, const B& b) {
  const auto formula = [](auto lift, const auto& outer, const auto& held) {
    auto room = [&] {
      if constexpr (requires { held.radius(); }) {
        return lift.offset(held.radius(), outer.radius());
      } else {
        return lift(outer.radius());
      }
    }();
    const auto holds = [&](const auto& p) {
      return lift.template below<false>(length_squared(lift.offset(outer.center(), p)) -
                                        square(room));
    };
    if constexpr (Is<B, ball>) return holds(held.center());
    if constexpr (Rod<B>) return holds(held.a()) && holds(held.b());
    if constexpr (Is<B, triangle>) return holds(held.a()) && holds(held.b()) && holds(held.c());
  };
  if constexpr (requires { b.radius(); }) {
    if (less(a.radius(), b.radius())) return false;
  }
  return settle<floats_in::floats>(formula, a, b);
}

}  // namespace GRAZE_PER_TARGET::detail
