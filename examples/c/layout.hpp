// Where a value's parts lie in its C struct, by its field list. The generated header has the same
// layout, which the library asserts when it is compiled.
#pragma once

#include "object.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace graze::c {

/// A list in C.
struct items {
  const std::byte* first;
  std::size_t count;
};

struct extent {
  std::size_t size = 0;
  std::size_t align = 1;

  /// Adds a member, and gives its offset.
  constexpr std::size_t append(extent member) {
    const std::size_t at = (size + member.align - 1) / member.align * member.align;
    size = at + member.size;
    align = std::max(align, member.align);
    return at;
  }

  [[nodiscard]] constexpr extent padded() const {
    return {(size + align - 1) / align * align, align};
  }
};

/// An integer as C holds it. `std::size_t` has 64 bits there, so that results are alike everywhere.
template <class T>
using c_whole = std::conditional_t<std::same_as<T, std::size_t>, std::uint64_t, T>;

template <class T>
constexpr extent extent_of();

/// A shape within a struct is a pointer.
template <class T>
constexpr extent member_extent() {
  if constexpr (Erased<T>) {
    return {sizeof(void*), alignof(void*)};
  } else {
    return extent_of<T>();
  }
}

template <class... T>
constexpr extent union_extent(type_list<T...>) {
  return {std::max({extent_of<T>().size...}), std::max({extent_of<T>().align...})};
}

template <class T>
struct space_of : std::type_identity<T> {};

template <class First, class Second>
struct space_of<std::variant<First, Second>> : std::type_identity<First> {};

template <Erased T>
using object_for =
    object<scalar_of<typename space_of<T>::type>, dimension_of<typename space_of<T>::type>>;

template <class T>
constexpr extent extent_of() {
  constexpr io::kind found = io::kind_of<T>;
  extent out;
  if constexpr (Erased<T>) {
    out.append(extent_of<std::int32_t>());
    out.append(union_extent(kinds<scalar_of<object_for<T>>, dimension_of<object_for<T>>>{}));
  } else if constexpr (std::is_pointer_v<T> || found == io::kind::text) {
    out = {sizeof(void*), alignof(void*)};
  } else if constexpr (found == io::kind::word) {
    out = extent_of<std::int32_t>();
  } else if constexpr (found == io::kind::list && io::FixedLength<T>) {
    out = extent_of<io::item_type<T>>();
    out.size *= std::tuple_size_v<T>;
  } else if constexpr (found == io::kind::list) {
    out = {sizeof(items), alignof(items)};
  } else if constexpr (found == io::kind::maybe) {
    out.append(extent_of<bool>());
    out.append(extent_of<io::held_type<T>>());
  } else if constexpr (found == io::kind::record) {
    io::apply_fields<T>([&]<class... Field>(Field...) {
      (out.append(member_extent<io::field_type<T, Field>>()), ...);
    });
  } else {
    out = {sizeof(c_whole<T>), alignof(c_whole<T>)};
  }
  return out.padded();
}

template <class T>
inline constexpr extent layout = extent_of<T>();

template <class T>
inline constexpr extent member_layout = member_extent<T>();

}  // namespace graze::c
