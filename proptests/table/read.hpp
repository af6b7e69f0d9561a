// graze's types from values that conform to their schemas.
#pragma once

#include "table/shapes.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace graze::harness {

template <class T>
auto read(const value& given);

template <Scalar S, Dimension D>
any_shape<S, D> read_shape(const value& given);

/// x is one of S's values.
template <Scalar S>
S read_scalar(const exact& x) {
  if constexpr (!ExactScalar<S>) {
    return S{read_scalar<typename S::value_type>(x)};
  } else if constexpr (std::floating_point<S>) {
    return static_cast<S>(x.get_d());
  } else if constexpr (requires { S::fraction_bits; }) {
    // In two halves, since GMP's `long` may have 32 bits.
    const mpz_class raw{x << S::fraction_bits};
    const mpz_class high = raw >> 32;
    const mpz_class low = raw - (high << 32);
    return S::from_raw(static_cast<decltype(S{}.raw())>(std::int64_t{high.get_si()} << 32 |
                                                        static_cast<std::int64_t>(low.get_ui())));
  } else {
    return S{typename S::value_type{x.get_mpq_t()}};
  }
}

template <class T>
T accepted(result<T> made) {
  if (!made) throw input_error{std::string{T::name} + ": " + message(made.error())};
  return *std::move(made);
}

template <Described T>
T read_record(const value& given) {
  const auto make = [](const auto&... parts) {
    auto made = detail::from_fields<T>(parts...);
    // A case's points may come in any order. Those that form a loop keep theirs.
    if constexpr (requires { T::try_hull_of(parts...); }) {
      if (!made) return T::try_hull_of(parts...);
    }
    return made;
  };
  return accepted(with_fields<T>([&]<class... Field>(Field... f) {
    return make(read<field_type<T, Field>>(given[f.name])...);
  }));
}

/// Any kind of list but an array of integers is read as a `std::vector`.
template <class T>
auto read(const value& given) {
  if constexpr (Scalar<T>) {
    return read_scalar<T>(given.number());
  } else if constexpr (std::integral<T>) {
    const exact& x = given.number();
    if (x.get_den() != 1 || !x.get_num().fits_sint_p() || !std::in_range<T>(x.get_num().get_si())) {
      throw input_error{"expected a count, an index or a flag, not " + x.get_str()};
    }
    return static_cast<T>(x.get_num().get_si());
  } else if constexpr (requires { requires std::integral<std::tuple_element_t<0, T>>; }) {
    T out{};
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = read<typename T::value_type>(given[i]);
    return out;
  } else if constexpr (Vector<T>) {
    return detail::make_vec<dimension_of<T>>(
        [&](std::size_t i) { return read<scalar_of<T>>(given[i]); });
  } else if constexpr (Rotation<T>) {
    typename T::component_array parts;
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = read<scalar_of<T>>(given[i]);
    return accepted(T::try_from_components(parts));
  } else if constexpr (AnyShape<T>) {
    return read_shape<scalar_of<T>, dimension_of<T>>(given);
  } else if constexpr (detail::FieldList<T>) {
    std::vector<typename T::value_type> out;
    for (const value& item : given.items()) out.push_back(read<typename T::value_type>(item));
    return out;
  } else {
    return read_record<T>(given);
  }
}

template <Scalar S, Dimension D>
any_shape<S, D> read_shape(const value& given) {
  if (given.is(value::kind::built)) return *static_cast<const any_shape<S, D>*>(given.shape());
  std::optional<any_shape<S, D>> out;
  for_each_shape<S, D>([&]<class T>() {
    if (given.text() == T::name) out = any_shape<S, D>::of(read_record<T>(given));
  });
  if (!out) throw input_error{"unknown shape " + given.text()};
  return *out;
}

}  // namespace graze::harness
