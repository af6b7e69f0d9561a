// Sections on single shapes and on pairs of convex ones.
#pragma once

#include "record.hpp"
#include "shapes.hpp"

namespace graze::platforms {

inline void frames(source& in, record& out) {
  const auto a = any_pose<d3>(in);
  const auto b = any_pose<d3>(in);
  const V3 v = in.direction<d3>();
  const S angle = in.number();
  NOTE(a.try_apply(v));
  NOTE(try_compose(a, b));
  NOTE(to_matrix(a.rotation()));
  NOTE(try_rotation_from_matrix(to_matrix(b.rotation())));
  NOTE(try_rotation_from_axis_angle(v, angle));
  NOTE(try_rotation_from_angle(angle));
  const anchor<S, d3> held{a, v};
  NOTE(held.try_point());
  NOTE(held.try_in_frame(b));
}

inline void constructions(source& in, record& out) {
  const auto points = in.places<d3, 8>();
  const auto& [p, q, r, s, t, u, v, w] = points;
  NOTE(orientation(p, q, r, s));
  NOTE(aabb<S, d3>::try_from_center_and_size(t, u));
  NOTE(try_translated(triangle{p, q, r}, v));
  NOTE(area(triangle{p, q, r}));
  NOTE(try_normal(triangle{p, q, r}));
  NOTE(try_enclosing_ball(points));
  NOTE(try_bounds_of(points, in.size()));
  const auto hull = convex_hull(points);
  NOTE(hull);
  NOTE(hull.faces());
  NOTE(convex_hull(in.places<d2, 8>()));
  NOTE(any_frustum(in));
}

template <class A, class B>
void note_meeting(record& out, const A& a, const B& b) {
  const bool meets = intersects(a, b);
  const bool deeply = penetrates(a, b);
  NOTE(meets);
  NOTE(deeply);
  out.tally(meets, deeply);
}

inline void closed_forms(source& in, record& out) {
  const auto box = any_box<d3>(in);
  const auto crate = any_obb<d3>(in);
  const auto round = any_ball<d3>(in);
  const auto pill = any_capsule<d3>(in);
  const auto sail = any_triangle<d3>(in);
  const auto sight = any_ray<d3>(in);
  note_meeting(out, box, any_box<d3>(in));
  note_meeting(out, box, round);
  note_meeting(out, crate, round);
  note_meeting(out, crate, any_obb<d3>(in));
  note_meeting(out, round, any_ball<d3>(in));
  note_meeting(out, pill, any_capsule<d3>(in));
  note_meeting(out, sight, sail);
  note_meeting(out, crate, half_space<S, d3>{in.place<d3>(), in.direction<d3>()});
  NOTE(raycast(sight, box));
  NOTE(raycast(sight, crate));
  NOTE(raycast(sight, round));
  NOTE(raycast(sight, sail));
  NOTE(distance(round, any_ball<d3>(in)));

  const auto edge = any_segment<d2>(in);
  const auto other = any_segment<d2>(in);
  const auto tile = any_obb<d2>(in);
  note_meeting(out, edge, other);
  note_meeting(out, tile, any_obb<d2>(in));
  NOTE(intersection_point(edge, other));
}

inline void note_search(source& in, record& out, const body& a, const region& b) {
  note_meeting(out, a, b);
  NOTE(intersects_strict(a, b));
  NOTE(classify(b, a));
  NOTE(distance(a, b));
  NOTE(compare_distance(a, b, in.size()));
  NOTE(try_closest_points(a, b));
  NOTE(try_support(a, in.direction<d3>()));
  NOTE(try_bounds(a));
}

inline void note_casts(source& in, record& out, const body& a, const region& b) {
  const auto sight = any_ray<d3>(in);
  const V3 motion = in.place<d3>();
  NOTE(raycast(sight, a));
  NOTE(interval(sight, a));
  NOTE(sweep(a, motion, b));
  NOTE(sweep_strict(a, motion, b));
}

template <class A, class B>
void note_moves(record& out, const A& a, const vec_of<A>& motion, const B& obstacles) {
  NOTE(advance(a, motion, obstacles));
  NOTE(move_and_slide(a, motion, obstacles));
  NOTE(try_push_out(a, obstacles));
}

inline void searches(source& in, record& out) {
  const body a = any_body(in);
  const region b = any_region(in);
  note_search(in, out, a, b);
  NOTE(try_closest_anchors(a, b));
  NOTE(try_bounding_ball(a));
}

inline void casts(source& in, record& out) {
  const body a = any_body(in);
  note_casts(in, out, a, any_region(in));
}

inline void contacts(source& in, record& out) {
  const body a = any_body(in);
  const region b = any_region(in);
  NOTE(try_contact(a, b, in.place<d3>()));
}

inline void manifolds(source& in, record& out) {
  const body a = any_body(in);
  NOTE(try_manifold(a, any_region(in)));
}

inline void moves(source& in, record& out) {
  const body a = any_body(in);
  const std::array obstacles{any_region(in), any_region(in)};
  note_moves(out, a, in.place<d3>(), obstacles);
}

inline void curved(source& in, record& out) {
  // The exact polynomials of sizes that are 2^1000 apart take many seconds a query.
  in.narrow();
  const body a = any_curved(in);
  const region b = in.below(3) == 0 ? region::of(any_curved(in)) : any_region(in);
  note_search(in, out, a, b);
  note_casts(in, out, a, b);
  NOTE(try_contact(a, b));
  NOTE(try_manifold(a, b));
  NOTE(advance(a, in.place<d3>(), b));
}

/// The queries that know a cylinder or cone by its type, and those through a slab.
inline void curved_forms(source& in, record& out) {
  in.narrow();
  const auto [a, b] = in.places<d3, 2>();
  if (detail::compare(a, b) == 0) return;
  const cylinder drum{a, b, in.positive_size()};
  const cone tent{a, b, in.positive_size()};
  const auto round = any_ball<d3>(in);
  const auto sail = any_triangle<d3>(in);
  const slab<S> layer{ranked(rank_of(in.size()), true), in.size()};
  const auto path = any_segment<d2>(in);
  note_meeting(out, drum, round);
  NOTE(try_contact(drum, round));
  NOTE(first_in_cone(tent, sail));
  NOTE(slab_sweep(path, in.size(), layer, sail));
  NOTE(try_slab_support(tent, layer, in.direction<d2>()));
}

}  // namespace graze::platforms
