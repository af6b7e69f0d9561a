// Between typed values and drafts. Nothing else in the generators is compiled once per type.
#pragma once

#include <graze/scalar/cast.hpp>
#include <graze/scalar/rational.hpp>
#include <graze/testing/draft.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

/// A view would outlive the points that were drawn for it.
template <class T>
constexpr bool owns_its_numbers() {
  if constexpr (Scalar<T> || Vector<T>) {
    return true;
  } else if constexpr (FieldList<T>) {
    return owns_its_numbers<typename T::value_type>();
  } else if constexpr (Described<T>) {
    const bool view = requires(const T x) { x.points(); } && std::is_trivially_copyable_v<T>;
    return !view && with_fields<T>([]<class... F>(F...) {
      return (owns_its_numbers<field_type<T, F>>() && ...);
    });
  } else {
    return false;
  }
}

/// 0 for a scalar.
template <class T>
constexpr std::size_t dimension_in() {
  if constexpr (Spatial<T>) return T::dimension::size;
  return 0;
}

template <class... Ts>
inline constexpr std::size_t shared_dimension = std::max({std::size_t{1}, dimension_in<Ts>()...});

template <class T, class... Ts>
concept InSpaceOf = std::same_as<first_scalar_t<T>, first_scalar_t<Ts...>> &&
                    (dimension_in<T>() == 0 || dimension_in<T>() == shared_dimension<Ts...>);

}  // namespace GRAZE_PER_TARGET::detail::gen

namespace graze::testing {

/// A scalar, a vector, or a value with a field list that borrows nothing.
template <class T>
concept Generable = (Scalar<T> || Spatial<T>) && detail::gen::owns_its_numbers<T>();

/// One or more of those, with one scalar and one dimension.
template <class... Ts>
concept Arguments = sizeof...(Ts) > 0 && (Generable<Ts> && ...) &&
                    (detail::gen::InSpaceOf<Ts, Ts...> && ...);

}  // namespace graze::testing

namespace GRAZE_PER_TARGET::detail::gen {

template <Scalar S>
exact exact_of(const S& x) {
  return scalar_cast<rational>(x).value();
}

/// The nearest value, or the range's end.
template <Scalar S>
measured<S> nearest_to(const exact& x) {
  if constexpr (!ExactScalar<S>) {
    const auto inner = nearest_to<typename S::value_type>(x);
    return {S{inner.value}, inner.saturated};
  } else if constexpr (std::same_as<S, rational>) {
    return {rational{x}};
  } else {
    return scalar_policy<S>::round(exact_ratio(rational{x}), rounding::nearest);
  }
}

/// Found from the policy alone: the range is where rounding saturates.
template <Scalar S>
number_line probe_numbers() {
  const auto nearest = [](const exact& x) -> std::optional<exact> {
    const measured<S> found = nearest_to<S>(x);
    if (found.saturated) return {};
    return exact_of(found.value);
  };
  const exact huge = power_of_two(20'000);
  const measured<S> top = nearest_to<S>(huge);
  if (!top.saturated) {
    const exact end = power_of_two(32);
    return {number_line::family::fractions, 128, 1 / end, -end, end, nearest};
  }
  const exact highest = exact_of(top.value);
  const exact least = exact_of(scalar_policy<S>::spacing(S{0}));
  const exact step = exact_of(scalar_policy<S>::spacing(top.value));
  return {step == least ? number_line::family::fixed : number_line::family::floating,
          binary_exponent(highest) + 1 - binary_exponent(step),
          least,
          exact_of(nearest_to<S>(-huge).value),
          highest,
          nearest};
}

template <class T>
draft draft_of(const T& x, const schema& type) {
  draft out{&type};
  const auto add = [&](const auto& part) {
    out.parts.push_back(draft_of(part, out.slot(out.parts.size())));
  };
  if constexpr (Scalar<T>) {
    out.numbers = {exact_of(x)};
  } else if constexpr (Vector<T>) {
    for (std::size_t i = 0; i < type.size; ++i) out.numbers.push_back(exact_of(x[i]));
  } else if constexpr (Rotation<T>) {
    for (const auto& part : x.components()) out.numbers.push_back(exact_of(part));
  } else if constexpr (FieldList<T>) {
    for (const auto& item : x) add(item);
  } else {
    with_fields<T>([&](auto... f) { (add(f.of(x)), ...); });
  }
  return out;
}

template <class... Ts, class F>
auto with_built_parts(const draft& x, const F& f);

/// The value, or the error of a factory. Any kind of list is built as a `std::vector`.
template <class T>
auto build(const draft& x) {
  if constexpr (Scalar<T>) {
    return result<T>{nearest_to<T>(x.numbers.front()).value};
  } else if constexpr (Vector<T>) {
    return result<T>{make_vec<dimension_of<T>>(
        [&](std::size_t i) { return nearest_to<scalar_of<T>>(x.numbers[i]).value; })};
  } else if constexpr (Rotation<T>) {
    typename T::component_array parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i] = nearest_to<scalar_of<T>>(x.numbers[i]).value;
    }
    return T::try_from_components(parts);
  } else if constexpr (FieldList<T>) {
    using list = std::vector<typename T::value_type>;
    list out;
    for (const draft& item : x.parts) {
      const auto built = build<typename T::value_type>(item);
      if (!built) return result<list>{built.error()};
      out.push_back(*built);
    }
    return result<list>{out};
  } else {
    return with_fields<T>([&]<class... F>(F...) {
      return with_built_parts<field_type<T, F>...>(
          x, [](const auto&... parts) { return assemble<T>(parts...); });
    });
  }
}

template <class... Ts, class F>
auto with_built_parts(const draft& x, const F& f) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return f(build<Ts>(x.parts[I])...);
  }(std::index_sequence_for<Ts...>{});
}

/// What the generators need to know of a list of arguments.
struct signature {
  /// A record in which every argument is a place.
  schema type;
  number_line numbers;
  std::size_t dimension = 0;
  std::vector<bool (*)(const draft&)> factories;

  /// For one argument.
  [[nodiscard]] bool accepts(const draft& part) const {
    return factories[static_cast<std::size_t>(part.type - type.parts.data())](part);
  }
};

template <class... Ts>
const signature& signature_of() {
  static const signature only = [] {
    signature out{{.type = schema::kind::record, .parts = {describe<Ts>()...}},
                  probe_numbers<first_scalar_t<Ts...>>(),
                  shared_dimension<Ts...>,
                  {+[](const draft& x) { return static_cast<bool>(build<Ts>(x)); }...}};
    for (schema& part : out.type.parts) part.moves = part.type != schema::kind::number;
    return out;
  }();
  return only;
}

template <class... Ts>
draft draft_of_all(const Ts&... args) {
  draft out{&signature_of<Ts...>().type};
  (out.parts.push_back(draft_of(args, out.slot(out.parts.size()))), ...);
  return out;
}

template <class... Ts>
std::optional<std::tuple<Ts...>> build_all(const draft& x) {
  return with_built_parts<Ts...>(x, [](const auto&... parts) -> std::optional<std::tuple<Ts...>> {
    if ((!parts || ...)) return {};
    return std::tuple<Ts...>{*parts...};
  });
}

}  // namespace GRAZE_PER_TARGET::detail::gen
