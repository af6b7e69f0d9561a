// Descriptions of the values that are neither shapes nor the results of queries.
#pragma once

#include <graze/io/description.hpp>
#include <graze/linear/matrix.hpp>
#include <graze/linear/rotation.hpp>
#include <graze/math/directions.hpp>
#include <graze/math/euler_angles.hpp>
#include <graze/math/normal_frame.hpp>
#include <graze/math/physics/ballistics.hpp>
#include <graze/math/random.hpp>
#include <graze/scene/instance.hpp>
#include <graze/shape/camera.hpp>
#include <graze/shape/chain.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace graze {

template <Value A, Value B>
struct description<std::pair<A, B>> {
  using T = std::pair<A, B>;
  static constexpr const char* name = "pair";
  static constexpr bool positional = true;
  static constexpr auto fields() {
    return field_list(field{"first", &T::first}, field{"second", &T::second});
  }
  static result<T> try_make(A first, B second) { return T{std::move(first), std::move(second)}; }
};

template <Scalar S, Dimension D>
struct description<vec<S, D>> {
  using T = vec<S, D>;
  static constexpr const char* name = "vec";
  static constexpr bool positional = true;
  static constexpr auto fields() {
    if constexpr (D::size == 2) {
      return field_list(field{"x", &T::x}, field{"y", &T::y});
    } else {
      return field_list(field{"x", &T::x}, field{"y", &T::y}, field{"z", &T::z});
    }
  }
};

template <Scalar S, Dimension D>
struct description<rotation<S, D>> {
  using T = rotation<S, D>;
  static constexpr const char* name = T::name;
  static constexpr bool positional = true;
  static constexpr auto fields() { return T::fields(); }
  static result<T> try_make(const std::same_as<S> auto&... parts) { return T::try_make(parts...); }
};

template <Scalar S, std::size_t N>
struct description<matrix<S, N>> {
  static constexpr const char* name = "matrix";
  static constexpr auto fields() { return field_list(field{"rows", &matrix<S, N>::rows}); }
};

/// In text and JSON, it is the bare value unless it saturated.
template <Value V>
struct description<measured<V>> {
  using T = measured<V>;
  static constexpr const char* name = "measured";
  static constexpr auto fields() {
    return field_list(field{"value", &T::value}, field{"saturated", &T::saturated});
  }
};

template <Scalar S, Dimension D>
struct description<ballistic_state<S, D>> {
  using T = ballistic_state<S, D>;
  static constexpr const char* name = "ballistic_state";
  static constexpr auto fields() {
    return field_list(field{"position", &T::position}, field{"velocity", &T::velocity});
  }
};

template <class T>
  requires std::same_as<T, yaw<typename T::scalar>> ||
           std::same_as<T, ccw_angle<typename T::scalar>>
struct description<T> {
  using S = typename T::scalar;
  static constexpr const char* name = std::same_as<T, yaw<S>> ? "yaw" : "ccw_angle";
  static constexpr auto fields() { return field_list(field{"radians", &T::radians}); }
  static result<T> try_make(const S& radians) { return T{radians}; }
};

template <Scalar S>
struct description<normal_frame<S>> {
  using T = normal_frame<S>;
  static constexpr const char* name = "normal_frame";
  static constexpr auto fields() {
    return field_list(field{"normal", &T::normal}, field{"tangent", &T::tangent});
  }
  static result<T> try_make(const vec<S, d2>& normal, const vec<S, d2>& tangent) {
    if (detail::is_zero(normal)) return errc::zero_direction;
    for (const T& frame : {T::left(normal), T::right(normal)}) {
      if (detail::compare(frame.tangent(), tangent) == 0) return frame;
    }
    return errc::outside_domain;
  }
};

template <>
struct description<xorshift32> {
  static constexpr const char* name = "xorshift32";
  static constexpr auto fields() { return field_list(field{"state", &xorshift32::state}); }
  static result<xorshift32> try_make(std::uint32_t state) {
    if (state == 0) return errc::outside_domain;
    return xorshift32::from_state(state);
  }
};

template <>
struct description<rounding> {
  static constexpr std::pair<rounding, const char*> names[] = {
      {rounding::nearest, "nearest"}, {rounding::down, "down"}, {rounding::up, "up"}};
};

template <>
struct description<euler_order> {
  static constexpr std::pair<euler_order, const char*> names[] = {
      {euler_order::xyz, "xyz"}, {euler_order::xzy, "xzy"}, {euler_order::yxz, "yxz"},
      {euler_order::yzx, "yzx"}, {euler_order::zxy, "zxy"}, {euler_order::zyx, "zyx"}};
};

template <>
struct description<facing> {
  static constexpr std::pair<facing, const char*> names[] = {
      {facing::right, "right"}, {facing::both, "both"}, {facing::left, "left"}};
};

template <>
struct description<bound_fit> {
  static constexpr std::pair<bound_fit, const char*> names[] = {{bound_fit::quick, "quick"},
                                                                {bound_fit::tight, "tight"}};
};

template <>
struct description<clip_depth> {
  static constexpr std::pair<clip_depth, const char*> names[] = {
      {clip_depth::minus_one_to_one, "minus_one_to_one"}, {clip_depth::zero_to_one, "zero_to_one"}};
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::io {

template <class T>
concept Measured = std::same_as<T, measured<decltype(T::value)>>;

}  // namespace GRAZE_PER_TARGET::detail::io
