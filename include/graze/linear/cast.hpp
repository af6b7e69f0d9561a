// `scalar_cast` for vectors, rotations, poses and shapes.
#pragma once

#include <graze/linear/anchor.hpp>
#include <graze/linear/fields.hpp>
#include <graze/scalar/cast.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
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
/// rounding can zero a rotation or a half extent, dent a convex loop, or turn a polygon inside out.
template <Scalar T, Described From>
constexpr result<typename From::template with_scalar<T>> try_scalar_cast(const From& value);

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// Integers and lists of them have no scalar.
template <class Field>
constexpr bool is_whole() {
  if constexpr (!Scalar<Field> && requires { typename Field::value_type; }) {
    return is_whole<typename Field::value_type>();
  } else {
    return std::integral<Field>;
  }
}

template <Scalar T, class Field>
constexpr auto cast_field(const Field& value) {
  if constexpr (is_whole<Field>()) {
    return result<Field>{value};
  } else if constexpr (OptionalField<Field>) {
    using maybe = std::optional<std::remove_cvref_t<decltype(*try_scalar_cast<T>(*value))>>;
    if (!value) return result<maybe>{maybe{}};
    const auto cast = try_scalar_cast<T>(*value);
    return cast ? result<maybe>{maybe{*cast}} : result<maybe>{cast.error()};
  } else if constexpr (ChoiceField<Field>) {
    return map_choice(value, [](const auto& held) { return try_scalar_cast<T>(held); });
  } else if constexpr (FieldList<Field>) {
    using list = std::vector<decltype(*cast_field<T>(value[0]))>;
    list out;
    for (const auto& item : value) {
      const auto cast = cast_field<T>(item);
      if (!cast) return result<list>{cast.error()};
      out.push_back(*cast);
    }
    return result<list>{out};
  } else {
    return try_scalar_cast<T>(value);
  }
}

/// The remainder takes up what rounding `local` and `beyond` loses. Where a term does not fit in
/// T, the point is split afresh.
template <Scalar T, Scalar S, Dimension D>
constexpr result<anchor<T, D>> cast_anchor(const anchor<S, D>& p) {
  using V = vec<T, D>;
  const auto frame = try_scalar_cast<T>(p.frame());
  if (!frame) return frame.error();
  const auto complete = [&](const result<V>& local,
                            const result<V>& beyond) -> result<anchor<T, D>> {
    if (!local || !beyond) return errc::out_of_range;
    return assemble<anchor<T, D>>(frame, local, p.remainder_for(*local, *beyond), beyond);
  };
  if (auto kept = complete(try_scalar_cast<T>(p.local()), try_scalar_cast<T>(p.beyond()))) {
    return kept;
  }
  if (const auto local = shortfall<0>(p, V{}, V{})) return complete(local, V{});
  const auto beyond = shortfall<-4>(p, V{}, V{});
  return complete(shortfall<0>(p, V{}, beyond.value_or({})), beyond);
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <Scalar T, Described From>
constexpr result<typename From::template with_scalar<T>> try_scalar_cast(const From& value) {
  using to = typename From::template with_scalar<T>;
  if constexpr (requires { value.remainder(); }) {
    return detail::cast_anchor<T>(value);
  } else {
    auto cast = with_fields<From>(
        [&](auto... f) { return detail::assemble<to>(detail::cast_field<T>(f.of(value))...); });
    if constexpr (requires { value.checked_copy(cast); }) {
      return value.checked_copy(std::move(cast));
    } else {
      return cast;
    }
  }
}

template <Scalar T, Spatial From>
  requires Vector<From> || Described<From>
constexpr auto scalar_cast(const From& value) {
  return try_scalar_cast<T>(value).value();
}

}  // namespace graze
