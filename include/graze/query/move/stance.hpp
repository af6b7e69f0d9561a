// A moving shape at one of its places, made without allocating.
#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/move/neighbours.hpp>
#include <graze/query/move/rod_on_facet.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// Makes a core that of `translated(shape, displacement)`, which may point to `displacement`. False
/// if a place would leave the range, or rounding would leave a cylinder or cone no length.
template <Scalar S, Dimension D>
GRAZE_NOINLINE bool displace(core<S, D>& shape, const vec<S, D>& displacement) {
  const auto move = [&](vec<S, D>& p) {
    const auto sum = sum_of(p, displacement);
    p = sum.value;
    return !sum.saturated;
  };
  if (shape.frame_count > 0) {
    vec<S, D> position = shape.origin();
    if (!move(position)) return false;
    shape.frames[1] = {position, shape.frames[1].rotation()};
    return true;
  }
  if (shape.kind == layout::box) {
    if (!move(shape.held[0]) || !move(shape.held[1])) return false;
    shape.solid =
        every_axis<D>([&](std::size_t k) { return less(shape.held[0][k], shape.held[1][k]); });
    return true;
  }
  if (holds_its_vertices(shape)) {
    for (std::size_t i = 0; i < static_cast<std::size_t>(shape.vertex_count); ++i) {
      if (!move(shape.held[i])) return false;
    }
    return shape.curves == nullptr || compare(shape.held[0], shape.held[1]) != 0;
  }
  for (int i = 0; i < shape.vertex_count; ++i) {
    const vec<S, D> place = shape.from_planes() ? shape.origin() : shape.vertex(i);
    vec<S, D> sum = place;
    if (!move(sum)) return false;
    if (sums_are_exact<S> || shape.dented || shape.has_lines() || is_sum(sum, place, displacement))
      continue;
    shape.solid = false;
    shape.dented = true;
  }
  shape.shift = &displacement;
  return true;
}

/// A box moved by two offsets, rounded outward. An end at the range's limit stays there.
template <Scalar S, Dimension D>
GRAZE_WHOLE aabb<S, D> stretched(const aabb<S, D>& box, const vec<S, D>& low,
                                 const vec<S, D>& high) {
  const auto end = [](const vec<S, D>& p, const vec<S, D>& by, bool is_low) {
    return make_vec<D>([&](std::size_t k) -> S {
      if (is_range_end(p[k], is_low)) return p[k];
      return sum_of(p[k], by[k], is_low ? rounding::down : rounding::up).value;
    });
  };
  return aabb<S, D>::from_min_max(end(box.min(), low, true), end(box.max(), high, false));
}

/// The corners of the box round the places that a translation changes.
template <Scalar S, Dimension D>
std::array<vec<S, D>, 2> stored_ends(const core<S, D>& shape) {
  if (shape.frame_count > 0 || shape.from_planes()) return {shape.origin(), shape.origin()};
  return shape.vertex_box();
}

template <Scalar S, Dimension D>
class moving_parts;

/// The shape as it was given, and what all its stances share.
template <Scalar S, Dimension D>
struct movable {
  core<S, D> shape;
  /// For a bounded shape in a frame, or a bounded compound: its box, less its origin.
  std::optional<aabb<S, D>> extent;
  plane_filter<S, D> filter;
  /// For a compound. Its `shape` only stands for their stored places, and meets nothing.
  const moving_parts<S, D>* parts = nullptr;
  /// For a piece of a compound, counted from 1.
  std::size_t number;

  static constexpr std::size_t gate = ~std::size_t{0};

  GRAZE_NOINLINE explicit movable(const core<S, D>& given, std::size_t part = 0)
      : shape(given), number(part) {
    // A borrowed list moves by a frame, so it needs one from the start.
    if (shape.borrowed && shape.frame_count == 0) shape.place_in({});
    if (shape.frame_count > 0 && shape.direction_count == 0) {
      core<S, D> centred = shape;
      centred.frames[1] = {{}, shape.frames[1].rotation()};
      extent = as_window(core_bounds(centred));
      if (extent && has_open_end(*extent)) extent.reset();
    }
    if (const auto box = box_round(shape)) filter.prepare(shape, *box);
  }

