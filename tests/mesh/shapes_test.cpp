// Queries that need the general search, in 3D with fixed64. planar_test.cpp has 2D and floats.
#include <graze/query/compound.hpp>
#include <graze/query/contact.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/push_out.hpp>
#include <graze/query/raycast.hpp>
#include <graze/query/sweep.hpp>
#include <graze/shape/plane.hpp>
#include <graze/shape/posed.hpp>
#include <graze/shape/translated.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "meshes.hpp"
#include "support/usage.hpp"

namespace graze::meshes::solid {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using mesh = triangle_mesh<S, d3>;
using instance = mesh_instance<S, d3>;
using box = aabb<S, d3>;

constexpr S half = S{1} / S{2};
constexpr S eighth = S{1} / S{8};
constexpr V up{0, 1, 0};
constexpr rotation<S, d3> skew{S{1}, S{1} / S{3}, S{1} / S{5}, S{1} / S{7}};

mesh flat_floor(int reach = 4) {
  return terrain<S>(reach, [](int, int) { return S{0}; });
}

/// An instance, and its triangles as plain shapes. The scale is whole, so they are exact.
struct scene {
  instance whole;
  std::vector<posed<triangle<S, d3>>> parts;
};

scene any_scene(dice& roll) {
  const mesh model = roll.one_in(2)
                         ? soup(roll, 24, [&] { return on_grid<S, d3>(roll, 3); })
                         : terrain<S>(2, [&](int, int) { return S{roll.between(0, 1)}; });
  const V scale = roll.one_in(3) ? V{1, 1, 1} : on_grid<S, d3>(roll, 2);
  const pose<S, d3> frame{on_grid<S, d3>(roll, 2),
                          roll.one_in(2) ? any_rotation<S, d3>(roll) : rotation<S, d3>{}};
  scene out{instance{model, frame, scale}, {}};
  const auto stretched = [&](const V& p) { return V{p.x * scale.x, p.y * scale.y, p.z * scale.z}; };
  for (std::size_t i = 0; i < model.triangles().size(); ++i) {
    const auto t = model.triangle_at(i);
    out.parts.emplace_back(frame, triangle{stretched(t.a()), stretched(t.b()), stretched(t.c())});
  }
  return out;
}

/// `check(scene, shape, roll)` for rounded, solid and thin shapes.
template <class Check>
void for_scenes(int rounds, const Check& check) {
  dice roll;
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const scene world = any_scene(roll);
    const V at = on_grid<S, d3>(roll, roll.between(1, 4));
    const V to = at + on_grid<S, d3>(roll, 2);
    check(world, capsule{at, roll.one_in(2) ? at : to, roll.one_in(2) ? S{1} : eighth}, roll);
    check(world, box::from_min_max(at, to), roll);
  }
}

TEST(MeshShapes, OverlapAndDistanceEqualAScan) {
  int touching = 0;
  int apart = 0;
  for_scenes(150, [&](const scene& world, const auto& shape, dice&) {
    std::size_t nearest = 0;
    bool penetrating = false;
    for (std::size_t i = 0; i < world.parts.size(); ++i) {
      if (compare_distance(shape, world.parts[i], world.parts[nearest]) < 0) nearest = i;
      penetrating = penetrating || penetrates(shape, world.parts[i]);
    }
    const bool touches = intersects(shape, world.parts[nearest]);
    ++(touches ? touching : apart);
    EXPECT_EQ(intersects(shape, world.whole), touches);
    EXPECT_EQ(penetrates(world.whole, shape), penetrating);
    EXPECT_EQ(nearest_triangle(world.whole, shape), nearest);
    EXPECT_EQ(distance(shape, world.whole).value, distance(shape, world.parts[nearest]).value);
    EXPECT_EQ(closest_points(world.whole, shape), closest_points(world.parts[nearest], shape));
    const V p = bounds(shape).min();
    EXPECT_EQ(closest_point(world.whole, p),
              closest_point(world.parts[nearest_triangle(world.whole, p)], p));
  });
  EXPECT_GT(touching, 60);
  EXPECT_GT(apart, 60);
}

