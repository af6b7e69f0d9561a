// Bullet's btKinematicCharacterController on a btBvhTriangleMeshShape, with its default margins.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <memory>

#include "harness/levels.hpp"

namespace bench {
namespace {

float narrow(double x) { return static_cast<float>(x); }
btVector3 convert(const place& p) { return {narrow(p.x), narrow(p.y), narrow(p.z)}; }

std::unique_ptr<btConvexShape> body_of(kind what) {
  const float radius = narrow(body_radius), half = narrow(body_half_height);
  if (what == kind::ball) return std::make_unique<btSphereShape>(radius);
  if (what == kind::capsule) return std::make_unique<btCapsuleShape>(radius, 2 * (half - radius));
  return std::make_unique<btBoxShape>(btVector3{radius, half, radius});
}

class walker {
 public:
  walker(const model& surface, kind what) : body_(body_of(what)) {
    for (const auto& [a, b, c] : surface.faces) {
      triangles_.addTriangle(convert(surface.points[a]), convert(surface.points[b]),
                             convert(surface.points[c]));
    }
    mesh_ = std::make_unique<btBvhTriangleMeshShape>(&triangles_, true);
    ground_.setCollisionShape(mesh_.get());
    broad_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    world_.addCollisionObject(&ground_, btBroadphaseProxy::StaticFilter);
    ghost_.setCollisionShape(body_.get());
    ghost_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    world_.addCollisionObject(&ghost_, btBroadphaseProxy::CharacterFilter);
    controller_ = std::make_unique<btKinematicCharacterController>(
        &ghost_, body_.get(), narrow(step_height), btVector3{0, 1, 0});
    controller_->setMaxSlope(narrow(max_slope));
    controller_->setGravity({0, -9.8F, 0});
    const quaternion q = what == kind::obb ? body_turn.unit() : quaternion{};
    turn_ = {narrow(q.x), narrow(q.y), narrow(q.z), narrow(q.w)};
  }

  walker(const walker&) = delete;
  walker& operator=(const walker&) = delete;

  ~walker() {
    world_.removeCollisionObject(&ghost_);
    world_.removeCollisionObject(&ground_);
  }

  /// It has gravity of its own.
  btVector3 step(const stride& next) {
    if (next.respawns) {
      controller_->reset(&world_);
      ghost_.setWorldTransform(btTransform{turn_, convert(next.start)});
    }
    world_.updateSingleAabb(&ghost_);
    controller_->setWalkDirection(convert({next.motion.x, 0, next.motion.z}));
    controller_->updateAction(&world_, 1 / 60.0F);
    return ghost_.getWorldTransform().getOrigin();
  }

 private:
  btTriangleMesh triangles_;
  std::unique_ptr<btBvhTriangleMeshShape> mesh_;
  std::unique_ptr<btConvexShape> body_;
  btCollisionObject ground_;
  btPairCachingGhostObject ghost_;
  btGhostPairCallback ghost_pairs_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_;
  btCollisionWorld world_{&dispatcher_, &broad_, &configuration_};
  std::unique_ptr<btKinematicCharacterController> controller_;
  btQuaternion turn_;
};

entry walk(const level& where, kind what) {
  const auto state = std::make_shared<walker>(where.surface, what);
  const auto query = [state](const stride& next) { return state->step(next); };
  return std::move(alone("Bullet", where.strides, query).front());
}

[[maybe_unused]] const bool registered = (level_peers().push_back(walk), true);

}  // namespace
}  // namespace bench
