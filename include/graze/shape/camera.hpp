// Frusta from a projection matrix or a camera.
#pragma once

#include <graze/linear/matrix.hpp>
#include <graze/scalar/elementary/half_angle.hpp>
#include <graze/shape/frustum.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace graze {

/// The range of the last clip coordinate, divided by w. Reversed depth needs no setting.
enum class clip_depth : unsigned char { minus_one_to_one, zero_to_one };

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// The frustum of `make(i)` for each i, where an empty one leaves that side open.
template <Scalar S, Dimension D, class F>
constexpr result<frustum<S, D>> frustum_of(const pose<S, D>& frame, const F& make) {
  std::array<std::optional<half_space<S, D>>, 2 * D::size> sides;
  std::optional<half_space<S, D>> any;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const result<std::optional<half_space<S, D>>> side = make(i);
    if (!side) return side.error();
    sides[i] = *side;
    if (!any) any = *side;
  }
  if (!any) return errc::no_corner;
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return frustum<S, D>::try_make(std::array{sides[I].value_or(*any)...}, frame);
  }(std::make_index_sequence<2 * D::size>{});
}

/// A camera's planes: for each sideways axis k, ±`across`·xₖ ≤ `spread[k]`·depth + `reach[k]`.
template <Scalar S, Dimension D>
constexpr result<frustum<S, D>> camera_frustum(const pose<S, D>& camera, const S& across,
                                               const vec<S, d2>& spread, const vec<S, d2>& reach,
                                               const S& near_distance,
                                               const std::optional<S>& far_distance) {
  constexpr std::size_t depth = D::size - 1;
  if (!all_finite(near_distance, far_distance.value_or(S{0}))) return errc::not_finite;
  if (far_distance && less(*far_distance, near_distance)) return errc::unsorted;
  return frustum_of(camera, [&](std::size_t i) -> result<std::optional<half_space<S, D>>> {
    const std::size_t axis = i / 2;
    vec<S, D> normal;
    S offset{};
    if (axis < depth) {
      normal[axis] = i % 2 == 0 ? -across : across;
      normal[depth] = spread[axis];
      offset = reach[axis];
    } else if (i % 2 == 0) {
      normal[depth] = S{1};
      offset = negative(near_distance);
      if (compare(negative(offset), near_distance) != 0) return errc::out_of_range;
    } else if (far_distance) {
      normal[depth] = S{-1};
      offset = *far_distance;
    } else {
      return std::optional<half_space<S, D>>{};
    }
    return std::optional{half_space<S, D>::from_normal_and_offset(normal, offset)};
  });
}

template <Scalar S, Dimension D>
constexpr result<frustum<S, D>> perspective(const pose<S, D>& camera, const S& field_of_view,
                                            const S& aspect, const S& near_distance,
                                            const std::optional<S>& far_distance) {
  if (!all_finite(field_of_view, aspect, near_distance)) return errc::not_finite;
  if (sign(aspect) < 0 || sign(near_distance) < 0) return errc::negative_size;
  if (sign(aspect) == 0) return errc::zero_size;
  const auto half = half_angle(field_of_view);
  // The cosine of the half angle turns negative at π, and is still so at 4.
  if (sign(field_of_view) <= 0 || field_of_view / S{2} > S{2} || sign(half.cos) <= 0) {
    return errc::outside_domain;
  }
  const S wide = measure<S>([&](auto lift) { return lift(half.sin) * lift(aspect); });
  return camera_frustum(camera, half.cos, {wide, half.sin}, {}, near_distance, far_distance);
}

