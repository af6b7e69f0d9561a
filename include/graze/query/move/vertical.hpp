// Heights and slopes, as a character's `up` measures them.
#pragma once

#include <graze/query/move/active_set.hpp>
#include <graze/query/move/supporting_plane.hpp>

#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// v / |v|, rounded once; none for zero.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<vec<S, D>> direction_of(const vec<S, D>& v) {
  if (is_along_axis(v)) return make_vec<D>([&](std::size_t k) { return S(sign(v[k])); });
  return search<S>([&](auto lift) { return rounded_unit(lift, lift(v)); });
}

template <Scalar S, Dimension D>
struct vertical {
  using V = vec<S, D>;

  /// Of unit length.
  V up;
  /// The least part that a walkable normal has along `up`.
  S least_rise;

  [[nodiscard]] S rise_of(const V& v) const { return rounded_dot(v, up); }
  [[nodiscard]] bool is_walkable(const V& normal) const {
    return !less(rise_of(normal), least_rise);
  }

  /// p + height·up
  [[nodiscard]] GRAZE_NOINLINE V raised(const V& p, const S& height) const {
    if (!is_along_axis(up))
      return measure_vec<S>([&](auto lift) { return over(lift(p) + lift(up) * lift(height)); });
    const std::size_t k = largest_axis(up);
    V out = p;
    out[k] = sum_of(p[k], sign(up[k]) > 0 ? height : negative(height)).value;
    return out;
  }

  /// How far `to` is above `from`.
  [[nodiscard]] GRAZE_NOINLINE S height_of(const V& from, const V& to) const {
    return measure<S>([&](auto lift) { return dot(lift.offset(from, to), lift(up)); });
  }

  /// `target`, at the height of p.
  [[nodiscard]] V level_with(const V& p, const V& target) const {
    if (!is_along_axis(up)) return raised(target, height_of(target, p));
    V out = target;
    out[largest_axis(up)] = p[largest_axis(up)];
    return out;
  }

  /// From p to `target`, as seen from above.
  [[nodiscard]] S gap(const V& p, const V& target) const {
    return distance_between(p, level_with(p, target));
  }

  /// Of two points that may be missing, the higher or, if not `is_higher`, the lower.
  [[nodiscard]] std::optional<V> outer(const std::optional<V>& p, const std::optional<V>& q,
                                       bool is_higher) const {
    return !p || (q && sign(height_of(*p, *q)) == (is_higher ? 1 : -1)) ? q : p;
  }

  /// The point straight above p on a walkable plane, or p if that is above it.
  [[nodiscard]] GRAZE_NOINLINE V onto(const constraint_plane<S, D>& ground, const V& p) const {
    const S height = measure<S>([&](auto lift) {
      return number::quotient(ground.lack(lift, p), dot(lift(ground.normal), lift(up)));
    });
    return sign(height) > 0 ? raised(p, height) : p;
  }
};

}  // namespace GRAZE_PER_TARGET::detail
