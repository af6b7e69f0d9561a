// Measurements in 2D, beside Box2D.
#include <graze/query/distance.hpp>
#include <graze/query/manifold.hpp>
#include <graze/query/sweep.hpp>

#include "harness/shapes.hpp"

namespace bench {
namespace {

template <class Call>
void add(query asks, Call call) {
  for_each_pair<kind::octagon, kind::capsule2d, kind::circle>(
      [&]<kind A, kind B>() { enter_graze<A, B>("flat", asks, call); });
}

[[maybe_unused]] const bool registered = [] {
  add(query::manifold, [](const auto& a, const auto& b) { return graze::manifold(a, b); });
  add(query::distance, [](const auto& a, const auto& b) { return graze::distance(a, b); });
  add(query::sweep,
      [](const auto& a, const auto& motion, const auto& b) { return graze::sweep(a, motion, b); });
  return true;
}();

}  // namespace
}  // namespace bench
