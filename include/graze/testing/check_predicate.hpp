// One call that checks a predicate against exact arithmetic, or against an oracle.
#pragma once

#include <graze/linear/cast.hpp>
#include <graze/testing/comparison.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail::gen {

template <class F, class... Ts>
using answer_of = std::remove_cvref_t<std::invoke_result_t<const F&, const Ts&...>>;

template <class T>
using in_rational = decltype(scalar_cast<rational>(std::declval<const T&>()));

template <class F>
auto rational_instance(const F& f) {
  return [f](const auto&... args) { return f(scalar_cast<rational>(args)...); };
}

}  // namespace GRAZE_PER_TARGET::detail::gen

namespace graze::testing {

/// A function of these arguments that returns a `bool`, an integer or a scoped enumeration.
template <class F, class... Ts>
concept Decision = std::copy_constructible<F> && std::invocable<const F&, const Ts&...> &&
                   (std::integral<detail::gen::answer_of<F, Ts...>> ||
                    std::is_enum_v<detail::gen::answer_of<F, Ts...>>);

/// Compares `tested` with `oracle`, which gets the same arguments and may throw to refuse them. It
/// stops at the first generated case on which they differ, and shrinks it. A file of saved cases
/// that cannot be read or written throws `std::runtime_error`.
template <class... Ts, Decision<Ts...> Tested, Decision<Ts...> Oracle>
  requires Arguments<Ts...> && std::same_as<detail::gen::answer_of<Tested, Ts...>,
                                            detail::gen::answer_of<Oracle, Ts...>>
[[nodiscard]] check_report check_predicate(Tested tested, Oracle oracle,
                                           const check_options& options = {}) {
  return report_of(detail::gen::comparison_of<Ts...>(options.name, tested, oracle), options);
}

/// The same with `tested` as its own oracle, on the arguments cast to `rational`.
template <class... Ts, Decision<Ts...> Tested>
  requires Arguments<Ts...> && Decision<Tested, detail::gen::in_rational<Ts>...>
[[nodiscard]] check_report check_predicate(Tested tested, const check_options& options = {}) {
  return check_predicate<Ts...>(tested, detail::gen::rational_instance(tested), options);
}

}  // namespace graze::testing
