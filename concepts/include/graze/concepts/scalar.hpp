#pragma once

#include <graze/concepts/number.hpp>

#include <concepts>
#include <type_traits>

namespace graze {

/// Specialise this to make `T` a `Scalar`. docs/reference/scalars.md lists the members that it must
/// have. These are optional:
///
/// - `enter(filter_stage, x)`: required with a filter. A `number::filtered<K, S, R>{v, abs(v)}`: v
///   is x / 2^S after at most K roundings, and is zero or between 2^-R and 2^R in size.
/// - `enter_offset(stage, from, to)`, `enter_total(stage, a, b)`, `enter_unit(stage, x)`: tighter
///   forms of `lift.offset`, `lift.total` and `lift.unit`.
/// - `cancels(a, b)`: whether b - a is truly zero, for a filter whose margin hides that.
/// - `round_if_certain(tracked, mode)`: the rounded value, if the filter's whole interval gives the
///   same one.
/// - `round_if_certain(x, error)`: the same to nearest, for anything within `error` of x, where
///   both are `double`s. It is a little quicker.
/// - `round_if_certain(head, tail)`: the same to nearest, for a `double` plus a `tracked`. It lets
///   contacts round values that have more digits than a `double`.
/// - `round_if_certain(x, error, power)`: a quicker form of that for fixed point: x is a
///   `number::fine`, and it and the error count in 2^power.
/// - `binary(x)`: x as a `number::binary_parts`. With it, or if x enters as a `wide` of up to 64
///   bits, a scalar with a filter gets all the stages of the convex engine.
/// - `sum_if_short(a, b, mode)`: a + b rounded that way, if that is in range and quick to find. It
///   speeds up the moves.
/// - `lowest()`, `highest()`: the ends of the range. Without them, graze finds where `round`
///   saturates.
/// - `finite(x)`: false for values that are not numbers.
/// - `less(a, b)`: used in place of `<`.
/// - `unit_tolerance()`: used in place of `spacing(1)` to judge whether an axis is of unit length.
/// - `remainder_power`: an anchor's remainder counts in units of 2 to this power; 0 by default.
/// - `inexact`: true if the scalar does not keep the contract. It is then no `ExactScalar`, and
///   like `plain<T>` it must wrap one, with `value_type` and `value()`.
template <class T>
struct scalar_policy {};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <class Ladder>
struct last_stage {};

template <template <class...> class List, class Stage, class... Later>
struct last_stage<List<Stage, Later...>> {
  using type =
      typename decltype((std::type_identity<Stage>{}, ..., std::type_identity<Later>{}))::type;
};

template <class T>
using last_stage_of = typename last_stage<typename scalar_policy<T>::ladder>::type;

template <class T>
concept Arithmetic = requires(const T x) {
  { x + x } -> std::convertible_to<T>;
  { x - x } -> std::convertible_to<T>;
  { x* x } -> std::convertible_to<T>;
  { x / x } -> std::convertible_to<T>;
  { -x } -> std::convertible_to<T>;
};

/// A variable, so that compilers stop at its name when they explain what is not a scalar.
template <class T>
inline constexpr bool has_scalar_policy = requires { typename scalar_policy<T>::ladder; };

template <class T, class Policy = scalar_policy<T>>
concept HasPolicy = requires(const T x, last_stage_of<T> stage) {
  { Policy::enter(stage, x) } -> number::Number;
  {
    Policy::round(
        number::surd{Policy::enter(stage, x), number::zero{}, number::zero{}, number::one{}},
        rounding::nearest)
  } -> std::same_as<measured<T>>;
  { Policy::spacing(x) } -> std::same_as<T>;
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// An ordered arithmetic value with a `scalar_policy`. Integers and `long double` have none.
template <class T>
concept Scalar = detail::has_scalar_policy<T> &&  // Use fixed64, float, double or rational.
                 detail::HasPolicy<T> && std::regular<T> && std::totally_ordered<T> &&
                 std::constructible_from<T, int> && detail::Arithmetic<T>;

/// A scalar that keeps the contract: all but `plain<T>`, whose policy says `inexact`.
template <class T>
concept ExactScalar = Scalar<T> && !requires { requires scalar_policy<T>::inexact; };

}  // namespace graze
