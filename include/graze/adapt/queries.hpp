// Lets each query take a host's shapes and vectors where its parameter's type is deduced.
#pragma once

#include <graze/adapt/convert.hpp>
#include <graze/graze.hpp>
#include <graze/query/mistakes.hpp>

#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <class T>
concept HostShape = AdaptedShape<std::remove_cvref_t<T>> || HostShapes<T&>;

template <class T>
concept HostArgument = HostShape<T> || Adapted<std::remove_cvref_t<T>>;

/// A call on a host's vectors alone, such as `distance(u, v)`, is left to the host's library.
template <class... T>
concept HostCall =
    (HostArgument<T> || ...) && ((HostShape<T> || Spatial<std::remove_cvref_t<T>>) || ...);

template <class T>
constexpr decltype(auto) imported(T& x) {
  if constexpr (HostArgument<T>) {
    return graze::to_graze(x);
  } else {
    return x;
  }
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

#define GRAZE_TAKE_HOST_TYPES(name)                                                        \
  template <class... T>                                                                    \
    requires detail::HostCall<T...> && requires(T&... x) { name(detail::imported(x)...); } \
  constexpr auto name(T&&... x) {                                                          \
    return name(detail::imported(x)...);                                                   \
  }

GRAZE_EACH_QUERY(GRAZE_TAKE_HOST_TYPES)
GRAZE_TAKE_HOST_TYPES(bounds)
GRAZE_TAKE_HOST_TYPES(try_bounds)
GRAZE_TAKE_HOST_TYPES(bounding_ball)
GRAZE_TAKE_HOST_TYPES(try_bounding_ball)

#undef GRAZE_TAKE_HOST_TYPES

/// By `const&`, so that a host's own function of this name wins.
template <class... T>
  requires(Adapted<T> || ...) && requires(const T&... x) { orientation(detail::imported(x)...); }
constexpr int orientation(const T&... x) {
  return orientation(detail::imported(x)...);
}

// A host's vector gives a shape its scalar and dimension, as in `ball{position, radius}`.
#define GRAZE_DEDUCE_FROM_HOST(kind)  \
  template <Adapted V, class... Rest> \
  kind(V, Rest...) -> kind<scalar_of<detail::native_of<V>>, dimension_of<detail::native_of<V>>>;

GRAZE_DEDUCE_FROM_HOST(vec)
GRAZE_DEDUCE_FROM_HOST(rotation)
GRAZE_DEDUCE_FROM_HOST(pose)
GRAZE_DEDUCE_FROM_HOST(point)
GRAZE_DEDUCE_FROM_HOST(segment)
GRAZE_DEDUCE_FROM_HOST(triangle)
GRAZE_DEDUCE_FROM_HOST(ray)
GRAZE_DEDUCE_FROM_HOST(ball)
GRAZE_DEDUCE_FROM_HOST(obb)
GRAZE_DEDUCE_FROM_HOST(capsule)
GRAZE_DEDUCE_FROM_HOST(centered_capsule)

#undef GRAZE_DEDUCE_FROM_HOST

template <Adapted V, class... Rest>
cylinder(V, Rest...) -> cylinder<scalar_of<detail::native_of<V>>>;
template <Adapted V, class... Rest>
cone(V, Rest...) -> cone<scalar_of<detail::native_of<V>>>;

}  // namespace graze
