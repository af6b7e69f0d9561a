// The support of a rod's part in a slab.
//
// It is the support of an end, if that lies in the slab. Otherwise it lies in one of the slab's two
// planes: on an end there, or on a line of the side whose tangent plane cuts the slab at right
// angles to the direction. All of these are points of the shape, so the best of them is the answer.
#pragma once

#include <graze/query/slab/cuts.hpp>
#include <graze/query/slab/range.hpp>
#include <graze/query/slab/rod.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail::cuts {

template <class Lift, class T>
class clipped_rod {
  using V = triple<T>;

 public:
  std::optional<root_point<T>> best;

  /// `sizes` holds the slab's bottom and top, and the radius.
  clipped_rod(Lift lift, const V& direction, const V& sizes, bool thin)
      : lift_(lift),
        direction_(direction),
        across_{direction.z, T{}, -direction.x},
        levels_{sizes.x, sizes.y},
        radius_(sizes.z),
        thin_(thin) {}

  GRAZE_NOINLINE void search(form kind, const V& first, const V& second) {
    const V axis = second - first;
    // Of a ball, only the great circle in the upright plane along the direction matters.
    const V& facing = kind == form::straight ? across_ : axis;
    try_end(first, facing);
    if (kind == form::cone) {
      offer_if_within(point_at(second));
      for_each_spoke(lift_, axis, radius_, across_ * length_squared(axis),
                     -(radius_ * radius_ * dot(axis, across_)),
                     [&](const root_point<T>& w) { try_side(slant(second, -axis, w)); });
    } else if (lift_.sign(length_squared(axis)) > 0) {
      try_end(second, facing);
      for_each_spoke(lift_, axis, radius_, across_, T{},
                     [&](const root_point<T>& w) { try_side({moved(w, first), axis * w.d}); });
    }
  }

 private:
  void try_end(const V& centre, const V& facing) {
    // A disc that faces the direction ties all over, and its level spokes settle the tie.
    const V aside = cross(facing, direction_);
    for_each_spoke(lift_, facing, radius_, lift_.sign(length_squared(aside)) > 0 ? aside : up_, T{},
                   [&](const root_point<T>& w) { offer_if_within(moved(w, centre)); });
    for_each_level([&](const T& level) {
      for_each_spoke(lift_, facing, radius_, up_, level - centre.y,
                     [&](const root_point<T>& w) { offer(moved(w, centre)); });
    });
  }

  void try_side(const stroke<T>& line) {
    for_each_level([&](const T& level) {
      if (const auto p = line.cut(lift_, up_, level)) offer(*p);
    });
  }

  template <class Visit>
  void for_each_level(const Visit& visit) const {
    visit(levels_[0]);
    if (!thin_) visit(levels_[1]);
  }

  void offer_if_within(const root_point<T>& p) {
    if (lies_between(lift_, p[1], levels_[0], levels_[1])) offer(p);
  }

  GRAZE_NOINLINE void offer(const root_point<T>& p) {
    int gain = best ? order(lift_, p.along(direction_), best->along(direction_)) : 1;
    for (std::size_t k = 0; gain == 0 && k < 3; k += 2) gain = order(lift_, (*best)[k], p[k]);
    if (gain > 0) best = p;
  }

  Lift lift_;
  V direction_;
  V across_;
  V up_{T{}, T{number::one{}}, T{}};
  std::array<T, 2> levels_;
  T radius_;
  bool thin_;
};

template <Scalar S>
GRAZE_NOINLINE result<std::optional<vec<S, d2>>> clipped_support(const rod<S>& shape,
                                                                 const slab<S>& layer,
                                                                 const vec<S, d2>& direction) {
  using answer = std::optional<vec<S, d2>>;
  if (const errc code = check_slab(layer); code != errc{}) return code;
  if (!is_finite(direction)) return errc::not_finite;
  if (is_zero(direction)) return errc::zero_direction;
  const vec<S, d3> origin = shape.axis.origin();
  const auto gather = [&](auto lift, auto& given) {
    const body<decltype(lift), d3> ends{lift, shape.axis, origin};
    for (const int i : {0, shape.axis.vertex_count - 1}) {
      const auto p = ends.position(i);
      given.add(p.a, p.d);
    }
    given.add(lift(vec<S, d3>{direction.x, S{0}, direction.y}));
    given.add(lengths(lift.offset(origin.y, layer.bottom), lift.offset(origin.y, layer.top),
                      radius_of(lift, shape.axis)));
    given.add(lift(origin));
  };
  return solve<S, 5>(gather, [&](auto lift, const auto& given) -> result<answer> {
    const auto& [first, second, along, sizes, home] = given.at;
    clipped_rod part{lift, along, sizes, compare(layer.bottom, layer.top) == 0};
    part.search(shape.kind, first, second);
    if (!part.best) return answer{};
    const auto p = moved(*part.best, home);
    const measured<S> x = rounded<S>(lift, p[0], given.unit);
    const measured<S> z = rounded<S>(lift, p[2], given.unit);
    if (x.saturated || z.saturated) return errc::out_of_range;
    return answer{{x.value, z.value}};
  });
}

}  // namespace detail::cuts

/// Of a ball's, capsule's, cylinder's or cone's points in the slab, the (x, z) that lies furthest
/// along the direction (x, z); of several, the least by x and then z. Empty if the shape misses the
/// slab. Errors: `zero_direction`, `negative_size`, `out_of_range`.
template <detail::cuts::Rod T>
result<std::optional<vec<scalar_of<T>, d2>>> try_slab_support(
    const T& shape, const slab<scalar_of<T>>& layer, const vec<scalar_of<T>, d2>& direction) {
  return detail::cuts::clipped_support(detail::cuts::rod_of(shape), layer, direction);
}

template <detail::cuts::Rod T>
std::optional<vec<scalar_of<T>, d2>> slab_support(const T& shape, const slab<scalar_of<T>>& layer,
                                                  const vec<scalar_of<T>, d2>& direction) {
  return try_slab_support(shape, layer, direction).value();
}

}  // namespace GRAZE_PER_TARGET