  movable(const core<S, D>& places, const std::optional<aabb<S, D>>& box,
          const moving_parts<S, D>& all)
      : shape(places), parts(&all), number(0) {
    if (box) extent = stretched(*box, reversed(shape.origin()), reversed(shape.origin()));
    if (extent && has_open_end(*extent)) extent.reset();
  }

  /// Moves a copy of `shape`, as `displace` does.
  [[nodiscard]] bool move(core<S, D>& copy, const vec<S, D>& displacement) const {
    if (!displace(copy, displacement)) return false;
    return parts == nullptr || !parts->may_collapse() || !parts->any({}, [&](const movable& own) {
      core<S, D> moved = own.shape;
      return !displace(moved, displacement);
    });
  }

  /// For the shape at any of its places.
  [[nodiscard]] std::optional<aabb<S, D>> box_round(const core<S, D>& placed) const {
    if (extent) return stretched(*extent, placed.origin(), placed.origin());
    if (parts != nullptr) return std::nullopt;
    if (!is_bare_rod(placed) || sign(placed.margin) != 0) return whole_bounds(placed);
    const vec<S, D>&a = placed.held[0], &b = placed.held[placed.vertex_count == 1 ? 0 : 1];
    const auto reach = make_vec<D>([&](std::size_t) { return placed.radius; });
    return stretched(aabb<S, D>::from_min_max(a, b), reversed(reach), reach);
  }

  GRAZE_NOINLINE static std::optional<aabb<S, D>> whole_bounds(const core<S, D>& placed) {
    return as_window(core_bounds(placed));
  }

  /// Whether a stored copy is the exact shape, moved as its origin is.
  [[nodiscard]] bool is_rigid() const {
    return sums_are_exact<S> || shape.frame_count > 0 ||
           (shape.vertex_count == 1 && !shape.from_planes());
  }
};

/// Every place is a displacement from where the shape began, since floating-point translations do
/// not add up.
template <Scalar S, Dimension D>
struct stance {
  using V = vec<S, D>;

  const movable<S, D>* body;
  V place;
  core<S, D> shape;
  /// If false, it has nothing but its place.
  bool exists;
  /// None if no box holds the shape.
  std::optional<aabb<S, D>> box{};
  /// A step that is sure to move every point of the shape.
  S unit{};

  GRAZE_WHOLE stance(const movable<S, D>& given, const V& displacement)
      : body(&given),
        place(displacement),
        shape(given.shape),
        exists(is_zero(place) || given.move(shape, place)) {
    if (!exists) return;
    box = given.box_round(shape);
    S size = greater(largest(place), largest(shape.origin()));
    if (box && shape.direction_count == 0)
      size = greater(size, greater(largest(box->min()), largest(box->max())));
    if (given.parts != nullptr) size = greater(size, largest(shape.held[1]));
    unit = scalar_policy<S>::spacing(size);
  }

  stance(const stance&) = delete;
  stance& operator=(const stance&) = delete;
  ~stance() = default;

  [[nodiscard]] V centre() const { return box ? box->center() : shape.origin(); }

  /// What is no further away than this is touched, to within rounding.
  [[nodiscard]] S nearness() const { return doubled(unit, 4); }

  /// A box round all that the shape passes on its way to `to`, grown by `margin`.
  [[nodiscard]] GRAZE_WHOLE std::optional<aabb<S, D>> window(const V& to, const S& margin) const {
    if (!box) return std::nullopt;
    V low, high;
    for (std::size_t k = 0; k < D::size; ++k) {
      const int way = compare(to[k], place[k]);
      const measured<S> step =
          sum_of(to[k], negative(place[k]), way < 0 ? rounding::down : rounding::up);
      if (step.saturated || is_range_end(place[k], true)) return std::nullopt;
      low[k] = sum_of(way < 0 ? step.value : S{0}, negative(margin), rounding::down).value;
      high[k] = sum_of(way > 0 ? step.value : S{0}, margin, rounding::up).value;
    }
    return stretched(*box, low, high);
  }
};

}  // namespace GRAZE_PER_TARGET::detail
