#pragma once

#include <graze/query/advance.hpp>
#include <graze/query/move/slider.hpp>

#include <concepts>

namespace graze {

/// Takes each `move_hit` of a move by a shape of type `A`.
template <class F, class A>
concept HitVisitor = std::invocable<F&, const move_hit<scalar_of<A>, dimension_of<A>>&>;

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D>
GRAZE_NOINLINE slide<S, D> slide_along(mover<S, D>& moving, const vec<S, D>& wish,
                                       slide_observer<S, D>* observer) {
  slider<S, D> legs{moving, {}, observer};
  neighbourhood<S, D> nearby;
  moving.expect(nearby, legs.here(), wish, {});
  if (moving.is_inside(legs.here())) return {{{}, true, true}};
  const vec<S, D> place = legs.run(wish);
  slide<S, D> out{{place, compare(place, wish) != 0}};
  legs.for_each_normal([&](const vec<S, D>& normal) {
    if (out.size < out.storage.size()) out.storage[out.size++] = normal;
  });
  return out;
}

}  // namespace detail

/// Advances, then spends the rest of the motion along the surfaces and creases that it meets. It
/// never penetrates or passes through anything, and crosses seams and lips that are only rounding.
template <Movable A, Obstacles<A> B>
slide<scalar_of<A>, dimension_of<A>> move_and_slide(const A& a, const vec_of<A>& motion,
                                                    const B& obstacles) {
  detail::require_finite(motion);
  const auto& own = detail::moving_form(a);
  detail::mover moving{own, obstacles};
  return detail::slide_along<scalar_of<A>, dimension_of<A>>(moving, motion, nullptr);
}

/// The same, with `visit(hit)` for each surface that stops it on the way, in order.
template <Movable A, Obstacles<A> B, HitVisitor<A> Visit>
slide<scalar_of<A>, dimension_of<A>> move_and_slide(const A& a, const vec_of<A>& motion,
                                                    const B& obstacles, Visit visit) {
  detail::require_finite(motion);
  detail::hit_reporter<scalar_of<A>, dimension_of<A>, Visit> reporter{visit, true};
  const auto& own = detail::moving_form(a);
  detail::mover moving{own, obstacles};
  return detail::slide_along(moving, motion, &reporter);
}

/// `advance`, with `visit(hit)` for the surface that stops it, if one does.
template <Movable A, Obstacles<A> B, HitVisitor<A> Visit>
progress<scalar_of<A>, dimension_of<A>> advance(const A& a, const vec_of<A>& motion,
                                                const B& obstacles, Visit visit) {
  const auto out = advance(a, motion, obstacles);
  if (out.blocked && !out.started_inside) {
    detail::hit_reporter<scalar_of<A>, dimension_of<A>, Visit> reporter{visit, false};
    detail::slider<scalar_of<A>, dimension_of<A>>{
        {detail::moving_form(a), obstacles}, {}, &reporter}
        .run(motion);
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET
