// Depths and manifolds of straight and rounded shapes in 3D, beside FCL and Bullet.
//
// Where two faces can meet, `manifold` is compared with a peer's whole manifold: Bullet's box
// detector or its clipping of polyhedra, or FCL's four points for two boxes. For a ball or a
// capsule it is compared with the peer's quickest contact, even if that has one point where graze
// gives two.
#include <graze/query/contact.hpp>
#include <graze/query/manifold.hpp>

#include "harness/shapes.hpp"

namespace bench {
namespace {

template <class Call>
void add(query asks, Call call) {
  using enum kind;
  for_each_pair<obb, capsule, ball, triangle, polytope>(
      [&]<kind A, kind B>() { enter_graze<A, B>("convex", asks, call); });
}

[[maybe_unused]] const bool registered = [] {
  add(query::manifold, [](const auto& a, const auto& b) { return graze::manifold(a, b); });
  add(query::separation, [](const auto& a, const auto& b) { return graze::separation(a, b); });
  add(query::contact, [](const auto& a, const auto& b) { return graze::contact(a, b); });
  return true;
}();

}  // namespace
}  // namespace bench
