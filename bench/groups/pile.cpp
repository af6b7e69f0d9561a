// Manifolds of boxes at rest, beside Box2D and Bullet, and with a warm start.
//
// `pyramid` and `heap` are eight frames of a pile that a solver has brought to rest. `unrotated`
// and `rotated` are two boxes face to face, without a rotation or with the same one; half just
// touch, and half are 0.001 deep. `stacked` is the same with equal boxes squarely on top of each
// other. In the `warm` rows each pair of bodies keeps a warm start from frame to frame. No other
// row has a cache on either side.
#include <graze/query/warm_start.hpp>

#include <algorithm>
#include <memory>
#include <vector>

#include "harness/shapes.hpp"

namespace bench {
namespace {

/// Each pair of bodies keeps one warm start through the frames.
template <class S, kind K>
entry warm_entry(const trials& cases) {
  using box = decltype(shape_from<S, K>({}));
  struct kept_pair {
    box a, b;
    graze::warm_start* warm;
  };
  const std::size_t last = std::ranges::max(cases, {}, &trial::pair).pair;
  const auto kept = std::make_shared<std::vector<graze::warm_start>>(last + 1);
  const auto make = [&](const trial& x) {
    return kept_pair{shape_from<S, K>(x.a), shape_from<S, K>(x.b), &(*kept)[x.pair]};
  };
  return timed({}, each_of(cases, make),
               [kept](const kept_pair& x) { return graze::manifold(x.a, x.b, *x.warm); });
}

template <kind K>
void add() {
  enter_graze<K, K>(
      "pile", query::manifold, [](const auto& a, const auto& b) { return graze::manifold(a, b); },
      true);
  for_each_scalar(
      []<class S>() { enter({"pile", query::warm, K, K, true}, name_of<S>, warm_entry<S, K>); });
}

[[maybe_unused]] const bool registered = (add<kind::rectangle>(), add<kind::obb>(), true);

}  // namespace
}  // namespace bench