TEST(MeshShapes, SweepsEqualAScan) {
  int hits = 0;
  int misses = 0;
  int inside = 0;
  for_scenes(150, [&](const scene& world, const auto& shape, dice& roll) {
    const V motion = on_grid<S, d3>(roll, 4) - bounds(shape).center();
    const bool strict = roll.one_in(2);
    const auto cast = [&](const auto& target) {
      return strict ? sweep_strict(shape, motion, target) : sweep(shape, motion, target);
    };
    std::optional<hit<S, d3>> first;
    for (const auto& part : world.parts) {
      const auto own = cast(part);
      if (own && (!first || own->started_inside || own->t < first->t)) first = own;
    }
    const auto found = cast(world.whole);
    ASSERT_EQ(found.has_value(), first.has_value());
    EXPECT_EQ(strict ? sweep_penetrates(shape, motion, world.whole)
                     : sweep_touches(shape, motion, world.whole),
              found.has_value());
    ++(!found ? misses : found->started_inside ? inside : hits);
    if (!found || !first) return;
    EXPECT_EQ(found->t, first->t);
    EXPECT_EQ(found->started_inside, first->started_inside);
    const hit<S, d3> own = cast(world.parts[found->triangle_index]).value_or(hit<S, d3>{-1});
    EXPECT_EQ(found->t, own.t);
    EXPECT_EQ(found->point, own.point);
  });
  EXPECT_GT(hits, 50);
  EXPECT_GT(misses, 50);
  EXPECT_GT(inside, 50);
}

TEST(MeshShapes, EveryContactIsAWayOutOfItsTriangle) {
  int own_ways = 0;
  int plane_ways = 0;
  for_scenes(400, [&](const scene& world, const auto& shape, dice&) {
    std::vector<mesh_contact<S, d3>> all;
    for_each_triangle_contact(world.whole, shape, [&](const auto& found) { all.push_back(found); });
    const auto deepest = contact(world.whole, shape);
    EXPECT_EQ(deepest.has_value(), intersects(world.whole, shape));
    EXPECT_EQ(contact(shape, world.whole).has_value(), deepest.has_value());
    EXPECT_TRUE(std::ranges::is_sorted(all, {}, &mesh_contact<S, d3>::triangle_index));
    for (const auto& found : all) {
      const auto& part = world.parts[found.triangle_index];
      // A shape that is sunk in a seam may be sent out over a triangle that it does not touch yet.
      const auto own = contact(part, shape).value_or(contact_point<S, d3>{S::from_raw(1)});
      ++(own.normal == found.normal ? own_ways : plane_ways);
      EXPECT_GE(found.depth, own.depth);
      EXPECT_LE(found.depth, deepest.value_or(mesh_contact<S, d3>{}).depth);
      const S rounding = S::from_raw(64);
      EXPECT_FALSE(intersects(part, translated(shape, found.normal * (found.depth + rounding))));
      const V miss = found.on_b.point() + found.normal * found.depth - found.on_a.point();
      EXPECT_LE(abs(miss.x) + abs(miss.y) + abs(miss.z), rounding);
    }
  });
  EXPECT_GT(own_ways, 100);
  EXPECT_GT(plane_ways, 20);
}

TEST(MeshShapes, RaysInATrianglesPlaneAgreeWithTheGeneralSearch) {
  dice roll;
  int hits = 0;
  const auto flat = [&](int reach) {
    const V p = on_grid<S, d3>(roll, reach);
    return V{p.x, p.y, p.x - 2 * p.y};
  };
  for (int round = 0; round < 6000; ++round) {
    const std::array corners{flat(2), flat(2), flat(2)};
    const mesh one{corners, std::array{0, 1, 2}};
    const segment path{flat(3), flat(3)};
    const std::optional<hit<S, d3>> found = raycast(path, one);
    ASSERT_EQ(found, raycast(path, one.triangle_at(0))) << round;
    hits += found && !found->started_inside ? 1 : 0;
  }
  EXPECT_GT(hits, 1500);
}

