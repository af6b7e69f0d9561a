// A point or ball beside a point, a segment or a box, with or without a radius.
//
// The nearest point of such a core is a clamp. That moves no further than its input does, so no
// feature need be proved, and doubles and `fine` numbers share the formula. g++ 12 would keep
// its vectors in memory if they were `const`.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/query/quick/rounder.hpp>
#include <graze/query/results/contact.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

template <class T, std::size_t N>
struct nearest_point {
  /// In the shape's own frame.
  column<T, N> local;
  /// From there to the ball's centre, in the frame's axes.
  column<T, N> across;
  /// No vector that went into them is longer; infinite if they cannot be trusted.
  double span;
};

template <class T, class S, Round A>
auto nearest_on(const reader<T, S>& read, const A& a, const vec_of<A>& p) {
  constexpr std::size_t N = dimension_of<A>::size;
  auto offset = number::per_axis<N>(read, center_of(a), p);
  return nearest_point<T, N>{{}, offset, length_bound(coarsely(offset))};
}

template <class T, class S, Rod A>
auto nearest_on(const reader<T, S>& read, const A& a, const vec_of<A>& p) {
  constexpr std::size_t N = dimension_of<A>::size;
  auto line = number::per_axis<N>(read, a.a(), a.b());
  auto offset = number::per_axis<N>(read, a.a(), p);
  const T part = dot(offset, line);
  const T whole = dot(line, line);
  auto local = to_double(part) <= 0           ? column<T, N>{}
               : to_double(part - whole) >= 0 ? line
                                              : line * (part / whole);
  return nearest_point<T, N>{local, offset - local,
                             length_bound(coarsely(line)) + length_bound(coarsely(offset))};
}

/// For a centre at `offset` in the frame of a box from `low` to `high`.
template <class T, std::size_t N>
nearest_point<T, N> clamped(const column<T, N>& offset, const column<T, N>& low,
                            const column<T, N>& high) {
  const auto clamp = [](T x, T least, T most) {
    const T above = x < least ? least : x;
    return most < above ? most : above;
  };
  auto local = number::per_axis<N>(clamp, offset, low, high);
  return {local, offset - local,
          2 * (length_bound(coarsely(offset)) + length_bound(coarsely(high)))};
}

template <class T, class S, class D>
auto nearest_on(const reader<T, S>& read, const aabb<S, D>& a, const vec<S, D>& p) {
  return clamped<T, D::size>(number::per_axis<D::size>(read, a.min(), p), {},
                             number::per_axis<D::size>(read, a.min(), a.max()));
}

template <class T, class S, class D>
auto nearest_on(const reader<T, S>& read, const obb<S, D>& a, const vec<S, D>& p,
                turn<T, D::size>& matrix) {
  const bool holds = set_rows(matrix, a.rotation());
  auto half = number::per_axis<D::size>(read, a.half_extents());
  auto out =
      clamped(back_product(matrix, number::per_axis<D::size>(read, a.center(), p)), -half, half);
  if (!holds) out.span = number::infinite_double;
  return out;
}

template <class T, class S, class D>
auto nearest_on(const reader<T, S>& read, const obb<S, D>& a, const vec<S, D>& p) {
  turn<T, D::size> matrix{};
  return nearest_on(read, a, p, matrix);
}

template <class T, class S, class A>
T radius_in(const reader<T, S>& read, const A& a) {
  if constexpr (requires { a.radius(); }) {
    return read(a.radius());
  } else {
    return {};
  }
}

template <class A, class B>
concept BesideBall = Quick<scalar_of<A>> && (Round<A> || Rod<A> || Box<A>) && Round<B>;

struct rough_gap {
  /// Between the cores.
  double gap;
  double reach;
  double span;
};

template <class A, class B>
GRAZE_FLATTEN rough_gap gap_to_ball(const A& a, const B& b) {
  const reader<coarse, scalar_of<A>> read;
  auto found = nearest_on(read, a, center_of(b));
  const double reach = (radius_in(read, a) + radius_in(read, b)).value;
  return {sqrt(dot(found.across, found.across)).value, reach, checked_span(found.span + reach)};
}

