// Rays and point-inside, against a scan in GMP's fractions that shares no formula with graze.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "meshes.hpp"
#include "world.hpp"

namespace graze::meshes::under_rays {
namespace {

/// The least t ≥ 0 with start + t·step = a + u·(b - a) + v·(c - a), by Gauss-Jordan elimination.
/// It is a linear program in four unknowns that are not negative, so a basic solution has it.
std::optional<exact> first_time(const place& start, const place& step,
                                const std::array<place, 3>& corners) {
  std::optional<exact> least;
  for (unsigned basis = 15; basis > 0; --basis) {
    std::array<std::array<exact, 5>, 4> rows;
    for (std::size_t k = 0; k < 3; ++k) {
      rows[k] = {-step[k], corners[0][k], corners[1][k], corners[2][k], start[k]};
    }
    rows[3] = {0, 1, 1, 1, 1};
    std::size_t rank = 0;
    for (std::size_t column = 0; column < 4; ++column) {
      const auto pivot = std::find_if(rows.begin() + rank, rows.end(),
                                      [&](const auto& row) { return row[column] != 0; });
      if (((basis >> column) & 1) == 0 || pivot == rows.end()) continue;
      std::swap(rows[rank], *pivot);
      for (std::size_t i = 0; i < 4; ++i) {
        const exact factor = (rows[i][column] - (i == rank ? 1 : 0)) / rows[rank][column];
        for (std::size_t j = column; j < 5; ++j) rows[i][j] -= factor * rows[rank][j];
      }
      ++rank;
    }
    bool solves = true;
    for (std::size_t i = 0; i < 4; ++i) solves &= i < rank ? rows[i][4] >= 0 : rows[i][4] == 0;
    const exact t = (basis & 1) != 0 && rows[0][0] != 0 ? rows[0][4] : exact{0};
    if (solves && (!least || t < *least)) least = t;
    if (rank == 4) break;
  }
  return least;
}

struct tally {
  int hits = 0;
  int misses = 0;
  int ties = 0;
};

template <class P, class M>
void check_cast(const P& path, const M& mesh, const std::vector<std::array<place, 3>>& triangles,
                tally& seen) {
  using S = scalar_of<P>;
  const place start = place_of(detail::start_of(path));
  place step;
  if constexpr (detail::Is<P, ray>) {
    step = place_of(path.direction());
  } else {
    step = place_of(path.b()) - start;
  }
  std::optional<exact> first;
  std::size_t index = 0;
  bool tied = false;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto t = first_time(start, step, triangles[i]);
    if (!t || (detail::Is<P, segment> && *t > 1) || (first && *t > *first)) continue;
    tied = t == first;
    if (!tied) index = i;
    first = t;
  }
  const auto found = raycast(path, mesh);
  ASSERT_EQ(found.has_value(), first.has_value());
  ASSERT_EQ(intersects(mesh, path), first.has_value());
  ++(first ? seen.hits : seen.misses);
  if (!found || !first) return;
  seen.ties += tied ? 1 : 0;
  ASSERT_EQ(found->triangle_index, index);
  ASSERT_EQ(found->started_inside, *first == 0);
  ASSERT_EQ(found->t, reference::rounded<S>(*first).value);
}

/// Small grids tie everywhere; the rest aims at vertices, from anywhere in the range.
template <class S, class D, class Make>
void check_scenes(int rounds, const Make& make) {
  using V = vec<S, D>;
  dice roll;
  tally seen;
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const auto mesh = make(roll, round % 2 == 0);
    const auto triangles = triangles_of(mesh);
    for (int shot = 0; shot < 6; ++shot) {
      const V from = round % 2 == 0 ? on_grid<S, D>(roll, 5) : anywhere<S, D>(roll);
      if (round % 2 == 0) {
        check_cast(ray{from, on_grid<S, D>(roll, 3) - from}, mesh, triangles, seen);
      } else {
        check_cast(ray{from, anywhere<S, D>(roll)}, mesh, triangles, seen);
      }
      const auto& corner = triangles[roll.bits() % triangles.size()][0];
      check_cast(segment{from, stored<S, D>(corner)}, mesh, triangles, seen);
    }
  }
  EXPECT_GT(seen.hits, 4 * rounds);
  EXPECT_GT(seen.misses, rounds);
  EXPECT_GT(seen.ties, rounds);
}

template <class S, class D>
triangle_mesh<S, D> any_mesh(dice& roll, bool small) {
  return soup(roll, 12, [&] { return small ? on_grid<S, D>(roll, 2) : anywhere<S, D>(roll); });
}

template <class S, class D>
mesh_instance<S, D> any_instance(dice& roll, bool small) {
  const auto mesh = any_mesh<S, D>(roll, small || roll.one_in(2));
  if (!small) {
    return mesh_instance{mesh, pose{anywhere<S, D>(roll), any_rotation<S, D>(roll)},
                         within<S, D>(roll, 2)};
  }
  typename rotation<S, D>::component_array quarter;
  for (S& part : quarter) part = S(roll.one_in(2) ? 1 : -1);
  const pose frame{on_grid<S, D>(roll, 1), rotation<S, D>::try_from_components(quarter).value()};
  return mesh_instance{mesh, frame, on_grid<S, D>(roll, 2)};
}

TEST(MeshRays, Fixed64EqualsAScan) { check_scenes<fixed64, d3>(60, any_mesh<fixed64, d3>); }
TEST(MeshRays, FloatEqualsAScan) { check_scenes<float, d3>(40, any_mesh<float, d3>); }
TEST(MeshRays, In2DEqualsAScan) { check_scenes<fixed64, d2>(10, any_instance<fixed64, d2>); }
TEST(MeshRays, Fixed64InstancesEqualAScan) {
  check_scenes<fixed64, d3>(40, any_instance<fixed64, d3>);
}
TEST(MeshRays, DoubleInstancesEqualAScan) {
  check_scenes<double, d3>(10, any_instance<double, d3>);
}

