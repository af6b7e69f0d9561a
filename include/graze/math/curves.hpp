// Tuning tables: points sorted by x, joined by straight lines. Every call checks the whole table.
#pragma once

#include <graze/math/stepwise.hpp>

#include <concepts>
#include <optional>
#include <ranges>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

/// Converts to S and to nothing else.
template <Scalar S>
struct only {
  template <std::same_as<S> T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class P, class S>
concept TwoOf = requires(only<S> x) { P{x, x}; } && !requires(only<S> x) { P{x, x, x}; };

template <class P, class S>
concept PairOf = TwoOf<P, S> || AdaptedTo<P, vec<S, d2>>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A range of (x, y) in S: 2D vectors, adapted or not, pairs, or structs with two members.
template <class R, class S>
concept Curve = std::ranges::forward_range<R> && detail::PairOf<std::ranges::range_value_t<R>, S>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, PairOf<S> P>
constexpr vec<S, d2> knot(const P& entry) {
  // A plain struct of two is read by its members, whatever its adapter says.
  if constexpr (AdaptedTo<P, vec<S, d2>> && !(TwoOf<P, S> && std::is_aggregate_v<P>)) {
    return entry;
  } else {
    const auto& [x, y] = entry;
    return {x, y};
  }
}

template <Scalar S, class R>
constexpr errc curve_fault(R& points, const S& argument) {
  if (!is_finite(argument)) return errc::not_finite;
  std::optional<S> last;
  for (const auto& entry : points) {
    const vec<S, d2> p = knot<S>(entry);
    if (!is_finite(p)) return errc::not_finite;
    if (last && less(p.x, *last)) return errc::unsorted;
    last = p.x;
  }
  return {};
}

/// The y at x of the line through a and b, for a.x < b.x.
template <Scalar S>
constexpr S interpolate(const vec<S, d2>& a, const vec<S, d2>& b, const S& x) {
  return measure<S>([&](auto lift) {
    return number::quotient(lift(a.y) * lift.offset(x, b.x) + lift(b.y) * lift.offset(a.x, x),
                            lift.offset(a.x, b.x));
  });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The curve's y at x, rounded once. It is level past both ends, has the left value at a repeated
/// x, and is 0 if it has no points. `unsorted` if an x is less than the one before.
template <Scalar S, Curve<S> R>
constexpr result<S> try_evaluate_curve(R&& points, const S& x) {
  if (const errc fault = detail::curve_fault(points, x); fault != errc{}) return fault;
  std::optional<vec<S, d2>> last;
  for (const auto& entry : points) {
    const vec<S, d2> p = detail::knot<S>(entry);
    const int order = detail::compare(x, p.x);
    if (order <= 0) return order == 0 || !last ? p.y : detail::interpolate(*last, p, x);
    last = p;
  }
  return last ? last->y : S{0};
}

template <Scalar S, Curve<S> R>
constexpr S evaluate_curve(R&& points, const S& x) {
  return graze::try_evaluate_curve(points, x).value();
}

/// The first x, from the first point on, at which the curve has the value y or jumps across it,
/// rounded once. Empty if there is none. The curve may rise and fall.
template <Scalar S, Curve<S> R>
constexpr result<std::optional<S>> try_invert_curve(R&& points, const S& y) {
  if (const errc fault = detail::curve_fault(points, y); fault != errc{}) return fault;
  std::optional<vec<S, d2>> last;
  for (const auto& entry : points) {
    const vec<S, d2> p = detail::knot<S>(entry);
    const int side = detail::compare(p.y, y);
    if (side == 0) return std::optional<S>{p.x};
    const vec<S, d2> flipped{p.y, p.x};
    if (last && detail::compare(last->x, y) != side) {
      return std::optional<S>{side > 0 ? detail::interpolate(*last, flipped, y)
                                       : detail::interpolate(flipped, *last, y)};
    }
    last = flipped;
  }
  return std::optional<S>{};
}

template <Scalar S, Curve<S> R>
constexpr std::optional<S> invert_curve(R&& points, const S& y) {
  return graze::try_invert_curve(points, y).value();
}

}  // namespace graze
