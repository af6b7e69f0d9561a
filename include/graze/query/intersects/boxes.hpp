// Two boxes are apart if a face normal of one, or in 3D the cross product of an edge of each,
// separates them.
#pragma once

#include <graze/query/forms.hpp>

#include <array>
#include <cstddef>

namespace graze::detail {

template <bool Strict, Scalar S, Dimension D>
constexpr bool closed_form(const aabb<S, D>& a, const aabb<S, D>& b) {
  return every_axis<D>([&](std::size_t i) {
    return Strict ? less(a.min()[i], b.max()[i]) && less(b.min()[i], a.max()[i])
                  : !less(b.max()[i], a.min()[i]) && !less(a.max()[i], b.min()[i]);
  });
}

/// `relative` holds the second box's axes as the first sees them, and `offset` the second's centre.
/// If the boxes are `aligned` on an axis, every edge axis repeats a face normal.
template <bool Strict, class Lift, class T, std::size_t N, class Offset, class HalfA, class HalfB,
          class Aligned>
constexpr bool no_axis_separates(Lift lift, const turn<T, N>& relative, const Offset& offset,
                                 const HalfA& half_a, const HalfB& half_b, const Aligned& aligned) {
  const auto& rows = relative.rows;
  turn<decltype(abs(relative.norm)), N> size;
  GRAZE_UNROLL
  for (std::size_t i = 0; i < N; ++i) size.rows[i] = abs(rows[i]);
  const auto separates = [&](const auto& gap) { return !lift.template below<Strict>(gap); };

  GRAZE_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    if (separates((abs(offset[i]) - half_a[i]) * relative.norm - dot(size.rows[i], half_b))) {
      return false;
    }
  }
  const auto gaps = abs(relative.back(offset)) - (half_b * relative.norm + size.back(half_a));
  GRAZE_UNROLL
  for (std::size_t j = 0; j < N; ++j) {
    if (separates(gaps[j])) return false;
  }
  if constexpr (N == 3) {
    if (aligned()) return true;
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      GRAZE_UNROLL
      for (std::size_t j = 0; j < N; ++j) {
        const std::size_t k = (i + 1) % 3, l = (i + 2) % 3, m = (j + 1) % 3, n = (j + 2) % 3;
        const auto radii = (half_a[k] * size.rows[l][j] + half_a[l] * size.rows[k][j]) +
                           (half_b[m] * size.rows[i][n] + half_b[n] * size.rows[i][m]);
        const auto gap = abs(offset[l] * rows[k][j] - offset[k] * rows[l][j]) - radii;
        // Parallel edges give no axis, and a gap of zero that must not count.
        if (separates(gap) && (!Strict || lift.sign(size.rows[k][j] + size.rows[l][j]) > 0)) {
          return false;
        }
      }
    }
  }
  return true;
}

/// Whether they are equal, or turn about one axis of the world.
template <Scalar S, Dimension D>
constexpr bool plainly_aligned(const rotation<S, D>& p, const rotation<S, D>& q) {
  const auto used = [](const S& a, const S& b) { return sign(a) != 0 || sign(b) != 0 ? 1 : 0; };
  return used(p.x(), q.x()) + used(p.y(), q.y()) + used(p.z(), q.z()) <= 1 || p == q;
}

template <bool Strict, Scalar S, Dimension D>
constexpr bool closed_form(const obb<S, D>& a, const obb<S, D>& b) {
  return decide<S>(
      [](auto lift, const obb<S, D>& p, const obb<S, D>& q) {
        const auto undo = number::pooled(lift_rotation(lift, p.rotation().inverse()));
        const auto first = turn_of(undo);
        const auto relative =
            turn_of(product(undo, number::pooled(lift_rotation(lift, q.rotation()))));
        // Every length is times the first norm.
        return no_axis_separates<Strict>(
            lift, relative, first * pooled(lift.offset(p.center(), q.center())),
            pooled(lift(p.half_extents())) * first.norm,
            pooled(lift(q.half_extents())) * first.norm,
            [&] { return plainly_aligned(p.rotation(), q.rotation()); });
      },
      a, b);
}

template <bool Strict, Scalar S, Dimension D>
constexpr bool closed_form(const aabb<S, D>& a, const obb<S, D>& b) {
  return decide<S>(
      [](auto lift, const aabb<S, D>& p, const obb<S, D>& q) {
        const auto offset =
            scaled<-1>(lift.offset(p.min(), q.center()) + lift.offset(p.max(), q.center()));
        return no_axis_separates<Strict>(
            lift, turn_of(number::pooled(lift_rotation(lift, q.rotation()))), pooled(offset),
            pooled(scaled<-1>(lift.offset(p.min(), p.max()))), pooled(lift(q.half_extents())),
            [&] { return plainly_aligned({}, q.rotation()); });
      },
      a, b);
}

}  // namespace graze::detail
