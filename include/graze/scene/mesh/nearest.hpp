// Distances to a mesh's triangles. Of equally near ones, the lowest index is taken.
#pragma once

#include <graze/query/closest.hpp>
#include <graze/query/compound/distance.hpp>
#include <graze/scene/mesh/view.hpp>

#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET {

namespace detail {

/// In a `mesh_view` or a grid. With no piece there is none: `too_few_vertices`.
template <class View, Scalar S, Dimension D>
GRAZE_NOINLINE std::uint32_t nearest_index(const View& mesh, const core<S, D>& shape) {
  const distance_test<D::size> node_test{mesh.frame().scale,
                                         rough_window(mesh.frame(), as_window(core_bounds(shape)))};
  nearest_pieces<S, D> nearest;
  std::uint32_t best = 0;
  double limit = no_limit;
  mesh.tree().walk(node_test, limit, [&](std::uint32_t index) {
    if (nearest.touching() && index > best) return false;
    if (!nearest.offer(mesh.piece(index), shape, index < best)) return false;
    best = index;
    if (const double reach = limit_from(nearest.reach()); reach < no_limit) limit = reach * reach;
    return false;
  });
  static_cast<void>(nearest.face());
  return best;
}

/// `f(triangle, shape)` on the cores of the nearest triangle and of a shape or vector.
template <class M, class B, class F>
auto with_nearest_triangle(const M& mesh, const B& other, const F& f) {
  if constexpr (Vector<B>) {
    return with_nearest_triangle(mesh, point{other}, f);
  } else {
    const auto shape = core_of(other);
    return f(mesh.surface().piece(nearest_index(mesh.surface(), shape)), shape);
  }
}

template <class M, class B>
measured<scalar_of<M>> mesh_distance(const M& mesh, const B& shape, bool squared) {
  return with_nearest_triangle(
      mesh, shape, [&](const auto& a, const auto& b) { return core_distance(a, b, squared); });
}

}  // namespace detail

/// The index of the triangle that is nearest to a shape or a vector.
template <Mesh M, Shape B>
  requires SameSpace<M, B>
std::uint32_t nearest_triangle(const M& mesh, const B& shape) {
  return detail::nearest_index(mesh.surface(), detail::core_of(shape));
}

template <Mesh M>
std::uint32_t nearest_triangle(const M& mesh, const vec_of<M>& p) {
  return nearest_triangle(mesh, point{p});
}

/// The point of the triangles that is nearest to p, also from inside a closed mesh.
/// Errors: `not_finite`, `out_of_range`.
template <Place P, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, P>
result<vec<S, D>> try_closest_point(const M<S, D>& mesh, const P& p) {
  if constexpr (Vector<P>) {
    if (!is_finite(p)) return errc::not_finite;
  }
  return detail::with_nearest_triangle(
      mesh, p, [](const auto& a, const auto& b) { return detail::nearest_face{a, b}.point_on(0); });
}

template <Place P, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, P>
vec<S, D> closest_point(const M<S, D>& mesh, const P& p) {
  return try_closest_point(mesh, p).value();
}

/// The `closest_points` of the nearest triangle and the shape.
template <Shape B, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, B>
result<point_pair<vec<S, D>>> try_closest_points(const M<S, D>& mesh, const B& shape) {
  return detail::with_nearest_triangle(mesh, shape, [](const auto& a, const auto& b) {
    detail::nearest_face found{a, b};
    found.apply_tie_rule();
    return detail::both(found.point_on(0), found.point_on(1));
  });
}

template <Shape B, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, B>
point_pair<vec<S, D>> closest_points(const M<S, D>& mesh, const B& shape) {
  return try_closest_points(mesh, shape).value();
}

template <Shape B, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, B>
measured<S> distance(const M<S, D>& mesh, const B& shape) {
  return detail::mesh_distance(mesh, shape, false);
}

template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
measured<S> distance(const A& shape, const M<S, D>& mesh) {
  return detail::mesh_distance(mesh, shape, false);
}

template <Shape B, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, B>
measured<S> distance_squared(const M<S, D>& mesh, const B& shape) {
  return detail::mesh_distance(mesh, shape, true);
}

template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
measured<S> distance_squared(const A& shape, const M<S, D>& mesh) {
  return detail::mesh_distance(mesh, shape, true);
}

}  // namespace GRAZE_PER_TARGET

GRAZE_PRECISE_END
