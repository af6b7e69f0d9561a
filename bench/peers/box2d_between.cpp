// b2TimeOfImpact turns at an even rate and stops a little short, so its answers differ slightly.
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_time_of_impact.h>

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "harness/swings.hpp"

namespace bench {
namespace {

struct moving_polygon {
  b2PolygonShape shape;
  b2Sweep path{};
};

moving_polygon polygon_of(const swinging_box& box) {
  const auto flat = [](const place& p) {
    return b2Vec2{static_cast<float>(p.x), static_cast<float>(p.y)};
  };
  const auto angle = [](const quaternion& q) { return 2 * std::atan2(q.z, q.w); };
  const double turn = std::remainder(angle(box.turn[1]) - angle(box.turn[0]), 2 * std::numbers::pi);
  moving_polygon out;
  out.shape.SetAsBox(flat(box.extent).x, flat(box.extent).y);
  out.path = {{0, 0},
              flat(box.at[0]),
              flat(box.at[1]),
              static_cast<float>(angle(box.turn[0])),
              static_cast<float>(angle(box.turn[0]) + turn),
              0};
  return out;
}

entry time_of_impact(const std::vector<swing>& cases) {
  const auto pair_of = [](const swing& x) {
    return std::array{polygon_of(x[0]), polygon_of(x[1])};
  };
  return timed("Box2D", each_of(cases, pair_of), [](const std::array<moving_polygon, 2>& x) {
    b2TOIInput in{{}, {}, x[0].path, x[1].path, 1};
    in.proxyA.Set(&x[0].shape, 0);
    in.proxyB.Set(&x[1].shape, 0);
    b2TOIOutput out{};
    b2TimeOfImpact(&out, &in);
    return answer{out.state != b2TOIOutput::e_separated, out.t};
  });
}

[[maybe_unused]] const bool registered = (swing_peer = time_of_impact, true);

}  // namespace
}  // namespace bench
