// New boxes and points from boxes.
#pragma once

#include <graze/scalar/range.hpp>
#include <graze/shape/aabb.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
constexpr vec<S, D> lower_corner(const vec<S, D>& a, const vec<S, D>& b) {
  return make_vec<D>([&](std::size_t i) { return lesser(a[i], b[i]); });
}

template <Scalar S, Dimension D>
constexpr vec<S, D> upper_corner(const vec<S, D>& a, const vec<S, D>& b) {
  return make_vec<D>([&](std::size_t i) { return greater(a[i], b[i]); });
}

template <Scalar S, Dimension D>
constexpr result<aabb<S, D>> grown(const aabb<S, D>& box, const S& margin, bool clip) {
  if (!is_finite(margin)) return errc::not_finite;
  if (sign(margin) < 0) return errc::negative_size;
  const vec<S, D> reach = make_vec<D>([&](std::size_t) { return margin; });
  const auto min =
      sum_of(box.min(), make_vec<D>([&](std::size_t) { return negative(margin); }), rounding::down);
  const auto max = sum_of(box.max(), reach, rounding::up);
  if (!clip && (min.saturated || max.saturated)) return errc::out_of_range;
  return aabb<S, D>::try_make(min, max);
}

/// An end at the range's limit counts as infinite.
template <Scalar S, Dimension D>
constexpr bool has_open_end(const aabb<S, D>& box) {
  return !every_axis<D>([&](std::size_t k) {
    return !is_range_end(box.min()[k], true) && !is_range_end(box.max()[k], false);
  });
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// The least box that holds both.
template <Scalar S, Dimension D>
constexpr aabb<S, D> merge(const aabb<S, D>& a, const aabb<S, D>& b) {
  return aabb<S, D>::from_min_max(detail::lower_corner(a.min(), b.min()),
                                  detail::upper_corner(a.max(), b.max()));
}

template <Scalar S, Dimension D>
constexpr result<aabb<S, D>> try_merge(const aabb<S, D>& box, const vec<S, D>& p) {
  if (!is_finite(p)) return errc::not_finite;
  return merge(box, aabb<S, D>::from_min_max(p, p));
}

template <Scalar S, Dimension D>
constexpr aabb<S, D> merge(const aabb<S, D>& box, const vec<S, D>& p) {
  return try_merge(box, p).value();
}

/// What both hold: flat if they only touch, and empty if they are apart.
template <Scalar S, Dimension D>
constexpr std::optional<aabb<S, D>> intersection(const aabb<S, D>& a, const aabb<S, D>& b) {
  const vec<S, D> min = detail::upper_corner(a.min(), b.min());
  const vec<S, D> max = detail::lower_corner(a.max(), b.max());
  if (!detail::every_axis<D>([&](std::size_t i) { return !detail::less(max[i], min[i]); })) {
    return std::nullopt;
  }
  return aabb<S, D>::from_min_max(min, max);
}

/// A box `margin` larger on every side, rounded outward; or `negative_size` or `out_of_range`.
/// Its corners stay sharp, unlike those of `expanded`.
template <Scalar S, Dimension D>
constexpr result<aabb<S, D>> try_expand(const aabb<S, D>& box,
                                        const std::type_identity_t<S>& margin) {
  return detail::grown(box, margin, false);
}

template <Scalar S, Dimension D>
constexpr aabb<S, D> expand(const aabb<S, D>& box, const std::type_identity_t<S>& margin) {
  return try_expand(box, margin).value();
}

/// Keeps the part that is in range.
template <Scalar S, Dimension D>
constexpr result<aabb<S, D>> try_expand_clipped(const aabb<S, D>& box,
                                                const std::type_identity_t<S>& margin) {
  return detail::grown(box, margin, true);
}

template <Scalar S, Dimension D>
constexpr aabb<S, D> expand_clipped(const aabb<S, D>& box, const std::type_identity_t<S>& margin) {
  return try_expand_clipped(box, margin).value();
}

/// The point of the box nearest to p.
template <Scalar S, Dimension D>
constexpr vec<S, D> clamp(const vec<S, D>& p, const aabb<S, D>& box) {
  detail::require_finite(p);
  return detail::without_negative_zero(
      detail::lower_corner(detail::upper_corner(p, box.min()), box.max()));
}

/// The point of the box's boundary nearest to p. Ties go to the lowest axis, then to `min`.
template <Scalar S, Dimension D>
constexpr vec<S, D> project_to_surface(const vec<S, D>& p, const aabb<S, D>& box) {
  vec<S, D> out = clamp(p, box);
  const auto wall = [&](std::size_t face) {
    return (face % 2 == 0 ? box.min() : box.max())[face / 2];
  };
  const std::size_t nearest = detail::decide<S>([&](auto lift) {
    const auto depth = [&](std::size_t face) {
      return abs(lift.offset(wall(face), out[face / 2]));
    };
    std::size_t best = 0;
    for (std::size_t face = 1; face < 2 * D::size; ++face) {
      if (lift.sign(depth(face) - depth(best)) < 0) best = face;
    }
    return best;
  });
  out[nearest / 2] = wall(nearest);
  return detail::without_negative_zero(out);
}

}  // namespace graze
