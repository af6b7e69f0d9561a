#pragma once

#include <graze/concepts/dimension.hpp>
#include <graze/concepts/scalar.hpp>

#include <concepts>

namespace graze {

/// Anything that names its scalar and its dimension.
template <class T>
concept Spatial = Scalar<typename T::scalar> && Dimension<typename T::dimension>;

template <Spatial T>
using scalar_of = typename T::scalar;

template <Spatial T>
using dimension_of = typename T::dimension;

/// Both have one scalar. `scalar_cast` converts on purpose.
template <class A, class B>
concept SameScalar = std::same_as<typename A::scalar, typename B::scalar>;

template <class A, class B>
concept SameDimension = std::same_as<typename A::dimension, typename B::dimension>;

template <class A, class B>
concept SameSpace = SameScalar<A, B> && SameDimension<A, B>;

/// The same for a scalar and dimension that are given. A constraint on `vec<S, D>` or the like
/// would do, but g++ 12 can mistake that type's `scalar` for S, and then finds that it depends on
/// itself.
template <class T, class S, class D>
concept InSpace = Spatial<T> && std::same_as<scalar_of<T>, S> && std::same_as<dimension_of<T>, D>;

/// Coordinates `x`, `y` and, in 3D, `z`.
template <class V>
concept Vector = Spatial<V> && std::same_as<decltype(V::x), scalar_of<V>> &&
                 std::same_as<decltype(V::y), scalar_of<V>> &&
                 (V::dimension::size == 2 || std::same_as<decltype(V::z), scalar_of<V>>);

}  // namespace graze
