// Rectangles, proxies and the packer.
#include <graze/linear/cast.hpp>
#include <graze/query/overlap_depth.hpp>
#include <graze/query/proxy.hpp>
#include <graze/shape/proxy_packer.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "brute.hpp"
#include "support/outcome.hpp"

namespace graze::brute {
namespace {

aabb<fixed64, d2> sized(int x, int y, int width, int height) {
  return aabb<fixed64, d2>::from_corner_and_size(at(x, y), at(width, height));
}

TEST(Rectangles, DepthIsTheWayOutOnEachAxis) {
  const auto player = sized(10, 10, 8, 8);
  const auto wall = sized(16, 0, 4, 40);
  EXPECT_TRUE(intersects_strict(player, wall));
  const vec<fixed64, d2> depth = overlap_depth(player, wall);
  EXPECT_EQ(depth, at(2, 18));
  EXPECT_EQ(overlap_depth(wall, player).value, depth);
  const auto moved = translated(player, {-depth.x, fixed64{0}});
  EXPECT_EQ(moved.min().x, fixed64{8});
  EXPECT_FALSE(intersects_strict(moved, wall));
  EXPECT_EQ(overlap_depth(moved, wall).value, at(0, 0));
  EXPECT_EQ(overlap_depth(10.0, 10.0, 8.0, 8.0, 16.0, 0.0, 4.0, 40.0).value, at<double>(2, 18));
  EXPECT_TRUE(rectangles_overlap(10.0, 10.0, 8.0, 8.0, 16.0, 0.0, 4.0, 40.0));
}

TEST(Rectangles, EachAxisHasItsOwnDepth) {
  static_assert(overlap_depth_x(10.0, 10.0, 8.0, 8.0, 16.0, 0.0, 4.0, 40.0).value == 2);
  static_assert(overlap_depth_y(10.0, 10.0, 8.0, 8.0, 16.0, 0.0, 4.0, 40.0).value == 18);
  EXPECT_EQ(overlap_depth_x(sized(0, 0, 4, 4), sized(1, 4, 4, 4)).value, fixed64{0});
  using limits = std::numeric_limits<fixed64>;
  const auto beam =
      aabb<fixed64, d3>::from_min_max({limits::lowest(), 0, 0}, {limits::max(), 3, 5});
  EXPECT_TRUE(overlap_depth_x(beam, beam).saturated);
  EXPECT_EQ(overlap_depth_y(beam, beam), (measured<fixed64>{3, false}));
  EXPECT_EQ(overlap_depth_z(beam, beam), (measured<fixed64>{5, false}));
}

TEST(Rectangles, TouchingIsNoOverlap) {
  EXPECT_FALSE(intersects_strict(sized(0, 0, 10, 10), sized(10, 0, 10, 10)));
  EXPECT_FALSE(intersects_strict(ball{at(0, 0), fixed64{5}}, ball{at(10, 0), fixed64{5}}));
  static_assert(!rectangles_overlap(0.0, 0.0, 10.0, 10.0, 10.0, 0.0, 10.0, 10.0));
}

TEST(Rectangles, ACircleIsTestedAsItself) {
  const ball near_corner{at(13, 13), fixed64{4}};
  EXPECT_TRUE(intersects_strict(sized(0, 0, 10, 10), bounds(near_corner)));
  EXPECT_FALSE(intersects_strict(sized(0, 0, 10, 10), near_corner));
  EXPECT_TRUE(intersects_strict(sized(0, 0, 10, 10), ball{at(5, 5), fixed64{1}}));
}

TEST(Rectangles, RawFormsRoundNoCorner) {
  EXPECT_EQ(overlap_depth(1.0, 0.0, 0x1p-80, 1.0, 1.0, 0.0, 1.0, 1.0).value.x, 0x1p-80);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(
      reference::error_of([=] { return rectangles_overlap(nan, 0., 1., 1., 0., 0., 1., 1.); }),
      errc::not_finite);
  using limits = std::numeric_limits<fixed64>;
  const auto all = aabb<fixed64, d2>::from_min_max({limits::lowest(), limits::lowest()},
                                                   {limits::max(), limits::max()});
  EXPECT_TRUE(overlap_depth(all, all).saturated);
}

TEST(Proxy, FollowsTheOutline) {
  const proxy ell{sized(0, 0, 4, 16), sized(4, 12, 12, 4)};
  const auto empty_corner = sized(8, 2, 4, 4);
  EXPECT_EQ(bounds(ell), sized(0, 0, 16, 16));
  EXPECT_TRUE(intersects_strict(bounds(ell), empty_corner));
  EXPECT_FALSE(intersects_strict(ell, empty_corner));
  EXPECT_TRUE(intersects_strict(ell, sized(10, 13, 2, 2)));
  EXPECT_FALSE(intersects_strict(proxy<fixed64>{}, empty_corner));

  const ball resting{at(8, 8), fixed64{4}};
  EXPECT_TRUE(intersects(resting, ell));
  EXPECT_FALSE(intersects_strict(resting, ell));
  EXPECT_FALSE(intersects_strict(ell, translated(ell, at(4, -4))));
  EXPECT_TRUE(intersects_strict(ell, translated(ell, at(3, -4))));
  EXPECT_FALSE(intersects(ell, proxy<fixed64>{}));
  EXPECT_EQ(try_bounds(proxy<fixed64>{}).error(), errc::too_few_vertices);
  EXPECT_EQ(scalar_cast<fixed64>(scalar_cast<float>(ell)), ell);
}

/// How many of the boxes hold texel (x, y).
int layers_at(const proxy<fixed64>& shape, int x, int y) {
  return static_cast<int>(std::ranges::count_if(
      shape.boxes(), [&](const auto& box) { return intersects_strict(box, sized(x, y, 1, 1)); }));
}

TEST(Proxy, AreaCountsOverlapsOnce) {
  dice roll;
  for (int i = 0; i < 200; ++i) {
    std::vector<aabb<fixed64, d2>> boxes;
    for (int k = roll.between(0, 6); k > 0; --k) {
      boxes.push_back(
          sized(roll.between(0, 5), roll.between(0, 5), roll.between(0, 5), roll.between(0, 5)));
    }
    const proxy<fixed64> shape(boxes);
    int covered = 0;
    for (int k = 0; k < 100; ++k) covered += layers_at(shape, k % 10, k / 10) > 0 ? 1 : 0;
    ASSERT_EQ(area(shape).value, fixed64{covered});
  }
}

/// The union of n bars each way has n² holes, so no method that lists its parts is quick.
TEST(Proxy, AreaOfALatticeTakesFewSteps) {
  constexpr int count = 5000;
  std::vector<aabb<fixed64, d2>> bars;
  for (int i = 0; i < count; ++i) {
    bars.push_back(sized(2 * i, 0, 1, 2 * count));
    bars.push_back(sized(0, 2 * i, 2 * count, 1));
  }
  EXPECT_EQ(area(proxy<fixed64>(bars)).value, fixed64{3 * count * count});
}

TEST(Proxy, AreaIsRoundedOnce) {
  // Two slivers of half a unit in the last place, which a running sum in doubles would drop.
  using box = aabb<double, d2>;
  const proxy<double> shape{box::from_min_max({0, 0}, {1, 1}),
                            box::from_min_max({0, -0x1p-53}, {1, 0.5}),
                            box::from_min_max({-0x1p-53, 0}, {0.5, 1})};
  EXPECT_EQ(area(shape).value, 1 + 0x1p-52);
  using limits = std::numeric_limits<fixed64>;
  const proxy<fixed64> sliver{aabb<fixed64, d2>::from_min_max(
      {0, limits::lowest()}, {fixed64::from_raw(3), limits::max()})};
  EXPECT_EQ(area(sliver).value, 3);
}

struct sprite {
  int width, height;
  std::vector<std::uint8_t> alpha = std::vector<std::uint8_t>(index(0, height));

  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(x);
  }
  [[nodiscard]] alpha_mask mask() const { return {alpha, index(0, 1), alpha.size() / index(0, 1)}; }