template <Scalar S, Dimension D>
constexpr result<frustum<S, D>> orthographic(const pose<S, D>& camera, const vec<S, d2>& half_size,
                                             const S& near_distance,
                                             const std::optional<S>& far_distance) {
  if (!is_finite(half_size)) return errc::not_finite;
  if (sign(half_size.x) < 0 || sign(half_size.y) < 0) return errc::negative_size;
  return camera_frustum(camera, S{1}, {}, half_size, near_distance, far_distance);
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The points p for which m·(p, 1) lies in the clip volume. Each plane's coefficient is a sum of
/// two entries, rounded once. An infinite far plane leaves that side open.
template <Scalar S, std::size_t N>
  requires(N == 3 || N == 4)
constexpr result<frustum<S, detail::dimension_for<N - 1>>> try_frustum_from_matrix(
    const matrix<S, N>& m, clip_depth depth) {
  using D = detail::dimension_for<N - 1>;
  if (!is_finite(m)) return errc::not_finite;
  const auto side = [&](std::size_t i) -> result<std::optional<half_space<S, D>>> {
    const bool at_zero = depth == clip_depth::zero_to_one && i == 2 * (N - 2);
    vec<S, D> normal;
    S offset{};
    for (std::size_t k = 0; k < N; ++k) {
      const measured<S> sum = detail::measure<S>([&](auto lift) {
        const auto inward = lift(at_zero ? S{0} : m.rows[N - 1][k]) +
                            negated_if(i % 2 == 1, lift(m.rows[i / 2][k]));
        return negated_if(k < D::size, inward);
      });
      if (sum.saturated) return errc::out_of_range;
      (k < D::size ? normal[k] : offset) = sum;
    }
    if (!detail::is_zero(normal)) {
      return std::optional{half_space<S, D>::from_normal_and_offset(normal, offset)};
    }
    if (detail::sign(offset) < 0) return errc::no_corner;
    return std::optional<half_space<S, D>>{};
  };
  return detail::frustum_of(pose<S, D>{}, side);
}

template <Scalar S, std::size_t N>
  requires(N == 3 || N == 4)
constexpr auto frustum_from_matrix(const matrix<S, N>& m, clip_depth depth) {
  return try_frustum_from_matrix(m, depth).value();
}

/// A camera that looks along its local -z, with +y up. The field of view is the full vertical
/// angle, between 0 and π; `aspect` is width over height. With no far distance it is open.
/// The sides use the half angle's rounded sine and cosine. Errors: `outside_domain` for the angle,
/// `unsorted` if far is less than near, and `negative_size` for the aspect or near.
template <Scalar S>
constexpr result<frustum<S, d3>> try_perspective_frustum(
    const pose<S, d3>& camera, const std::type_identity_t<S>& field_of_view,
    const std::type_identity_t<S>& aspect, const std::type_identity_t<S>& near_distance,
    const std::optional<std::type_identity_t<S>>& far_distance) {
  return detail::perspective(camera, field_of_view, aspect, near_distance, far_distance);
}

/// A 2D camera looks along its local -y.
template <Scalar S>
constexpr result<frustum<S, d2>> try_perspective_frustum(
    const pose<S, d2>& camera, const std::type_identity_t<S>& field_of_view,
    const std::type_identity_t<S>& near_distance,
    const std::optional<std::type_identity_t<S>>& far_distance) {
  return detail::perspective(camera, field_of_view, S{1}, near_distance, far_distance);
}

template <Scalar S>
constexpr frustum<S, d3> perspective_frustum(
    const pose<S, d3>& camera, const std::type_identity_t<S>& field_of_view,
    const std::type_identity_t<S>& aspect, const std::type_identity_t<S>& near_distance,
    const std::optional<std::type_identity_t<S>>& far_distance) {
  return try_perspective_frustum(camera, field_of_view, aspect, near_distance, far_distance)
      .value();
}

template <Scalar S>
constexpr frustum<S, d2> perspective_frustum(
    const pose<S, d2>& camera, const std::type_identity_t<S>& field_of_view,
    const std::type_identity_t<S>& near_distance,
    const std::optional<std::type_identity_t<S>>& far_distance) {
  return try_perspective_frustum(camera, field_of_view, near_distance, far_distance).value();
}

/// A camera with parallel sides, `half_size` from its axis.
/// It is exact. Errors: `unsorted` if far is less than near, and `negative_size` for the size. In
/// 2D the size is a half width.
template <Scalar S>
constexpr result<frustum<S, d3>> try_orthographic_frustum(
    const pose<S, d3>& camera, const vec<S, d2>& half_size,
    const std::type_identity_t<S>& near_distance,
    const std::optional<std::type_identity_t<S>>& far_distance) {
  return detail::orthographic(camera, half_size, near_distance, far_distance);
}

template <Scalar S>
constexpr frustum<S, d3> orthographic_frustum(
    const pose<S, d3>& camera, const vec<S, d2>& half_size,
    const std::type_identity_t<S>& near_distance,
    const std::optional<std::type_identity_t<S>>& far_distance) {
  return try_orthographic_frustum(camera, half_size, near_distance, far_distance).value();
}

template <Scalar S>
constexpr result<frustum<S, d2>> try_orthographic_frustum(
    const pose<S, d2>& camera, const std::type_identity_t<S>& half_width,
    const std::type_identity_t<S>& near_distance,
    const std::optional<std::type_identity_t<S>>& far_distance) {
  return detail::orthographic(camera, {half_width, S{0}}, near_distance, far_distance);
}

template <Scalar S>
constexpr frustum<S, d2> orthographic_frustum(
    const pose<S, d2>& camera, const std::type_identity_t<S>& half_width,
    const std::type_identity_t<S>& near_distance,
    const std::optional<std::type_identity_t<S>>& far_distance) {
  return try_orthographic_frustum(camera, half_width, near_distance, far_distance).value();
}

}  // namespace graze

GRAZE_PRECISE_END
