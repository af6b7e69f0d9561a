// FCL's contacts in double, on the shapes of the contact rows.
#include <fcl/geometry/shape/box.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/geometry/shape/sphere.h>
#include <fcl/narrowphase/collision.h>

#include <memory>

#include "contacts.hpp"

namespace bench::contacts {
namespace {

struct placed {
  std::shared_ptr<fcl::CollisionGeometryd> shape;
  fcl::Transform3d transform;
};

fcl::Vector3d convert(const graze::vec<float, d3>& p) { return {p.x, p.y, p.z}; }

placed convert(const graze::ball<float, d3>& ball) {
  return {std::make_shared<fcl::Sphered>(ball.radius()),
          fcl::Transform3d{fcl::Translation3d{convert(ball.center())}}};
}

placed convert(const graze::obb<float, d3>& box) {
  const auto& q = box.rotation();
  return {std::make_shared<fcl::Boxd>(2 * convert(box.half_extents())),
          fcl::Translation3d{convert(box.center())} *
              fcl::Quaterniond{q.w(), q.x(), q.y(), q.z()}.normalized()};
}

placed convert(const graze::capsule<float, d3>& capsule) {
  const fcl::Vector3d axis = convert(capsule.b()) - convert(capsule.a());
  return {std::make_shared<fcl::Capsuled>(capsule.radius(), axis.norm()),
          fcl::Translation3d{convert(capsule.a()) + axis / 2} *
              fcl::Quaterniond::FromTwoVectors(fcl::Vector3d::UnitZ(), axis)};
}

template <class Scene>
void add(const std::string& pair, Scene scene) {
  const auto collide = [](const placed& a, const placed& b) {
    // One result serves every call, so that FCL need not allocate.
    static fcl::CollisionResultd result;
    result.clear();
    return fcl::collide(a.shape.get(), a.transform, b.shape.get(), b.transform,
                        fcl::CollisionRequestd{1, true}, result) > 0;
  };
  for (const char* query : {"contact/", "separation/"}) {
    add_peer(
        query + pair, "FCL", scene, [](const auto&... x) { return std::tuple{convert(x)...}; },
        collide);
  }
}

[[maybe_unused]] const bool registered = [] {
  add("ball-ball", scenes::balls);
  add("obb-ball", obb_ball);
  add("obb-obb", scenes::obbs);
  add("obb-capsule", scenes::obb_capsule);
  return true;
}();

}  // namespace
}  // namespace bench::contacts
