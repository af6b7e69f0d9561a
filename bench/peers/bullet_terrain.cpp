// Bullet's convex-concave algorithm on a btBvhTriangleMeshShape, with its default margins. The
// algorithm is found beforehand, and nothing corrects its normals at inner edges.
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <btBulletCollisionCommon.h>

#include <memory>
#include <vector>

#include "harness/resting.hpp"

namespace bench {
namespace {

btVector3 convert(const place& p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

btTransform transform_of(const figure& x) {
  const quaternion q = x.turn.unit();
  const btVector3 axis = convert({q.x, q.y, q.z});
  return btTransform{{axis.x(), axis.y(), axis.z(), static_cast<float>(q.w)}, convert(x.at[0])};
}

std::unique_ptr<btConvexShape> part_of(const figure& x) {
  const auto radius = static_cast<float>(x.radius);
  if (x.what == kind::ball) return std::make_unique<btSphereShape>(radius);
  if (x.what == kind::obb) return std::make_unique<btBoxShape>(convert(x.extent));
  return std::make_unique<btCapsuleShapeX>(radius, convert(x.at[1] - x.at[0]).x());
}

/// Counts the points, and keeps no manifold.
struct point_count : btManifoldResult {
  using btManifoldResult::btManifoldResult;
  int count = 0;

  void addContactPoint(const btVector3&, const btVector3&, btScalar depth) override {
    count += depth <= contact_margin ? 1 : 0;
  }
};

class narrow_phase {
 public:
  explicit narrow_phase(const resting_bodies& scene) {
    for (const auto& [a, b, c] : scene.surface.faces) {
      const auto& points = scene.surface.points;
      triangles_.addTriangle(convert(points[a]), convert(points[b]), convert(points[c]));
    }
    mesh_ = std::make_unique<btBvhTriangleMeshShape>(&triangles_, true);
    ground_.setCollisionShape(mesh_.get());
    for (const figure& part : scene.parts)
      whole_.addChildShape(transform_of(part), parts_.emplace_back(part_of(part)).get());
    body_.setCollisionShape(parts_.size() > 1 ? static_cast<btCollisionShape*>(&whole_)
                                              : parts_[0].get());
    const btCollisionObjectWrapper a = wrapped(body_), b = wrapped(ground_);
    algorithm_ = dispatcher_.findAlgorithm(&a, &b, nullptr, BT_CONTACT_POINT_ALGORITHMS);
  }

  narrow_phase(const narrow_phase&) = delete;
  narrow_phase& operator=(const narrow_phase&) = delete;

  ~narrow_phase() {
    algorithm_->~btCollisionAlgorithm();
    dispatcher_.freeCollisionAlgorithm(algorithm_);
  }

  answer collide(const btTransform& frame) {
    body_.setWorldTransform(frame);
    const btCollisionObjectWrapper a = wrapped(body_), b = wrapped(ground_);
    point_count found{&a, &b};
    algorithm_->processCollision(&a, &b, btDispatcherInfo{}, &found);
    return {found.count > 0};
  }

 private:
  static btCollisionObjectWrapper wrapped(const btCollisionObject& x) {
    return {nullptr, x.getCollisionShape(), &x, x.getWorldTransform(), -1, -1};
  }

  btTriangleMesh triangles_;
  std::unique_ptr<btBvhTriangleMeshShape> mesh_;
  std::vector<std::unique_ptr<btConvexShape>> parts_;
  btCompoundShape whole_;
  btCollisionObject ground_, body_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btCollisionAlgorithm* algorithm_;
};

entry rest(const resting_bodies& scene) {
  return timed("Bullet", each_of(scene.poses, transform_of),
               [state = std::make_shared<narrow_phase>(scene)](const btTransform& frame) {
                 return state->collide(frame);
               });
}

[[maybe_unused]] const bool registered = (resting_peers().push_back(rest), true);

}  // namespace
}  // namespace bench
