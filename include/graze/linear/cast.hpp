// `scalar_cast` for vectors, rotations, poses and shapes.
#pragma once

#include <graze/linear/fields.hpp>
#include <graze/scalar/cast.hpp>

#include <cstddef>
#include <type_traits>
#include <vector>

namespace graze {

template <Scalar T, Scalar S, Dimension D>
constexpr result<vec<T, D>> try_scalar_cast(const vec<S, D>& v) {
  vec<T, D> out;
  for (std::size_t i = 0; i < D::size; ++i) {
    const auto part = try_scalar_cast<T>(v[i]);
    if (!part) return part.error();
    out[i] = *part;
  }
  return out;
}

/// Rounds every field to nearest and checks the outcome as a constructor would. So it can fail:
/// rounding can zero a rotation or a half extent, or dent a convex loop.
template <Scalar T, Described From>
constexpr result<typename From::template with_scalar<T>> try_scalar_cast(const From& value);

namespace detail {

template <Scalar T, class Field>
constexpr auto cast_field(const Field& value) {
  if constexpr (FieldList<Field>) {
    using list = std::vector<decltype(*try_scalar_cast<T>(value[0]))>;
    list out;
    for (const auto& item : value) {
      const auto cast = try_scalar_cast<T>(item);
      if (!cast) return result<list>{cast.error()};
      out.push_back(*cast);
    }
    return result<list>{out};
  } else {
    return try_scalar_cast<T>(value);
  }
}

}  // namespace detail

template <Scalar T, Described From>
constexpr result<typename From::template with_scalar<T>> try_scalar_cast(const From& value) {
  using to = typename From::template with_scalar<T>;
  if constexpr (requires { value.remainder(); }) {
    const auto local = try_scalar_cast<T>(value.local());
    if (!local) return local.error();
    return detail::assemble<to>(try_scalar_cast<T>(value.frame()), local,
                                value.template remainder_for<T>(*local),
                                try_scalar_cast<T>(value.beyond()));
  } else {
    return with_fields<From>(
        [&](auto... f) { return detail::assemble<to>(detail::cast_field<T>(f.of(value))...); });
  }
}

template <Scalar T, Spatial From>
  requires Vector<From> || Described<From>
constexpr auto scalar_cast(const From& value) {
  return try_scalar_cast<T>(value).value();
}

}  // namespace graze
