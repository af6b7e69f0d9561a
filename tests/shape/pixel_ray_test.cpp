#include <graze/shape/pixel_ray.hpp>

#include <array>
#include <cstddef>
#include <limits>

#include "linear/reference.hpp"
#include "support/dice.hpp"

namespace graze::reference::pixels {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using M = matrix<S, 4>;
using sight = ray<S, d3>;

/// The point that m takes to a place in clip space, by elimination.
std::array<exact, 3> unprojected(const M& m, const std::array<exact, 4>& clip) {
  std::array<std::array<exact, 5>, 4> rows;
  for (std::size_t i = 0; i < 20; ++i) {
    rows[i / 5][i % 5] = i % 5 < 4 ? exact_of(m.rows[i / 5][i % 5]) : clip[i / 5];
  }
  for (std::size_t pivot = 0; pivot < 4; ++pivot) {
    for (std::size_t i = 0; i < 4; ++i) {
      const exact share = rows[i][pivot] / rows[pivot][pivot];
      for (std::size_t k = 0; k < 5 && i != pivot; ++k) rows[i][k] -= share * rows[pivot][k];
    }
  }
  const auto at = [&](std::size_t k) { return rows[k][4] / rows[k][k]; };
  return {at(0) / at(3), at(1) / at(3), at(2) / at(3)};
}

TEST(PixelRay, StartsAtTheExactInverseRoundedOnce) {
  dice roll;
  for (int round = 0; round < 40; ++round) {
    // A camera with its near plane at 1 and its far one at 3, a little askew.
    M m{{{{1, 0, 0, 5}, {0, 2, 0, -7}, {0, 0, -2, -3}, {0, 0, -1, 0}}}};
    for (auto& row : m.rows) {
      for (S& entry : row) entry += roll.sized<S>(-8);
    }
    const vec<S, d2> pixel{abs(roll.sized<S>(9)), abs(roll.sized<S>(8))};
    const bool from_zero = round % 2 == 0;
    const sight found = pixel_ray(
        m, from_zero ? clip_depth::zero_to_one : clip_depth::minus_one_to_one, pixel, {640, 360});
    const exact x = exact_of(pixel.x) / 320 - 1, y = 1 - exact_of(pixel.y) / 180;
    const auto from = unprojected(m, {x, y, from_zero ? 0 : -1, 1});
    const auto to = unprojected(m, {x, y, 1, 1});
    exact size = 0;
    for (std::size_t k = 0; k < 3; ++k) size += (to[k] - from[k]) * (to[k] - from[k]);
    for (std::size_t k = 0; k < 3; ++k) {
      EXPECT_EQ(found.origin()[k], rounded<S>(from[k]).value);
      // Signed squares keep order.
      const auto square = [](const exact& a) { return a * abs(a); };
      EXPECT_LE(square(exact_of(found.direction()[k]) - two_to(-33)),
                square(to[k] - from[k]) / size);
      EXPECT_GE(square(exact_of(found.direction()[k]) + two_to(-33)),
                square(to[k] - from[k]) / size);
    }
  }
}

TEST(PixelRay, TakesEveryKindOfDepth) {
  const auto camera = [](S scale, S shift) {
    return M{{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, scale, shift}, {0, 0, -1, 0}}}};
  };
  const sight wanted{{0, S{3} / 4, -1}, {0, S{3} / 5, S{-4} / 5}};
  const auto through = [](const M& m, clip_depth depth) {
    return pixel_ray(m, depth, {4, 1}, {8, 8});
  };
  EXPECT_EQ(through(camera(-2, -3), clip_depth::minus_one_to_one), wanted);
  EXPECT_EQ(through(camera(-1, -2), clip_depth::minus_one_to_one), wanted);
  EXPECT_EQ(through(camera(-2, -2), clip_depth::zero_to_one), wanted);
  EXPECT_EQ(through(camera(1, 2), clip_depth::zero_to_one), wanted);
  EXPECT_EQ(through(camera(0, 1), clip_depth::zero_to_one), wanted);
  EXPECT_EQ(through(camera(S{-3} / 4, S{-7} / 4), clip_depth::minus_one_to_one), wanted);

  const M flat{{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, -2}, {0, 0, 0, 1}}}};
  EXPECT_EQ(through(flat, clip_depth::zero_to_one), (sight{{0, S{3} / 4, -2}, {0, 0, -1}}));
  const matrix<S, 3> wedge{{{{1, 0, 0}, {0, -2, -3}, {0, -1, 0}}}};
  EXPECT_EQ(pixel_ray(wedge, clip_depth::minus_one_to_one, 7, 8),
            (ray<S, d2>{{S{3} / 4, -1}, {S{3} / 5, S{-4} / 5}}));
}

TEST(PixelRay, NamesEachError) {
  const matrix<double, 4> m{{{{1e-300, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -2, -3}, {0, 0, -1, 0}}}};
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(try_pixel_ray(m, {}, {nan, 0}, {8, 8}).error(), errc::not_finite);
  EXPECT_EQ(try_pixel_ray(m, {}, {}, {8, 0}).error(), errc::zero_size);
  EXPECT_EQ(try_pixel_ray(m, {}, {}, {-8, 8}).error(), errc::negative_size);
  EXPECT_EQ(try_pixel_ray(m, {}, {1e99, 0}, {8, 8}).error(), errc::out_of_range);
  EXPECT_EQ(try_pixel_ray(matrix<double, 4>{}, {}, {}, {8, 8}).error(), errc::degenerate);
}

}  // namespace
}  // namespace graze::reference::pixels
