// Box2D's manifolds, on the shapes of the contact rows.
#include <box2d/box2d.h>

#include <cmath>
#include <vector>

#include "contacts.hpp"

namespace bench::contacts {
namespace {

template <class Shape>
struct placed {
  Shape shape;
  b2Transform transform{{0, 0}, b2Rot{0}};
};

placed<b2CircleShape> convert(const graze::ball<float, d2>& circle) {
  placed<b2CircleShape> out;
  out.shape.m_radius = circle.radius();
  out.transform.p = {circle.center().x, circle.center().y};
  return out;
}

placed<b2PolygonShape> convert(const graze::posed<graze::convex_view<float, d2>>& polygon) {
  std::vector<b2Vec2> points;
  for (const auto& p : polygon.shape().points()) points.emplace_back(p.x, p.y);
  placed<b2PolygonShape> out;
  out.shape.Set(points.data(), static_cast<int>(points.size()));
  // Without its skin, the polygon is the same set of points.
  out.shape.m_radius = 0;
  out.transform.Set({polygon.position().x, polygon.position().y},
                    2 * std::atan2(polygon.rotation().z(), polygon.rotation().w()));
  return out;
}

template <class Scene, class Collide>
void add(const std::string& name, Scene scene, Collide collide) {
  add_peer(
      name, "Box2D", scene, [](const auto&... x) { return std::tuple{convert(x)...}; },
      [=](const auto& a, const auto& b) {
        b2Manifold local;
        collide(&local, &a.shape, a.transform, &b.shape, b.transform);
        b2WorldManifold world;
        world.Initialize(&local, a.transform, a.shape.m_radius, b.transform, b.shape.m_radius);
        return local.pointCount > 0;
      });
}

[[maybe_unused]] const bool registered = [] {
  add("manifold/circle-circle", circles, b2CollideCircles);
  add("manifold/octagon-circle", octagon_circle, b2CollidePolygonAndCircle);
  add("manifold/octagon-octagon", octagons, b2CollidePolygons);
  return true;
}();

}  // namespace
}  // namespace bench::contacts
