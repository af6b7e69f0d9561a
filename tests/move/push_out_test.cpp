// `push_out` gives the shortest way, and pushes to the front of what is one-sided.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "world.hpp"

namespace graze::moves::pushes {
namespace {

template <class S>
class Pushes : public testing::Test {};
TYPED_TEST_SUITE(Pushes, scalars);

TYPED_TEST(Pushes, LeaveTwoBoxesByTheirCorner) {
  using S = TypeParam;
  const std::array both{block<S>(-100, 1, 3, 100), block<S>(-3, -100, 100, 1)};
  EXPECT_EQ(push_out(block<S>(0, 0, 2, 2), both), at<S>(3, 1));
}

/// Each coordinate of the shortest way is zero, or puts the box against some tile.
template <class S, class D>
double shortest_by_trial(const aabb<S, D>& body, const std::vector<aabb<S, D>>& tiles) {
  std::array<std::vector<S>, 3> stops{{{S{0}}, {S{0}}, {S{0}}}};
  for (std::size_t k = 0; k < D::size; ++k) {
    for (const auto& tile : tiles)
      stops[k].insert(stops[k].end(),
                      {tile.max()[k] - body.min()[k], tile.min()[k] - body.max()[k]});
    std::ranges::sort(stops[k]);
    stops[k].erase(std::unique(stops[k].begin(), stops[k].end()), stops[k].end());
  }
  double best = std::numeric_limits<double>::infinity();
  for (std::size_t code = 0; code < stops[0].size() * stops[1].size() * stops[2].size(); ++code) {
    vec<S, D> way;
    for (std::size_t k = 0, rest = code; k < D::size; rest /= stops[k++].size())
      way[k] = stops[k][rest % stops[k].size()];
    const double length = gap_between(way, {});
    if (length >= best) continue;
    const auto moved = translated(body, way);
    if (std::ranges::none_of(tiles, [&](const auto& tile) { return penetrates(moved, tile); }))
      best = length;
  }
  return best;
}

template <class S, class D>
void check_tile_maps(int rounds, int side) {
  dice roll;
  int among_several = 0;
  const auto each = [](const auto& f) {
    return detail::make_vec<D>([&](std::size_t k) { return number_of<S>(f(k)); });
  };
  for (int round = 0; round < rounds; ++round) {
    std::vector<aabb<S, D>> tiles;
    for (int i = 0; i < std::pow(side, D::size); ++i) {
      const auto corner =
          each([&](std::size_t k) { return static_cast<int>(i / std::pow(side, k)) % side; });
      if (!roll.one_in(2)) continue;
      tiles.push_back(
          aabb<S, D>::from_corner_and_size(corner, each([](std::size_t) { return 1; })));
    }
    const auto body = aabb<S, D>::from_corner_and_size(
        each([&](std::size_t) { return roll.between(16, 16 * (side - 2)) / 16.0; }),
        each([&](std::size_t) { return roll.between(4, 20) / 16.0; }));
    const auto is_in = [](const auto& box) {
      return [&box](const auto& tile) { return penetrates(box, tile); };
    };
    among_several += std::ranges::count_if(tiles, is_in(body)) > 1 ? 1 : 0;
    const auto way = push_out(body, tiles);
    const auto moved = translated(body, way);
    ASSERT_TRUE(std::ranges::none_of(tiles, is_in(moved)));
    const double shortest = shortest_by_trial(body, tiles);
    ASSERT_NEAR(gap_between(way, {}), shortest, 16 * unit_at<S>(side)) << round;

    // A round shape's way is no longer than its box's.
    const ball round_one{body.center(), number_of<S>(0.375)};
    const auto other = push_out(round_one, tiles);
    ASSERT_TRUE(std::ranges::none_of(
        tiles, [&](const auto& tile) { return penetrates(translated(round_one, other), tile); }));
    ASSERT_LE(gap_between(other, {}),
              shortest_by_trial(bounds(round_one), tiles) + 16 * unit_at<S>(side))
        << round;
  }
  EXPECT_GT(among_several, rounds / 3);
}

TYPED_TEST(Pushes, AreTheShortestOnTileMaps) { check_tile_maps<TypeParam, d2>(120, 8); }

TEST(Pushes, AreTheShortestAmongVoxels) { check_tile_maps<fixed64, d3>(20, 4); }

TEST(Pushes, AreTheShortestWhenAllIsTurned) {
  using S = fixed64;
  dice roll;
  const rotation<S, d2> turn{S{1}, number_of<S>(0.3)};
  const pose<S, d2> frame{at<S>(5, -3), turn};
  for (int round = 0; round < 60; ++round) {
    const auto any_box = [&] {
      const double x = uniform(roll, -3, 2), y = uniform(roll, -3, 2);
      return block<S>(x, y, x + uniform(roll, 0.5, 3), y + uniform(roll, 0.5, 3));
    };
    std::vector<aabb<S, d2>> tiles;
    std::vector<posed<aabb<S, d2>>> turned;
    for (int i = 0; i < 8; ++i) turned.emplace_back(frame, tiles.emplace_back(any_box()));
    const auto body = any_box();
    ASSERT_NEAR(gap_between(push_out(posed{frame, body}, turned), {}),
                shortest_by_trial(body, tiles), 64 * unit_at<S>(1))
        << round;
  }
}

TEST(Pushes, AreTheShortestInRangeForAnAnchorFarFromItsFrame) {
  using S = fixed64;
  constexpr double step = 0x1p27;
  // It lies at (-14, 8.125) steps. Its frame has no room to go the 2 steps to the left side.
  const anchor<S, d2> p{pose<S, d2>{at<S>(-15 * step, -7.875 * step), rotation<S, d2>{S{0}, S{1}}},
                        at<S>(15 * step, 0), at<S>(0, 0), at<S>(-step, -step)};
  const triangle<S, d2> wedge{at<S>(-16 * step, 15 * step), at<S>(-16 * step, 0), at<S>(0, 0)};
  const auto way = push_out(p, wedge);
  EXPECT_FALSE(penetrates(translated(p, way), wedge));
  EXPECT_NEAR(real(way.x), 5 * step * 240 / 481, 4);
  EXPECT_NEAR(real(way.y), 5 * step * 256 / 481, 4);
}

TEST(Pushes, DoNotDependOnHowFarTheFrameIs) {
  using S = fixed64;
  const auto up = rotation<S, d3>{S{1}, S{0}, S{0}, number_of<S>(0.5)};
  // A slot between two turned slabs, too narrow for the body. Its ends are the way out.
  const std::array slabs{obb<S, d3>{at<S>(-3, -4, 0), up, at<S>(4.99, 3, 9)},
                         obb<S, d3>{at<S>(3, 4, 0), up, at<S>(4.99, 3, 9)}};
  const auto check = [&](const auto& body) {
    const auto far = at<S>(2e9, -2e9, 0);
    const posed same{-far, rotation<S, d3>{}, translated(body, far)};
    EXPECT_NEAR(gap_between(push_out(same, slabs), {}), gap_between(push_out(body, slabs), {}),
                1e-3);
  };
  check(aabb<S, d3>::from_min_max(at<S>(-1, -1, -1), at<S>(1.5, 1, 1)));
  check(ball{at<S>(0.25, 0, 0), S{1}});
  check(cylinder<S>{at<S>(0.25, 0, -1), at<S>(0.25, 0, 1), S{1}});
}

TYPED_TEST(Pushes, GoToTheFrontOfAOneSidedChain) {
  using S = TypeParam;
  const chain<S> lift{{at<S>(-9, 0), at<S>(0, 0), at<S>(9, 0)}, facing::left};
  for (const double depth : {unit_at<S>(2), 0.25, 1.0}) {
    const auto rider = block<S>(-1, -depth, 1, 2 - depth);
    EXPECT_EQ(push_out(rider, lift), at<S>(0, depth));
    EXPECT_EQ(push_out(ball{at<S>(3, 1 - depth), S{1}}, lift), at<S>(0, depth));
  }
  EXPECT_EQ(push_out(block<S>(-1, -1.5, 1, 0.5), lift), at<S>(0, 0));
  // In the joint, the way off each edge alone is sideways.
  for (const double x : {0.0, 0.125, -0.125}) {
    EXPECT_EQ(push_out(block<S>(x - 0.25, -0.75, x + 0.25, 1), lift), at<S>(0, 0.75));
    EXPECT_EQ(push_out(capsule{at<S>(x, -0.5), at<S>(x, 2), S{1}}, lift), at<S>(0, 1.5));
    EXPECT_EQ(push_out(block<S>(x - 0.25, -1, x + 0.25, 0.75), lift), at<S>(0, 0));
  }
  const one_way plank{block<S>(-9, -0.25, 9, 0)};
  EXPECT_EQ(push_out(block<S>(-1, -0.5, 1, 1.5), plank), at<S>(0, 0.5));
  EXPECT_EQ(push_out(block<S>(-1, -1.5, 1, 0.5), plank), at<S>(0, 0));
}

TEST(Pushes, EndEveryContactWithAOneSidedChain) {
  using S = fixed64;
  dice roll;
  int pushed = 0;
  for (int round = 0; round < 200; ++round) {
    std::vector<vec<S, d2>> points;
    for (int x = -4; x <= 4; ++x) points.push_back(at<S>(x, uniform(roll, -0.5, 0.5)));
    const chain<S> ground{points, facing::left};
    const auto depth_of = [&](const auto& shape) {
      const auto found = contact(ground, shape);
      return found ? found->depth : S{0};
    };
    const auto check = [&](const auto& body) {
      const auto way = push_out(body, ground);
      pushed += depth_of(body) > 0 ? 1 : 0;
      ASSERT_EQ(depth_of(translated(body, way)), S{0}) << round;
      ASSERT_TRUE(depth_of(body) > 0 ? way.y > 0 : way == at<S>(0, 0)) << round;
    };
    const double x = uniform(roll, -2, 2), y = uniform(roll, 0, 1);
    check(ball{at<S>(x, y), number_of<S>(0.75)});
    check(block<S>(x - 0.5, y - 0.75, x + 0.5, y + 0.75));
    if (round % 4 != 0) continue;
    const auto post = block<S>(std::round(x) - 0.125, y - 2, std::round(x) + 0.0625, y + 9);
    ASSERT_GT(depth_of(post), S{0}) << round;
    ASSERT_LE(real(depth_of(post)), gap_between(push_out(post, ground), {}) + 1e-8) << round;
    check(post);
  }
  EXPECT_GT(pushed, 150);
}

}  // namespace
}  // namespace graze::moves::pushes
