// Inner edges at T-junctions: floors whose tiles share no whole edge.
#include <graze/query/compound.hpp>
#include <graze/query/contact.hpp>
#include <graze/query/move_and_slide.hpp>

#include <array>
#include <cstddef>
#include <vector>

#include "meshes.hpp"
#include "support/usage.hpp"

namespace graze::meshes::junctions {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using box = aabb<S, d3>;

constexpr S eighth = S{1} / S{8};
constexpr V up{0, 1, 0};

/// Rectangles at y = 0, each from (x, z) to (x, z).
triangle_mesh<S, d3> tiled(const std::vector<std::array<int, 4>>& tiles) {
  std::vector<V> points;
  std::vector<std::size_t> indices;
  for (const auto& [x0, z0, x1, z1] : tiles) {
    for (const std::size_t k : {0U, 1U, 2U, 0U, 2U, 3U}) indices.push_back(points.size() + k);
    points.insert(points.end(), {{x0, 0, z0}, {x1, 0, z0}, {x1, 0, z1}, {x0, 0, z1}});
  }
  return {points, indices};
}

/// A large tile beside short ones, and those beside staggered ones.
triangle_mesh<S, d3> bricks() {
  return tiled(
      {{-9, -9, 0, 9}, {0, -9, 1, -1}, {0, -1, 1, 1}, {0, 1, 1, 9}, {1, -9, 9, 0}, {1, 0, 9, 9}});
}

TEST(MeshJunctions, GiveNoFalseContactNormal) {
  const pose frame{V{}, rotation<S, d3>{S{1}, S{0}, eighth, S{0}}};
  const mesh_instance level{bricks()};
  const mesh_instance turned{bricks(), frame, V{-S{4} / 3, 5, S{6} / 7}};
  dice roll;
  int false_alone = 0;
  const auto check = [&](const auto& shape, S depth) {
    for (const auto* floor : {&level, &turned}) {
      int count = 0;
      for_each_triangle_contact(*floor, shape, [&](const auto& found) {
        EXPECT_EQ(found.normal, up);
        EXPECT_EQ(found.depth, depth);
        ++count;
      });
      EXPECT_GT(count, 0);
      EXPECT_EQ(contact(shape, *floor).value_or(mesh_contact<S, d3>{}).normal, -up);
    }
    for (std::size_t i = 0; i < level.mesh().triangles().size(); ++i) {
      const auto own = contact(level.mesh().triangle_at(i), shape);
      false_alone += own && own->normal != up ? 1 : 0;
    }
  };
  for (int round = 0; round < 25; ++round) {
    const S depth = eighth * roll.between(0, 3);
    const V at{eighth * roll.between(-8, 16), 1 - depth, eighth * roll.between(-12, 12)};
    check(ball{at, S{1}}, depth);
    check(box::from_center_and_size(at, V{2, 2, 1}), depth);
    check(capsule{at - up, at + up, eighth}, depth + eighth);
  }
  EXPECT_GT(false_alone, 80);
  const ball probe{frame.apply(V{-eighth, 1 - eighth, 0}), S{1}};
  reference::expect_frugal("contact", [&] { EXPECT_TRUE(contact(probe, turned)); }, 2);
}

TEST(MeshJunctions, LandingOnOneGivesTheFloorsNormal) {
  const auto floor = bricks();
  for (const V& target : {V{0, 0, 0}, V{0, 0, 1}, V{1, 0, 0}, V{1, 0, -1}, V{0, 0, 4}}) {
    for (const V& motion : {V{2, -1, 0}, V{-2, -1, 1}, V{1, -2, -1}}) {
      const V start = target - motion;
      for (const V& size : {V{}, V{1, 1, 1}, V{-1, 1, -1}, V{0, 0, 1}}) {
        const auto found = sweep(box::from_min_max(start, start + size), motion * S{2}, floor);
        EXPECT_EQ(found.value_or(mesh_hit<S, d3>{}).t, S{1} / 2);
        EXPECT_EQ(found.value_or(mesh_hit<S, d3>{}).normal, up);
      }
    }
  }
  const auto crate = box::from_min_max({-2, 0, 0}, {-1, 1, 1});
  EXPECT_EQ(move_and_slide(crate, V{5, -1, -2}, floor).displacement, (V{5, 0, -2}));
}

TEST(MeshJunctions, AnEdgeIsInnerOnlyWhereItIsShared) {
  const auto room = tiled({{-40, -40, 0, 40}, {0, -2, 40, 2}});
  const auto normal_for = [&](const V& center) {
    std::vector<V> found;
    for_each_triangle_contact(room, ball{center, S{6}}, [&](const auto& one) {
      if (one.triangle_index < 2) found.push_back(one.normal);
    });
    return found;
  };
  // Both balls touch the corridor and the room.
  EXPECT_EQ(normal_for({3, 4, 4}), (std::vector{V{S{3} / 5, S{4} / 5, 0}}));
  EXPECT_EQ(normal_for({3, 4, 1}), std::vector<V>{});

  const auto landing = [&](int z) {
    return sweep(point{V{3, 4, z}}, V{-6, -8, 0}, room).value_or(mesh_hit<S, d3>{}).normal;
  };
  EXPECT_EQ(landing(0), up);
  EXPECT_EQ(landing(9), (V{S{3} / 5, S{4} / 5, 0}));
  const auto beside = sweep(box::from_min_max({3, -1, 5}, {4, 1, 6}), V{-6, 0, 0}, room);
  EXPECT_EQ(beside.value_or(mesh_hit<S, d3>{}).normal, (V{1, 0, 0}));
}

}  // namespace
}  // namespace graze::meshes::junctions
