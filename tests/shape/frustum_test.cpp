#include <graze/shape/camera.hpp>

#include <algorithm>
#include <numbers>
#include <vector>

#include "linear/reference.hpp"

namespace graze::reference {
namespace {

template <Scalar S, Dimension D, bool Solid>
exact height_above(const basic_plane<S, D, Solid>& wall, const quaternion& p) {
  return dot(exact_of(wall.normal()), p - exact_of(wall.origin())) - exact_of(wall.offset());
}

template <Scalar S, Dimension D>
bool sees(const frustum<S, D>& view, const std::type_identity_t<vec<S, D>>& p) {
  const quaternion local = to_local(view.frame(), exact_of(p));
  return std::ranges::all_of(view.planes(),
                             [&](const auto& wall) { return height_above(wall, local) <= 0; });
}

TEST(Plane, NamesEachError) {
  using P = plane<double, d3>;
  EXPECT_EQ(P::try_make({}, {-0.0, 0, 0}).error(), errc::zero_direction);
  EXPECT_EQ(P::try_make({}, {1, 0, 0}, not_a_number).error(), errc::not_finite);
  EXPECT_EQ(error_of([] { return P{{}, {1, 0, 0}}.signed_distance({0, infinite, 0}); }),
            errc::not_finite);
}

TEST(Plane, KeepsItsNormalAndMeasuresTrueDistance) {
  const auto line = plane<fixed64, d2>::from_normal_and_offset({6, 8}, 20);
  EXPECT_EQ(line.signed_distance({}).value, -2);
  EXPECT_EQ((half_space<fixed64, d2>{line}), (half_space<fixed64, d2>{{}, {6, 8}, 20}));
  frame_dice<fixed64, d2> roll;
  for (int i = 0; i < 300; ++i) {
    const V2 origin = roll.vector(), normal = roll.vector(), p = roll.vector();
    if (normal == V2{}) continue;
    const plane<fixed64, d2> wall{origin, normal, roll.number()};
    const exact wanted = height_above(wall, exact_of(p)) / length(exact_of(normal));
    ASSERT_TRUE(same(wall.signed_distance(p), rounded<fixed64>(wanted)));
  }
}

/// The distinct points in which three planes meet, and that no plane cuts off.
std::vector<quaternion> corners_among(const std::vector<half_space<fixed64, d3>>& walls) {
  std::vector<quaternion> out;
  for (unsigned mask = 0; mask < 64; ++mask) {
    std::vector<quaternion> n;
    std::vector<exact> level;
    for (std::size_t i = 0; i < 6; ++i) {
      if (((mask >> i) & 1) == 0) continue;
      n.push_back(exact_of(walls[i].normal()));
      level.push_back(-height_above(walls[i], {}));
    }
    if (n.size() != 3 || dot(n[0], cross(n[1], n[2])) == 0) continue;
    quaternion p;
    for (std::size_t i = 0; i < 3; ++i) {
      const quaternion along = cross(n[(i + 1) % 3], n[(i + 2) % 3]);
      p = p + along * (level[i] / dot(n[i], along));
    }
    const auto cuts = [&](const auto& wall) { return height_above(wall, p) > 0; };
    if (std::ranges::none_of(walls, cuts) && std::ranges::count(out, p) == 0) out.push_back(p);
  }
  return out;
}

/// For normals of -1, 0 and 1, an open crease has a direction on this grid.
bool is_open(const std::vector<half_space<fixed64, d3>>& walls) {
  for (int i = 0; i < 125; ++i) {
    const V3 way{i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2};
    const auto stops = [&](const auto& wall) {
      const V3& n = wall.normal();
      return n.x * way.x + n.y * way.y + n.z * way.z > 0;
    };
    if (way != V3{} && std::ranges::none_of(walls, stops)) return true;
  }
  return false;
}

TEST(Frustum, FindsTheCornersOfAnyPlanes) {
  dice roll;
  std::array<int, 3> outcomes{};
  for (int i = 0; i < 200; ++i) {
    std::vector<half_space<fixed64, d3>> walls;
    while (walls.size() < 6) {
      const V3 normal{roll.between(-1, 1), roll.between(-1, 1), roll.between(-1, 1)};
      if (normal != V3{}) walls.emplace_back(V3{highest, lowest, 1}, normal, roll.between(-1, 1));
    }
    const auto view = frustum<fixed64, d3>::try_make(walls);
    const auto count = static_cast<int>(corners_among(walls).size());
    ASSERT_EQ(view.error(), count == 0 ? errc::no_corner : errc{});
    ASSERT_TRUE(!view || view->core().vertex_count == count);
    ASSERT_TRUE(!view || view->is_bounded() != is_open(walls));
    ++outcomes.at(!view ? 0 : view->is_bounded() ? 1 : 2);
  }
  EXPECT_GE(std::ranges::min(outcomes), 10);
}

TEST(Frustum, NeedsACorner) {
  using F = frustum<fixed64, d2>;
  const half_space<fixed64, d2> left{{}, {-1, 0}}, right{{}, {1, 0}}, up{{}, {0, 1}};
  const half_space<fixed64, d2> down{{}, {0, -1}}, above{{0, raw(1)}, {0, -1}};
  EXPECT_TRUE(F({left, right, up, down}).is_bounded());
  EXPECT_FALSE(F({left, up, up, up}).is_bounded());
  EXPECT_EQ(F::try_make(std::array{left, right, up, above}).error(), errc::no_corner);
  EXPECT_EQ(F::try_make(std::array{left, right, left, right}).error(), errc::no_corner);
  EXPECT_EQ(F::try_make(std::array{left, up}).error(), errc::degenerate);
}

TEST(Frustum, FromAMatrixIsItsClipVolume) {
  using M = matrix<fixed64, 4>;
  const M finite{{{{2, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, -2, -3}, {0, 0, -1, 0}}}};
  const M endless{{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, -2}, {0, 0, -1, 0}}}};
  const M reversed{{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}, {0, 0, -1, 0}}}};
  for (const M& m : {finite, endless, reversed}) {
    for (const clip_depth depth : {clip_depth::minus_one_to_one, clip_depth::zero_to_one}) {
      const auto view = frustum_from_matrix(m, depth);
      EXPECT_EQ(view.is_bounded(), m == finite);
      for (int i = 0; i < 343; ++i) {
        const V3 p{i % 7 - 3, i / 7 % 7 - 3, 1 - i / 49};
        const auto clip = [&](std::size_t k) {
          return m.rows[k][0] * p.x + m.rows[k][1] * p.y + m.rows[k][2] * p.z + m.rows[k][3];
        };
        const bool inside = std::max({abs(clip(0)), abs(clip(1)), abs(clip(2))}) <= clip(3) &&
                            (depth == clip_depth::minus_one_to_one || clip(2) >= 0);
        ASSERT_EQ(sees(view, p), inside);
      }
    }
  }
  M huge = finite;
  huge.rows[0][2] = lowest;
  EXPECT_EQ(try_frustum_from_matrix(huge, {}).error(), errc::out_of_range);
  EXPECT_EQ(try_frustum_from_matrix(M{}, {}).error(), errc::no_corner);
}

