// FCL in double, on the shapes of the contact rows and the curved ones.
#include <fcl/geometry/shape/box.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/geometry/shape/cone.h>
#include <fcl/geometry/shape/cylinder.h>
#include <fcl/geometry/shape/sphere.h>
#include <fcl/narrowphase/collision.h>

#include <memory>

#include "curved.hpp"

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

template <class Kind>
placed along(const graze::vec<float, d3>& from, const graze::vec<float, d3>& to, float radius) {
  const fcl::Vector3d axis = convert(to) - convert(from);
  return {std::make_shared<Kind>(radius, axis.norm()),
          fcl::Translation3d{convert(from) + axis / 2} *
              fcl::Quaterniond::FromTwoVectors(fcl::Vector3d::UnitZ(), axis)};
}

placed convert(const graze::capsule<float, d3>& x) {
  return along<fcl::Capsuled>(x.a(), x.b(), x.radius());
}

placed convert(const graze::cylinder<float>& x) {
  return along<fcl::Cylinderd>(x.a(), x.b(), x.radius());
}

placed convert(const graze::cone<float>& x) {
  return along<fcl::Coned>(x.base(), x.apex(), x.radius());
}

template <class Scene>
void add_row(const std::string& name, Scene scene, bool contact) {
  const auto collide = [contact](const placed& a, const placed& b) {
    // One result serves every call, so that FCL need not allocate.
    static fcl::CollisionResultd result;
    result.clear();
    return fcl::collide(a.shape.get(), a.transform, b.shape.get(), b.transform,
                        fcl::CollisionRequestd{1, contact}, result) > 0;
  };
  add_peer(name, "FCL", scene, [](const auto&... x) { return std::tuple{convert(x)...}; }, collide);
}

template <class Scene>
void add(const std::string& pair, Scene scene) {
  for (const char* query : {"contact/", "separation/"}) add_row(query + pair, scene, true);
}

[[maybe_unused]] const bool registered = [] {
  add("ball-ball", scenes::balls);
  add("obb-ball", obb_ball);
  add("obb-obb", scenes::obbs);
  add("obb-capsule", scenes::obb_capsule);
  curved::for_each_pair([](const std::string& pair, auto scene) {
    add_row("curved-intersects/" + pair, scene, false);
    add_row("curved-contact/" + pair, scene, true);
  });
  return true;
}();

}  // namespace
}  // namespace bench::contacts
