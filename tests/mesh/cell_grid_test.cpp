// A grid against a look at every cell, and at every solid block of them.
#include <graze/graze.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "meshes.hpp"
#include "support/usage.hpp"

namespace graze::meshes::grids {
namespace {

using S = fixed64;

template <class D>
vec<S, D> all(const S& x) {
  return vec_from(D{}, [&] { return x; });
}

/// Unit cells from -2 on, laid down by edits.
template <class D>
cell_grid<S, D> any_grid(dice& roll) {
  cell_index<D> counts{};
  for (int& count : counts) count = roll.between(3, D::size == 2 ? 9 : 4);
  cell_grid<S, D> grid{counts, all<D>(1), all<D>(-2)};
  for (int edit = 0; edit < 6; ++edit) {
    cell_index<D> first{}, size{};
    for (std::size_t k = 0; k < D::size; ++k) {
      first[k] = roll.between(0, counts[k] - 2);
      size[k] = roll.between(1, std::min(3, counts[k] - first[k]));
    }
    grid.fill(first, size, edit != 3);
  }
  return grid;
}

template <class D>
std::vector<aabb<S, D>> boxes_of(const cell_grid<S, D>& grid) {
  std::vector<aabb<S, D>> out;
  for (std::uint32_t i = 0; i < grid.cells().size(); ++i) {
    if (grid.cells()[i] != 0) out.push_back(grid.cell_box(grid.cell_of_part(i)));
  }
  return out;
}

/// The boxes between two cells that solid cells fill. Their interiors make up the grid's.
template <class D>
std::vector<aabb<S, D>> blocks_of(const std::vector<aabb<S, D>>& cells) {
  std::vector<aabb<S, D>> out;
  for (const auto& a : cells) {
    for (const auto& b : cells) {
      const vec<S, D> size = b.max() - a.min();
      S room = 1;
      for (std::size_t k = 0; k < D::size; ++k) room *= size[k] > 0 && size[k] < 3 ? size[k] : 0;
      if (room == 0) continue;
      const auto block = merge(a, b);
      for (const auto& c : cells) room -= merge(block, c) == block ? 1 : 0;
      if (room == 0) out.push_back(block);
    }
  }
  return out;
}

std::optional<S> earliest(const auto& boxes, const auto& cast) {
  std::optional<S> out;
  for (const auto& box : boxes) {
    if (const auto found = cast(box)) out = std::min(out.value_or(found->t), found->t);
  }
  return out;
}

std::optional<S> time_in(const auto& found) {
  return found ? std::optional{found->t} : std::nullopt;
}

template <class D>
void check_against_boxes(int rounds) {
  dice roll;
  int rays = 0, seams = 0, sweeps = 0;
  for (int round = 0; round < rounds; ++round) {
    const auto grid = any_grid<D>(roll);
    const auto cells = boxes_of(grid);
    const auto blocks = blocks_of(cells);
    auto least_box = cells[0];
    for (const auto& box : cells) least_box = merge(least_box, box);
    EXPECT_EQ(bounds(grid), least_box);
    const auto spot = [&](int reach) {
      return roll.one_in(6) ? within<S, D>(roll, 1) : on_grid<S, D>(roll, reach);
    };
    for (int shot = 0; shot < 6; ++shot) {
      const vec<S, D> from = spot(4), to = spot(1);
      const ray sight{from, to - from};
      const auto found = raycast(sight, grid);
      EXPECT_EQ(time_in(found), earliest(cells, [&](auto& box) { return raycast(sight, box); }));
      EXPECT_EQ(intersects(sight, grid), found.has_value());
      if (found && found->normal) {
        EXPECT_EQ(raycast(sight, grid.cell_box(found->cell)), hit_for<decltype(sight)>{*found});
        auto before = found->cell;
        for (std::size_t k = 0; k < D::size; ++k) before[k] += int((*found->normal)[k]);
        EXPECT_FALSE(grid.is_solid(before));
        ++rays;
      }

      const segment rod{to, roll.one_in(2) ? to : spot(1)};
      const auto enters = [&](const auto& box) { return penetrates(rod, box); };
      EXPECT_EQ(penetrates(rod, grid), std::ranges::any_of(blocks, enters));
      seams += penetrates(rod, grid) && std::ranges::none_of(cells, enters) ? 1 : 0;
    }
    const vec<S, D> from = spot(4), by = spot(1) - from;
    const segment rod{from, from + on_grid<S, D>(roll, round % 2)};
    const auto entry = sweep_strict(rod, by, grid);
    EXPECT_EQ(time_in(entry),
              earliest(blocks, [&](auto& box) { return sweep_strict(rod, by, box); }));
    EXPECT_EQ(sweep_penetrates(rod, by, grid), entry.has_value());
    const auto moved = move_and_slide(rod, by, grid);
    EXPECT_EQ(penetrates(translated(rod, moved.displacement), grid), moved.started_inside);
    const point speck{spot(1)};
    EXPECT_FALSE(penetrates(translated(speck, push_out(speck, grid)), grid));

    const ball stone{from, S{1} / 2};
    EXPECT_EQ(time_in(sweep(stone, by, grid)),
              earliest(cells, [&](auto& box) { return sweep(stone, by, box); }));
    S least = 100;
    for (const auto& box : cells) least = std::min(least, distance(stone, box).value);
    EXPECT_EQ(distance(stone, grid).value, least);
    sweeps += entry ? 1 : 0;
  }
  EXPECT_GT(rays, rounds);
  EXPECT_GT(seams, rounds / 4);
  EXPECT_GT(sweeps, rounds / 4);
}

TEST(CellGrid, AgreesWithItsBoxesIn2D) { check_against_boxes<d2>(60); }
TEST(CellGrid, AgreesWithItsBoxesIn3D) { check_against_boxes<d3>(20); }

TEST(CellGrid, AFloorShowsNoSeams) {
  using V = vec<S, d3>;
  cell_grid<S, d3> grid{{12, 3, 12}, {1, 1, 1}, {-6, -2, -6}};
  grid.fill({0, 0, 0}, {12, 2, 12});
  const V up{0, 1, 0};
  // Each has its lowest point at (0, 1, 0), and lands on a corner of four cells.
  const auto expect_flat = [&](const auto& shape) {
    for (const V& by : {V{4, -2, 0}, V{-4, -2, 2}, V{2, -2, -6}, V{0, -2, 0}}) {
      for (const auto& found : {sweep(shape, by, grid), sweep_strict(shape, by, grid)}) {
        EXPECT_EQ(found.value_or(hit<S, d3>{}).t, S{1} / 2);
        EXPECT_EQ(found.value_or(hit<S, d3>{}).normal, up);
      }
      const auto slid = move_and_slide(shape, by, grid);
      EXPECT_EQ(slid.displacement, (V{by.x, -1, by.z}));
      for (const V& normal : slid.normals()) EXPECT_EQ(normal, up);
    }
  };
  expect_flat(point{up});
  expect_flat(segment{up, V{1, 5, 0}});
  expect_flat(aabb<S, d3>::from_min_max(up, {1, 2, 1}));
  expect_flat(convex<S, d3>{std::vector{up, V{1, 5, 0}, V{-1, 5, 1}, V{-1, 5, -1}}});
  reference::expect_frugal("cell_grid", [&] {
    grid.set({6, 2, 6});
    EXPECT_EQ(raycast(ray{V{-3, 1, 0}, V{1, 0, 0}}, grid).value_or(cell_hit<S, d3>{}).cell,
              (cell_index<d3>{6, 2, 6}));
    EXPECT_TRUE(sweep_strict(point{V{-2, 1, -2}}, V{1, -2, 0}, grid));
  });
  const posed turned{pose{V{}, rotation<S, d3>{1, 0, 1, 0}}, grid};
  EXPECT_TRUE(penetrates(point{-up}, turned));
  EXPECT_EQ(advance(point{up}, V{0, -2, 0}, turned).displacement, -up);
}

TEST(CellGrid, EditsLeaveCopiesAndBadEditsLeaveAll) {
  using P = vec<double, d2>;
  using tiles = cell_grid<double, d2>;
  tiles grid{{3, 2}, {0.5, 2}, {-1, 0}, std::vector{0, 7, 0, 0, 0, 0}};
  const tiles before = grid;
  EXPECT_EQ(grid.try_set({3, 0}).error(), errc::bad_index);
  EXPECT_EQ(grid.try_fill({-1, 0}, {2, 1}).error(), errc::bad_index);
  EXPECT_EQ(grid.try_fill({1, 1}, {1 << 30, 1}).error(), errc::bad_index);
  EXPECT_EQ(grid.try_fill({1, 1}, {-1, 1}).error(), errc::negative_size);
  EXPECT_EQ(grid.try_set_cells({0, 0}, {2, 1}, {true}).error(), errc::wrong_count);
  EXPECT_EQ(grid, before);
  grid.set_cells({1, 0}, {2, 2}, {false, false, false, true});
  EXPECT_EQ(bounds(grid), (aabb<double, d2>::from_min_max({0, 2}, {0.5, 4})));
  EXPECT_EQ(bounds(before), (aabb<double, d2>::from_min_max({-0.5, 0}, {0, 2})));
  EXPECT_EQ(grid.cell_at(P{0, 4}), (cell_index<d2>{2, 1}));
  EXPECT_FALSE(grid.cell_at(P{0.6, 1}));
  EXPECT_EQ(translated(grid, P{1, 1}).origin(), (P{0, 1}));
  EXPECT_EQ(scalar_cast<double>(scalar_cast<S>(grid)), grid);
  grid.set({2, 1}, false);
  EXPECT_EQ(try_bounds(grid).error(), errc::too_few_vertices);

  EXPECT_EQ(tiles::try_make({9, 9}, {0.1, 1}).error(), errc::not_representable);
  EXPECT_EQ(tiles::try_make({9, 0}, {1, 1}).error(), errc::zero_size);
  EXPECT_EQ(tiles::try_make({9, 9}, {1, -1}).error(), errc::negative_size);
  EXPECT_EQ(tiles::try_make({1 << 20, 1 << 20}, {1, 1}).error(), errc::out_of_range);
  EXPECT_EQ((cell_grid<S, d2>::try_make({9, 9}, {1 << 28, 1}).error()), errc::out_of_range);
}

}  // namespace
}  // namespace graze::meshes::grids
