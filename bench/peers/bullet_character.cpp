// Bullet's btKinematicCharacterController on a btBvhTriangleMeshShape or a height field, with its
// default margins.
// Bullet sweeps only convex shapes, so a compound is swept child by child, and slides by such
// sweeps.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <memory>
#include <vector>

#include "harness/levels.hpp"
#include "peers/bullet_terrain.hpp"

namespace bench {
namespace {

std::unique_ptr<btConvexShape> body_of(kind what) {
  const float radius = narrow(body_radius), half = narrow(body_half_height);
  if (what == kind::ball) return std::make_unique<btSphereShape>(radius);
  if (what == kind::capsule) return std::make_unique<btCapsuleShape>(radius, 2 * (half - radius));
  const btVector3 extent{radius, half, radius};
  if (what == kind::cylinder) return std::make_unique<btCylinderShape>(extent);
  return std::make_unique<btBoxShape>(extent);
}

std::unique_ptr<btBvhTriangleMeshShape> mesh_of(const model& surface, btTriangleMesh& storage) {
  for (const auto& [a, b, c] : surface.faces) {
    storage.addTriangle(convert(surface.points[a]), convert(surface.points[b]),
                        convert(surface.points[c]));
  }
  return std::make_unique<btBvhTriangleMeshShape>(&storage, true);
}

btQuaternion convert_turn(const quaternion& q) {
  return {narrow(q.x), narrow(q.y), narrow(q.z), narrow(q.w)};
}

class walker {
 public:
  walker(const level& where, kind what) : body_(body_of(what)) {
    if (where.side == 0) {
      mesh_ = mesh_of(where.surface, triangles_);
      ground_.setCollisionShape(mesh_.get());
    } else {
      terrain_ = std::make_unique<bullet_terrain>(where.heights, where.side);
      ground_.setCollisionShape(&terrain_->shape);
      ground_.getWorldTransform().setOrigin(terrain_->middle);
    }
    broad_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    world_.addCollisionObject(&ground_, btBroadphaseProxy::StaticFilter);
    ghost_.setCollisionShape(body_.get());
    ghost_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    world_.addCollisionObject(&ghost_, btBroadphaseProxy::CharacterFilter);
    controller_ = std::make_unique<btKinematicCharacterController>(
        &ghost_, body_.get(), narrow(step_height), btVector3{0, 1, 0});
    controller_->setMaxSlope(narrow(max_slope));
    controller_->setGravity({0, -9.8F, 0});
    turn_ = convert_turn(what == kind::obb ? body_turn.unit() : quaternion{});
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
  std::unique_ptr<bullet_terrain> terrain_;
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
  const auto state = std::make_shared<walker>(where, what);
  const auto query = [state](const stride& next) { return state->step(next); };
  return std::move(alone("Bullet", where.strides, query).front());
}

class compound_mover {
 public:
  compound_mover(const model& surface, const std::vector<plank>& planks)
      : mesh_(mesh_of(surface, triangles_)) {
    ground_.setCollisionShape(mesh_.get());
    for (const plank& x : planks) {
      boxes_.push_back(std::make_unique<btBoxShape>(convert(x.half)));
      offsets_.push_back(convert(turned(x.center, body_turn)));
    }
  }

  [[nodiscard]] btCollisionWorld::ClosestConvexResultCallback sweep(const btVector3& from,
                                                                    const btVector3& by) const {
    btCollisionWorld::ClosestConvexResultCallback first{from, from + by};
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      btCollisionWorld::objectQuerySingle(boxes_[i].get(), btTransform{turn_, from + offsets_[i]},
                                          btTransform{turn_, from + by + offsets_[i]}, &ground_,
                                          mesh_.get(), btTransform::getIdentity(), first, 0);
    }
    return first;
  }

  /// Up to three sweeps, each of which leaves a skin of a centimetre.
  btVector3 slide(const stride& next) {
    if (next.respawns) place_ = convert(next.start);
    btVector3 rest = convert(next.motion);
    for (int leg = 0; leg < 3 && !rest.fuzzyZero(); ++leg) {
      const auto first = sweep(place_, rest);
      place_ += rest * first.m_closestHitFraction;
      if (!first.hasHit()) break;
      const btVector3& normal = first.m_hitNormalWorld;
      place_ += normal * 0.01F;
      rest = (rest - normal * rest.dot(normal)) * (1 - first.m_closestHitFraction);
    }
    return place_;
  }

 private:
  btTriangleMesh triangles_;
  std::unique_ptr<btBvhTriangleMeshShape> mesh_;
  mutable btCollisionObject ground_;
  std::vector<std::unique_ptr<btBoxShape>> boxes_;
  std::vector<btVector3> offsets_;
  btQuaternion turn_ = convert_turn(body_turn.unit());
  btVector3 place_{0, 0, 0};
};

entry move_compound(const level& where, const std::vector<plank>& planks, bool sweeps) {
  const auto state = std::make_shared<compound_mover>(where.surface, planks);
  if (sweeps) {
    return timed("Bullet", where.strides, [state](const stride& next) {
      const auto first = state->sweep(convert(next.start), convert(next.motion));
      return answer{first.hasHit(), first.m_closestHitFraction};
    });
  }
  const auto query = [state](const stride& next) { return state->slide(next); };
  return std::move(alone("Bullet", where.strides, query).front());
}

[[maybe_unused]] const bool registered =
    (level_peers().push_back(walk), compound_peers().push_back(move_compound), true);

}  // namespace
}  // namespace bench
