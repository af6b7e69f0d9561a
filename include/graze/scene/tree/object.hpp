// What a tree can hold, and what it asks of one object.
#pragma once

#include <graze/query/compound/intersects.hpp>
#include <graze/scene/tree/regions.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <variant>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

template <class T>
concept Single = Shape<T> || (Compound<T> && std::copyable<T>);

/// A type with the object's scalar and dimension.
template <class T>
struct sample {};

template <Single T>
struct sample<T> : std::type_identity<T> {};

template <Single First, Single... Rest>
  requires(SameSpace<First, Rest> && ...)
struct sample<std::variant<First, Rest...>> : std::type_identity<First> {};

}  // namespace GRAZE_PER_TARGET::detail::broad

namespace graze {

/// A shape, a compound, or a `std::variant` of those with one scalar and dimension.
template <class T>
concept SceneObject = Spatial<typename detail::broad::sample<T>::type>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::broad {

template <class T>
inline constexpr bool may_have_seams = Compound<T>;

template <class... Kinds>
inline constexpr bool may_have_seams<std::variant<Kinds...>> = (Compound<Kinds> || ...);

template <class T>
inline constexpr bool is_fixed = has_fixed_pieces<T>;

template <class... Kinds>
inline constexpr bool is_fixed<std::variant<Kinds...>> = (has_fixed_pieces<Kinds> && ...);

/// `f(shape or compound)`
template <class T, class F>
auto unwrap(const T& object, const F& f) {
  if constexpr (Single<T>) {
    return f(object);
  } else {
    return std::visit(f, object);
  }
}

template <class T, class U, class F>
auto unwrap(const T& first, const U& second, const F& f) {
  return unwrap(
      first, [&](const auto& a) { return unwrap(second, [&](const auto& b) { return f(a, b); }); });
}

template <Single T>
result<cover<dimension_of<T>::size>> try_cover(const T& object) {
  const auto box = try_bounds(object);
  if (box) return cover_of(*box);
  if (box.error() == errc::unbounded) return cover<dimension_of<T>::size>::everything();
  return box.error();
}

template <Path P>
auto region_along(const P& path, const scalar_of<P>& radius = scalar_of<P>{0}) {
  const auto own =
      cover_of(aabb<scalar_of<P>, dimension_of<P>>::from_min_max(start_of(path), start_of(path)));
  const auto [from, to] = motion_along(path);
  return swept_region{grown(own, above(rough(radius))), from, to, Is<P, segment>};
}

/// Where an object must be to meet this one.
template <Single T>
auto region_of(const T& object) {
  if constexpr (Path<T>) {
    return region_along(object);
  } else if constexpr (Walled<T>) {
    return walled_region<dimension_of<T>::size>{object};
  } else {
    return box_region{try_cover(object).value()};
  }
}

/// A compound is judged by its box, and kept if that has no end.
template <Scalar S, Dimension D, Single T>
bool is_hidden(const frustum<S, D>& view, const T& object) {
  if constexpr (Shape<T>) {
    return is_culled(view, object);
  } else {
    const auto box = try_bounds(object);
    return box && !has_open_end(*box) && is_culled(view, *box);
  }
}

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
