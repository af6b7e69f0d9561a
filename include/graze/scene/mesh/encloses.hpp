// Whether a stored point is inside a closed mesh.
#pragma once

#include <graze/scene/mesh/parity.hpp>
#include <graze/scene/mesh/raycast.hpp>

#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET {

namespace detail {

/// For a start that is not on the triangle.
template <Path P, bool Placed>
bool is_crossed_along_x(const sight<P, Placed>& seen) {
  return decide<scalar_of<P>>([&](auto lift) {
    const int side = piercing_side(
        lift, 0, [&](std::size_t k) { return seen.edge(lift, k, k + 1); },
        [&](std::size_t k, const auto& e) { return lift.sign(cross(seen.to(lift, k), e).x); });
    return side != 0 && lift.sign(dot(seen.to(lift, 0), seen.normal(lift))) == side;
  });
}

}  // namespace detail

/// Whether p lies on or inside a closed mesh. Winding does not matter, and a shell within a shell
/// is a cavity. Errors: `not_closed`, `not_finite`.
template <ClosableMesh M>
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

template <ClosableMesh M>
bool encloses(const M& mesh, const vec_of<M>& p) {
  return try_encloses(mesh, p).value();
}

}  // namespace GRAZE_PER_TARGET
