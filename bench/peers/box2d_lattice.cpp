// A tile map as Box2D holds one: a box for each solid tile, in its b2DynamicTree.
#include <box2d/b2_dynamic_tree.h>
#include <box2d/b2_polygon_shape.h>

#include <memory>
#include <utility>
#include <vector>

#include "harness/lattices.hpp"

namespace bench {
namespace {

class tile_map {
 public:
  explicit tile_map(const lattice_case& in)
      : side_(in.side), proxies_(in.solid.size(), b2_nullNode) {
    tile_.SetAsBox(0.5F, 0.5F);
    for (int i = 0; i < side_ * side_; ++i) {
      if (in.solid[static_cast<std::size_t>(i)] != 0) toggle(i % side_, i / side_);
    }
  }

  void toggle(int x, int y) {
    const int cell = x + side_ * y;
    int& proxy = proxies_[static_cast<std::size_t>(cell)];
    const b2Vec2 low{static_cast<float>(x), static_cast<float>(y)};
    if (proxy != b2_nullNode) return tree_.DestroyProxy(std::exchange(proxy, b2_nullNode));
    proxy = tree_.CreateProxy({low, low + b2Vec2{1, 1}}, nullptr);
  }

  bool cast(const sight& ray) {
    const auto flat = [](const place& p) {
      return b2Vec2{static_cast<float>(p.x), static_cast<float>(p.z)};
    };
    hit_ = false;
    tree_.RayCast(this, {flat(ray.origin), flat(ray.origin + ray.direction), 1});
    return hit_;
  }

  /// A start inside counts as a hit, as it does in graze.
  float RayCastCallback(const b2RayCastInput& input, int proxy) {
    const b2Transform frame{tree_.GetFatAABB(proxy).GetCenter(), b2Rot{0}};
    b2RayCastOutput found{};
    if (!tile_.TestPoint(frame, input.p1) && !tile_.RayCast(&found, input, frame, 0)) return -1;
    hit_ = true;
    return found.fraction;
  }

 private:
  int side_;
  std::vector<int> proxies_;
  b2DynamicTree tree_;
  b2PolygonShape tile_;
  bool hit_ = false;
};

entry cast(const lattice_case& in) {
  return timed("Box2D", in.sights,
               [map = std::make_shared<tile_map>(in)](const sight& ray) { return map->cast(ray); });
}

entry edit(const lattice_case& in) {
  return timed("Box2D", in.spots, [map = std::make_shared<tile_map>(in)](const auto& spot) {
    return map->toggle(spot[0], spot[1]), answer{};
  });
}

[[maybe_unused]] const bool registered =
    (lattice_peers().insert(lattice_peers().end(), {{"tiles/ray", cast}, {"tiles/edit", edit}}),
     true);

}  // namespace
}  // namespace bench
