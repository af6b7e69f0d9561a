// What the verbs ask of a body of yours: the members `position` and `velocity`, and for some verbs
// `rotation`. They hold graze's types, or adapted ones. A body that keeps them elsewhere has an
// `adapter` with `position(body)`, `set_position(body, p)` and so on, for those that it lacks.
#pragma once

#include <graze/concepts/adapter.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <class T>
constexpr native_of<T> as_native(const T& x) {
  if constexpr (Adapted<T>) {
    return adapter<T>::to_graze(x);
  } else {
    return x;
  }
}

template <class T>
  requires(!std::is_const_v<T> && (!Adapted<T> || AdaptedFrom<T, native_of<T>>))
constexpr void assign_native(T& member, const native_of<T>& x) {
  if constexpr (Adapted<T>) {
    member = adapter<T>::from_graze(x);
  } else {
    member = x;
  }
}

// Defines body_name(body) and set_body_name(body, x). The adapter comes before the member.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is an identifier.
#define GRAZE_BODY_PART(name)                                                 \
  template <class B>                                                          \
    requires requires(const B& b) { adapter<B>::name(b); } ||                 \
             requires(const B& b) { detail::as_native(b.name); }              \
  constexpr auto body_##name(const B& b) {                                    \
    if constexpr (requires { adapter<B>::name(b); }) {                        \
      return detail::as_native(adapter<B>::name(b));                          \
    } else {                                                                  \
      return detail::as_native(b.name);                                       \
    }                                                                         \
  }                                                                           \
  template <class B, class T>                                                 \
    requires requires(B& b, const T& x) { adapter<B>::set_##name(b, x); } ||  \
             requires(B& b, const T& x) { detail::assign_native(b.name, x); } \
  constexpr void set_body_##name(B& b, const T& x) {                          \
    if constexpr (requires { adapter<B>::set_##name(b, x); }) {               \
      adapter<B>::set_##name(b, x);                                           \
    } else {                                                                  \
      detail::assign_native(b.name, x);                                       \
    }                                                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)

GRAZE_BODY_PART(position)
GRAZE_BODY_PART(velocity)
GRAZE_BODY_PART(rotation)

#undef GRAZE_BODY_PART

template <class B>
using body_vec = decltype(detail::body_position(std::declval<const B&>()));

template <class B>
using body_scalar = scalar_of<body_vec<B>>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// It has a position, and a velocity of the same type that can be set.
template <class B>
concept MovingBody = Vector<detail::body_vec<B>> && requires(B& b, const detail::body_vec<B>& v) {
  { detail::body_velocity(b) } -> std::same_as<detail::body_vec<B>>;
  detail::set_body_velocity(b, v);
};

/// Its position can be set too.
template <class B>
concept PlaceableBody = MovingBody<B> && requires(B& b, const detail::body_vec<B>& p) {
  detail::set_body_position(b, p);
};

}  // namespace graze
