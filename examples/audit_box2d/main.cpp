// Measures how far Box2D's distance, contact and time of impact are from the exact answers, for
// triangles that rest on one another. Both libraries get the very same floats.
#include <graze/shape/triangle.hpp>
#include <graze/testing/check_measurement.hpp>

#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_time_of_impact.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <iostream>
#include <optional>
#include <span>
#include <utility>

namespace {

namespace testing = graze::testing;
using vector = graze::vec<float, graze::d2>;
using triangle = graze::triangle<float, graze::d2>;

const b2Transform in_place{{0, 0}, b2Rot{0}};

b2Vec2 to_box2d(const vector& v) { return {v.x, v.y}; }

/// Without its usual skin. Box2D is tuned for bodies of 0.1 to 10 metres, so others are refused.
b2PolygonShape to_box2d(const triangle& x) {
  const std::array corners{to_box2d(x.a()), to_box2d(x.b()), to_box2d(x.c())};
  const b2Vec2 u = corners[1] - corners[0];
  const b2Vec2 v = corners[2] - corners[0];
  const float longest = std::max({u.Length(), v.Length(), (u - v).Length()});
  if (longest > 10 || std::abs(b2Cross(u, v)) <= 0.1F * longest) {
    throw testing::refusal{"too thin or too long"};
  }
  b2PolygonShape out;
  out.Set(corners.data(), 3);
  out.m_radius = 0;
  return out;
}

float distance(const triangle& a, const triangle& b) {
  const std::array shapes{to_box2d(a), to_box2d(b)};
  b2DistanceInput in{{}, {}, in_place, in_place, false};
  in.proxyA.Set(&shapes.front(), 0);
  in.proxyB.Set(&shapes.back(), 0);
  b2SimplexCache cache{};
  b2DistanceOutput out{};
  b2Distance(&out, &cache, &in);
  return out.distance;
}

testing::depth_and_normal<triangle> contact(const triangle& a, const triangle& b) {
  const std::array shapes{to_box2d(a), to_box2d(b)};
  b2Manifold found{};
  b2CollidePolygons(&found, &shapes.front(), in_place, &shapes.back(), in_place);
  if (found.pointCount == 0) return {};
  b2WorldManifold world{};
  world.Initialize(&found, in_place, 0, in_place, 0);
  const auto gaps = std::span{world.separations}.first(static_cast<unsigned>(found.pointCount));
  return std::pair{-std::ranges::min(gaps), vector{world.normal.x, world.normal.y}};
}

std::optional<float> time_of_impact(const triangle& a, const vector& motion, const triangle& b) {
  const std::array shapes{to_box2d(a), to_box2d(b)};
  const b2Sweep still{{0, 0}, {0, 0}, {0, 0}, 0, 0, 0};
  b2TOIInput in{{}, {}, still, still, 1};
  in.sweepA.c = to_box2d(motion);
  in.proxyA.Set(&shapes.front(), 0);
  in.proxyB.Set(&shapes.back(), 0);
  b2TOIOutput out{};
  b2TimeOfImpact(&out, &in);
  if (out.state == b2TOIOutput::e_separated) return {};
  return out.t;
}

bool run() {
  // Errors in answers below a metre count in the last place of a metre, which is 2^-23.
  const testing::check_options options{.cases = 200, .style = testing::spread::resting, .scale = 1};
  const auto show = [](const char* title, const testing::check_report& report) {
    std::cout << title << ' ' << report << "\n\n";
    return report.worst.has_value();
  };
  const bool measured =
      show("b2Distance", testing::check_distance<triangle, triangle>(distance, options)) &&
      show("b2CollidePolygons", testing::check_contact<triangle, triangle>(contact, options)) &&
      show("b2TimeOfImpact",
           testing::check_time_of_impact<triangle, triangle>(time_of_impact, options));
  std::cout
      << "A check passes only if every answer is correctly rounded. Box2D does not aim at\n"
         "that: it stops a sweep 5 mm short, and keeps to a's face where b's is little better.\n";
  return measured;
}

}  // namespace

int main() {
  try {
    return run() ? 0 : 1;
  } catch (const std::exception& problem) {
    std::cerr << "audit_box2d: " << problem.what() << '\n';
    return 2;
  }
}
