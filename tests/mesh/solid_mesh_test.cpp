// Solid meshes against solids that are made another way: a convex hull, and a grid of cells.
#include <graze/graze.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "meshes.hpp"
#include "support/usage.hpp"

namespace graze::meshes::solids {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using box = aabb<S, d3>;
using surface = triangle_mesh<S, d3>;

/// The faces between solid and empty cells, wound at random.
surface skin_of(const cell_grid<S, d3>& grid, dice& roll) {
  std::vector<V> points;
  std::vector<std::size_t> indices;
  for (std::uint32_t part = 0; part < grid.cells().size(); ++part) {
    const auto cell = grid.cell_of_part(part);
    for (std::size_t face = 0; face < 6 && grid.is_solid(cell); ++face) {
      const std::size_t k = face / 2, u = 1U << (k + 1) % 3, v = 1U << (k + 2) % 3;
      auto next = cell;
      next[k] += face % 2 == 0 ? -1 : 1;
      if (grid.is_solid(next)) continue;
      const std::size_t first = points.size(), flip = roll.bits() % 2;
      for (const std::size_t corner : {0 * u, u, v, u + v}) {
        points.push_back(grid.cell_box(cell).corner(corner + (face % 2 << k)));
      }
      indices.insert(indices.end(),
                     {first, first + 1 + flip, first + 2 - flip, first + 1, first + 2, first + 3});
    }
  }
  return {points, indices};
}

/// Cells of size 2 from -3 to 3. Some have a cavity in the middle.
cell_grid<S, d3> any_lump(dice& roll) {
  std::vector<bool> cells(27);
  for (auto&& cell : cells) cell = !roll.one_in(4);
  return {{3, 3, 3}, {2, 2, 2}, {-3, -3, -3}, cells};
}

std::optional<S> time_in(const auto& found) {
  return found ? std::optional{found->started_inside ? S{-1} : found->t} : std::nullopt;
}

struct tally {
  int within = 0, thin_ways = 0, entries = 0;
};

/// `spot()` gives points that often lie on the surface.
void expect_same(const auto& solid, const auto& twin, const auto& spot, tally& seen) {
  const V at = spot(), by = spot() - at;
  const convex<S, d3> shapes[] = {
      convex<S, d3>{std::vector{at}}, convex<S, d3>{std::vector{at, spot()}},
      convex<S, d3>{std::vector{at, V{at.x, at.y, 2}, V{-2, at.y, at.z}}},
      convex<S, d3>{std::vector{at, at + V{1, 0, 0}, at + V{0, 1, 0}, at + V{0, 0, -1}}}};
  for (const auto& shape : shapes) {
    EXPECT_EQ(intersects(shape, solid), intersects(shape, twin));
    EXPECT_EQ(penetrates(shape, solid), penetrates(shape, twin));
    const auto entry = time_in(sweep_strict(shape, by, twin));
    EXPECT_EQ(time_in(sweep_strict(shape, by, solid)), entry);
    EXPECT_EQ(sweep_penetrates(shape, by, solid), entry.has_value());
    seen.entries += &shape == shapes && entry >= S{0} ? 1 : 0;
    seen.within += intersects(shape, twin) && !intersects(shape, solid.mesh()) ? 1 : 0;
    seen.thin_ways += penetrates(shape, twin) && intersects(shape, solid.mesh()) &&
                      !penetrates(shape, solid.mesh());
  }
  EXPECT_EQ(distance(shapes[3], solid).value, distance(shapes[3], twin).value);
  EXPECT_EQ(time_in(sweep(shapes[3], by, solid)), time_in(sweep(shapes[3], by, twin)));
  EXPECT_EQ(time_in(raycast(ray{at, by}, solid)), time_in(raycast(ray{at, by}, twin)));
}

TEST(SolidMesh, AgreesWithTheCellsThatItBounds) {
  dice roll;
  tally seen;
  for (int round = 0; round < 3; ++round) {
    const auto grid = any_lump(roll);
    const solid_mesh solid{skin_of(grid, roll)};
    for (int shot = 0; shot < 8; ++shot) {
      expect_same(solid, grid, [&] { return on_grid<S, d3>(roll, 3); }, seen);
    }
    EXPECT_EQ(mass_properties(solid), mass_properties(grid));
    // An offered triangle has the solid behind it, and none in front.
    detail::piece_source<S, d3> source;
    solid.any_piece({.source = &source}, [&](const convex_piece<S, d3>& piece) {
      const auto& [a, b, c] = piece.held;
      const V out = cross(b - a, c - a) * S(source.sides.winding) / S{8};
      EXPECT_TRUE(source.sides.is_solid_behind && contains(grid, (a + b + c) / S{3} - out));
      EXPECT_FALSE(contains(grid, (a + b + c) / S{3} + out));
      return false;
    });
  }
  EXPECT_GT(std::min({seen.within, seen.thin_ways, seen.entries}), 3);
}

TEST(SolidMesh, AnInstanceAgreesWithItsHull) {
  dice roll;
  tally seen;
  const solid_mesh gem{octahedron<S>(1)};
  const convex<S, d3> hull{
      std::vector<V>{{3, 0, 0}, {-3, 0, 0}, {0, 2, 0}, {0, -2, 0}, {0, 0, 3}, {0, 0, -3}}};
  for (int round = 0; round < 24; ++round) {
    const auto turn = round % 3 == 0 ? any_rotation<S, d3>(roll) : rotation<S, d3>{1, 0, 1, 0};
    const pose frame{V{1, 0, 0}, turn};
    expect_same(
        gem.instance(frame, {3, -2, 3}), posed{frame, hull},
        [&] { return on_grid<S, d3>(roll, 1) * S(roll.between(1, 3)); }, seen);
  }
  EXPECT_GT(std::min({seen.within, seen.thin_ways, seen.entries}), 1);
  EXPECT_FALSE(contains(gem.instance({}, {1, 0, 1}), V{0, S{1} / 4, 0}));
}

TEST(SolidMesh, AThinShapeGrazesAPillarUntilItLandsOnTheWall) {
  dice roll;
  // The shapes run along the pillar's edge and land flat, so they penetrate no triangle.
  const solid_mesh nook{
      skin_of({{2, 2, 2}, {2, 2, 2}, {}, std::array{1, 0, 0, 0, 1, 1, 1, 1}}, roll)};
  const auto check = [&](const auto& shape) {
    const auto found = sweep_strict(shape, V{0, 0, 4}, nook).value_or(mesh_hit<S, d3>{});
    EXPECT_EQ(found.t, S{3} / 4);
    EXPECT_EQ(found.normal, (V{0, 0, -1}));
  };
  check(segment{V{1, 3, -1}, V{3, 1, -1}});
  check(triangle{V{1, 3, -1}, V{3, 1, -1}, V{3, 3, -1}});
}

TEST(SolidMesh, PushesOutAsFarAsItsCellsDo) {
  dice roll;
  int buried = 0;
  for (int round = 0; round < 6; ++round) {
    const auto grid = any_lump(roll);
    const solid_mesh solid{skin_of(grid, roll)};
    const auto crate = box::from_center_and_size(within<S, d3>(roll, 1), V{1, 1, 1} / S{2});
    const V way = push_out(crate, solid);
    EXPECT_FALSE(penetrates(translated(crate, way), grid));
    EXPECT_LT(abs(length(way) - length(push_out(crate, grid))), S::from_raw(64));
    const point speck{crate.min()};
    EXPECT_FALSE(penetrates(translated(speck, push_out(speck, solid)), grid));
    buried += intersects(crate, grid) && !intersects(crate, solid.mesh()) ? 1 : 0;
  }
  EXPECT_GT(buried, 1);
}

TEST(SolidMesh, IsSolidInATreeAndInARange) {
  dice roll;
  const solid_mesh cube{skin_of({{1, 1, 1}, {8, 8, 8}, {-4, -4, -4}, std::array{1}}, roll)};
  const auto rock = cube.instance(pose{V{10, 0, 0}}, {1, -1, 1});
  const ball stone{V{10, 1, 0}, S{1}};
  dynamic_tree<std::variant<box, solid_mesh<mesh_instance<S, d3>>>> tree;
  tree.insert(1, rock);
  tree.insert(2, box::from_min_max({0, -9, 0}, {1, -8, 1}));
  EXPECT_TRUE(intersects(stone, tree));
  EXPECT_EQ(distance(stone, tree).value, 0);
  EXPECT_EQ(time_in(sweep(stone, V{1, 0, 0}, tree)), S{-1});
  EXPECT_TRUE(first_hit(ray{stone.center(), V{1, 0, 0}}, tree)
                  .value_or(tree_hit<S, d3>{})
                  .hit.started_inside);
  EXPECT_EQ(push_out(stone, tree), (V{0, 4, 0}));
  EXPECT_EQ(push_out(stone, std::vector{rock}), (V{0, 4, 0}));
  EXPECT_TRUE(move_and_slide(stone, V{1, 0, 0}, std::vector{rock}).started_inside);
  // Wholly inside, and then more than halfway in.
  for (const int height : {1, 3}) {
    const auto touch = contact(rock, ball{V{10, height, 0}, S{2}});
    EXPECT_EQ(touch ? touch->normal * touch->depth : V{}, (V{0, 6 - height, 0}));
  }
  EXPECT_TRUE(move_character(stone, V{1, 0, 0}, rock).crushed);
  EXPECT_EQ(move_and_slide(point{V{9, 5, 0}}, V{2, -2, 0}, rock).displacement.x, 2);

  const auto pebble = cube.instance(pose{V{10, 0, 0}}, V{1, 1, 1} / S{8});
  EXPECT_TRUE(intersects(pebble, rock) && intersects(rock, pebble));
  EXPECT_EQ(distance(pebble, rock).value + distance(rock, pebble).value, 0);
  EXPECT_EQ(push_out(rock, stone), (V{0, -4, 0}));
  const compound pair{stone, ball{V{11, 0, 0}, S{1}}};
  EXPECT_FALSE(penetrates(translated(pair, push_out(pair, rock)), rock));
  EXPECT_TRUE(penetrates(rock, rock));
  EXPECT_FALSE(penetrates(rock, translated(rock, V{8, 1, 0})));
  EXPECT_EQ(translated(rock, V{-10, 0, 0}), cube.instance({}, {1, -1, 1}));
  reference::expect_frugal("solid_mesh", [&] {
    EXPECT_TRUE(penetrates(segment{V{10, 9, 0}, V{10, 0, 0}}, rock));
    EXPECT_TRUE(sweep_strict(segment{V{10, 9, 0}, V{10, 8, 0}}, V{0, -9, 0}, rock));
  });
}

TEST(SolidMesh, MustBeClosed) {
  const auto sheet = terrain<S>(1, [](int, int) { return S{0}; });
  EXPECT_EQ(solid_mesh<surface>::try_make(sheet).error(), errc::not_closed);
}

}  // namespace
}  // namespace graze::meshes::solids
