// Bullet's btHeightfieldTerrainShape, and the refit of its btBvhTriangleMeshShape.
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletCollisionCommon.h>

#include <memory>
#include <vector>

#include "harness/lattices.hpp"
#include "peers/bullet_terrain.hpp"

namespace bench {
namespace {

struct nearest_hit final : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;

  btScalar reportHit(const btVector3&, btScalar fraction, int, int) override { return fraction; }
};

template <bool Accelerated>
entry cast(const lattice_case& in) {
  const auto ground = std::make_shared<bullet_terrain>(in.heights, in.side);
  if (Accelerated) ground->shape.buildAccelerator();
  return timed("Bullet", in.sights, [ground](const sight& ray) {
    const btVector3 from = convert(ray.origin) - ground->middle, to = from + convert(ray.direction);
    nearest_hit found{from, to};
    ground->shape.performRaycast(&found, from, to);
    return found.m_hitFraction < 1;
  });
}

/// Its accelerator can only be built anew. Without one, an edit is a store.
entry edit(const lattice_case& in) {
  const auto ground = std::make_shared<bullet_terrain>(in.heights, in.side);
  return timed("Bullet", std::vector(1, in.spots[0]), [ground, side = in.side](const auto& spot) {
    const int point = spot[0] + side * spot[1];
    float& height = ground->heights[static_cast<std::size_t>(point)];
    height = 16 - height;
    ground->shape.buildAccelerator();
    return answer{};
  });
}

struct sheet {
  std::vector<btVector3> points;
  std::vector<int> indices;
  std::unique_ptr<btTriangleIndexVertexArray> triangles;
  std::unique_ptr<btBvhTriangleMeshShape> shape;
};

entry refit(const refit_case& in) {
  const auto own = std::make_shared<sheet>();
  own->points = each_of(in.before.points, convert);
  for (const face& corners : in.before.faces) {
    for (const std::uint32_t corner : corners) own->indices.push_back(static_cast<int>(corner));
  }
  own->triangles = std::make_unique<btTriangleIndexVertexArray>(
      static_cast<int>(in.before.faces.size()), own->indices.data(), int{3 * sizeof(int)},
      static_cast<int>(own->points.size()), own->points[0].m_floats, int{sizeof(btVector3)});
  own->shape = std::make_unique<btBvhTriangleMeshShape>(own->triangles.get(), true);
  return timed("Bullet", std::vector(1, each_of(in.after, convert)), [own](const auto& moved) {
    btVector3 low = moved[0], high = low;
    for (std::size_t i = 0; i < moved.size(); ++i) {
      low.setMin(own->points[i] = moved[i]);
      high.setMax(moved[i]);
    }
    own->shape->refitTree(low, high);
    return answer{};
  });
}

[[maybe_unused]] const bool registered = [] {
  lattice_peers().insert(
      lattice_peers().end(),
      {{"height/ray", cast<false>}, {"height/ray", cast<true>}, {"height/edit", edit}});
  refit_peers().push_back(refit);
  return true;
}();

}  // namespace
}  // namespace bench
