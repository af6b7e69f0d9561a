#include <graze/adapt/eigen.hpp>
#include <graze/adapt/glm.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <concepts>
#include <vector>

#include "support/outcome.hpp"

namespace libraries {
namespace {

using namespace graze;
using S = fixed64;
using V = vec<S, d3>;
using glm_fixed = glm::vec<3, S>;
using eigen_fixed = Eigen::Matrix<S, 3, 1>;

// No scalar or dimension changes by itself.
static_assert(std::convertible_to<glm::vec2, vec<float, d2>> &&
              std::convertible_to<vec<double, d2>, Eigen::Vector2d> &&
              !std::convertible_to<glm::dvec3, vec<float, d3>> &&
              !std::convertible_to<glm::vec3, vec<float, d2>> &&
              !std::convertible_to<glm::vec3, V> && !std::convertible_to<V, Eigen::Vector3d> &&
              !Adapted<glm::vec4> && !Adapted<glm::ivec3> && !Adapted<Eigen::VectorXd> &&
              !Adapted<Eigen::Matrix3d>);

TEST(Glm, VectorsGoInAndComeOut) {
  const auto room = aabb<float, d3>::from_center_and_size(glm::vec3{0}, glm::vec3{10, 4, 10});
  const ball probe{glm::vec3{8, 6, 0}, 5.0F};
  EXPECT_TRUE(intersects(room, probe) && !penetrates(room, probe));
  EXPECT_TRUE(contains(probe, glm::vec3{5, 2, 0}));
  const glm::vec3 corner = room.max();
  EXPECT_EQ(corner, (glm::vec3{5, 2, 5}));
  glm::vec3 moved{};
  moved = translated(probe, corner).center();
  EXPECT_EQ(moved, (glm::vec3{13, 8, 5}));
  EXPECT_EQ(from_graze<glm::vec3>(probe.center()).x, 8);
  EXPECT_EQ((cone{moved, corner, 1.0F}.base()), room.max());
  // This is still GLM's own.
  static_assert(std::same_as<decltype(distance(moved, moved)), float>);
}

TEST(Glm, AddsGrazesVectors) {
  glm::vec3 place{1, 2, 3};
  place += vec{1.0F, 1.0F, 1.0F};
  place -= vec{0.0F, 0.0F, 2.0F};
  EXPECT_EQ(place, (glm::vec3{2, 3, 2}));
  EXPECT_EQ(glm::vec4(glm::vec3(vec{1.0F, 2.0F, 3.0F}), 1.0F), (glm::vec4{1, 2, 3, 1}));
}

TEST(Glm, AFixedQuaternionsProductsDoNotSaturate) {
  EXPECT_EQ(glm::dot(glm::qua<S>{60000, 50000, 0, 0}, glm::qua<S>{60000, -50000, 0, 0}),
            1'100'000'000);
  EXPECT_EQ(glm::length(glm::qua<S>{60000, 0, 80000, 0}), 100'000);
}

TEST(Matrices, KeepTheirRowsAndColumns) {
  const glm::mat4 shift = glm::translate(glm::mat4{1}, glm::vec3{-100, 0, 0});
  const glm::mat4 camera = glm::perspective(1.0F, 1.0F, 1.0F, 50.0F) * shift;
  const auto view = frustum_from_matrix(camera, clip_depth::minus_one_to_one);
  EXPECT_TRUE(contains(view, glm::vec3{100, 0, -10}));
  for (const glm::vec3 outside : {glm::vec3{0, 0, -10}, {100, 0, 10}, {100, 0, -60}}) {
    EXPECT_FALSE(contains(view, outside));
  }
  const auto sight = pixel_ray(camera, clip_depth::minus_one_to_one, {4, 4}, {8, 8});
  EXPECT_EQ(sight.direction(), (vec{0.0F, 0.0F, -1.0F}));
  EXPECT_EQ(pixel_ray(camera, clip_depth::minus_one_to_one, glm::vec2{4, 4}, glm::vec2{8, 8}),
            sight);
  EXPECT_EQ(pose_from_matrix(shift).position(), (vec{-100.0F, 0.0F, 0.0F}));
  EXPECT_EQ(try_rotation_from_matrix(glm::mat3{2}).error(), errc::not_a_rotation);

  const Eigen::Map<const Eigen::Matrix4f> mapped{&camera[0][0]};
  const Eigen::Matrix<float, 4, 4, Eigen::RowMajor> by_rows = mapped;
  EXPECT_EQ(frustum_from_matrix(mapped, clip_depth::minus_one_to_one), view);
  EXPECT_EQ(to_graze(by_rows), to_graze(camera));
  EXPECT_EQ(to_graze(by_rows * Eigen::Matrix4f::Identity()), to_graze(camera));
}

TEST(Glm, QuaternionsTurnAlike) {
  const glm::quat q = glm::angleAxis(1.0F, glm::normalize(glm::vec3{1, 2, 3}));
  const rotation turn{q};
  EXPECT_LT(glm::distance(q * glm::vec3{4, 5, 6}, from_graze<glm::vec3>(turn.apply({4, 5, 6}))),
            1e-5F);
  const glm::quat back = obb{glm::vec3{}, q, glm::vec3{1}}.rotation();
  EXPECT_EQ(back, q);
}

TEST(Glm, AQuaternionComesOutUnit) {
  const glm::quat q = rotation<float, d3>{0.75F, 0, -1, 0};
  EXPECT_EQ(q, (glm::quat{0.6F, 0, -0.8F, 0}));
}

TEST(Glm, AQuaternionMayHaveDrifted) {
  EXPECT_TRUE(to_graze(glm::quat{std::nextafter(1.0F, 2.0F), 0, 0, 0}).is_identity());
  EXPECT_EQ(reference::error_of([] { return to_graze(glm::quat{0, 0, 0, 0}); }),
            errc::zero_rotation);
  EXPECT_EQ(reference::error_of([] { return to_graze(glm::quat{3, 0, 0, 0}); }),
            errc::not_a_rotation);
}

TEST(Glm, ComputesInFixedPoint) {
  const glm_fixed a{3, 0, 4};
  const glm_fixed b{0, 1, 0};
  EXPECT_EQ(V{a * S{2} - b}, (V{6, -1, 8}));
  EXPECT_EQ(glm::dot(a, a), 25);
  EXPECT_EQ(glm::distance(a + b, b), 5);
  EXPECT_EQ(V{glm::cross(a, b)}, (V{-4, 0, 3}));
  EXPECT_EQ(V{glm::normalize(a)}, (V{0.6_fx, 0, 0.8_fx}));
  const glm::qua<S> third = glm::normalize(glm::qua<S>{1, 1, 1, 1});
  EXPECT_EQ(V{third * a}, (V{4, 3, 0}));
  EXPECT_EQ(pose(b, third).apply(a), (V{4, 4, 0}));
}

TEST(Eigen, VectorsGoInAndComeOut) {
  const Eigen::Vector3d a{1, 2, 3};
  const segment path{a, 2 * a + Eigen::Vector3d::UnitX()};
  const Eigen::Vector3d end = path.b();
  EXPECT_EQ(end, Eigen::Vector3d(3, 4, 6));
  Eigen::Vector3d start(path.b());
  start = path.a();
  EXPECT_EQ(start, a);

  const std::array<double, 3> stored{7, 8, 9};
  EXPECT_EQ(to_graze(Eigen::Map<const Eigen::Vector3d>{stored.data()}), (vec{7.0, 8.0, 9.0}));
  EXPECT_EQ(to_graze(a.head<2>()), (vec{1.0, 2.0}));
  EXPECT_EQ(to_graze(Eigen::Matrix3d::Identity().row(1)), (vec{0.0, 1.0, 0.0}));
}

TEST(Eigen, QuaternionsTurnAlike) {
  const Eigen::Quaterniond q{Eigen::AngleAxisd{1, Eigen::Vector3d{1, 2, 3}.normalized()}};
  const pose frame{Eigen::Vector3d::Zero(), q};
  const Eigen::Vector3d turned = frame.apply(Eigen::Vector3d{4, 5, 6});
  EXPECT_TRUE(turned.isApprox(q * Eigen::Vector3d{4, 5, 6}));
  const Eigen::Quaterniond back = frame.rotation();
  EXPECT_EQ(back.coeffs(), q.coeffs());
}

TEST(Eigen, ComputesInFixedPoint) {
  const eigen_fixed a{3, 0, 4};
  const eigen_fixed b = V{0, 1, 0};
  EXPECT_EQ(V{a * S{2} - b}, (V{6, -1, 8}));
  EXPECT_EQ(a.norm(), 5);
  EXPECT_EQ(V{a.cross(b)}, (V{-4, 0, 3}));
  EXPECT_EQ(V{a.normalized()}, (V{0.6_fx, 0, 0.8_fx}));
  EXPECT_TRUE((a / S{3} * S{3}).isApprox(a));
  const Eigen::Quaternion<S> third = rotation<S, d3>{1, 1, 1, 1};
  EXPECT_EQ(V{third * a}, (V{4, 3, 0}));
  EXPECT_EQ(V{third.toRotationMatrix().inverse() * a}, (V{0, 4, 3}));
}

}  // namespace
}  // namespace libraries
