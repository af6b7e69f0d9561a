#pragma once

#include <graze/concepts/number.hpp>

#include <concepts>
#include <type_traits>

namespace graze {

/// Specialise this to make `T` a `Scalar`. docs/reference/scalars.md lists the members.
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
