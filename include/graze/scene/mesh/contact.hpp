// Contacts of a shape with a mesh, which name their triangles.
#pragma once

#include <graze/query/terrain/contact.hpp>
#include <graze/scene/mesh/view.hpp>

#include <concepts>
#include <cstdint>
#include <optional>

namespace graze {

template <Scalar S, Dimension D>
struct mesh_contact : contact_point<S, D> {
  std::uint32_t triangle_index = 0;

  friend bool operator==(const mesh_contact&, const mesh_contact&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

template <Spatial T>
using mesh_contact_for = mesh_contact<scalar_of<T>, dimension_of<T>>;

/// A mesh and a shape, in either order.
template <class A, class B>
concept MeshPair = MixedPair<A, B> && (Mesh<A> || Mesh<B>);

namespace detail {

template <Scalar S, Dimension D>
mesh_contact<S, D> on_triangle(const piece_contact<S, D>& found) {
  return {found.point, found.piece.part.value_or(0)};
}

template <class A, class B>
result<std::optional<mesh_contact_for<A>>> deepest_on_mesh(const A& a, const B& b,
                                                           const vec_of<A>& preferred) {
  using answer = std::optional<mesh_contact_for<A>>;
  const auto found = deepest_contact(a, b, preferred);
  if (!found) return found.error();
  return *found ? answer{on_triangle(**found)} : answer{};
}

}  // namespace detail

/// The deepest that `for_each_triangle_contact` gives. It is empty only if they are apart.
template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
result<std::optional<mesh_contact<S, D>>> try_contact(const A& shape, const M<S, D>& mesh,
                                                      const vec_of<A>& preferred = {}) {
  return detail::deepest_on_mesh(shape, mesh, preferred);
}

template <Shape A, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, A>
std::optional<mesh_contact<S, D>> contact(const A& shape, const M<S, D>& mesh,
                                          const vec_of<A>& preferred = {}) {
  return try_contact(shape, mesh, preferred).value();
}

template <Shape B, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, B>
result<std::optional<mesh_contact<S, D>>> try_contact(const M<S, D>& mesh, const B& shape,
                                                      const vec_of<B>& preferred = {}) {
  return detail::deepest_on_mesh(mesh, shape, preferred);
}

template <Shape B, template <class, class> class M, Scalar S, Dimension D>
  requires MeshFor<M<S, D>, B>
std::optional<mesh_contact<S, D>> contact(const M<S, D>& mesh, const B& shape,
                                          const vec_of<B>& preferred = {}) {
  return try_contact(mesh, shape, preferred).value();
}

/// `visit(mesh_contact)` by rising index, at most once for each triangle.
template <class A, class B, std::invocable<const mesh_contact_for<A>&> Visit>
  requires MeshPair<A, B>
void for_each_triangle_contact(const A& a, const B& b, Visit visit,
                               const vec_of<A>& preferred = {}) {
  detail::each_contact(a, b, preferred, [&](const detail::piece_contact_in<A>& found) {
    visit(detail::on_triangle(found));
  });
}

}  // namespace GRAZE_PER_TARGET