  template <class F>
  void each(const F& f) const {
    for (int k = 0; k < width * height; ++k) f(k % width, k / width);
  }

  [[nodiscard]] int area_of_bands(bool rows, int count, int threshold) const {
    std::vector<std::array<int, 4>> bands(static_cast<std::size_t>(count), {999, 999, 0, 0});
    each([&](int x, int y) {
      if (alpha[index(x, y)] <= threshold) return;
      auto& b = bands[static_cast<std::size_t>(rows ? y * count / height : x * count / width)];
      b = {std::min(b[0], x), std::min(b[1], y), std::max(b[2], x + 1), std::max(b[3], y + 1)};
    });
    int total = 0;
    for (const auto& b : bands) total += b[2] == 0 ? 0 : (b[2] - b[0]) * (b[3] - b[1]);
    return total;
  }
};

TEST(Packer, CoversEveryOpaqueTexelAndBeatsEqualBands) {
  dice roll;
  int better = 0;
  for (int i = 0; i < 150; ++i) {
    sprite art{roll.between(1, 48), roll.between(1, 48)};
    for (int blobs = roll.between(1, 6); blobs > 0; --blobs) {
      const cell center{roll.between(0, art.width), roll.between(0, art.height)};
      const int size = roll.between(1, 120);
      art.each([&](int x, int y) {
        if (inner(cell{x, y} - center, cell{x, y} - center) > size) return;
        art.alpha[art.index(x, y)] = static_cast<std::uint8_t>(roll.between(90, 255));
      });
    }
    const int count = roll.one_in(2) ? 16 : roll.between(1, 20);
    const auto shape = pack_proxy<fixed64>(art.mask(), 100, static_cast<std::size_t>(count));
    ASSERT_LE(std::ssize(shape.boxes()), count);
    art.each([&](int x, int y) {
      const int layers = layers_at(shape, x, y);
      EXPECT_TRUE(layers == 1 || (layers == 0 && art.alpha[art.index(x, y)] <= 100));
    });
    const fixed64 bands{
        std::min(art.area_of_bands(true, count, 100), art.area_of_bands(false, count, 100))};
    ASSERT_LE(area(shape).value, bands);
    better += area(shape).value < bands ? 1 : 0;
  }
  EXPECT_GT(better, 75);
}

TEST(Packer, LeavesAHoleOpen) {
  sprite frame{10, 10};
  frame.each([&](int x, int y) {
    frame.alpha[frame.index(x, y)] = std::min({x, y, 9 - x, 9 - y}) < 2 ? 255 : 0;
  });
  const auto shape = pack_proxy<fixed64>(frame.mask());
  EXPECT_EQ(shape.boxes().size(), 4U);
  EXPECT_EQ(area(shape).value, fixed64{64});
}

TEST(Packer, NamesBadInput) {
  const sprite blank{3, 2};
  EXPECT_TRUE(pack_proxy<fixed64>(blank.mask()).empty());
  EXPECT_TRUE(pack_proxy<fixed64>({}).empty());
  EXPECT_EQ(try_pack_proxy<fixed64>(blank.mask(), 0, 0).error(), errc::zero_size);
  EXPECT_EQ(try_pack_proxy<fixed64>({blank.alpha, 3, 3}).error(), errc::out_of_range);
  EXPECT_EQ(try_pack_proxy<fixed32>(sprite{40'000, 1}.mask()).error(), errc::out_of_range);
}

}  // namespace
}  // namespace graze::brute
