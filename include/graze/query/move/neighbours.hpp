// The representable displacements round a rounded one, in the order in which moves try them.
#pragma once

#include <graze/query/convex/body.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// x·2^times, or the end of the range.
template <Scalar S>
GRAZE_WHOLE constexpr S doubled(S x, int times = 1) {
  for (; times > 0; --times) x = sum_of(x, x).value;
  return x;
}

template <Scalar S, Dimension D>
constexpr S largest(const vec<S, D>& v) {
  S out{0};
  for (std::size_t k = 0; k < D::size; ++k) out = greater(out, magnitude(v[k]));
  return out;
}

/// Whether they differ by no more than `most` on any axis.
template <Scalar S, Dimension D>
constexpr bool are_within(const vec<S, D>& p, const vec<S, D>& q, const S& most) {
  return every_axis<D>([&](std::size_t k) {
    return !less(sum_of(lesser(p[k], q[k]), most).value, greater(p[k], q[k]));
  });
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr S distance_between(const vec<S, D>& p, const vec<S, D>& q) {
  return measure<S>([&](auto lift) { return length_of(lift, lift.offset(p, q)); });
}

/// The sign of |p - to| - |q - to|.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr int compare_distances(const vec<S, D>& p, const vec<S, D>& q,
                                               const vec<S, D>& to) {
  return decide<S>([&](auto lift) {
    return lift.sign(dot(lift.offset(q, p), lift.offset(to, p) + lift.offset(to, q)));
  });
}

/// The first axis on which the two lie furthest apart.
template <Scalar S, Dimension D>
constexpr std::size_t major_axis(const vec<S, D>& from, const vec<S, D>& to) {
  return decide<S>([&](auto lift) {
    const auto size = abs(lift.offset(from, to));
    std::size_t major = 0;
    for (std::size_t k = 1; k < D::size; ++k)
      major = lift.sign(size[k] - size[major]) > 0 ? k : major;
    return major;
  });
}

/// The point of the way that is `retreat` short of `reach` on axis k; at the least, `from`.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr vec<S, D> short_of(const vec<S, D>& from, const vec<S, D>& to,
                                            std::size_t k, const S& reach, const S& retreat) {
  // A retreat that has stopped growing is at the end of the range.
  if (!less(retreat, doubled(retreat))) return from;
  return search<S>([&](auto lift) {
    const auto way = lift.offset(from, to);
    const auto part = abs(lift.offset(from[k], reach)) - lift(retreat);
    if (lift.sign(part) <= 0) return from;
    return round_vec(lift, over(lift(from) * abs(way[k]) + way * part, abs(way[k]))).value;
  });
}

/// The least step on each axis that is sure to move every stored place of the shape, once it has
/// been displaced. It is one raw unit for fixed point.
template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr vec<S, D> grain_of(const core<S, D>& shape,
                                            const vec<S, D>& displacement) {
  const auto spacing = [](const S& x) { return scalar_policy<S>::spacing(x); };
  vec<S, D> grain = make_vec<D>([&](std::size_t k) { return spacing(displacement[k]); });
  const bool one_place = shape.frame_count > 0 || shape.from_planes();
  for (int i = 0; i < (one_place ? 1 : shape.vertex_count); ++i) {
    const vec<S, D> place = one_place ? shape.origin() : shape.vertex(i);
    const vec<S, D> end = moved_point(place, displacement).value_or(place);
    for (std::size_t k = 0; k < D::size; ++k) grain[k] = greater(grain[k], spacing(end[k]));
  }
  return grain;
}

template <Scalar S, Dimension D>
constexpr vec<S, D> reversed(const vec<S, D>& v) {
  return make_vec<D>([&](std::size_t k) { return negative(v[k]); });
}

/// The first of `center` and its neighbours that `accept` takes. They differ from it by `step` or
/// its opposite on no axis, then one, two and three; `step` goes first, and lower axes do.
template <Scalar S, Dimension D, class Accept>
constexpr std::optional<vec<S, D>> first_neighbour(const vec<S, D>& center, const vec<S, D>& step,
                                                   const Accept& accept) {
  constexpr int choices = D::size == 2 ? 9 : 27;
  for (int wanted = 0; wanted <= static_cast<int>(D::size); ++wanted) {
    for (int code = 0; code < choices; ++code) {
      vec<S, D> offset;
      int changed = 0;
      int digits = code;
      for (std::size_t k = 0; k < D::size; ++k, digits /= 3) {
        if (digits % 3 == 0) continue;
        offset[k] = digits % 3 == 1 ? step[k] : negative(step[k]);
        ++changed;
      }
      if (changed != wanted) continue;
      const auto candidate = moved_point(center, offset);
      if (candidate && accept(*candidate)) return *candidate;
    }
  }
  return std::nullopt;
}

}  // namespace GRAZE_PER_TARGET::detail
