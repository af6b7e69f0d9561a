#include <graze/shape/point.hpp>
#include <graze/shape/ray.hpp>
#include <graze/shape/segment.hpp>
#include <graze/shape/triangle_measures.hpp>

#include "linear/reference.hpp"

namespace graze::reference {
namespace {

using triangle3 = triangle<fixed64, d3>;

TEST(Simplex, RefusesWhatIsNoNumber) {
  const vec<double, d2> bad{infinite, 0};
  EXPECT_EQ((point<double, d2>::try_make(bad).error()), errc::not_finite);
  EXPECT_EQ((segment<double, d2>::try_make({}, bad).error()), errc::not_finite);
  EXPECT_EQ((ray<double, d2>::try_make({}, bad).error()), errc::not_finite);
  EXPECT_EQ((triangle<double, d2>::try_make({}, {}, bad).error()), errc::not_finite);
  EXPECT_EQ((ray<double, d2>{{}, {}}.try_point_at(not_a_number).error()), errc::not_finite);
  EXPECT_EQ((segment<double, d2>{{}, {}}.try_point_at(infinite).error()), errc::not_finite);
  EXPECT_EQ(try_barycentric(triangle<double, d2>{{}, {1, 0}, {0, 1}}, bad).error(),
            errc::not_finite);
}

TEST(Path, PointsAreRoundedOnce) {
  const fixed64 half{0.5};
  const ray<fixed64, d2> slow{{raw(1), raw(2)}, {raw(1), raw(1)}};
  EXPECT_EQ(slow.point_at(half), (V2{raw(2), raw(2)}));
  const ray<fixed64, d2> fast{{lowest, 0}, {highest, 0}};
  EXPECT_EQ(fast.point_at(2), (V2{highest - raw(1), 0}));
  EXPECT_EQ(fast.try_point_at(2 + raw(1)).error(), errc::out_of_range);
  const segment<fixed64, d2> across{{lowest, 0}, {highest, 0}};
  EXPECT_EQ(across.point_at(half), V2{});
  EXPECT_EQ(across.reversed().point_at(1), across.a());
  EXPECT_TRUE(across.length().saturated);
}

template <Scalar S, Dimension D>
void check_paths() {
  frame_dice<S, D> roll;
  for (int i = 0; i < 400; ++i) {
    const auto a = roll.vector(), b = roll.vector();
    const S t = roll.number();
    const quaternion p = exact_of(a), q = exact_of(b);
    ASSERT_TRUE(is_rounded(ray{a, b}.try_point_at(t), p + q * exact_of(t)));
    ASSERT_TRUE(is_rounded(segment{a, b}.try_point_at(t), p + (q - p) * exact_of(t)));
    ASSERT_TRUE(same(segment{a, b}.length(), rounded<S>(length(q - p))));
  }
}

TEST(Path, MatchesFractions) {
  check_paths<fixed64, d2>();
  check_paths<float, d3>();
}

TEST(Triangle, WeightsOnAndOffItsPlane) {
  const triangle3 t{{0, 0, 1}, {4, 0, 1}, {0, 4, 1}};
  const barycentric_weights<fixed64> weights{fixed64{0.25}, fixed64{0.25}, fixed64{0.5}};
  EXPECT_EQ(barycentric(t, {1, 2, 1}), weights);
  EXPECT_EQ(projected_barycentric(t, {1, 2, lowest}), weights);
  EXPECT_EQ(try_barycentric(t, {1, 2, 1 + raw(1)}).error(), errc::outside_domain);
  EXPECT_TRUE(contains_projection(t, {2, 2, highest}));
  EXPECT_FALSE(contains_projection(t, {2, 2 + raw(1), 1}));

  const triangle3 tiny{{}, {raw(1), 0, 0}, {0, raw(1), 0}};
  EXPECT_EQ(area(tiny).value, 0);
  EXPECT_EQ(normal(tiny), (V3{0, 0, 1}));
  EXPECT_EQ(try_barycentric(tiny, {1, 0, 0}).error(), errc::out_of_range);
}

TEST(Triangle, FlatOneIsASegmentOrAPoint) {
  const triangle3 flat{{1, 0, 0}, {1, 0, 0}, {3, 0, 0}};
  EXPECT_EQ(try_normal(flat).error(), errc::degenerate);
  EXPECT_EQ(try_barycentric(flat, {2, 0, 0}).error(), errc::degenerate);
  EXPECT_EQ(area(flat).value, 0);
  EXPECT_TRUE(contains_projection(flat, {3, 9, 9}));
  EXPECT_FALSE(contains_projection(flat, {3 + raw(1), 0, 0}));
  EXPECT_TRUE(contains_projection(triangle3{{}, {}, {}}, {5, 6, 7}));
}

template <Scalar S, Dimension D>
void check_triangles() {
  frame_dice<S, D> roll;
  for (int i = 0; i < 300; ++i) {
    const triangle t{roll.vector(), roll.vector(), roll.vector()};
    const auto p = roll.one_in(3) ? centroid(t) : roll.vector();
    const quaternion a = exact_of(t.a()), u = exact_of(t.b()) - a, v = exact_of(t.c()) - a;
    ASSERT_TRUE(is_rounded(centroid(t), a + (u + v) * (exact{1} / 3)));
    // The normal equations, where graze takes cross products.
    const exact gram = norm(u) * norm(v) - dot(u, v) * dot(u, v);
    ASSERT_TRUE(same(area(t), rounded<S>(root_of(gram, 600) / 2)));
    if (gram == 0) continue;
    const quaternion w = exact_of(p) - a;
    const exact second = (dot(w, u) * norm(v) - dot(w, v) * dot(u, v)) / gram;
    const exact third = (dot(w, v) * norm(u) - dot(w, u) * dot(u, v)) / gram;
    const std::array wanted{rounded<S>(1 - second - third), rounded<S>(second), rounded<S>(third)};
    const auto found = try_projected_barycentric(t, p);
    ASSERT_EQ(!found, wanted[0].saturated || wanted[1].saturated || wanted[2].saturated);
    for (std::size_t k = 0; found && k < 3; ++k) ASSERT_TRUE((*found)[k] == wanted[k].value);
    if constexpr (D::size == 3) {
      ASSERT_TRUE(is_rounded(normal(t), cross(u, v) * (1 / root_of(gram, 600))));
      ASSERT_EQ(contains_projection(t, p), second >= 0 && third >= 0 && second + third <= 1);
    }
  }
}

TEST(Triangle, MatchesFractions) {
  check_triangles<fixed64, d3>();
  check_triangles<float, d2>();
}

}  // namespace
}  // namespace graze::reference
