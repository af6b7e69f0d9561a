#pragma once

#include <graze/query/bounds.hpp>
#include <graze/shape/compound.hpp>

#include <optional>

namespace GRAZE_PER_TARGET {

/// The least box round all pieces, as for a shape; `too_few_vertices` if there is none. A compound
/// that knows the answer gives it as `box()`.
template <Compound C>
result<aabb<scalar_of<C>, dimension_of<C>>> try_bounds(const C& shape) {
  if constexpr (requires { shape.box(); }) {
    return shape.box();
  } else {
    result<aabb<scalar_of<C>, dimension_of<C>>> all = errc::too_few_vertices;
    shape.any_piece(detail::probe_for<C>{}, [&](const detail::core_for<C>& piece) {
      const auto box = detail::core_bounds(piece);
      all = all && box ? merge(*all, *box) : box;
      return !box;
    });
    return all;
  }
}

template <Compound C>
aabb<scalar_of<C>, dimension_of<C>> bounds(const C& shape) {
  return try_bounds(shape).value();
}

/// Two compounds, or a compound and a shape in either order.
template <class A, class B>
concept CompoundPair =
    SameSpace<A, B> && ((Compound<A> && (Compound<B> || Shape<B>)) || (Shape<A> && Compound<B>));

/// A compound and a shape, in either order.
template <class A, class B>
concept MixedPair = CompoundPair<A, B> && (Shape<A> || Shape<B>);

namespace detail {

template <class Box>
std::optional<Box> as_window(const result<Box>& box) {
  return box ? std::optional{*box} : std::nullopt;
}

/// A box round it, if one can be had without a scan.
template <class T>
std::optional<aabb<scalar_of<T>, dimension_of<T>>> window_round(const T& shape) {
  if constexpr (Shape<T> || requires { shape.box(); }) {
    return as_window(try_bounds(shape));
  } else if constexpr (requires { shape.outer_box(); }) {
    return shape.outer_box();
  } else {
    return std::nullopt;
  }
}

}  // namespace detail

}  // namespace GRAZE_PER_TARGET