TEST(MeshShapes, AFloorsInnerEdgesGiveNoFalseContactNormal) {
  const mesh floor = flat_floor();
  dice roll;
  int false_alone = 0;
  const auto check = [&](const auto& shape, S depth) {
    int count = 0;
    for_each_contact(floor, shape, [&](const auto& found) {
      EXPECT_EQ(found.normal, up);
      EXPECT_EQ(found.depth, depth);
      ++count;
    });
    EXPECT_GT(count, 0);
    EXPECT_EQ(contact(shape, floor).value_or(mesh_contact<S, d3>{}).normal, -up);
    for (std::size_t i = 0; i < floor.triangles().size(); ++i) {
      const auto own = contact(floor.triangle_at(i), shape);
      false_alone += own && own->normal != up ? 1 : 0;
    }
  };
  for (int round = 0; round < 25; ++round) {
    const S depth = eighth * roll.between(0, 3);
    const V at{eighth * roll.between(-8, 8), 1 - depth, eighth * roll.between(-8, 8)};
    check(ball{at, S{1}}, depth);
    check(box::from_center_and_size(at, V{2, 2, 1}), depth);
    check(box::from_center_and_size(at, V{eighth, 2, eighth}), depth);
    check(capsule{at - up, at + up, eighth}, depth + eighth);
  }
  EXPECT_GT(false_alone, 200);
}

TEST(MeshShapes, AnOuterEdgeKeepsItsNormal) {
  const auto found = contact(flat_floor(), ball{V{7, 4, half}, S{6}});
  EXPECT_EQ(found.value_or(mesh_contact<S, d3>{}).normal, (V{S{3} / 5, S{4} / 5, 0}));
  const auto side = sweep(box::from_min_max({6, -1, 0}, {7, 1, 2}), V{-4, 0, 1}, flat_floor());
  EXPECT_EQ(side.value_or(mesh_hit<S, d3>{}).normal, (V{1, 0, 0}));
}

TEST(MeshShapes, LandingOnASeamGivesTheFloorsNormal) {
  const mesh floor = flat_floor();
  for (const V& target : {V{0, 0, 0}, V{1, 0, 0}, V{half, 0, 0}, V{half, 0, half}}) {
    for (const V& motion : {V{2, -1, 0}, V{-1, -1, 2}, V{1, -2, -1}}) {
      const V start = target - motion;
      for (const V& size : {V{}, V{1, 1, 1}, V{1, 0, 0}}) {
        const auto found = sweep(box::from_min_max(start, start + size), motion * S{2}, floor);
        EXPECT_EQ(found.value_or(mesh_hit<S, d3>{}).t, half);
        EXPECT_EQ(found.value_or(mesh_hit<S, d3>{}).normal, up);
      }
    }
  }
}

TEST(MeshShapes, TheFootOfARampGivesTheRampsNormal) {
  const mesh ramp = terrain<S>(4, [](int x, int) { return S{3} / 4 * std::max(x, 0); });
  const auto found = sweep_strict(box::from_min_max({-3, 0, 0}, {-2, 1, 1}), V{4, 0, 0}, ramp);
  EXPECT_EQ(found.value_or(mesh_hit<S, d3>{}).t, half);
  EXPECT_EQ(found.value_or(mesh_hit<S, d3>{}).normal, (V{S{-3} / 5, S{4} / 5, 0}));
}

