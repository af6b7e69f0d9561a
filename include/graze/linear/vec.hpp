#pragma once

#include <graze/concepts/adapter.hpp>
#include <graze/concepts/vector.hpp>
#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ieee.hpp>
#include <graze/scalar/policy.hpp>
#include <graze/scalar/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace graze {

/// Coordinates, with the scalar's own arithmetic. A shape checks them; a `vec` does not.
/// Those left out are zero. It converts to and from any vector of its scalar and dimension that has
/// an `adapter`.
template <Scalar S, Dimension D>
struct vec;

template <Scalar S>
struct vec<S, d2> {
  using scalar = S;
  using dimension = d2;

  S x{}, y{};

  constexpr vec() = default;
  constexpr explicit vec(S at_x) : x(std::move(at_x)) {}
  constexpr vec(S at_x, S at_y) : x(std::move(at_x)), y(std::move(at_y)) {}

  // NOLINTBEGIN(google-explicit-constructor)
  template <AdaptedTo<vec> T>
  constexpr vec(const T& host) : vec(adapter<T>::to_graze(host)) {}
  template <AdaptedFrom<vec> T>
  constexpr operator T() const {
    return adapter<T>::from_graze(*this);
  }

  template <class T>
  vec(const vec<T, d2>&, mistake::mixed_scalars_need_scalar_cast = {}) GRAZE_MIXED_SCALARS;
  template <class T>
  vec(const vec<T, d3>&, mistake::mixed_dimensions_d2_and_d3 = {}) GRAZE_MIXED_DIMENSIONS;
  // NOLINTEND(google-explicit-constructor)

  constexpr const S& operator[](std::size_t i) const { return i == 0 ? x : y; }
  constexpr S& operator[](std::size_t i) { return i == 0 ? x : y; }
  friend bool operator==(const vec&, const vec&) = default;
};

template <Scalar S>
struct vec<S, d3> {
  using scalar = S;
  using dimension = d3;

  S x{}, y{}, z{};

  constexpr vec() = default;
  constexpr explicit vec(S at_x) : x(std::move(at_x)) {}
  constexpr vec(S at_x, S at_y, S at_z = S{})
      : x(std::move(at_x)), y(std::move(at_y)), z(std::move(at_z)) {}

  // NOLINTBEGIN(google-explicit-constructor)
  template <AdaptedTo<vec> T>
  constexpr vec(const T& host) : vec(adapter<T>::to_graze(host)) {}
  template <AdaptedFrom<vec> T>
  constexpr operator T() const {
    return adapter<T>::from_graze(*this);
  }

  template <class T>
  vec(const vec<T, d3>&, mistake::mixed_scalars_need_scalar_cast = {}) GRAZE_MIXED_SCALARS;
  template <class T>
  vec(const vec<T, d2>&, mistake::mixed_dimensions_d2_and_d3 = {}) GRAZE_MIXED_DIMENSIONS;
  // NOLINTEND(google-explicit-constructor)

  constexpr const S& operator[](std::size_t i) const { return i == 0 ? x : i == 1 ? y : z; }
  constexpr S& operator[](std::size_t i) { return i == 0 ? x : i == 1 ? y : z; }
  friend bool operator==(const vec&, const vec&) = default;
};

template <Scalar S>
vec(S, S) -> vec<S, d2>;
template <Scalar S>
vec(S, S, S) -> vec<S, d3>;

/// The vector type of a shape, rotation or pose.
template <Spatial T>
using vec_of = vec<scalar_of<T>, dimension_of<T>>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// The vector of `f(0)`, `f(1)` and, in 3D, `f(2)`.
template <Dimension D, std::invocable<std::size_t> F>
constexpr auto make_vec(const F& f) {
  using S = std::remove_cvref_t<std::invoke_result_t<F, std::size_t>>;
  if constexpr (D::size == 2) {
    return vec<S, D>{f(0), f(1)};
  } else {
    return vec<S, D>{f(0), f(1), f(2)};
  }
}

/// Whether `f` holds on every axis. It asks them all, since a branch costs more than a test.
template <Dimension D, std::predicate<std::size_t> F>
constexpr bool every_axis(const F& f) {
  unsigned all = static_cast<unsigned>(f(0)) & static_cast<unsigned>(f(1));
  if constexpr (D::size == 3) all &= static_cast<unsigned>(f(2));
  return all != 0;
}

/// By x, then y, then z: -1, 0 or 1.
template <Scalar S, Dimension D>
constexpr int compare(const vec<S, D>& a, const vec<S, D>& b) {
  for (std::size_t i = 0; i < D::size; ++i) {
    if (const int order = compare(a[i], b[i]); order != 0) return order;
  }
  return 0;
}

template <Scalar S, Dimension D>
constexpr bool is_zero(const vec<S, D>& v) {
  return compare(v, vec<S, D>{}) == 0;
}

/// v with +0 for either zero.
template <Scalar S, Dimension D>
constexpr vec<S, D> without_negative_zero(const vec<S, D>& v) {
  return make_vec<D>([&](std::size_t i) { return sign(v[i]) == 0 ? S{0} : v[i]; });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <Scalar S, Dimension D>
constexpr bool is_finite(const vec<S, D>& v) {
  return detail::every_axis<D>([&](std::size_t i) { return is_finite(v[i]); });
}

template <Scalar S, Dimension D>
constexpr vec<S, D> operator+(const vec<S, D>& a, const vec<S, D>& b) {
  return detail::make_vec<D>([&](std::size_t i) -> S { return a[i] + b[i]; });
}

template <Scalar S, Dimension D>
constexpr vec<S, D> operator-(const vec<S, D>& a, const vec<S, D>& b) {
  return detail::make_vec<D>([&](std::size_t i) -> S { return a[i] - b[i]; });
}

template <Scalar S, Dimension D>
constexpr vec<S, D> operator-(const vec<S, D>& v) {
  return detail::make_vec<D>([&](std::size_t i) -> S { return -v[i]; });
}

template <Scalar S, Dimension D>
constexpr vec<S, D> operator*(const vec<S, D>& v, const std::type_identity_t<S>& k) {
  return detail::make_vec<D>([&](std::size_t i) -> S { return v[i] * k; });
}

template <Scalar S, Dimension D>
constexpr vec<S, D> operator*(const std::type_identity_t<S>& k, const vec<S, D>& v) {
  return v * k;
}

template <Scalar S, Dimension D>
constexpr vec<S, D> operator/(const vec<S, D>& v, const std::type_identity_t<S>& k) {
  return detail::make_vec<D>([&](std::size_t i) -> S { return v[i] / k; });
}

template <Scalar S, Dimension D>
constexpr vec<S, D>& operator+=(vec<S, D>& a, const vec<S, D>& b) {
  return a = a + b;
}

template <Scalar S, Dimension D>
constexpr vec<S, D>& operator-=(vec<S, D>& a, const vec<S, D>& b) {
  return a = a - b;
}

}  // namespace graze

GRAZE_PRECISE_END
