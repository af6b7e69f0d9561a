// RapidCheck generators, with shrinking, for every type that has a field list.
#pragma once

#include <graze/io/print.hpp>
#include <graze/testing/cases.hpp>
#include <graze/testing/shrink.hpp>

#include <rapidcheck.h>

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

template <class... Ts>
rc::Gen<std::tuple<Ts...>> generator_of(const std::function<draft(dice&)>& draw) {
  const rc::Gen<draft> drafts = [draw](const rc::Random& random, int) {
    dice roll{rc::Random{random}.next()};
    return rc::shrinkable::shrinkRecur(draw(roll), [](const draft& given) {
      return rc::seq::filter(
          rc::seq::fromContainer(shrinks_of(given, signature_of<Ts...>().numbers)),
          [](const draft& simpler) { return build_all<Ts...>(simpler).has_value(); });
    });
  };
  return rc::gen::map(drafts, [](const draft& x) { return build_all<Ts...>(x).value(); });
}

}  // namespace GRAZE_PER_TARGET::detail::gen

namespace graze::testing {

/// Values drawn from the same numbers, so that they lie near one another. Without a `style`, each
/// case takes one of its own. RapidCheck's size is ignored.
template <class... Ts>
  requires Arguments<Ts...>
rc::Gen<std::tuple<Ts...>> together(std::optional<spread> style = {}) {
  return detail::gen::generator_of<Ts...>([style](detail::gen::dice& roll) {
    const auto& args = detail::gen::signature_of<Ts...>();
    return draw_case(args,
                     {style ? *style : roll.pick(spreads), args.numbers, args.dimension, roll});
  });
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
  const gen::answerer answer = [holds](const gen::draft& x) -> std::optional<std::string> {
    const auto args = gen::build_all<Ts...>(x);
    if (!args) return {};
    return std::apply(holds, *args) ? "true" : "false";
  };
  return gen::generator_of<Ts...>([answer, side](gen::dice& roll) {
    auto found = find_boundary(gen::signature_of<Ts...>(), answer, "true",
                               side ? *side : any_side(roll), 2'000, roll);
    if (!found) throw rc::GenerationFailure{"no case was found in which the answer changes"};
    return *std::move(found);
  });
}

/// Simpler valid values, the boldest first: nearer zero, with fewer digits or fewer points.
template <Generable T>
std::vector<T> shrinks(const T& value) {
  namespace gen = detail::gen;
  std::vector<T> out;
  for (const auto& simpler : shrinks_of(gen::draft_of_all(value), gen::signature_of<T>().numbers)) {
    if (auto built = gen::build<T>(simpler.parts.front())) out.push_back(*std::move(built));
  }
  return out;
}

}  // namespace graze::testing

/// So a property can take shapes as its parameters. `float` and `double` keep RapidCheck's own.
template <class T>
  requires graze::testing::Generable<T> && std::is_class_v<T>
struct rc::Arbitrary<T> {
  static rc::Gen<T> arbitrary() { return graze::testing::values<T>(); }
};