TEST(MeshMoves, ShapesSlideOverATessellatedFloor) {
  const mesh floor = flat_floor(6);
  const instance mirrored{flat_floor(6), pose<S, d3>{}, V{-S{4} / 3, 5, S{7} / 5}};
  const auto walk = [&](auto shape, const auto& ground) {
    for (const V& stride : {V{1, 0, 0}, V{half, 0, half}, V{-S{7} / 3, 0, eighth}, V{0, 0, -2}}) {
      const auto step = move_and_slide(shape, stride - up, ground);
      EXPECT_EQ(step.displacement, stride);
      ASSERT_EQ(step.normals().size(), 1U);
      EXPECT_EQ(step.normals()[0], up);
      EXPECT_EQ(advance(shape, stride, ground).displacement, stride);
      shape = translated(shape, step.displacement);
    }
    EXPECT_EQ(push_out(translated(shape, -up * eighth), ground), up * eighth);
  };
  const auto walk_both = [&](const auto& shape) {
    walk(shape, floor);
    walk(shape, mirrored);
  };
  walk_both(box::from_min_max({0, 0, 0}, {1, 2, 1}));
  walk_both(capsule{V{0, half, 0}, V{0, 2, 0}, half});
}

TEST(MeshMoves, NothingLeavesAClosedInstance) {
  const instance room{octahedron<S>(2), pose{V{100, -7, 3}, skew}, V{-S{10} / 3, 4, S{17} / 7}};
  dice roll;
  int blocked = 0;
  const auto rattle = [&](auto shape) {
    for (int round = 0; round < 12; ++round) {
      const auto step = move_and_slide(shape, within<S, d3>(roll, 3), room);
      blocked += step.blocked ? 1 : 0;
      shape = translated(shape, step.displacement);
      EXPECT_FALSE(penetrates(shape, room));
      EXPECT_TRUE(encloses(room, bounds(shape).center()));
    }
  };
  rattle(ball{room.pose().position(), half});
  rattle(box::from_center_and_size(room.pose().position(), V{1, 1, 1}));
  EXPECT_GT(blocked, 12);
}

TEST(MeshShapes, ManyTrianglesComeInOrderAndEndlessShapesReachThemAll) {
  for (const int reach : {6, 65}) {
    const mesh floor = flat_floor(reach);
    std::size_t seen = 0;
    floor.any_piece({}, [&](const auto& piece) {
      return piece.held[0] != floor.triangle_at(seen).a() || ++seen == 0;
    });
    EXPECT_EQ(seen, floor.triangles().size());
  }
  const half_space<S, d3> wall{V{6, 0, 0}, V{-1, 0, 0}};
  EXPECT_EQ(distance(wall, flat_floor()).value, 2);
  EXPECT_EQ(sweep(wall, V{-4, 0, 0}, flat_floor()).value_or(mesh_hit<S, d3>{}).t, half);
}

TEST(MeshShapes, QueriesDoNotAllocateAndFitASmallStack) {
  const pose frame{V{}, skew};
  const instance floor{flat_floor(2), frame, V{S{7} / 3, 1, -S{9} / 7}};
  const instance room{octahedron<S>(2), frame, V{S{7} / 3, 1, -S{9} / 7}};
  const V down = skew.apply(V{1, -9, 0});
  const auto frugal = [&](const char* name, const auto& query) {
    reference::expect_frugal(name, [&] {
      const auto answer = query();
      asm volatile("" : : "r"(&answer) : "memory");
    });
  };
  const auto all = [&](const auto& shape) {
    frugal("overlap", [&] { return penetrates(shape, floor); });
    frugal("distance", [&] { return distance(shape, floor); });
    frugal("sweep", [&] { return sweep_strict(shape, down, floor); });
    reference::expect_frugal("contact", [&] { static_cast<void>(contact(shape, floor)); }, 2);
    frugal("push_out", [&] { return push_out(shape, floor); });
    frugal("move_and_slide", [&] { return move_and_slide(shape, down, floor); });
  };
  for (const S height : {-half, S{0}, S{1}}) {
    all(posed{frame, box::from_min_max({0, height, 0}, {eighth, 3, eighth})});
    all(posed{frame, capsule{V{-1, height + 1, 0}, V{1, height + 1, 0}, S{1}}});
  }
  frugal("raycast", [&] { return raycast(ray{-down, down}, floor); });
  frugal("closest_point", [&] { return closest_point(room, V{}); });
  frugal("encloses", [&] { return encloses(room, V{}); });
}

}  // namespace
}  // namespace graze::meshes::solid
