// Cylinders and cones against every solid, beside FCL and Bullet.
#include <graze/query/contact.hpp>
#include <graze/query/curved.hpp>
#include <graze/query/distance.hpp>

#include "harness/shapes.hpp"

namespace bench {
namespace {

template <class Call>
void add(query asks, Call call) {
  using enum kind;
  for_each_pair<obb, capsule, ball, triangle, hull, cylinder, cone>([&]<kind A, kind B>() {
    if constexpr (B == cylinder || B == cone) enter_graze<A, B>("curved", asks, call);
  });
}

[[maybe_unused]] const bool registered = [] {
  add(query::intersects, [](const auto& a, const auto& b) { return graze::intersects(a, b); });
  add(query::contact, [](const auto& a, const auto& b) { return graze::contact(a, b); });
  add(query::distance, [](const auto& a, const auto& b) { return graze::distance(a, b); });
  return true;
}();

}  // namespace
}  // namespace bench
