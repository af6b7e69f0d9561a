// Boxes and balls round vertices and models. All round outward, and a box is clipped to the range.
#pragma once

#include <graze/shape/aabb_operations.hpp>
#include <graze/shape/ball.hpp>
#include <graze/shape/convex.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET {

template <Spatial T>
using box_for = aabb<scalar_of<T>, dimension_of<T>>;

/// A mesh or an instance: it has a box in its own space.
template <class T>
concept Model = Spatial<T> && requires(const T model) {
  { model.model_box() } -> std::convertible_to<box_for<T>>;
};

namespace detail {

template <class R>
using scalar_in = scalar_of<item_of<R>>;

/// A box from the ends that `end(lift, low)` returns.
template <Scalar S, Dimension D, class F>
constexpr aabb<S, D> box_between(const F& end) {
  const auto corner = [&](bool low) {
    return measure_vec<S>([&](auto lift) { return end(lift, low); },
                          low ? rounding::down : rounding::up);
  };
  return aabb<S, D>::from_min_max(corner(true), corner(false));
}

/// The larger of |a| and |b| on each axis.
template <class Column>
constexpr auto further_of(const Column& a, const Column& b) {
  return scaled<-1>(abs(a + b) + abs(a - b));
}

/// The union of `box_of(item)`, or its first error; `too_few_vertices` if there are no items.
template <class Box, class R, class F>
constexpr result<Box> merge_each(R&& items, const F& box_of) {
  std::optional<Box> all;
  for (auto&& item : items) {
    const result<Box> box = box_of(item);
    if (!box) return box;
    all = all ? merge(*all, *box) : *box;
  }
  if (!all) return errc::too_few_vertices;
  return *all;
}

}  // namespace detail

/// The box with `margin` added to each full extent, half on each side.
/// Errors: `not_finite`, `negative_size`.
template <Scalar S, Dimension D>
constexpr result<aabb<S, D>> try_padded(const aabb<S, D>& box,
                                        const std::type_identity_t<S>& margin) {
  if (!is_finite(margin)) return errc::not_finite;
  if (detail::sign(margin) < 0) return errc::negative_size;
  if (detail::sign(margin) == 0) return box;
  const auto all = detail::make_vec<D>([&](std::size_t) { return margin; });
  return detail::box_between<S, D>([&](auto lift, bool low) {
    return detail::over(lift(low ? box.min() : box.max()) + negated_if(low, scaled<-1>(lift(all))));
  });
}

template <Scalar S, Dimension D>
constexpr aabb<S, D> padded(const aabb<S, D>& box, const std::type_identity_t<S>& margin) {
  return try_padded(box, margin).value();
}

/// The least box round the points, `padded`. No points is `too_few_vertices`.
template <PointRange R, class Box = box_for<detail::item_of<R>>>
constexpr result<Box> try_bounds_of(R&& points, const scalar_of<Box>& margin = scalar_of<Box>{0}) {
  const auto tight =
      detail::merge_each<Box>(points, [](const auto& p) { return Box::try_make(p, p); });
  return tight ? try_padded(*tight, margin) : tight;
}

template <PointRange R, class S = detail::scalar_in<R>>
constexpr auto bounds_of(R&& points, const std::type_identity_t<S>& margin = S{0}) {
  return try_bounds_of(points, margin).value();
}

/// The box over the frames of an animation, each a range of points.
template <class R, class Box = box_for<detail::item_of<detail::item_of<R>>>>
  requires PointRange<detail::item_of<R>>
constexpr result<Box> try_bounds_over(R&& frames,
                                      const scalar_of<Box>& margin = scalar_of<Box>{0}) {
  const auto tight =
      detail::merge_each<Box>(frames, [](auto& points) { return try_bounds_of(points); });
  return tight ? try_padded(*tight, margin) : tight;
}

template <class R, class S = detail::scalar_in<detail::item_of<R>>>
  requires PointRange<detail::item_of<R>>
constexpr auto bounds_over(R&& frames, const std::type_identity_t<S>& margin = S{0}) {
  return try_bounds_over(frames, margin).value();
}

/// A range of `pose`s for the points of `R`.
template <class Poses, class R>
concept PosesFor = std::same_as<detail::item_of<Poses>,
                                pose<detail::scalar_in<R>, dimension_of<detail::item_of<R>>>>;

