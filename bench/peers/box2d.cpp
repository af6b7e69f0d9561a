// Box2D 2.4. It has no capsule, but its distances and sweeps take any points with a radius, and so
// does an edge against a circle. It has no manifold for a capsule against anything else.
#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>

#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "harness/contest.hpp"

namespace bench {
namespace {

b2Vec2 convert(const place& p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }

/// Filled in by hand, since `Set` would weld a small one's vertices. It has no skin, so that it is
/// the same set of points.
const b2PolygonShape* polygon_of(const std::vector<place>* outline) {
  static std::map<const void*, b2PolygonShape> made;
  b2PolygonShape& out = made[outline];
  out.m_radius = 0;
  out.m_count = static_cast<int>(outline->size());
  for (std::size_t i = 0; i < outline->size(); ++i) {
    const place edge = (*outline)[(i + 1) % outline->size()] - (*outline)[i];
    out.m_vertices[i] = convert((*outline)[i]);
    out.m_normals[i] = convert(place{edge.y, -edge.x} * (1 / edge.length()));
  }
  return &out;
}

/// Boxes of one size share a shape.
const std::vector<place>* outline_of(const figure& x) {
  if (x.what != kind::rectangle) return x.outline;
  static std::map<std::pair<double, double>, std::vector<place>> made;
  const double w = x.extent.x, h = x.extent.y;
  return &(made[{w, h}] = {{-w, -h}, {w, -h}, {w, h}, {-w, h}});
}

struct body {
  const b2PolygonShape* polygon = nullptr;
  b2CircleShape circle;
  b2EdgeShape edge;
  const kind what;
  float angle = 0;
  b2Transform transform;

  explicit body(const figure& x)
      : what(x.what),
        angle(outline_of(x) == nullptr ? 0
                                       : static_cast<float>(2 * std::atan2(x.turn.z, x.turn.w))),
        transform(convert(x.at[0]), b2Rot{angle}) {
    if (const auto* outline = outline_of(x)) polygon = polygon_of(outline);
    edge.SetTwoSided({0, 0}, convert(x.at[1] - x.at[0]));
    circle.m_radius = edge.m_radius = static_cast<float>(x.radius);
  }

  void fill(b2DistanceProxy& proxy) const {
    if (what == kind::octagon) return proxy.Set(polygon, 0);
    if (what == kind::circle) return proxy.Set(&circle, 0);
    proxy.Set(&edge, 0);
  }

  [[nodiscard]] b2Sweep sweep(const b2Vec2& motion) const {
    return {{0, 0}, transform.p, transform.p + motion, angle, angle, 0};
  }
};

struct pair {
  body a, b;
  b2Vec2 motion;
};

const b2PolygonShape* polygon(const body& x) { return x.polygon; }
const b2CircleShape* circle(const body& x) { return &x.circle; }
const b2EdgeShape* edge(const body& x) { return &x.edge; }

/// With the points and the normal in the world, as graze gives them.
template <auto Collide, class A, class B>
bool world_manifold(const A* a, const b2Transform& at_a, const B* b, const b2Transform& at_b) {
  b2Manifold local;
  Collide(&local, a, at_a, b, at_b);
  b2WorldManifold world;
  world.Initialize(&local, at_a, a->m_radius, at_b, b->m_radius);
  return local.pointCount > 0;
}

template <auto Collide, auto First, auto Second>
constexpr auto manifold = [](const pair& x) {
  return world_manifold<Collide>(First(x.a), x.a.transform, Second(x.b), x.b.transform);
};

/// No more than a step of its world reads, so that a pile fits the cache as well as graze's does.
struct box_pair {
  const b2PolygonShape *a, *b;
  b2Transform at_a, at_b;

  static box_pair of(const trial& x) {
    const body a{x.a}, b{x.b};
    return {a.polygon, b.polygon, a.transform, b.transform};
  }
};

constexpr auto box_manifold = [](const box_pair& x) {
  return world_manifold<b2CollidePolygons>(x.a, x.at_a, x.b, x.at_b);
};

constexpr auto distance = [](const pair& x) {
  b2DistanceInput in;
  x.a.fill(in.proxyA);
  x.b.fill(in.proxyB);
  in.transformA = x.a.transform;
  in.transformB = x.b.transform;
  in.useRadii = true;
  b2SimplexCache cache{};
  b2DistanceOutput out;
  b2Distance(&out, &cache, &in);
  return answer{out.distance <= 0, out.distance};
};

constexpr auto shape_cast = [](const pair& x) {
  b2ShapeCastInput in;
  x.b.fill(in.proxyA);
  x.a.fill(in.proxyB);
  in.transformA = x.b.transform;
  in.transformB = x.a.transform;
  in.translationB = x.motion;
  b2ShapeCastOutput out;
  return b2ShapeCast(&out, &in) ? answer{true, out.lambda} : answer{};
};

constexpr auto time_of_impact = [](const pair& x) {
  b2TOIInput in;
  x.a.fill(in.proxyA);
  x.b.fill(in.proxyB);
  in.sweepA = x.a.sweep(x.motion);
  in.sweepB = x.b.sweep({0, 0});
  in.tMax = 1;
  b2TOIOutput out{};
  b2TimeOfImpact(&out, &in);
  return out.state == b2TOIOutput::e_separated ? answer{} : answer{true, out.t};
};

void compete(const contest& in, const trials& cases, entries& out) {
  // Its casts keep a skin, whatever the shapes' radii are.
  const std::string name = std::string{"Box2D"} + (in.asks == query::sweep ? with_margin : "");
  const auto add = [&](auto call) {
    const auto make = [](const trial& x) { return pair{body{x.a}, body{x.b}, convert(x.motion)}; };
    out.push_back(timed(name, each_of(cases, make), call));
  };
  if (in.asks == query::distance) {
    add(distance);
  } else if (in.asks == query::sweep) {
    add(shape_cast);
    add(time_of_impact);
  } else if (in.b == kind::rectangle) {
    if (in.asks == query::manifold)
      out.push_back(timed("Box2D", each_of(cases, box_pair::of), box_manifold));
  } else if (in.b == kind::octagon) {
    add(manifold<b2CollidePolygons, polygon, polygon>);
  } else if (in.b == kind::circle) {
    if (in.a == kind::octagon) add(manifold<b2CollidePolygonAndCircle, polygon, circle>);
    if (in.a == kind::capsule2d) add(manifold<b2CollideEdgeAndCircle, edge, circle>);
    if (in.a == kind::circle) add(manifold<b2CollideCircles, circle, circle>);
  }
}

[[maybe_unused]] const bool registered = (enter_peer({"flat", "pile"}, compete), true);

}  // namespace
}  // namespace bench
