// The same rule on each kind of terrain, and in floating point.
#include <graze/scene/cell_grid.hpp>
#include <graze/scene/height_field.hpp>
#include <graze/scene/solid_mesh.hpp>

#include <array>

#include "common.hpp"

namespace graze::terrain {
namespace {

template <class Ground, class Body>
void expect_level(const Ground& ground, const Body& body, std::size_t points) {
  using T = scalar_of<Body>;
  vec_of<Body> rise;
  rise.y = T{1};
  const auto all = manifolds_of(ground, body, T{1} / 32);
  ASSERT_EQ(all.size(), 1U) << body;
  EXPECT_EQ(all[0].normal, rise) << body;
  EXPECT_EQ(all[0].size, points) << body;
  for (const auto& found : contacts_of(ground, body)) EXPECT_EQ(found.normal, rise) << body;
}

triangle_mesh<S, d3> closed_block() {
  std::vector<V> corners;
  for (int i = 0; i < 8; ++i) corners.push_back({i % 2 * 4, i / 2 % 2 * 4 - 4, i / 4 * 4});
  return {corners, std::array{0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                              2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5}};
}

TEST(TerrainKinds, EachIsOneLevelFloor) {
  dice roll;
  const height_field<S> field{std::vector<S>(25), 5, {1, 1}};
  const height_field<double> fine{std::vector<double>(49), 7, {0.7, 0.7}};
  cell_grid<S, d3> voxels{{4, 2, 4}, V{1, 1, 1}, V{0, -2, 0}};
  voxels.fill({0, 0, 0}, {4, 2, 4});
  const solid_mesh stone{closed_block()};
  const polygon<S> land{P{0, 0}, P{0, -2}, P{2, -1}, P{4, -2}, P{4, 0}, P{2, 0}};
  const posed turned{pose<S, d2>{P{4, 0}, {0, 1}}, polygon<S>{P{0, 0}, P{2, 0}, P{4, 0}, P{2, 1}}};
  for (int i = 0; i < 8; ++i) {
    const V at{1.5_fx + roll.sized<S>(-roll.between(2, 14)), 0.499_fx, 2 + roll.sized<S>(-2)};
    const obb<S, d3> box{at, slight_turn(roll, -13), V{0.5_fx, 0.5_fx, 0.5_fx}};
    expect_level(field, box, 4);
    expect_level(fine, scalar_cast<double>(box), 4);
    expect_level(voxels, box, 4);
    expect_level(stone, box, 4);
    const obb<S, d2> square{P{at.x, at.y}, {1, roll.sized<S>(-13)}, P{0.5_fx, 0.5_fx}};
    expect_level(land, square, 2);
    expect_level(turned, square, 2);
  }
}

TEST(TerrainKinds, ASolidSendsABuriedShapeOut) {
  const solid_mesh stone{closed_block()};
  for (const S height : {-0.1_fx, -0.25_fx, -0.75_fx}) {
    const auto found = contact(stone, ball{V{2, height, 1.75_fx}, 0.25_fx});
    EXPECT_EQ(found->normal, up);
    EXPECT_EQ(found->depth, 0.25_fx - height);
  }
}

TEST(TerrainKinds, APolygonIsABodyToo) {
  const polygon<S> arch{P{0, 0}, P{1, 0}, P{1, 1}, P{2, 1}, P{2, 0}, P{3, 0}, P{3, 2}, P{0, 2}};
  const posed body{pose<S, d2>{P{0.5_fx, -0.01_fx}}, arch};
  const chain<S> ground{P{-4, 0}, P{1, 0}, P{3, 0}, P{8, 0}};
  const auto all = manifolds_of(body, ground);
  ASSERT_EQ(all.size(), 2U);
  for (const auto& found : all) {
    EXPECT_EQ(found.normal, (P{0, -1}));
    EXPECT_EQ(found.size, 2U);
    EXPECT_EQ(found.depth.value, 0.01_fx);
  }
}

}  // namespace
}  // namespace graze::terrain