/// The box round the points in each of several rigid poses. It reads them once for each pose.
template <PointRange R, PosesFor<R> Poses, class Box = box_for<detail::item_of<R>>>
constexpr result<Box> try_bounds_over(R&& points, Poses&& poses,
                                      const scalar_of<Box>& margin = scalar_of<Box>{0}) {
  const auto tight = detail::merge_each<Box>(poses, [&](const auto& frame) {
    return detail::merge_each<Box>(points, [&](const auto& p) -> result<Box> {
      if (!is_finite(p)) return errc::not_finite;
      return detail::box_between<scalar_of<Box>, dimension_of<Box>>([&](auto lift, bool) {
        const auto turn = detail::turn_of(lift, frame.rotation());
        return detail::over(turn * lift(p) + lift(frame.position()) * turn.norm, turn.norm);
      });
    });
  });
  return tight ? try_padded(*tight, margin) : tight;
}

template <PointRange R, PosesFor<R> Poses, class S = detail::scalar_in<R>>
constexpr auto bounds_over(R&& points, Poses&& poses,
                           const std::type_identity_t<S>& margin = S{0}) {
  return try_bounds_over(points, poses, margin).value();
}

/// The least ball that holds the box at any rotation about its `center()`; `out_of_range` if the
/// radius does not fit.
template <Scalar S, Dimension D>
constexpr result<ball<S, D>> try_any_rotation_ball(const aabb<S, D>& box) {
  const vec<S, D> center = box.center();
  const auto formula = [&](auto lift) {
    return detail::length_of(
        lift, detail::further_of(lift.offset(center, box.min()), lift.offset(center, box.max())));
  };
  const measured<S> radius = detail::measure<S>(formula, rounding::up);
  if (radius.saturated) return errc::out_of_range;
  return ball<S, D>::try_make(center, radius.value);
}

template <Scalar S, Dimension D>
constexpr ball<S, D> any_rotation_ball(const aabb<S, D>& box) {
  return try_any_rotation_ball(box).value();
}

/// The cube round `any_rotation_ball`, with its error.
template <Scalar S, Dimension D>
constexpr result<aabb<S, D>> try_any_rotation_cube(const aabb<S, D>& box) {
  const auto round = try_any_rotation_ball(box);
  if (!round) return round.error();
  return expand_clipped(aabb<S, D>::from_min_max(round->center(), round->center()),
                        round->radius());
}

template <Scalar S, Dimension D>
constexpr aabb<S, D> any_rotation_cube(const aabb<S, D>& box) {
  return try_any_rotation_cube(box).value();
}

/// The least box round the models' own boxes, in model space. No models is `too_few_vertices`.
template <class R>
  requires Model<detail::item_of<R>>
constexpr result<box_for<detail::item_of<R>>> try_combined_model_box(R&& models) {
  return detail::merge_each<box_for<detail::item_of<R>>>(
      models, [](const auto& model) { return model.model_box(); });
}

template <class R>
  requires Model<detail::item_of<R>>
constexpr box_for<detail::item_of<R>> combined_model_box(R&& models) {
  return try_combined_model_box(models).value();
}

/// The least box round the models' `bounds`, in the world. No models is `too_few_vertices`.
template <class R>
  requires Model<detail::item_of<R>>
constexpr result<box_for<detail::item_of<R>>> try_combined_bounds(R&& models) {
  return detail::merge_each<box_for<detail::item_of<R>>>(
      models, [](const auto& model) { return bounds(model); });
}

template <class R>
  requires Model<detail::item_of<R>>
constexpr box_for<detail::item_of<R>> combined_bounds(R&& models) {
  return try_combined_bounds(models).value();
}

/// The scale that gives the box the wanted size, each component rounded once; a negative size
/// mirrors. A flat axis has scale 1 if the wanted size is 0, and is `degenerate` otherwise. Other
/// errors: `not_finite`, `out_of_range`.
template <Scalar S, Dimension D>
constexpr result<vec<S, D>> try_scale_for_size(const aabb<S, D>& box, const vec<S, D>& size) {
  if (!is_finite(size)) return errc::not_finite;
  vec<S, D> out;
  for (std::size_t k = 0; k < D::size; ++k) {
    if (detail::compare(box.min()[k], box.max()[k]) == 0) {
      if (detail::sign(size[k]) != 0) return errc::degenerate;
      out[k] = S{1};
      continue;
    }
    const measured<S> factor = detail::measure<S>([&](auto lift) {
      return number::quotient(lift(size[k]), lift.offset(box.min()[k], box.max()[k]));
    });
    if (factor.saturated) return errc::out_of_range;
    out[k] = factor.value;
  }
  return out;
}

template <Scalar S, Dimension D>
constexpr vec<S, D> scale_for_size(const aabb<S, D>& box, const vec<S, D>& size) {
  return try_scale_for_size(box, size).value();
}

}  // namespace GRAZE_PER_TARGET