TEST(Frustum, PerspectiveCameraLooksAlongMinusZ) {
  const pose<fixed64, d3> camera{{10, 0, 0}, {1, 0, 1, 0}};
  const fixed64 right_angle{std::numbers::pi / 2}, little{0.001};
  const auto view = perspective_frustum(camera, right_angle, 2, 1, 5);
  EXPECT_TRUE(sees(view, {9, 0, 0}) && sees(view, {5, 5 - little, 10 - little}));
  EXPECT_FALSE(sees(view, {9 + raw(1), 0, 0}) || sees(view, {5 - raw(1), 0, 0}));
  EXPECT_FALSE(sees(view, {5, -5 - little, 0}) || sees(view, {5, 0, -10 - little}));
  EXPECT_TRUE(sees(perspective_frustum(camera, right_angle, 2, 0, {}), {lowest, 0, 0}));

  const auto wedge = perspective_frustum(pose<fixed64, d2>{}, right_angle, 1, 5);
  EXPECT_TRUE(sees(wedge, {5 - little, -5}));
  EXPECT_FALSE(sees(wedge, {5 + little, -5}) || sees(wedge, {}));
}

TEST(Frustum, OrthographicCameraIsABox) {
  const auto view = orthographic_frustum(pose<fixed64, d3>{}, {2, 3}, -1, 5);
  EXPECT_TRUE(sees(view, {2, -3, 1}) && sees(view, {-2, 3, -5}));
  EXPECT_FALSE(sees(view, {2 + raw(1), 0, 0}) || sees(view, {0, 0, 1 + raw(1)}));
  const auto strip = orthographic_frustum(pose<fixed64, d2>{}, 2, 1, {});
  EXPECT_TRUE(sees(strip, {-2, lowest}));
  EXPECT_FALSE(sees(strip, {2 + raw(1), -3}) || sees(strip, {}));
}

TEST(Frustum, CamerasNameEachError) {
  const pose<fixed64, d3> at;
  for (const fixed64 angle : {fixed64{0}, fixed64{-1}, fixed64{3.15}, fixed64{13}}) {
    EXPECT_EQ(try_perspective_frustum(at, angle, 1, 1, 2).error(), errc::outside_domain);
  }
  EXPECT_EQ(try_perspective_frustum(at, 1, 0, 1, 2).error(), errc::zero_size);
  EXPECT_EQ(try_perspective_frustum(at, 1, -1, 1, 2).error(), errc::negative_size);
  EXPECT_EQ(try_perspective_frustum(at, 1, 1, -1, 2).error(), errc::negative_size);
  EXPECT_EQ(try_perspective_frustum(at, 1, 1, 3, 2).error(), errc::unsorted);
  EXPECT_EQ(try_orthographic_frustum(at, {1, -1}, 1, 2).error(), errc::negative_size);
  EXPECT_EQ(try_orthographic_frustum(at, {1, 1}, lowest, 2).error(), errc::out_of_range);
  EXPECT_EQ(try_perspective_frustum(pose<double, d2>{}, 1, 1, infinite).error(), errc::not_finite);
}

}  // namespace
}  // namespace graze::reference
