#include <graze/rational.hpp>
#include <graze/scalar/plain.hpp>
#include <graze/shape/hull/build.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <random>
#include <vector>

#include "hull_checks.hpp"

namespace graze::detail::hull_checks {
namespace {

template <Scalar S, Dimension D = d3>
hull_topology hull_of(const spots& points, const S& unit = S{1}, const S& origin = S{0}) {
  std::vector<vec<S, D>> stored;
  stored.reserve(points.size());
  for (const spot& p : points) {
    stored.push_back(make_vec<D>([&](std::size_t i) -> S {
      return origin + static_cast<S>(static_cast<int>(p[i])) * unit;
    }));
  }
  return build_hull<S, D>(stored);
}

class HullBuilder : public testing::Test {
 protected:
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(high - low + 1));
  }
  spot within(std::int64_t r) { return {between(-r, r), between(-r, r), between(-r, r)}; }

  /// Points of a small skew lattice with up to `dimensions` directions.
  spots lattice_sample(std::size_t dimensions) {
    const spots basis{within(2), within(2), within(2)};
    const std::int64_t size = between(1, 3);
    spots out(static_cast<std::size_t>(between(1, 18)));
    for (spot& p : out) {
      for (std::size_t i = 0; i < dimensions; ++i) {
        for (std::int64_t k = between(0, size); k > 0; --k) p = minus(p, basis[i]);
      }
    }
    return out;
  }

  spots on_sphere(std::size_t count, double radius) {
    spots out(count);
    for (spot& p : out) {
      p = within(1 << 20);
      const double scale = radius / std::sqrt(static_cast<double>(inner(p, p)));
      for (std::int64_t& x : p) x = std::llround(static_cast<double>(x) * scale);
    }
    return out;
  }

 private:
  std::mt19937_64 random_{1};  // NOLINT(cert-msc51-cpp): failures must repeat.
};

TEST_F(HullBuilder, MatchesBruteForceInSpace) {
  std::map<std::size_t, int> seen;
  for (std::size_t trial = 0; trial < 3000; ++trial) {
    const spots points = lattice_sample(trial % 5 + 1 < 3 ? trial % 5 + 1 : 3);
    const hull_topology hull = hull_of<fixed64>(points);
    ASSERT_NO_FATAL_FAILURE(check_against_brute_force(hull, points)) << trial;
    ++seen[hull.faces.empty() ? std::min<std::size_t>(hull.source.size(), 3) : 4];
  }
  for (const std::size_t corners : {1U, 2U, 3U, 4U}) EXPECT_GT(seen[corners], 100) << corners;
}

TEST_F(HullBuilder, MatchesBruteForceInThePlane) {
  for (std::size_t trial = 0; trial < 1500; ++trial) {
    spots points = lattice_sample(trial % 3 + 1);
    for (spot& p : points) p[2] = 0;
    const hull_topology hull = hull_of<fixed64, d2>(points);
    ASSERT_NO_FATAL_FAILURE(check_against_brute_force(hull, points)) << trial;
    ASSERT_EQ((hull_of<float, d2>(points)), hull);
  }
}

TEST_F(HullBuilder, IsTheSameForEveryScalarAndScale) {
  using limits = std::numeric_limits<fixed64>;
  for (std::size_t trial = 0; trial < 200; ++trial) {
    const spots points = lattice_sample(trial % 4 == 0 ? 2 : 3);
    const hull_topology hull = hull_of<rational>(points, {1, 3});
    ASSERT_EQ(hull_of<fixed64>(points, limits::min(), limits::max() - 1), hull);
    ASSERT_EQ(hull_of<fixed64>(points, fixed64{100'000'000}), hull);
    ASSERT_EQ(hull_of<float>(points, 1, 0x1p23F), hull);
    ASSERT_EQ(hull_of<double>(points, 0x1p-1074), hull);
    ASSERT_EQ(hull_of<double>(points, 0x1p1018), hull);
  }
}

