// Balls, capsules, cylinders and cones as an axis and a radius. Unlike their cores, this does not
// make a program compile the curved pair queries.
#pragma once

#include <graze/query/curved/geometry.hpp>
#include <graze/query/forms.hpp>
#include <graze/shape/centered_curved.hpp>
#include <graze/shape/cone.hpp>
#include <graze/shape/cylinder.hpp>
#include <graze/shape/posed.hpp>

#include <concepts>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail::cuts {

using curved::form;

template <class T>
struct unposed : std::type_identity<T> {};

template <class T>
struct unposed<posed<T>> : unposed<T> {};

template <class T, template <class> class... Kinds>
concept PosedOrBare =
    Shape<T> && (std::same_as<typename unposed<T>::type, Kinds<scalar_of<T>>> || ...);

template <class T, template <class, class> class... Kinds>
concept PosedOrBare3d =
    Shape<T> && (std::same_as<typename unposed<T>::type, Kinds<scalar_of<T>, d3>> || ...);

template <class T>
concept Cone = PosedOrBare<T, cone, centered_cone>;

template <class T>
concept Rod = Cone<T> || PosedOrBare<T, cylinder, centered_cylinder> ||
              PosedOrBare3d<T, ball, capsule, centered_capsule>;

template <Scalar S>
struct rod {
  /// With the rod's radius. A cone's apex is vertex 1.
  core<S, d3> axis;
  form kind = form::straight;
};

template <Rod T>
rod<scalar_of<T>> rod_of(const T& shape) {
  using S = scalar_of<T>;
  constexpr form kind = Cone<T> ? form::cone : form::cylinder;
  if constexpr (!std::same_as<typename unposed<T>::type, T>) {
    rod<S> inner = rod_of(shape.shape());
    inner.axis.place_in(shape.frame());
    return inner;
  } else if constexpr (!T::traits.curved) {
    return {shape.core()};
  } else if constexpr (std::same_as<T, cone<S>>) {
    return {capsule{shape.base(), shape.apex(), shape.radius()}.core(), kind};
  } else if constexpr (std::same_as<T, cylinder<S>>) {
    return {capsule{shape.a(), shape.b(), shape.radius()}.core(), kind};
  } else {
    rod<S> out{centered_capsule<S, d3>::try_make(shape.center(), shape.rotation(), shape.axis(),
                                                 shape.length(), shape.radius(), shape.extension())
                   ->core(),
               kind};
    out.axis.margin = shape.widening();
    return out;
  }
}

/// Three lengths as one input.
template <class... Lengths>
auto lengths(const Lengths&... x) {
  using widest = decltype((x + ...));
  return curved::triple<widest>{number::widened<widest>(x)...};
}

}  // namespace GRAZE_PER_TARGET::detail::cuts
