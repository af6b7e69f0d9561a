#include <graze/shape/aabb_operations.hpp>
#include <graze/shape/obb.hpp>

#include <algorithm>
#include <cmath>

#include "linear/reference.hpp"

namespace graze::reference {
namespace {

using box2 = aabb<fixed64, d2>;

TEST(Aabb, SortsEndsAndDropsSigns) {
  const box2 box = box2::from_min_max({3, -2}, {-1, 4});
  EXPECT_EQ(box.min(), (V2{-1, -2}));
  EXPECT_EQ(box.corner(1), (V2{3, -2}));
  EXPECT_EQ(error_of([&] { return box.corner(4); }), errc::out_of_range);
  EXPECT_EQ(box2::from_center_and_size({1, 1}, {-4, 6}), box);
  EXPECT_EQ(box2::from_center_and_half_extents({1, 1}, {2, -3}), box);
  EXPECT_EQ(box2::from_corner_and_size({-1, -2}, {-4, -6}), box);
  EXPECT_EQ(box2::from_center_and_size({}, {raw(1), lowest}),
            box2::from_min_max({raw(-1), -(1 << 30)}, {raw(1), 1 << 30}));
}

TEST(Aabb, StrictFactoriesFailWhereClippedOnesClip) {
  const V2 corner{highest, lowest};
  EXPECT_EQ(box2::from_center_and_size(corner, {}).max(), corner);
  EXPECT_EQ(box2::try_from_center_and_size(corner, {raw(1), 0}).error(), errc::out_of_range);
  EXPECT_EQ(box2::try_from_center_and_half_extents(corner, {0, 1}).error(), errc::out_of_range);
  EXPECT_EQ(box2::try_from_corner_and_size(corner, {raw(1), 0}).error(), errc::out_of_range);
  const box2 kept = box2::from_min_max(corner, {highest - 1, lowest + 1});
  EXPECT_EQ(box2::from_center_and_size_clipped(corner, {2, 2}), kept);
  EXPECT_EQ(box2::from_center_and_half_extents_clipped(corner, {1, 1}), kept);
  const box2 spot = box2::from_min_max(corner, corner);
  EXPECT_EQ(expand_clipped(spot, 1), kept);
  EXPECT_EQ(try_expand(spot, raw(1)).error(), errc::out_of_range);
  EXPECT_EQ(try_expand_clipped(spot, raw(-1)).error(), errc::negative_size);
}

TEST(Aabb, WholeRangeHasNoSize) {
  const box2 all = box2::from_min_max({lowest, 0}, {highest, raw(3)});
  EXPECT_EQ(all.try_size().error(), errc::out_of_range);
  EXPECT_EQ(all.center(), (V2{0, raw(2)}));
  EXPECT_EQ(all.half_extents().value, (V2{highest, raw(2)}));
  EXPECT_TRUE(all.half_extents().saturated);
}

TEST(Aabb, RefusesWhatIsNoNumber) {
  using B = aabb<double, d2>;
  const vec<double, d2> bad{0, not_a_number};
  const B box = B::from_min_max({0, 0}, {1, 1});
  for (const auto& made :
       {B::try_from_min_max({}, bad), B::try_from_center_and_size(bad, {}),
        B::try_from_center_and_size_clipped({}, bad), B::try_from_corner_and_size({}, bad),
        B::try_from_center_and_half_extents_clipped({}, bad), try_expand(box, infinite),
        try_merge(box, bad)}) {
    EXPECT_EQ(made.error(), errc::not_finite);
  }
  EXPECT_EQ(error_of([&] { return clamp(bad, box); }), errc::not_finite);
}

TEST(Aabb, MergesAndIntersects) {
  const box2 a = box2::from_min_max({0, 0}, {2, 2});
  EXPECT_EQ(merge(a, box2::from_min_max({1, -1}, {3, 1})), box2::from_min_max({0, -1}, {3, 2}));
  EXPECT_EQ(merge(a, V2{lowest, 1}), box2::from_min_max({lowest, 0}, {2, 2}));
  EXPECT_EQ(intersection(a, box2::from_min_max({2, 1}, {3, 5})),
            box2::from_min_max({2, 1}, {2, 2}));
  EXPECT_FALSE(intersection(a, box2::from_min_max({2 + raw(1), 1}, {3, 5})));
}

TEST(Aabb, ProjectsToTheNearestFace) {
  const box2 box = box2::from_min_max({lowest, lowest}, {highest, highest});
  EXPECT_EQ(project_to_surface({}, box), (V2{highest, 0}));
  EXPECT_EQ(project_to_surface({0, raw(-2)}, box), (V2{0, lowest}));
  const box2 small = box2::from_min_max({0, 0}, {2, 2});
  EXPECT_EQ(project_to_surface({1, 1}, small), (V2{0, 1}));
  EXPECT_EQ(project_to_surface({1, 9}, small), (V2{1, 2}));
  EXPECT_EQ(clamp({-5, 1}, small), (V2{0, 1}));

  const auto zeros = aabb<double, d2>::from_min_max({-0.0, -4}, {4, 4});
  EXPECT_TRUE(is_rounded(clamp({-1, -0.0}, zeros), {}));
  EXPECT_TRUE(is_rounded(project_to_surface({1, -0.0}, zeros), {}));
}

template <Scalar S, Dimension D>
void check_boxes() {
  frame_dice<S, D> roll;
  for (int i = 0; i < 400; ++i) {
    const auto center = roll.vector(), size = roll.vector();
    const quaternion span = exact_of(size);
    const quaternion reach = quaternion{0, abs(span.x), abs(span.y), abs(span.z)} * two_to(-1);
    const auto box = aabb<S, D>::from_center_and_size_clipped(center, size);
    const auto half = box.half_extents();
    const quaternion min = exact_of(box.min()), max = exact_of(box.max());
    const quaternion middle = exact_of(box.center());
    bool clipped = false;
    for (std::size_t k = 0; k < D::size; ++k) {
      const auto low = rounded<S>(exact_of(center[k]) - reach[k], rounding::down);
      const auto high = rounded<S>(exact_of(center[k]) + reach[k], rounding::up);
      ASSERT_TRUE(box.min()[k] == low.value && box.max()[k] == high.value);
      clipped = clipped || low.saturated || high.saturated;
      const exact further = std::max(max[k] - middle[k], middle[k] - min[k]);
      ASSERT_TRUE(half.value[k] == rounded<S>(further, rounding::up).value);
    }
    ASSERT_EQ((aabb<S, D>::try_from_center_and_size(center, size).has_value()), !clipped);
    ASSERT_TRUE(is_rounded(box.center(), (min + max) * two_to(-1)));
    ASSERT_TRUE(is_rounded(box.try_size(), max - min));
  }
}

TEST(Aabb, RoundsOutward) {
  check_boxes<fixed64, d2>();
  check_boxes<double, d2>();
}

TEST(Obb, NeedsPositiveHalfExtents) {
  using B = obb<double, d2>;
  static_assert(!std::is_default_constructible_v<B>);
  EXPECT_EQ(B::try_make({}, {}, {1, -0.0}).error(), errc::zero_size);
  EXPECT_EQ(B::try_make({}, {}, {-1, 1}).error(), errc::negative_size);
  EXPECT_EQ(B::try_make({infinite, 0}, {}, {1, 1}).error(), errc::not_finite);
  EXPECT_EQ(error_of([] { return B{{}, {}, {1, 1}}.local_support({infinite, 0}); }),
            errc::not_finite);
}

TEST(Obb, CornersMayLieOutOfRange) {
  const obb<fixed64, d2> box{{highest, 0}, {1, 1}, {1, 2}};
  EXPECT_EQ(box.local_support({1, 0}), (V2{-1, -2}));
  EXPECT_EQ(box.try_to_world(box.local_corner(0)).error(), errc::out_of_range);
  EXPECT_EQ(box.to_world(box.local_corner(3)), (V2{highest - 2, 1}));
  EXPECT_EQ(error_of([&] { return box.local_corner(4); }), errc::out_of_range);
}

TEST(Obb, SupportIsTheFirstFurthestCorner) {
  frame_dice<fixed64, d3> roll;
  for (int i = 0; i < 300; ++i) {
    const obb<fixed64, d3> box{roll.vector(), roll.turn(), {raw(1), 2, highest}};
    const V3 direction = roll.one_in(2) ? roll.vector() : V3{0, roll.between(-1, 1), 0};
    const auto reach = [&](std::size_t k) {
      return dot(to_world(box.frame(), exact_of(box.local_corner(k))), exact_of(direction));
    };
    std::size_t best = 0;
    for (std::size_t k = 1; k < 8; ++k) best = reach(k) > reach(best) ? k : best;
    ASSERT_EQ(box.local_support(direction), box.local_corner(best));
  }
}

}  // namespace
}  // namespace graze::reference
