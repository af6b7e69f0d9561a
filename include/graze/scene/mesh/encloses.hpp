// Point-inside, by the parity of a ray along the mesh's own +x. The ray is moved aside by (ε, ε²)
// in y and z, so it meets no edge or vertex.
#pragma once

#include <graze/scene/mesh/raycast.hpp>

#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET {

namespace detail {

/// For a start that is not on the triangle.
template <Path P, bool Placed>
bool is_crossed_along_x(const sight<P, Placed>& seen) {
  return decide<scalar_of<P>>([&](auto lift) {
    int side = 0;
    for (std::size_t k = 0; k < 3; ++k) {
      const auto e = seen.edge(lift, k, k + 1);
      int found = lift.sign(cross(seen.to(lift, k), e).x);
      if (found == 0) found = -lift.sign(e.z);
      if (found == 0) found = lift.sign(e.y);
      if (found == 0 || found == -side) return false;
      side = found;
    }
    return lift.sign(dot(seen.to(lift, 0), seen.normal(lift))) == side;
  });
}

}  // namespace detail

/// Whether p lies on or inside a closed mesh. Winding does not matter, and a shell within a shell
/// is a cavity. Errors: `not_closed`, `not_finite`.
template <Mesh M>
  requires requires(const M mesh) { mesh.is_closed(); }
result<bool> try_encloses(const M& mesh, const vec_of<M>& p) {
  if (!is_finite(p)) return errc::not_finite;
  if (!mesh.is_closed()) return errc::not_closed;
  const auto view = mesh.surface();
  const ray start{p, vec_of<M>{}};
  const auto place = detail::rough(p);
  const detail::beam<3> along_x{view.frame(), {view.frame(), place, place}, {1, 0, 0}, true};
  bool inside = false;
  const bool on_surface = view.tree().walk(along_x, detail::no_limit, [&](std::uint32_t index) {
    const detail::sight<ray<scalar_of<M>, d3>, detail::is_placed<M>> seen{&start, view.placement,
                                                                          view.corners(index)};
    if (detail::starts_on(seen)) return true;
    inside = inside != detail::is_crossed_along_x(seen);
    return false;
  });
  return on_surface || inside;
}

template <Mesh M>
  requires requires(const M mesh) { mesh.is_closed(); }
bool encloses(const M& mesh, const vec_of<M>& p) {
  return try_encloses(mesh, p).value();
}

}  // namespace GRAZE_PER_TARGET
