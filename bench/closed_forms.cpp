// The pairs that have a formula of their own.
#include <graze/query/intersects.hpp>
#include <graze/query/raycast.hpp>

#include "row.hpp"
#include "scenes.hpp"
#include "textbook/pairs.hpp"

namespace bench {
namespace {

[[maybe_unused]] const bool registered = [] {
  using namespace scenes;
  const family meet{of_a_formula, GRAZE_AND_TEXTBOOK(intersects)};
  meet.add("intersects/ball-ball", balls, touching_balls);
  meet.add("intersects/aabb-ball", aabb_ball, ball_on_aabb);
  meet.add("intersects/ray-triangle", ray_triangle, ray_at_triangle_edge);
  meet.add("intersects/ray-aabb", ray_aabb, ray_at_aabb_corner);
  meet.add("intersects/ray-aabb/upright", plumb_line_aabb);
  meet.add("intersects/obb-obb", obbs, stacked_obbs);
  meet.add("intersects/obb-obb/upright", upright_obbs);
  meet.add("intersects/capsule-capsule", capsules, crossed_capsules);
  meet.add("intersects/capsule-capsule/upright", upright_capsules);

  const family cast{of_a_formula, GRAZE_AND_TEXTBOOK(raycast)};
  cast.add("raycast/aabb", ray_aabb, ray_at_aabb_corner);
  cast.add("raycast/aabb/upright", plumb_line_aabb);
  return true;
}();

}  // namespace
}  // namespace bench
