// Random shapes of every kind behind one type, so that each general query is compiled once.
#pragma once

#include <graze/graze.hpp>

#include <functional>

#include "inputs.hpp"

namespace graze::platforms {

template <Dimension D, bool Bounded>
class erased {
 public:
  using scalar = S;
  using dimension = D;
  template <Scalar>
  using with_scalar = erased;
  static constexpr shape_traits traits{.bounded = Bounded, .has_lines = !Bounded};

  template <Shape T>
  static erased of(const T& shape) {
    erased out;
    out.core_ = [shape] { return detail::core_of(shape); };
    return out;
  }

  [[nodiscard]] detail::core<S, D> core() const { return core_(); }

 private:
  std::function<detail::core<S, D>()> core_;
};

using body = erased<d3, true>;
using region = erased<d3, false>;

template <Dimension D>
aabb<S, D> any_box(source& in) {
  const auto [p, q] = in.places<D, 2>();
  return aabb<S, D>::from_min_max(p, q);
}

template <Dimension D>
obb<S, D> any_obb(source& in) {
  return {in.place<D>(), in.turn<D>(), in.extents<D>()};
}

template <Dimension D>
ball<S, D> any_ball(source& in) {
  return {in.place<D>(), in.size()};
}

template <Dimension D>
capsule<S, D> any_capsule(source& in) {
  return {in.place<D>(), in.place<D>(), in.size()};
}

template <Dimension D>
segment<S, D> any_segment(source& in) {
  return {in.place<D>(), in.place<D>()};
}

template <Dimension D>
ray<S, D> any_ray(source& in) {
  return {in.place<D>(), in.direction<D>()};
}

template <Dimension D>
triangle<S, D> any_triangle(source& in) {
  return {in.place<D>(), in.place<D>(), in.place<D>()};
}

template <Dimension D>
pose<S, D> any_pose(source& in) {
  return {in.place<D>(), in.turn<D>()};
}

inline frustum<S, d3> any_frustum(source& in) {
  const auto camera = any_pose<d3>(in);
  return perspective_frustum(camera, S{2}, S{1}, S{0}, in.positive_size());
}

inline body bare_body(source& in) {
  switch (in.below(10)) {
    case 0:
      return body::of(any_segment<d3>(in));
    case 1:
      return body::of(any_triangle<d3>(in));
    case 2:
      return body::of(any_ball<d3>(in));
    case 3:
      return body::of(any_capsule<d3>(in));
    case 4:
      return body::of(any_obb<d3>(in));
    case 5:
      return body::of(centered_capsule<S, d3>{in.place<d3>(), in.turn<d3>(), in.size(), in.size()});
    case 6:
      return body::of(convex_hull(in.places<d3, 7>()));
    case 7:
      return body::of(prism<S>{convex_hull(in.places<d2, 5>()), in.number(), in.number()});
    default:
      return body::of(any_box<d3>(in));
  }
}

/// Sometimes posed, and sometimes expanded.
inline body dressed(source& in, body shape) {
  if (in.below(5) == 0) shape = body::of(posed{any_pose<d3>(in), shape});
  if (in.below(6) == 0) shape = body::of(expanded{shape, in.size()});
  return shape;
}

inline body any_body(source& in) { return dressed(in, bare_body(in)); }

inline region any_region(source& in) {
  switch (in.below(12)) {
    case 0:
      return region::of(any_ray<d3>(in));
    case 1:
      return region::of(half_space<S, d3>{in.place<d3>(), in.direction<d3>()});
    case 2:
      return region::of(plane<S, d3>{in.place<d3>(), in.direction<d3>()});
    case 3:
      return region::of(any_frustum(in));
    default:
      return region::of(any_body(in));
  }
}

inline body any_curved(source& in) {
  const auto [a, b] = in.places<d3, 2>();
  const S radius = in.positive_size();
  const unsigned choice = in.below(5);
  if (choice == 0 || detail::compare(a, b) == 0) {
    return body::of(centered_cylinder<S>{a, in.turn<d3>(), in.positive_size(), radius});
  }
  return dressed(in, choice < 3 ? body::of(cylinder{a, b, radius}) : body::of(cone{a, b, radius}));
}

}  // namespace graze::platforms
