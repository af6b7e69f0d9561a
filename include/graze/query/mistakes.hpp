// Short errors for calls that no query takes, in place of a list of every overload.
#pragma once

#include <graze/concepts/adapter.hpp>
#include <graze/linear/vec.hpp>
#include <graze/scalar/refusal.hpp>
#include <graze/shape/ball.hpp>
#include <graze/shape/capsule.hpp>
#include <graze/shape/cone.hpp>
#include <graze/shape/cylinder.hpp>

#include <concepts>
#include <type_traits>

// clang-format off
/// Calls `X(name)` for each query that takes a shape and then another shape or a vector.
#define GRAZE_EACH_QUERY(X) \
  X(intersects) X(intersects_strict) X(penetrates) X(contains) X(classify) X(side_of) \
  X(is_culled) X(distance) X(distance_squared) X(compare_distance) \
  X(closest_point) X(try_closest_point) X(closest_points) X(try_closest_points) \
  X(closest_anchor) X(try_closest_anchor) X(closest_anchors) X(try_closest_anchors) \
  X(contact) X(try_contact) X(separation) X(try_separation) X(manifold) X(try_manifold) \
  X(for_each_contact) X(for_each_manifold) \
  X(raycast) X(interval) X(sweep) X(sweep_strict) X(sweep_touches) X(sweep_penetrates) \
  X(sweep_between) X(try_sweep_between) X(sweep_between_strict) X(try_sweep_between_strict) \
  X(sweep_between_touches) X(sweep_between_penetrates) X(advance_between) \
  X(push_out) X(try_push_out) X(advance) X(move_and_slide) \
  X(move_character) X(try_move_character) \
  X(support) X(try_support) X(support_anchor) X(try_support_anchor) \
  X(overlap_depth) X(overlap_depth_x) X(overlap_depth_y) X(overlap_depth_z) \
  X(gap) X(try_gap) X(collide) X(escape) X(first_in_cone) \
  X(first_hit) X(any_hit) X(all_hits) X(first_hit_strict) X(all_hits_strict) \
  X(any_overlap) X(all_overlaps) X(all_visible) X(nearest_object) X(nearest_objects)
// clang-format on

namespace GRAZE_PER_TARGET::detail {

/// The type that gives an argument its scalar and dimension, if any does.
template <class T>
struct space_of : std::type_identity<native_of<T>> {};

template <class T>
  requires(!Spatial<native_of<T>> && Spatial<typename T::value_type>)
struct space_of<T> : std::type_identity<typename T::value_type> {};

template <class A, class B>
concept OtherScalar = Spatial<A> && Spatial<B> && !SameScalar<A, B>;

template <class A, class B>
concept OtherDimension = Spatial<A> && Spatial<B> && !SameDimension<A, B>;

template <class A, class... Rest>
concept MixedScalars = (OtherScalar<A, typename space_of<Rest>::type> || ...);

template <class A, class... Rest>
concept MixedDimensions =
    !MixedScalars<A, Rest...> && (OtherDimension<A, typename space_of<Rest>::type> || ...);

/// Takes a conversion to reach, so that an overload with it loses to every real one.
struct any_geometry {
  template <Spatial T>
  any_geometry(const T&);  // NOLINT(google-explicit-constructor)
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

#define GRAZE_REFUSE_MIXING(name)                                                          \
  template <Spatial A, class... B>                                                         \
    requires detail::MixedScalars<A, B...>                                                 \
  mistake::mixed_scalars_need_scalar_cast name(const A&, const B&...) GRAZE_MIXED_SCALARS; \
  template <Spatial A, class... B>                                                         \
    requires detail::MixedDimensions<A, B...>                                              \
  mistake::mixed_dimensions_d2_and_d3 name(const A&, const B&...) GRAZE_MIXED_DIMENSIONS;

#define GRAZE_REFUSE_PAIR(name)                                                              \
  mistake::no_such_query_for_this_pair name(detail::any_geometry, detail::any_geometry, ...) \
      GRAZE_REFUSED("no such query for this pair: docs/reference/pairs.md lists what each takes");

GRAZE_EACH_QUERY(GRAZE_REFUSE_MIXING)
GRAZE_EACH_QUERY(GRAZE_REFUSE_PAIR)
GRAZE_REFUSE_MIXING(all_pairs)
GRAZE_REFUSE_MIXING(all_pairs_within)
GRAZE_REFUSE_MIXING(translated)
GRAZE_REFUSE_MIXING(orientation)
GRAZE_REFUSE_MIXING(dot)
GRAZE_REFUSE_MIXING(cross)

#undef GRAZE_REFUSE_MIXING
#undef GRAZE_REFUSE_PAIR

template <Vector A, Vector B>
  requires(!SameScalar<A, B>)
mistake::mixed_scalars_need_scalar_cast operator+(const A&, const B&) GRAZE_MIXED_SCALARS;
template <Vector A, Vector B>
  requires(!SameScalar<A, B>)
mistake::mixed_scalars_need_scalar_cast operator-(const A&, const B&) GRAZE_MIXED_SCALARS;
template <Vector A, Vector B>
  requires detail::MixedDimensions<A, B>
mistake::mixed_dimensions_d2_and_d3 operator+(const A&, const B&) GRAZE_MIXED_DIMENSIONS;
template <Vector A, Vector B>
  requires detail::MixedDimensions<A, B>
mistake::mixed_dimensions_d2_and_d3 operator-(const A&, const B&) GRAZE_MIXED_DIMENSIONS;

// Deduction stops short of the radius, so that the scalar itself judges a bare double.
template <int I, int F, Dimension D, std::floating_point T>
ball(vec<fixed<I, F>, D>, T) -> ball<fixed<I, F>, D>;
template <int I, int F, Dimension D, std::floating_point T>
capsule(vec<fixed<I, F>, D>, vec<fixed<I, F>, D>, T) -> capsule<fixed<I, F>, D>;
template <int I, int F, std::floating_point T>
cylinder(vec<fixed<I, F>, d3>, vec<fixed<I, F>, d3>, T) -> cylinder<fixed<I, F>>;
template <int I, int F, std::floating_point T>
cone(vec<fixed<I, F>, d3>, vec<fixed<I, F>, d3>, T) -> cone<fixed<I, F>>;

}  // namespace graze
