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

/// `relative` holds the second box's axes as the first sees them. `seen_a` and `seen_b` are the
/// offset between the centres in each box's axes, times the norm of `relative`.
template <bool Strict, class Lift, class T, std::size_t N, class SeenA, class SeenB, class HalfA,
          class HalfB>
constexpr bool no_axis_separates(Lift lift, const turn<T, N>& relative, const SeenA& seen_a,
                                 const SeenB& seen_b, const HalfA& half_a, const HalfB& half_b) {
  const auto& rows = relative.rows;
  turn<decltype(abs(relative.norm)), N> size;
  for (std::size_t i = 0; i < N; ++i) size.rows[i] = abs(rows[i]);
  const auto separates = [&](const auto& gap) { return !closes<Strict>(lift.sign(gap)); };

  GRAZE_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    if (separates(abs(seen_a[i]) - (half_a[i] * relative.norm + dot(size.rows[i], half_b)))) {
      return false;
    }
  }
  const auto shadow = size.back(half_a);
  GRAZE_UNROLL
  for (std::size_t j = 0; j < N; ++j) {
    if (separates(abs(seen_b[j]) - (half_b[j] * relative.norm + shadow[j]))) return false;
  }
  if constexpr (N == 3) {
    GRAZE_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      GRAZE_UNROLL
      for (std::size_t j = 0; j < N; ++j) {
        const std::size_t k = (i + 1) % 3, l = (i + 2) % 3, m = (j + 1) % 3, n = (j + 2) % 3;
        const auto radii = (half_a[k] * size.rows[l][j] + half_a[l] * size.rows[k][j]) +
                           (half_b[m] * size.rows[i][n] + half_b[n] * size.rows[i][m]);
        const auto gap =
            abs(seen_a[l] * rows[k][j] - seen_a[k] * rows[l][j]) - radii * relative.norm;
        // Parallel edges give no axis, and a gap of zero that must not count.
        if (separates(gap) && (!Strict || lift.sign(size.rows[k][j] + size.rows[l][j]) > 0)) {
          return false;
        }
      }
    }
  }
  return true;
}

template <bool Strict, Scalar S, Dimension D>
constexpr bool closed_form(const obb<S, D>& a, const obb<S, D>& b) {
  return decide<S>(
      [](auto lift, const obb<S, D>& p, const obb<S, D>& q) {
        const auto first = turn_of(lift, p.rotation());
        const auto second = turn_of(lift, q.rotation());
        const auto relative = turn_of(product(lift_rotation(lift, p.rotation().inverse()),
                                              lift_rotation(lift, q.rotation())));
        const auto offset = lift.offset(p.center(), q.center());
        return no_axis_separates<Strict>(lift, relative, first.back(offset) * second.norm,
                                         second.back(offset) * first.norm, lift(p.half_extents()),
                                         lift(q.half_extents()));
      },
      a, b);
}

template <bool Strict, Scalar S, Dimension D>
constexpr bool closed_form(const aabb<S, D>& a, const obb<S, D>& b) {
  return decide<S>(
      [](auto lift, const aabb<S, D>& p, const obb<S, D>& q) {
        const auto relative = turn_of(lift, q.rotation());
        const auto offset =
            scaled<-1>(lift.offset(p.min(), q.center()) + lift.offset(p.max(), q.center()));
        return no_axis_separates<Strict>(
            lift, relative, offset * relative.norm, relative.back(offset),
            scaled<-1>(lift.offset(p.min(), p.max())), lift(q.half_extents()));
      },
      a, b);
}

}  // namespace graze::detail
