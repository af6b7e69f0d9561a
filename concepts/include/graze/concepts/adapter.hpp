// The one trait by which other libraries' types, and a user's own, take part in graze.
#pragma once

#include <graze/concepts/target.hpp>
#include <graze/concepts/vector.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace graze {

/// Specialise this for a vector, a quaternion, a convex shape or a body, before the type first
/// meets graze. docs/reference/adapters.md lists the members.
template <class T>
struct adapter {};

/// A host's vector or quaternion: its adapter's `to_graze` gives a `vec` or a `rotation`.
template <class T>
concept Adapted = requires(const T& x) {
  { adapter<T>::to_graze(x) } -> Spatial;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <class T>
struct native : std::type_identity<T> {};

template <Adapted T>
struct native<T> {
  using type = decltype(adapter<T>::to_graze(std::declval<const T&>()));
};

/// The type that T stands for: T itself, unless it is adapted.
template <class T>
using native_of = typename native<T>::type;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// It converts to `Native`. No scalar or dimension changes on the way.
template <class T, class Native>
concept AdaptedTo = Adapted<T> && std::same_as<detail::native_of<T>, Native>;

/// `Native` also converts to it.
template <class T, class Native>
concept AdaptedFrom = AdaptedTo<T, Native> && requires(const Native& x) {
  { adapter<T>::from_graze(x) } -> std::same_as<T>;
};

/// A host's convex shape: its adapter's `vertices` gives a list that can be indexed.
template <class T>
concept AdaptedShape = requires(const T& x) { adapter<T>::vertices(x)[0]; };

}  // namespace graze
