// Lets what takes a `matrix` take a host's, whose adapter knows its rows from its columns.
#pragma once

#include <graze/concepts/adapter.hpp>
#include <graze/linear/rotation_forms.hpp>
#include <graze/shape/pixel_ray.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <class T>
inline constexpr bool is_matrix = false;

template <Scalar S, std::size_t N>
inline constexpr bool is_matrix<matrix<S, N>> = true;

template <class T>
using entry_of_host =
    std::remove_cvref_t<decltype(adapter<T>::to_graze(std::declval<const T&>()).rows[0][0])>;

/// The matrix of `entry(row, column)`.
template <Scalar S, std::size_t N, class Index, class Entry>
constexpr matrix<S, N> make_matrix(const Entry& entry) {
  matrix<S, N> out;
  for (std::size_t i = 0; i < N * N; ++i) {
    out.rows[i / N][i % N] = entry(static_cast<Index>(i / N), static_cast<Index>(i % N));
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A host's square matrix: its adapter's `to_graze` gives a `matrix`.
template <class T>
concept AdaptedMatrix =
    requires(const T& m) { requires detail::is_matrix<decltype(adapter<T>::to_graze(m))>; };

template <AdaptedMatrix T>
constexpr auto to_graze(const T& m) {
  return adapter<T>::to_graze(m);
}

#define GRAZE_TAKE_HOST_MATRIX(name)                            \
  template <AdaptedMatrix T, std::same_as<clip_depth>... Depth> \
  constexpr auto name(const T& m, Depth... depth)               \
      -> decltype(name(adapter<T>::to_graze(m), depth...)) {    \
    return name(adapter<T>::to_graze(m), depth...);             \
  }

GRAZE_TAKE_HOST_MATRIX(frustum_from_matrix)
GRAZE_TAKE_HOST_MATRIX(try_frustum_from_matrix)
GRAZE_TAKE_HOST_MATRIX(rotation_from_matrix)
GRAZE_TAKE_HOST_MATRIX(try_rotation_from_matrix)
GRAZE_TAKE_HOST_MATRIX(pose_from_matrix)
GRAZE_TAKE_HOST_MATRIX(try_pose_from_matrix)

#define GRAZE_TAKE_HOST_CAMERA(name)                                                           \
  template <AdaptedMatrix T, class Place = vec<detail::entry_of_host<T>, d2>>                  \
  constexpr auto name(const T& m, clip_depth depth, const Place& pixel, const Place& screen) { \
    return name(adapter<T>::to_graze(m), depth, pixel, screen);                                \
  }

GRAZE_TAKE_HOST_CAMERA(pixel_ray)
GRAZE_TAKE_HOST_CAMERA(try_pixel_ray)

#undef GRAZE_TAKE_HOST_CAMERA
#undef GRAZE_TAKE_HOST_MATRIX

}  // namespace graze