TEST_F(HullBuilder, DependsOnTheCornersAlone) {
  for (int trial = 0; trial < 300; ++trial) {
    spots points(60);
    for (spot& p : points) p = within(2);
    const hull_topology hull = hull_of<fixed64>(points);
    spots corners = vertices_of(hull, points);
    std::ranges::reverse(corners);
    const hull_topology again = hull_of<fixed64>(corners);
    ASSERT_EQ(vertices_of(again, corners), vertices_of(hull, points));
    ASSERT_EQ(again.faces, hull.faces);
  }
}

TEST_F(HullBuilder, TakesBothZerosAsOnePoint) {
  const std::vector<vec<double, d2>> points{{0.0, 1.0}, {-0.0, -0.0}, {0.0, 0.0}, {-0.0, 1.0}};
  EXPECT_EQ((build_hull<double, d2>(points).source), (index_list{1, 0}));
}

TEST_F(HullBuilder, TakesLargeInput) {
  spots cube(100'000);
  for (spot& p : cube) p = within(100'000);
  for (const spots& points : {cube, on_sphere(100'000, 400'000)}) {
    const hull_topology hull = hull_of<fixed64>(points);
    check_closed(hull);
    check_encloses(hull, points, hull.faces.size() / 100 + 1);
  }

  spots lattice;
  for (std::int64_t i = 0; i < 103'823; ++i) lattice.push_back({i % 47, i / 47 % 47, i / 2209});
  EXPECT_EQ(hull_of<fixed64>(lattice).faces.size(), 12U);

  spots plane = cube;
  for (spot& p : plane) p[2] = 3 * p[0] - p[1];
  check_loop(hull_of<fixed64>(plane), plane);
}

// A vertex of very high degree, and faces with very many corners.
TEST_F(HullBuilder, TakesConesAndPrisms) {
  spots cone{{1, 1000, 5}};
  spots prism;
  for (std::int64_t x = -10'000; x < 10'000; ++x) {
    cone.push_back({x, x * x, 0});
    prism.insert(prism.end(), {{x, x * x, 0}, {x, x * x, 7}});
  }
  for (const spots& points : {cone, prism}) {
    const hull_topology hull = hull_of<fixed64>(points);
    EXPECT_EQ(hull.source.size(), points.size());
    check_closed(hull);
    check_encloses(hull, points, 500);
  }
}

TEST_F(HullBuilder, ListsNearbyFacesTogether) {
  const spots points = on_sphere(5000, 10'000);
  const hull_topology hull = hull_of<fixed64>(points);
  const spots v = vertices_of(hull, points);
  std::size_t far = 0;
  for (std::size_t i = 1; i < hull.faces.size(); ++i) {
    const spot step = minus(v[hull.faces[i][0]], v[hull.faces[i - 1][0]]);
    if (inner(step, step) > 4'000'000) ++far;
  }
  EXPECT_LT(far, hull.faces.size() / 10);
}

TEST_F(HullBuilder, StaysClosedWithWrongSigns) {
  int wrong = 0;
  for (int trial = 0; trial < 300; ++trial) {
    spots points(static_cast<std::size_t>(between(1, 200)));
    for (spot& p : points) {
      p = within(9000);
      if (trial % 2 == 0) p[2] = p[0] + p[1] + between(0, trial % 4 / 2);
    }
    const hull_topology truth = hull_of<fixed64>(points);
    for (const hull_topology& hull :
         {hull_of<plain<float>>(points), hull_of<plain<float>>(points, plain<float>{1e30F}),
          hull_of<plain<fixed64>>(points)}) {
      ASSERT_FALSE(vertices_of(hull, points).empty());
      if (!hull.faces.empty()) check_closed(hull);
      if (hull != truth) ++wrong;
    }
  }
  EXPECT_GT(wrong, 300);
}

TEST_F(HullBuilder, StaysClosedWithRandomSigns) {
  for (int trial = 0; trial < 500; ++trial) {
    const auto coin = [&](auto...) { return static_cast<int>(between(-1, 1 + trial % 4)); };
    const hull_surface surface{80, {0, 1, 2, 3}, coin};
    ASSERT_NO_FATAL_FAILURE(check_closed(solid_topology(index_list(80), surface.triangles())));
  }
}

}  // namespace
}  // namespace graze::detail::hull_checks
