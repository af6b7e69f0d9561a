// RapidCheck generators, with shrinking, for every type that has a field list.
#pragma once

#include <graze/io/print.hpp>
#include <graze/testing/cases.hpp>

#include <rapidcheck.h>

#include <concepts>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

template <class... Ts>
rc::Gen<std::tuple<Ts...>> tuples_of(rc::Gen<draft> drafts) {
  return rc::gen::map(with_shrinks(std::move(drafts), signature_of<Ts...>()),
                      [](const draft& x) { return build_all<Ts...>(x).value(); });
}

/// The search for a place at which `holds` stops being true.
template <class... Ts, class Holds>
edge_search search_for(const Holds& holds) {
  const auto answer = [holds](const draft& x) -> std::optional<std::string> {
    const auto args = build_all<Ts...>(x);
    if (!args) return {};
    return std::apply(holds, *args) ? "true" : "false";
  };
  return {&signature_of<Ts...>(), answer, "true", 2'000};
}

}  // namespace GRAZE_PER_TARGET::detail::gen

namespace graze::testing {

/// Values drawn from the same numbers, so that they lie near one another. Without a `style`, each
/// case takes one of its own. RapidCheck's size is ignored.
template <class... Ts>
  requires Arguments<Ts...>
rc::Gen<std::tuple<Ts...>> together(std::optional<spread> style = {}) {
  namespace gen = detail::gen;
  return gen::tuples_of<Ts...>(free_cases(gen::signature_of<Ts...>(), style));
}

template <Generable T>
rc::Gen<T> values(std::optional<spread> style = {}) {
  return rc::gen::map(together<T>(style),
                      [](std::tuple<T> one) { return std::get<0>(std::move(one)); });
}

/// Values of which one was moved, by bisection, to the last place where `holds` is true, or one
/// step to either side. A shrink may leave the boundary. Where no boundary can be found, the case
/// fails with `rc::GenerationFailure`.
template <class... Ts, std::predicate<const Ts&...> Holds>
  requires Arguments<Ts...>
rc::Gen<std::tuple<Ts...>> on_boundary(Holds holds, std::optional<boundary_side> side = {}) {
  namespace gen = detail::gen;
  return gen::tuples_of<Ts...>(boundary_cases(gen::search_for<Ts...>(holds), side, {}));
}

/// Values of `spread::resting`, of which the last was lifted or lowered to within 2^-10 to 2^-32 of
/// the last place where `holds` is true, on either side. It fails as `on_boundary` does.
template <class... Ts, std::predicate<const Ts&...> Holds>
  requires Arguments<Ts...>
rc::Gen<std::tuple<Ts...>> resting(Holds holds) {
  namespace gen = detail::gen;
  return gen::tuples_of<Ts...>(resting_cases(gen::search_for<Ts...>(holds)));
}

/// Simpler valid values, the boldest first: nearer zero, with fewer digits or fewer points.
template <Generable T>
std::vector<T> shrinks(const T& value) {
  namespace gen = detail::gen;
  std::vector<T> out;
  rc::seq::forEach(valid_shrinks(gen::draft_of_all(value), gen::signature_of<T>()),
                   [&](const gen::draft& x) { out.push_back(gen::build<T>(x.parts[0]).value()); });
  return out;
}

}  // namespace graze::testing

/// So a property can take shapes as its parameters. `float` and `double` keep RapidCheck's own.
template <class T>
  requires graze::testing::Generable<T> && std::is_class_v<T>
struct rc::Arbitrary<T> {
  static rc::Gen<T> arbitrary() { return graze::testing::values<T>(); }
};
