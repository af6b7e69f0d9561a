// A type's field list as data, so that generating and shrinking are written once and compiled once.
#pragma once

#include <graze/linear/fields.hpp>
#include <graze/linear/rotation.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

struct schema {
  enum class kind : unsigned char { number, vector, rotation, list, record, any_shape };

  kind type = kind::number;
  /// Components or items; 0 for a list of any length.
  std::size_t size = 0;
  /// A record's type, and its traits if it is a shape.
  std::string name{};
  shape_traits traits{};
  /// A record's fields, or the one type of a list's items.
  std::vector<schema> parts{};

  /// As a field: its name, and whether it is a place, which a translation changes.
  std::string key{};
  bool moves = false;
};

template <class T>
concept Rotation = std::same_as<T, rotation<scalar_of<T>, dimension_of<T>>>;

template <class T, class Field>
using field_type = std::remove_cvref_t<decltype(std::declval<Field>().of(std::declval<T>()))>;

template <class T>
schema describe() {
  schema out;
  if constexpr (Vector<T>) {
    out.type = schema::kind::vector;
    out.size = T::dimension::size;
  } else if constexpr (Rotation<T>) {
    out.type = schema::kind::rotation;
    out.size = std::tuple_size_v<typename T::component_array>;
  } else if constexpr (FieldList<T>) {
    out.type = schema::kind::list;
    out.parts.push_back(describe<typename T::value_type>());
    if constexpr (requires { std::tuple_size<T>::value; }) out.size = std::tuple_size_v<T>;
  } else if constexpr (Described<T>) {
    const auto add = [&]<class Field>(Field f) {
      schema& part = out.parts.emplace_back(describe<field_type<T, Field>>());
      part.key = f.name;
      part.moves = Field::moves;
    };
    with_fields<T>([&](auto... f) { (add(f), ...); });
    // A shape without fields hides its type.
    out.type = out.parts.empty() ? schema::kind::any_shape : schema::kind::record;
    out.name = T::name;
    if constexpr (Shape<T>) out.traits = T::traits;
  } else {
    static_assert(Scalar<T> || std::integral<T>);
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail::gen