template <class A, class B>
  requires BesideBall<A, B>
GRAZE_FLATTEN std::optional<scalar_of<A>> simple_distance(const A& a, const B& b) {
  const auto [gap, reach, span] = gap_to_ball(a, b);
  return rounded_gap<scalar_of<A>>(gap - reach, 2 * rough_error * span);
}

/// For shapes that meet, with the ball as `b` unless `swapped`. False if the answer is in doubt, as
/// it is where the ball's centre is in the other's core.
template <class A, class B>
  requires BesideBall<A, B> && QuickAnchors<scalar_of<A>>
GRAZE_NOINLINE bool contact_with_ball(const A& a, const B& b, bool swapped,
                                      std::optional<contact_for<A>>& out) {
  using S = scalar_of<A>;
  using D = dimension_of<A>;
  const auto [gap, reach, span] = gap_to_ball(a, b);
  double error = fine_error * span;
  pose<S, D> frame;
  if constexpr (Rod<A>) {
    // A `fine` quotient loses what its divisor is small.
    auto line = number::per_axis<D::size>(reader<coarse, S>{}, a.a(), a.b());
    error *= span / length_bound(line);
    frame = pose<S, D>{a.a()};
  }
  if (!(gap > span * 0x1p-24 && error < span * 0x1p-70)) return false;

  const reader<fine, S> read{power_above(span)};
  nearest_point<fine, D::size> found{};
  column<fine, D::size> outward, normal;
  // Where a coordinate is surely clamped, it is a stored one.
  unsigned held = 0;
  vec<S, D> zero, stored;
  if constexpr (Is<A, obb>) {
    turn<fine, D::size> matrix{};
    found = nearest_on(read, a, center_of(b), matrix);
    outward = normalized(found.across);
    normal = product(matrix, outward);
    frame = a.frame();
  } else {
    found = nearest_on(read, a, center_of(b));
    normal = outward = normalized(found.across);
  }
  if constexpr (Round<A>) frame = pose<S, D>{center_of(a)};
  if constexpr (Is<A, aabb>) frame = pose<S, D>{zero = a.min()};
  if constexpr (Box<A>) {
    std::array<vec<S, D>, 2> ends;
    if constexpr (Is<A, obb>) {
      ends = {-a.half_extents(), a.half_extents()};
    } else {
      ends = {a.min(), a.max()};
    }
    for (std::size_t k = 0; k < D::size; ++k) {
      const double side = to_double(found.across[k]);
      held |= number::absolute(side) > 0x1p-80 ? 1U << k : 0;
      stored[k] = ends[side > 0 ? 1 : 0][k];
    }
  }

  const double sway = 4 * error / gap;
  error = 2 * error + reach * sway;
  const fine own = radius_in(read, a), other = radius_in(read, b);
  rounder<S> round;
  const auto on = [&](bool ball) {
    if (ball) {
      return round.anchor_in(pose<S, D>{center_of(b)}, normal * -other, error, read.power,
                             is_thick(b) ? 0U : ~0U);
    }
    return round.anchor_in(frame, found.local + outward * own, error, read.power, held, zero,
                           stored);
  };
  out.emplace(made_by{[&] {
    return contact_for<A>{
        round(own + other - dot(outward, found.across), error + gap * sway, read.power), false,
        round.heading(negated_if(swapped, normal), sway), on(swapped), on(!swapped)};
  }});
  if (round.doubt) out.reset();
  return !round.doubt;
}

/// In whichever order suits. It leaves `out` empty if in doubt.
template <class A, class B>
constexpr bool ball_contact(const A& a, const B& b, std::optional<contact_for<A>>& out) {
  if (std::is_constant_evaluated()) return false;
  if constexpr (BesideBall<A, B>) {
    return contact_with_ball(a, b, false, out);
  } else {
    return contact_with_ball(b, a, true, out);
  }
}

template <class A, class B>
concept HasBallContact = QuickAnchors<scalar_of<A>> && (BesideBall<A, B> || BesideBall<B, A>);

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
