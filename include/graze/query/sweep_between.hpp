// Sweeps of shapes that each go from one state to another as t runs from 0 to 1.
//
// The vertices of a point, segment, triangle, ball, capsule or mesh each move along a line. For a
// shape with a frame, or a posed compound, the position does, and so do the quaternion's
// components, the shorter way round. Any other shape may only be translated, and any other compound
// stands still. Two states that differ in more than that are `mismatched_states`.
//
// With a `clearance`, they count as touching at that distance. The errors for it are `not_finite`
// and `negative_size`.
#pragma once

#include <graze/query/between/bodies.hpp>
#include <graze/query/compound/sweep.hpp>
#include <graze/shape/point.hpp>
#include <graze/shape/segment.hpp>
#include <graze/shape/triangle.hpp>

#include <array>
#include <optional>
#include <span>

namespace graze {

/// A polytope, plane or half-space, which a radius may round; or a compound, whose pieces must be
/// such too, or are `unbounded` or `outside_domain`.
template <class T>
concept Sweepable = (Compound<T> || (Shape<T> && T::traits.has_lines) ||
                     (BoundedShape<T> && !T::traits.curved && !T::traits.from_planes)) &&
                    ExactScalar<scalar_of<T>>;

template <class A, class B>
concept SweepablePair =
    Sweepable<A> && Sweepable<B> && SameSpace<A, B> && (!ShapePair<A, B> || PointedPair<A, B>);

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail::kinetic {

template <class T>
concept Simplex = Is<T, point> || Is<T, segment> || Is<T, triangle>;

template <Simplex T>
auto corners_of(const T& shape) {
  if constexpr (Is<T, point>) return std::array{&shape.at()};
  if constexpr (Is<T, segment>) return std::array{&shape.a(), &shape.b()};
  if constexpr (Is<T, triangle>) return std::array{&shape.a(), &shape.b(), &shape.c()};
}

template <Scalar S>
errc clearance_fault(const S& clearance) {
  if (!is_finite(clearance)) return errc::not_finite;
  return sign(clearance) < 0 ? errc::negative_size : errc{};
}

template <Scalar S, Dimension D>
std::optional<vec<S, D>> exact_step(const vec<S, D>& from, const vec<S, D>& to) {
  const auto step = measure_vec<S>([&](auto lift) { return over(lift.offset(from, to)); });
  return is_sum(to, from, step.value) ? std::optional{step.value} : std::nullopt;
}

/// For states that belong together: the motion that `sweep` would be given, if there is one.
template <class T>
std::optional<vec_of<T>> translation_of(const T& start, const T& end) {
  if constexpr (Shape<T>) {
    const auto first = core_of(start), last = core_of(end);
    const piece_states<scalar_of<T>, dimension_of<T>> states{&first, &last};
    if (first.frame_count == 0 ? !states.keeps_form() : states.turns()) return std::nullopt;
    return exact_step(first.origin(), last.origin());
  } else if constexpr (requires { posed{start.frame(), start.shape()}; }) {
    if (!is_same_turn(start.rotation(), end.rotation())) return std::nullopt;
    return exact_step(start.position(), end.position());
  } else {
    return are_same(start, end) ? std::optional{vec_of<T>{}} : std::nullopt;
  }
}

/// Whether one starts within the other, where no piece need show it: in a solid, or on a seam.
template <class A, class B>
bool starts_within([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
  using list = obstacle_list<scalar_of<A>, dimension_of<A>>;
  if constexpr (has_fixed_pieces<A>) {
    return false;
  } else {
    return piece_within(list{a}, list{b}, window_round(a)).has_value();
  }
}

/// The answer of `sweep`, whose rules for ties and seams then hold, with what a `between_hit` adds.
template <class A, class B, class Search>
std::optional<between_hit_for<A>> as_translation(const A& a, const vec_of<A>& motion, const B& b,
                                                 const question<scalar_of<A>>& asked,
                                                 const Search& search) {
  using S = scalar_of<A>;
  if (asked.only_decide) {
    const bool meets = asked.strict ? sweep_penetrates(a, motion, b) : sweep_touches(a, motion, b);
    return meets ? std::optional{between_hit_for<A>{}} : std::nullopt;
  }
  const auto met = asked.strict ? sweep_strict(a, motion, b) : sweep(a, motion, b);
  if (!met) return std::nullopt;
  between_hit_for<A> out = search().value_or(between_hit_for<A>{});
  // In rational the two may keep different bits of an irrational time.
  if (compare(out.t, met->t) != 0) {
    const S earlier = sum_of(met->t, -scalar_policy<S>::spacing(met->t), rounding::down);
    out = {{}, greater(earlier, S{0})};
  }
  static_cast<hit_for<A>&>(out) = *met;
  return out;
}

template <class A, class B>
GRAZE_NOINLINE result<std::optional<between_hit_for<A>>> meet_states(
    const A& a, const A& a_end, const B& b, const B& b_end, const question<scalar_of<A>>& asked) {
  const typename body_for<A>::type own{a, a_end};
  const typename body_for<B>::type other{b, b_end};
  for (const errc fault : {clearance_fault(asked.clearance), own.fault(), other.fault()}) {
    if (fault != errc{}) return fault;
  }
  const auto search = [&]() -> std::optional<between_hit_for<A>> {
    if (starts_within(a, b) || starts_within(b, a))
      return between_hit_for<A>{{.started_inside = true}};
    return meet_bodies(own, other, asked);
  };
  if constexpr (!(Simplex<A> && Simplex<B>) && requires { sweep(a, vec_of<A>{}, b); }) {
    if (const auto motion = sign(asked.clearance) == 0 ? translation_of(a, a_end) : std::nullopt) {
      const auto drift = translation_of(b, b_end);
      if (drift && is_zero(*drift)) return as_translation(a, *motion, b, asked, search);
    }
  }
  return search();
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE between_hit<S, D> measure_crossing(const moving_shape<S, D>& a,
                                                  const moving_shape<S, D>& b,
                                                  const number::root_bracket& time) {
  piece_pair<S, D> pair{a.states(), b.states(), S{0}};
  return pair.measure(crossing_of(pair, time), false);
}

template <class A, class B>
stencil_answer settle_quickly([[maybe_unused]] const A& a, [[maybe_unused]] const A& a_end,
                              [[maybe_unused]] const B& b, [[maybe_unused]] const B& b_end,
                              [[maybe_unused]] const question<scalar_of<A>>& asked) {
  if constexpr (Simplex<A> && Simplex<B>) {
    if (!is_finite(asked.clearance) || sign(asked.clearance) != 0) return {};
    const auto p = corners_of(a), p_end = corners_of(a_end);
    const auto q = corners_of(b), q_end = corners_of(b_end);
    // So few corners cannot penetrate.
    if (asked.strict && p.size() + q.size() < dimension_of<A>::size + 2) return {outcome::miss};
    return settle_simplices(std::array{std::span{p}, std::span{p_end}},
                            std::array{std::span{q}, std::span{q_end}});
  }
  return {};
}

template <class A, class B>
result<std::optional<between_hit_for<A>>> find(const A& a, const A& a_end, const B& b,
                                               const B& b_end,
                                               const question<scalar_of<A>>& asked) {
  using answer = std::optional<between_hit_for<A>>;
  const auto [found, time] = settle_quickly(a, a_end, b, b_end, asked);
  if (found == outcome::miss) return answer{left_empty()};
  if constexpr (Simplex<A> && Simplex<B>) {
    if (found == outcome::crossing) {
      return answer{measure_crossing<scalar_of<A>, dimension_of<A>>({a, a_end}, {b, b_end}, time)};
    }
  }
  return meet_states(a, a_end, b, b_end, asked);
}

template <class A, class B>
bool meet(const A& a, const A& a_end, const B& b, const B& b_end,
          const question<scalar_of<A>>& asked) {
  const outcome found = settle_quickly(a, a_end, b, b_end, asked).found;
  if (found != outcome::unknown) return found != outcome::miss;
  return meet_states(a, a_end, b, b_end, asked)->has_value();
}

}  // namespace detail::kinetic

/// The first touch. Where edges or corners meet, the normal is the limit of the line between the
/// nearest points just before. Of several points it gives the least by x, y and z, and of several
/// pairs of parts the first.
template <class A, class B>
  requires SweepablePair<A, B>
result<std::optional<between_hit_for<A>>> try_sweep_between(const A& a, const A& a_end, const B& b,
                                                            const B& b_end,
                                                            const scalar_of<A>& clearance = {}) {
  return detail::kinetic::find(a, a_end, b, b_end, {clearance});
}

template <class A, class B>
  requires SweepablePair<A, B>
std::optional<between_hit_for<A>> sweep_between(const A& a, const A& a_end, const B& b,
                                                const B& b_end,
                                                const scalar_of<A>& clearance = {}) {
  return try_sweep_between(a, a_end, b, b_end, clearance).value();
}

/// When penetration begins, as in `sweep_strict`. The normal is that of the contact just after.
template <class A, class B>
  requires SweepablePair<A, B>
result<std::optional<between_hit_for<A>>> try_sweep_between_strict(
    const A& a, const A& a_end, const B& b, const B& b_end, const scalar_of<A>& clearance = {}) {
  return detail::kinetic::find(a, a_end, b, b_end, {clearance, true});
}

template <class A, class B>
  requires SweepablePair<A, B>
std::optional<between_hit_for<A>> sweep_between_strict(const A& a, const A& a_end, const B& b,
                                                       const B& b_end,
                                                       const scalar_of<A>& clearance = {}) {
  return try_sweep_between_strict(a, a_end, b, b_end, clearance).value();
}

/// Whether `sweep_between` finds a hit, without measuring it.
template <class A, class B>
  requires SweepablePair<A, B>
bool sweep_between_touches(const A& a, const A& a_end, const B& b, const B& b_end,
                           const scalar_of<A>& clearance = {}) {
  return detail::kinetic::meet(a, a_end, b, b_end, {clearance, false, true});
}

/// Whether `sweep_between_strict` finds a hit, without measuring it.
template <class A, class B>
  requires SweepablePair<A, B>
bool sweep_between_penetrates(const A& a, const A& a_end, const B& b, const B& b_end,
                              const scalar_of<A>& clearance = {}) {
  return detail::kinetic::meet(a, a_end, b, b_end, {clearance, true, true});
}

}  // namespace GRAZE_PER_TARGET
