#include <graze/adapt/eigen.hpp>
#include <graze/adapt/glm.hpp>
#include <graze/adapt/math.hpp>

#include <gtest/gtest.h>

#include <array>
#include <concepts>
#include <vector>

namespace host_math {
namespace {

using namespace graze;

// The host's own functions keep their calls.
constexpr bool keeps_its_own(glm::vec3 v = {}) {
  return std::same_as<decltype(length(v)), float> &&
         std::same_as<decltype(distance(v, v)), float> &&
         std::same_as<decltype(normalize(v)), glm::vec3> &&
         std::same_as<decltype(cross(v, v)), glm::vec3>;
}
static_assert(keeps_its_own());

template <class P>
void expect_helpers_take() {
  using W = detail::native_of<P>;
  const P up{0, 1};
  P v{3, -4};
  EXPECT_EQ(orientation(P{0, 0}, v, up), 1);
  EXPECT_EQ(orientation(W{0, 0}, up, v), -1);
  EXPECT_EQ(graze::length(v).value, 5);
  EXPECT_EQ(graze::distance(v, P{0, 0}).value, 5);
  EXPECT_EQ(graze::distance(v, W{0, 0}).value, 5);
  EXPECT_EQ(graze::dot(v, W{1, 1}), -1);
  EXPECT_TRUE(in_line(P{0, 0}, up, 9.0F, 1.0F, P{1, 5}));
  EXPECT_EQ(euler_step(up, v, up, 2.0F).velocity, (W{3, -2}));
  v = jump_off(v, up, 7.0F);
  EXPECT_EQ(v, (P{3, 7}));
  EXPECT_EQ(seek_velocity(up, P{3, 5}, 10.0F), (W{6, 8}));

  struct {
    P position, velocity;
  } body{up, P{3, -4}};
  jump_off(body, up, 7);
  EXPECT_EQ(body.velocity, v);

  std::vector<P> points{P{2, 1}};
  append_arc(points, up, 2.0F, 0.0F, 180.0F, 90.0F);
  std::vector<W> kept;
  for (const W& p : remove_duplicates(points)) kept.push_back(p);
  EXPECT_EQ(kept, (std::vector{W{2, 1}, W{0, 3}, W{-2, 1}}));
  EXPECT_EQ(evaluate_curve(std::array{up, P{4, 9}}, scalar_of<W>{1}), 3);
  EXPECT_EQ(invert_curve(std::array{up, P{4, 9}}, scalar_of<W>{3}), 1);

  std::array<P, 3> lob{up, up, up};
  parabolic_polyline(up, P{4, 1}, 2, 0.5F, 0.5F, lob);
  EXPECT_EQ(lob[1], (P{2, 3}));
}

TEST(GameMath, TakesGlm) { expect_helpers_take<glm::vec2>(); }
TEST(GameMath, TakesEigen) { expect_helpers_take<Eigen::Vector2f>(); }

TEST(GameMath, TakesExpressionsAndQuaternions) {
  const Eigen::Vector3d x{1, 0, 0};
  const Eigen::Vector3d y{0, 1, 0};
  EXPECT_EQ(graze::length(3 * x + 4 * y).value, 5);
  EXPECT_EQ(orientation(x - x, x, y, x.cross(y)), 1);
  EXPECT_EQ(rotated_half_extents(x, Eigen::Quaterniond{1, 0, 0, 1}).value, to_graze(y));

  struct {
    Eigen::Vector3d position;
    Eigen::Quaterniond rotation;
  } turret{y, Eigen::Quaterniond::Identity()};
  const Eigen::Quaterniond halfway = graze::slerp(turret.rotation, look_rotation(x), 0.5);
  face_toward(turret, x + y, pi<double>() / 4);
  EXPECT_TRUE(turret.rotation.isApprox(halfway));
  EXPECT_NEAR(to_euler(halfway).y, pi<double>() / 4, 1e-15);
}

}  // namespace
}  // namespace host_math
