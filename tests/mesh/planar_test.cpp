// The general queries in 2D and in floats, against the cells of a grid that a mesh covers.
#include <graze/query/compound.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/push_out.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "meshes.hpp"

namespace graze::meshes::planar {
namespace {

using S = float;
using V = vec<S, d2>;
using rod = segment<S, d2>;
using instance = mesh_instance<S, d2>;

V at(int x, int y) { return {S(x), S(y)}; }

/// Squares of side 4, some cut into four first, which makes T-junctions.
struct ground {
  std::set<std::pair<int, int>> cells;
  std::vector<V> points;

  void add(int x, int y, dice& roll) {
    cells.emplace(x, y);
    const int side = roll.one_in(3) ? 2 : 4;
    for (int i = 4 * x; i < 4 * x + 4; i += side) {
      for (int j = 4 * y; j < 4 * y + 4; j += side) {
        const std::array c{at(i, j), at(i + side, j), at(i + side, j + side), at(i, j + side)};
        const std::size_t k = roll.bits() % 2;
        points.insert(points.end(), {c[k], c[k + 1], c[k + 2], c[k], c[(k + 3) % 4], c[k + 2]});
      }
    }
  }

  /// If `mirrored`, the model has x and y swapped and the instance undoes that.
  [[nodiscard]] instance placed(bool mirrored) const {
    std::vector<V> model;
    std::vector<std::size_t> indices;
    for (const V& p : points) {
      indices.push_back(model.size());
      model.push_back(mirrored ? V{p.y / 2, p.x - 8} : p);
    }
    const triangle_mesh mesh{model, indices};
    if (!mirrored) return instance{mesh};
    return instance{mesh, pose{V{8, 0}, rotation<S, d2>{1, 1}}, V{2, -1}};
  }

  /// How many of the four quadrants at the point (x, y) / 2 are covered.
  [[nodiscard]] int quadrants(int x, int y) const {
    int count = 0;
    for (const int i : {x - 1, x}) {
      for (const int j : {y - 1, y}) count += cells.contains({i >> 3, j >> 3}) ? 1 : 0;
    }
    return count;
  }
};

ground any_ground(dice& roll) {
  ground out;
  for (int i = 0; i < 16; ++i) {
    if (i == 0 || !roll.one_in(3)) out.add(i % 4 - 2, i / 4 - 2, roll);
  }
  return out;
}

TEST(PlanarMesh, ThinShapesEnterAlongSeams) {
  dice roll;
  int by_seam = 0;
  int stops = 0;
  int passes = 0;
  for (int round = 0; round < 600 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const ground land = any_ground(roll);
    const instance mesh = land.placed(round % 2 == 0);
    const int x = 2 * roll.between(-5, 5);
    const int y = 2 * roll.between(-5, 5);
    const int dx = roll.between(-1, 1);
    const int dy = roll.between(-1, 1);
    const point from{at(x, y)};
    const V motion = at(8 * dx, 8 * dy);

    // The path crosses the grid's lines only at whole steps, so half steps see all of it.
    std::optional<S> touch;
    std::optional<S> entry;
    for (int half = 16; half >= 0; --half) {
      const int covered = land.quadrants(2 * x + half * dx, 2 * y + half * dy);
      const int whole = half / 2;
      if (covered > 0) touch = S(whole) / 8;
      if (covered == 4) entry = S(whole) / 8;
    }
    const bool inside = land.quadrants(2 * x, 2 * y) == 4;
    const rod path{at(x, y), at(x, y) + motion};
    EXPECT_EQ(penetrates(from, mesh), inside);
    EXPECT_EQ(intersects(path, mesh), touch.has_value());
    EXPECT_EQ(intersects_strict(mesh, path), entry.has_value());
    EXPECT_EQ(sweep_penetrates(from, motion, mesh), entry.has_value());
    const auto time = [](const auto& found) {
      return found ? std::optional{found->t} : std::nullopt;
    };
    EXPECT_EQ(time(sweep(from, motion, mesh)), touch);
    const auto strict = sweep_strict(from, motion, mesh);
    EXPECT_EQ(time(strict), entry);
    EXPECT_EQ(strict && strict->started_inside, inside);
    const auto step = advance(from, motion, mesh);
    EXPECT_EQ(step.displacement, motion * entry.value_or(1));
    EXPECT_EQ(step.started_inside, inside);

    const bool in_triangle = mesh.surface().any_triangle(
        {}, [&](const auto& piece) { return detail::cores_meet(piece, path.core(), true); });
    by_seam += entry && !in_triangle ? 1 : 0;
    stops += entry && !inside ? 1 : 0;
    passes += touch && !entry ? 1 : 0;
  }
  EXPECT_GT(by_seam, 100);
  EXPECT_GT(stops, 100);
  EXPECT_GT(passes, 30);
}

TEST(PlanarMesh, APointThatEntersAFanAtItsHubGetsTheFloorsNormal) {
  const triangle_mesh floor{std::vector{at(0, 0), at(-4, 0), at(-1, -4), at(1, -4), at(4, 0)},
                            std::array{0, 1, 2, 0, 2, 3, 0, 3, 4}};
  const auto found = sweep_strict(point{at(-1, 8)}, at(2, -16), floor);
  EXPECT_EQ(found.value_or(mesh_hit<S, d2>{}).normal, at(0, 1));
}

TEST(PlanarMesh, OverlappingTrianglesCanSurroundAPoint) {
  std::vector<V> points{{-4, 0}, {4, 0}, {0, 4}, {-2, 4}, {2, -4}, {-4, -2}};
  const point middle{V{}};
  EXPECT_FALSE(penetrates(middle, triangle_mesh{points, std::array{0, 1, 2, 3, 4, 5}}));
  points.insert(points.end(), {{2, 4}, {-2, -4}, {4, -2}});
  EXPECT_TRUE(penetrates(middle, triangle_mesh{points, std::array{0, 1, 2, 3, 4, 5, 6, 7, 8}}));
}

TEST(PlanarMesh, ShapesSlideOverItsSeams) {
  dice roll;
  for (int round = 0; round < 12; ++round) {
    ground land;
    for (int x = -4; x < 4; ++x) land.add(x, -1, roll);
    const instance floor = land.placed(round % 2 == 0);
    const auto check = [&](const auto& shape) {
      for (const V& motion : {at(4, -4), at(-4, -4), at(0, -4)}) {
        const auto found = sweep_strict(shape, motion, floor).value_or(mesh_hit<S, d2>{});
        EXPECT_EQ(found.t, 0.5F);
        EXPECT_EQ(found.normal, at(0, 1));
        EXPECT_EQ(move_and_slide(shape, motion, floor).displacement, (V{motion.x, -2}));
      }
      EXPECT_EQ(distance(shape, floor).value, 2);
    };
    const int x = 2 * roll.between(-2, 2);
    const ball wheel{at(x, 3), S{1}};
    check(point{at(x, 2)});
    check(rod{at(x, 2), at(x + 1, 3)});
    check(wheel);
    const ball sunk{V{S(x) + 0.25F, 0.75F}, S{1}};
    for_each_triangle_contact(floor, sunk,
                              [](const auto& one) { EXPECT_EQ(one.normal, at(0, 1)); });
    EXPECT_EQ(contact(floor, sunk).value_or(mesh_contact<S, d2>{}).depth, 0.25F);
    EXPECT_EQ(push_out(sunk, floor), (V{0, 0.25F}));
  }
}

}  // namespace
}  // namespace graze::meshes::planar
