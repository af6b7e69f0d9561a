// Conversion by name, for where C++ will not convert by itself.
#pragma once

#include <graze/adapt/hull_view.hpp>
#include <graze/shape/expanded.hpp>

#include <ranges>
#include <type_traits>
#include <utility>

namespace graze {

/// A host's vector or quaternion as a `vec` or a `rotation`.
template <Adapted T>
constexpr auto to_graze(const T& x) {
  return adapter<T>::to_graze(x);
}

/// A view of a host's convex shape: a `hull_view`, `expanded` by the radius if the adapter has one.
template <AdaptedShape T>
auto to_graze(const T& shape) {
  const hull_view hull{shape};
  if constexpr (requires { adapter<T>::radius(shape); }) {
    return expanded{hull, adapter<T>::radius(shape)};
  } else {
    return hull;
  }
}

template <AdaptedShape T>
void to_graze(const T&&) = delete;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <class R>
concept HostShapes = !AdaptedShape<std::remove_cvref_t<R>> && std::ranges::viewable_range<R> &&
                     std::is_lvalue_reference_v<std::ranges::range_reference_t<R>> &&
                     AdaptedShape<std::ranges::range_value_t<R>>;

template <class R>
concept HostPoints = !AdaptedShape<std::remove_cvref_t<R>> && std::ranges::viewable_range<R> &&
                     Adapted<std::ranges::range_value_t<R>>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A lazy range of a host's vectors or shapes, each converted as it is read.
template <class R>
  requires detail::HostPoints<R> || detail::HostShapes<R>
constexpr auto to_graze(R&& items) {
  return std::views::transform(std::forward<R>(items),
                               [](const auto& item) { return graze::to_graze(item); });
}

template <Adapted T, Spatial Native>
  requires AdaptedFrom<T, Native>
constexpr T from_graze(const Native& x) {
  return adapter<T>::from_graze(x);
}

}  // namespace graze