using V = vec<fixed64, d3>;

TEST(MeshRays, NoneLeaksThroughAVertexOrAnEdge) {
  dice roll;
  const auto model = octahedron<fixed64>(8);
  for (const V& center : {V{}, V{2'000'000'000, -2'000'000'000, 77}}) {
    std::vector<V> points;
    for (const V& p : model.vertices()) points.push_back(center + p * (fixed64{2} / 7));
    const triangle_mesh mesh{points, model.triangles()};
    for (const auto& [a, b, c] : mesh.triangles()) {
      const V from = center + within<fixed64, d3>(roll, -1);
      const auto at_vertex = raycast(ray{from, points[a] - from}, mesh);
      const auto at_edge = raycast(ray{from, (points[b] - from) + (points[c] - from)}, mesh);
      ASSERT_TRUE(at_vertex && at_edge);
      EXPECT_EQ(at_vertex.value_or(mesh_hit_for<V>{}).point, points[a]);
      EXPECT_EQ(at_edge.value_or(mesh_hit_for<V>{}).t, fixed64{1} / 2);
    }
  }
}

TEST(MeshRays, HitsThatRoundAlikeAreOrderedExactly) {
  const fixed64 raw = fixed64::from_raw(1);
  const std::array<V, 6> points{
      {{raw, -1, -1}, {raw, 3, -1}, {raw, -1, 3}, {0, -1, -1}, {0, 3, -1}, {0, -1, 3}}};
  const triangle_mesh walls{points, std::array{0, 1, 2, 3, 4, 5, 5, 4, 3}};
  const auto found = raycast(ray{V{-1000, 0, 0}, V{1000, 0, 0}}, walls);
  EXPECT_EQ(found, (mesh_hit_for<V>{{1, false, false, V{}, V{-1, 0, 0}}, 1}));
}

TEST(MeshRays, AnInstancesNormalFollowsItsScaleAndPose) {
  const std::array<V, 3> points{{{1, 0, -1}, {1, 0, 1}, {0, 1, 0}}};
  const rotation<fixed64, d3> quarter{1, 0, 0, 1};
  const mesh_instance slope{triangle_mesh{points, std::array{0, 1, 2}}, pose{V{9, 0, 0}, quarter},
                            V{-4, 3, 1}};
  const V normal{fixed64{4} / 5, fixed64{3} / 5, 0};
  EXPECT_EQ(raycast(ray{V{9, 0, 0}, V{-3, -4, 0}}, slope),
            (mesh_hit_for<V>{{fixed64{1} / 2, false, false, V{fixed64{15} / 2, -2, 0}, normal}}));
}

TEST(MeshRays, ManyIdenticalOrNestedTrianglesKeepTheTreeShallow) {
  std::vector<vec<float, d3>> points;
  std::vector<int> indices;
  for (int i = 0; i < 3 * 6000; ++i) {
    const float x = std::ldexp(1.0F, i / 3 % 120);
    points.push_back({x, i % 3 == 1 ? x : 0, i % 3 == 2 ? x : 0});
    indices.push_back(i);
  }
  const auto found = raycast(ray<float, d3>{{5, 0, 0}, {1, 0, 0}}, triangle_mesh{points, indices});
  EXPECT_EQ(found.value_or(mesh_hit<float, d3>{}).triangle_index, 3U);
}

TEST(MeshInside, EqualsTheOctahedronsFormula) {
  const auto mesh = octahedron<fixed64>(4);
  const mesh_instance turned{mesh, pose{V{1, 2, 3}, rotation<fixed64, d3>{1, 1, 1, 1}},
                             V{2, -1, 3}};
  const fixed64 raw = fixed64::from_raw(1);
  dice roll;
  std::array<int, 2> seen{};
  for (int round = 0; round < 3000; ++round) {
    const V p = on_grid<fixed64, d3>(roll, 6) / fixed64{2} +
                (roll.one_in(2) ? V{} : on_grid<fixed64, d3>(roll, 1) * raw);
    const bool inside = abs(p.x) + abs(p.y) + abs(p.z) <= 4;
    ++seen[inside ? 1 : 0];
    ASSERT_EQ(encloses(mesh, p), inside) << round;
    ASSERT_EQ(encloses(turned, V{1 + 3 * p.z, 2 + 2 * p.x, 3 - p.y}), inside) << round;
  }
  EXPECT_GT(std::ranges::min(seen), 800);
}

TEST(MeshInside, AShellWithinAShellIsACavityAndAnOpenMeshIsAnError) {
  const auto outer = octahedron<fixed64>(3);
  const auto inner = octahedron<fixed64>(1);
  std::vector<V> points{outer.vertices().begin(), outer.vertices().end()};
  points.insert(points.end(), inner.vertices().begin(), inner.vertices().end());
  std::vector<std::size_t> indices{0, 0, 1};
  for (std::size_t i = 0; i < points.size(); ++i) indices.push_back(i);
  const triangle_mesh hollow{points, indices};
  EXPECT_FALSE(encloses(hollow, V{}));
  EXPECT_TRUE(encloses(hollow, V{-1, 0, 0}));
  EXPECT_TRUE(encloses(hollow, V{-2, 0, 0}));
  indices.resize(indices.size() - 3);
  EXPECT_EQ(try_encloses(triangle_mesh{points, indices}, V{}).error(), errc::not_closed);
}

}  // namespace
}  // namespace graze::meshes::under_rays
