// Two boxes are apart if a face normal of one, or in 3D the cross product of an edge of each,
// separates them.
#pragma once

#include <graze/query/closed/axes.hpp>

#include <array>
#include <cstddef>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <bool Strict, Scalar S, Dimension D>
constexpr bool closed_form(const aabb<S, D>& a, const aabb<S, D>& b) {
  if constexpr (Ieee<S>) {
    // A difference keeps its sign unless it is flushed to zero, and these need no branch.
    const auto gap = [&](std::size_t i) {
      return number::highest_of(a.min()[i] - b.max()[i], b.min()[i] - a.max()[i]);
    };
    if (!std::is_constant_evaluated()) {
      const S most = number::highest_of(gap(0), gap(1), gap(D::size - 1));
      if (number::size_of(most) > 0) [[likely]] {
        return most < 0;
      }
    }
  }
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
  turn<decltype(abs(relative.norm)), N> size;
  GRAZE_UNROLL
  for (std::size_t i = 0; i < N; ++i) size.rows[i] = abs(relative.rows[i]);
  if (separates<Strict>(lift, (abs(offset) - half_a) * relative.norm - size * half_b)) return false;
  auto gaps = abs(relative.back(offset)) - (half_b * relative.norm + size.back(half_a));
  if (separates<Strict>(lift, gaps)) return false;
  if constexpr (N == 3) {
    if (aligned()) return true;
    // Row i is the first box's axis i as the second sees it.
    const auto across = [&](std::size_t i) {
      const std::size_t k = (i + 1) % 3, l = (i + 2) % 3;
      const auto& rows = relative.rows;
      auto radii = (size.rows[l] * half_a[k] + size.rows[k] * half_a[l]) +
                   shadow_across(half_b, size.rows[i]);
      return separates_across<Strict>(lift, abs(rows[k] * offset[l] - rows[l] * offset[k]) - radii,
                                      rows[i]);
    };
    if constexpr (StaticFilter<Lift>) return !(across(0) || across(1) || across(2));
    for (std::size_t i = 0; i < N; ++i) {
      if (across(i)) return false;
    }
  }
  return true;
}

/// The opposite rotation.
template <class T, std::size_t N>
constexpr auto conjugate(const std::array<T, N>& q) {
  using part = decltype(-q[0]);
  if constexpr (N == 2) {
    return std::array<part, N>{-q[0], q[1]};
  } else {
    return std::array<part, N>{-q[0], q[1], q[2], q[3]};
  }
}

/// Whether they are equal, or turn about one axis of the world.
template <Scalar S, Dimension D>
constexpr bool plainly_aligned(const rotation<S, D>& p, const rotation<S, D>& q) {
  const auto used = [](const S& a, const S& b) { return sign(a) != 0 || sign(b) != 0 ? 1 : 0; };
  return used(p.x(), q.x()) + used(p.y(), q.y()) + used(p.z(), q.z()) <= 1 || p == q;
}

template <bool Strict, Box A, Scalar S, Dimension D>
constexpr bool closed_form(const A& a, const obb<S, D>& b) {
  const auto formula = []<class Lift>(Lift lift, const auto& p, const auto& q) {
    auto [frame, center, half] = view_of(lift, p, q.center());
    auto other = pooled(lift(q.half_extents())) * frame.norm;
    if constexpr (Unturned<Lift>) {
      return !separates<Strict>(lift, abs(center) - (half + other));
    } else {
      auto second = number::pooled(lift_rotation(lift, q.rotation()));
      if constexpr (Is<A, aabb>) {
        return no_axis_separates<Strict>(lift, turn_of(second), center, half, other,
                                         [&] { return plainly_aligned({}, q.rotation()); });
      } else {
        auto undo = conjugate(number::pooled(lift_rotation(lift, p.rotation())));
        return no_axis_separates<Strict>(
            lift, turn_of(product(undo, second)), center, half, other,
            [&] { return plainly_aligned(p.rotation(), q.rotation()); });
      }
    }
  };
  return settle(formula, a, b);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
