// Sweeps of straight and rounded shapes in 3D, beside Bullet's convex casts.
#include <graze/query/sweep.hpp>

#include "harness/shapes.hpp"

namespace bench {
namespace {

[[maybe_unused]] const bool registered = [] {
  using enum kind;
  for_each_pair<obb, capsule, ball, triangle, polytope>([]<kind A, kind B>() {
    enter_graze<A, B>("moving", query::sweep, [](const auto& a, const auto& motion, const auto& b) {
      return graze::sweep(a, motion, b);
    });
  });
  return true;
}();

}  // namespace
}  // namespace bench
