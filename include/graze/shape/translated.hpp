#pragma once

#include <graze/linear/fields.hpp>

#include <type_traits>

namespace graze {

/// The shape or pose with `offset` added to each stored place: exactly for fixed point, rounded to
/// nearest for floating point. `out_of_range` if a place would leave the range.
template <Described T>
constexpr auto try_translated(const T& value, const vec_of<T>& offset) {
  if constexpr (requires { value.moved_by(offset); }) {
    return value.moved_by(offset);
  } else {
    const auto move = [&]<class Field>(Field f) {
      using type = std::remove_cvref_t<decltype(f.of(value))>;
      if constexpr (!Field::moves) {
        return result<type>{f.of(value)};
      } else if constexpr (Vector<type>) {
        return detail::moved_point(f.of(value), offset);
      } else {
        return try_translated(f.of(value), offset);
      }
    };
    return with_fields<T>([&](auto... f) { return detail::assemble<T>(move(f)...); });
  }
}

template <Described T>
constexpr auto translated(const T& value, const vec_of<T>& offset) {
  return try_translated(value, offset).value();
}

}  // namespace graze
