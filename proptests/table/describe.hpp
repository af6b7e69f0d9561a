#pragma once

#include "table/schema.hpp"
#include "table/shapes.hpp"

#include <tuple>
#include <type_traits>

namespace graze::harness {

template <class T>
schema describe() {
  schema out;
  if constexpr (Vector<T>) {
    out.type = schema::kind::vector;
    out.size = T::dimension::size;
  } else if constexpr (Rotation<T>) {
    out.type = schema::kind::rotation;
    out.size = std::tuple_size_v<typename T::component_array>;
  } else if constexpr (AnyShape<T>) {
    out.type = schema::kind::any_shape;
  } else if constexpr (detail::FieldList<T>) {
    out.type = schema::kind::list;
    out.parts.push_back(describe<typename T::value_type>());
    if constexpr (requires { std::tuple_size<T>::value; }) out.size = std::tuple_size_v<T>;
  } else if constexpr (Described<T>) {
    out.type = schema::kind::record;
    out.name = T::name;
    if constexpr (Shape<T>) out.traits = T::traits;
    const auto add = [&]<class Field>(Field f) {
      schema& part = out.parts.emplace_back(describe<field_type<T, Field>>());
      part.key = f.name;
      part.moves = Field::moves;
    };
    with_fields<T>([&](auto... f) { (add(f), ...); });
  } else {
    static_assert(Scalar<T>);
  }
  return out;
}

}  // namespace graze::harness
