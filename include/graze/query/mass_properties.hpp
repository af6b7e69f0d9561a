// Mass, centre and inertia, and the area, volume and centroid of convex shapes. All are integrated
// exactly and rounded once. They allocate.
#pragma once

#include <graze/linear/matrix.hpp>
#include <graze/query/mass/rounding.hpp>
#include <graze/query/mass/shapes.hpp>

#include <cstddef>
#include <type_traits>

namespace graze {

template <Scalar S, Dimension D>
struct mass_data {
  S mass{};
  vec<S, D> center{};
  /// About the centre, in world axes. In 3D it is the tensor I with angular momentum I·ω.
  std::conditional_t<D::size == 2, S, matrix<S, 3>> inertia{};
  /// The mass or a part of the inertia lies past the scalar's range.
  bool saturated = false;

  friend bool operator==(const mass_data&, const mass_data&) = default;
};

/// A bounded convex shape, or a compound of any kind.
template <class T>
concept Weighable = BoundedShape<T> || Compound<T>;

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail::mass {

template <Scalar S, Dimension D>
GRAZE_NOINLINE result<mass_data<S, D>> properties_of(const distribution<D::size>& body,
                                                     const long_ratio& density) {
  if (body.sum.terms.empty()) return errc::degenerate;
  reader<S, D> read{body};
  const auto center = read.center();
  if (!center) return center.error();
  mass_data<S, D> out{.center = *center};
  const auto noted = [&](const measured<S>& x) {
    out.saturated = out.saturated || x.saturated;
    return x.value;
  };
  out.mass = noted(read.mass(density));
  if constexpr (D::size == 2) {
    out.inertia = noted(read.inertia(2, 2, density));
  } else {
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        out.inertia.rows[i][j] = out.inertia.rows[j][i] = noted(read.inertia(i, j, density));
      }
    }
  }
  return out;
}

template <Scalar S, Dimension D>
measured<S> content_of(const core<S, D>& shape) {
  return reader<S, D>{local_measures(shape, false).body}.mass(1);
}

}  // namespace detail::mass

/// At an even density. A compound's parts add up, so where they overlap each counts; a proxy counts
/// its union, and a 3D mesh what it encloses.
///
/// A shape with no volume (in 2D, no area) has no mass or inertia, and the centre of its area, its
/// length or its points. Errors: `not_finite` or `negative_size` for the density; `out_of_range`
/// for the centre; `unbounded`; `degenerate` if there is nothing to weigh; `not_closed` or
/// `mixed_winding` for a mesh.
template <Weighable T>
result<mass_data<scalar_of<T>, dimension_of<T>>> try_mass_properties(
    const T& shape, const scalar_of<T>& density = scalar_of<T>{1}) {
  if (!is_finite(density)) return errc::not_finite;
  if (detail::sign(density) < 0) return errc::negative_size;
  const auto body = detail::mass::distribution_of(shape);
  if (!body) return body.error();
  return detail::mass::properties_of<scalar_of<T>, dimension_of<T>>(*body,
                                                                    detail::mass::exact(density));
}

template <Weighable T>
mass_data<scalar_of<T>, dimension_of<T>> mass_properties(const T& shape,
                                                         const scalar_of<T>& density = scalar_of<T>{
                                                             1}) {
  return try_mass_properties(shape, density).value();
}

/// In 3D, that of its surface. A flat shape has one side, as a triangle has.
template <BoundedShape T>
measured<scalar_of<T>> area(const T& shape) {
  if constexpr (dimension_of<T>::size == 2) {
    return detail::mass::content_of(detail::core_of(shape));
  } else {
    const auto found = detail::mass::local_measures(detail::core_of(shape), true);
    return detail::mass::rounder<scalar_of<T>>{}({found.surface.merged()});
  }
}

template <BoundedShape T>
  requires(dimension_of<T>::size == 3)
measured<scalar_of<T>> volume(const T& shape) {
  return detail::mass::content_of(detail::core_of(shape));
}

/// The centre of `mass_properties`, or `out_of_range`.
template <BoundedShape T>
result<vec_of<T>> try_centroid(const T& shape) {
  const auto body = detail::mass::distribution_of_core(detail::core_of(shape));
  return detail::mass::reader<scalar_of<T>, dimension_of<T>>{body}.center();
}

template <BoundedShape T>
vec_of<T> centroid(const T& shape) {
  return try_centroid(shape).value();
}

}  // namespace GRAZE_PER_TARGET
