// Sections on shapes of many pieces, on many shapes, and on saving.
#pragma once

#include <graze/io/bytes.hpp>
#include <graze/io/json.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "convex.hpp"

namespace graze::platforms {

/// Draws until the loop is simple.
template <std::size_t N>
polygon<S> any_polygon(source& in) {
  for (;;) {
    const auto points = in.places<d2, N>();
    if (auto made = polygon<S>::try_oriented(points)) return *made;
  }
}

inline void polygons(source& in, record& out) {
  const auto dented = any_polygon<5>(in);
  const auto a = any_polygon<3>(in);
  const auto b = any_polygon<3>(in);
  note_meeting(out, dented, a);
  NOTE(signed_area(dented));
  NOTE(contains(dented, in.place<d2>()));
  NOTE(gap(dented, a));
  NOTE(raycast(any_ray<d2>(in), dented));
  NOTE(collide(a, b));
  NOTE(try_coerce_out(a, b));

  using piece = erased<d2, true>;
  const piece mover =
      in.below(2) == 0 ? piece::of(any_capsule<d2>(in)) : piece::of(any_obb<d2>(in));
  NOTE(move_and_slide(mover, in.place<d2>(), dented));

  std::array<std::uint8_t, 48> alpha{};
  for (auto& texel : alpha) texel = static_cast<std::uint8_t>(in.below(256));
  NOTE(try_pack_proxy<S>({alpha, 8, 6}, 160, 4));
}

/// A ring of triangles round two poles, closed however it crosses itself.
inline triangle_mesh<S, d3> any_mesh(source& in) {
  constexpr int ring = 5;
  std::vector<int> indices;
  for (int i = 0; i < ring; ++i) {
    const int next = (i + 1) % ring;
    indices.insert(indices.end(), {i, next, ring, next, i, ring + 1});
  }
  return {in.places<d3, ring + 2>(), indices};
}

inline void meshes(source& in, record& out) {
  const auto mesh = any_mesh(in);
  const mesh_instance rock = in.below(2) == 0
                                 ? mesh_instance{mesh, pose<S, d3>{}, V3{S{1}, S{1}, S{1}}}
                                 : mesh_instance{mesh, any_pose<d3>(in), V3{S{1}, -half, S{1}}};
  const body a = any_body(in);
  const V3 p = in.place<d3>();
  note_meeting(out, a, rock);
  NOTE(bounds(rock));
  NOTE(raycast(any_ray<d3>(in), rock));
  NOTE(encloses(rock, p));
  NOTE(distance(a, rock));
  NOTE(sweep(a, p, rock));
  NOTE(contact(a, rock));
  const obb<S, d3> crate{mesh.vertices()[0], any_pose<d3>(in).rotation(), V3{half, half, half}};
  for_each_manifold(mesh, crate, speculative{half}, [&](const auto& found) { NOTE(found); });
}

/// A few frames on a mesh, from a start that may lie in it. Each heads for one of its vertices.
inline void characters(source& in, record& out) {
  const auto mesh = any_mesh(in);
  auto walker = any_capsule<d3>(in);
  for (const V3& goal : mesh.vertices().first(3)) {
    const V3 motion = offset_between(anchor<S, d3>{{}, walker.a()}, anchor<S, d3>{{}, goal}).value;
    NOTE(move_and_slide(walker, motion, mesh));
    const auto step = move_character(walker, motion, mesh);
    NOTE(step);
    walker = translated(walker, step.displacement);
  }
}

/// A body of two parts on a height field.
inline void worlds(source& in, record& out) {
  std::vector<S> heights;
  for (const V3& p : in.places<d3, 9>()) heights.push_back(p.y);
  const height_field<S> ground{heights, 3, {S{2}, S{2}}, {S{-2}, S{-2}}};
  NOTE(raycast(any_ray<d3>(in), ground));
  const compound parts{any_obb<d3>(in), any_obb<d3>(in)};
  NOTE(try_mass_properties(parts));
  const posed placed{any_pose<d3>(in), parts};
  for_each_manifold(ground, placed, [&](const auto& found) { NOTE(found); });
}

/// The listing, and as much of `found` as the query filled.
template <class T, std::size_t N>
void note_list(record& out, const listing& list, const std::array<T, N>& found) {
  NOTE(list);
  for (std::size_t i = 0; i < list.size; ++i) NOTE(found[i]);
}

inline void trees(source& in, record& out) {
  dynamic_tree<body> tree;
  std::array<tree_handle, 8> handles;
  for (std::size_t i = 0; i < handles.size(); ++i) handles[i] = tree.insert(i, bare_body(in));
  tree.move(handles[1], bare_body(in));
  tree.remove(handles[2]);
  if (in.below(2) == 0) tree.optimize();

  const body a = bare_body(in);
  std::array<tree_hit<S, d3>, 4> hits{};
  std::array<tree_distance<S>, 3> nearest{};
  std::array<tree_pair, 32> pairs{};
  note_list(out, all_hits(any_ray<d3>(in), tree, hits), hits);
  note_list(out, nearest_objects(a, tree, nearest), nearest);
  note_list(out, all_overlaps(a, tree, handles), handles);
  note_list(out, all_pairs(tree, pairs), pairs);
  NOTE(first_hit(a, in.place<d3>(), tree));
}

template <class T>
void note_batch(source& in, record& out, T (*make)(source&)) {
  // Fills the widest vector twice, and part of a third.
  std::array<std::size_t, 19> found{};
  std::vector<T> items;
  while (items.size() < found.size()) items.push_back(make(in));
  const batch<T> all{items};
  note_list(out, all_overlaps(any_ball<d3>(in), all, found), found);
  note_list(out, all_overlaps(any_box<d3>(in), all, found), found);
  note_list(out, all_visible(any_frustum(in), all, found), found);
  NOTE(first_hit(any_ray<d3>(in), all));
}

inline void batches(source& in, record& out) {
  note_batch(in, out, any_box<d3>);
  note_batch(in, out, any_ball<d3>);
  note_batch(in, out, any_triangle<d3>);
}

inline void saving(source& in, record& out) {
  using T = obb<S, d3>;
  const T crate = any_obb<d3>(in);
  const auto bytes = to_bytes(crate);
  const auto text = to_json(crate);
  NOTE(bytes);
  NOTE(text);
  NOTE(state_hash(crate));
  NOTE(*try_from_bytes<T>(bytes));
  NOTE(*try_from_json<T>(text));
}

}  // namespace graze::platforms
