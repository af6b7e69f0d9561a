// A height field against the mesh of the same triangles.
#include <graze/graze.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "meshes.hpp"
#include "support/usage.hpp"

namespace graze::meshes::fields {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using P = vec<S, d2>;

/// A hole's triangles are left out, so `numbers` gives the field's number for each of the others.
template <class T>
struct twin {
  std::vector<std::uint32_t> numbers;
  triangle_mesh<T, d3> mesh;

  /// With the points at origin + (column, row)·spacing.
  twin(const height_field<T>& field, const vec<T, d2>& spacing, const vec<T, d2>& origin)
      : mesh(build(field, spacing, origin)) {}
  explicit twin(const height_field<T>& field) : twin(field, field.spacing(), field.origin()) {}

  [[nodiscard]] auto renumbered(auto found) const {
    if (found) found->triangle_index = numbers[found->triangle_index];
    return found;
  }

 private:
  triangle_mesh<T, d3> build(const height_field<T>& field, const vec<T, d2>& spacing,
                             const vec<T, d2>& origin) {
    std::vector<vec<T, d3>> points;
    const auto add = [&](std::size_t i, std::size_t j) {
      points.push_back(
          {origin.x + T(int(i)) * spacing.x, field.height(i, j), origin.y + T(int(j)) * spacing.y});
    };
    std::uint32_t number = 0;
    for (std::size_t j = 0; j + 1 < field.rows(); ++j) {
      for (std::size_t i = 0; i + 1 < field.columns(); ++i, number += 2) {
        if (field.is_hole(i, j)) continue;
        add(i, j), add(i, j + 1), add(i + 1, j);
        add(i + 1, j), add(i, j + 1), add(i + 1, j + 1);
        numbers.insert(numbers.end(), {number, number + 1});
      }
    }
    std::vector<std::size_t> indices(points.size());
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i;
    return {points, indices};
  }
};

/// Its heights are halves, so that much is level.
template <class T>
height_field<T> any_field(dice& roll, const vec<T, d2>& spacing, const vec<T, d2>& origin) {
  const auto columns = static_cast<std::size_t>(roll.between(5, 19));
  const auto rows = static_cast<std::size_t>(roll.between(5, 19));
  std::vector<T> heights(columns * rows);
  for (T& height : heights) height = T(roll.one_in(3) ? 1 : 0) / T{2};
  std::vector<bool> cells((columns - 1) * (rows - 1));
  for (auto&& cell : cells) cell = !roll.one_in(8);
  return {heights, columns, spacing, origin, cells};
}

void edit(dice& roll, height_field<S>& field) {
  const auto below = [&](std::size_t end) { return std::size_t{roll.bits() % end}; };
  const std::size_t i = below(field.columns() - 2), j = below(field.rows() - 2);
  const auto height = [&] { return S(roll.between(-3, 3)) / 2; };
  switch (roll.between(0, 3)) {
    case 0:
      return field.set_height(below(field.columns()), below(field.rows()), height());
    case 1:
      return field.set_heights(i, j, {height(), height(), height(), 0, 0, height()}, 3);
    case 2:
      return field.set_hole(i, j, roll.one_in(2));
    default:
      return field.set_holes(0, j, field.columns() - 1, 1, roll.one_in(2));
  }
}

TEST(HeightField, AnswersAsItsMeshThroughEdits) {
  dice roll;
  int rays = 0, sweeps = 0, stops = 0, contacts = 0;
  for (int round = 0; round < 60; ++round) {
    auto field = any_field<S>(roll, {S{1} / 2, round % 3 == 0 ? S{1} / 3 : S{1}}, {-2, -2});
    for (int edits = round % 6; edits > 0; --edits) edit(roll, field);
    const twin<S> same{field};
    const auto& mesh = same.mesh;
    ASSERT_EQ(bounds(field), mesh.vertex_box());
    const auto spot = [&] {
      return round % 4 == 0 ? within<S, d3>(roll, 1) : on_grid<S, d3>(roll, 3) / S{2};
    };
    for (int shot = 0; shot < 10; ++shot) {
      const segment way{spot() * S{3}, spot()};
      const auto found = raycast(ray{way.a(), way.b() - way.a()}, field);
      EXPECT_EQ(found, same.renumbered(raycast(ray{way.a(), way.b() - way.a()}, mesh)));
      EXPECT_EQ(intersects(way, field), intersects(way, mesh));
      rays += found ? 1 : 0;
    }
    const V at = spot(), by = spot() - V{0, 2, 0};
    const auto crate = aabb<S, d3>::from_center_and_size(at, {1, 1, 1});
    const auto high = translated(crate, V{0, 2, 0});
    EXPECT_EQ(penetrates(crate, field), penetrates(crate, mesh));
    EXPECT_EQ(distance(high, field).value, distance(high, mesh).value);
    EXPECT_EQ(nearest_triangle(field, at), same.numbers[nearest_triangle(mesh, at)]);
    const auto landing = sweep_strict(high, by, field);
    EXPECT_EQ(landing, same.renumbered(sweep_strict(high, by, mesh)));
    const auto touch = contact(crate, field);
    EXPECT_EQ(touch, same.renumbered(contact(crate, mesh)));
    const ball stone{at + V{0, 2, 0}, S{1} / 2};
    const auto slid = move_and_slide(stone, by, field);
    EXPECT_EQ(slid.displacement, move_and_slide(stone, by, mesh).displacement);
    sweeps += landing ? 1 : 0;
    contacts += touch ? 1 : 0;
    stops += slid.blocked ? 1 : 0;
  }
  EXPECT_GT(rays, 200);
  EXPECT_GT(std::min({sweeps, contacts, stops}), 15);
}

TEST(HeightField, AnswersAsItsMeshOverTheWholeRange) {
  dice roll;
  int hits = 0;
  for (int round = 0; round < 20; ++round) {
    std::vector<S> heights(36);
    for (S& height : heights) height = roll.any<S>();
    const S step = S::from_raw(std::int64_t{1} << roll.between(0, 60));
    const height_field field{heights, 6, P{step, step}, P{-step, roll.sized<S>(29)}};
    const twin<S> same{field};
    for (int shot = 0; shot < 8; ++shot) {
      const V target = same.mesh.vertices()[roll.bits() % 150];
      const segment way{vec_from(d3{}, [&] { return roll.any<S>(); }),
                        V{target.x, roll.beside(target.y), target.z}};
      const auto found = raycast(way, field);
      EXPECT_EQ(found, same.renumbered(raycast(way, same.mesh)));
      hits += found ? 1 : 0;
    }
  }
  EXPECT_GT(hits, 50);
}

TEST(HeightField, KeepsLinesThatFloatingPointCannotHold) {
  using W = vec<double, d3>;
  dice roll;
  int hits = 0;
  for (int round = 0; round < 6; ++round) {
    const auto field = any_field<double>(roll, {0.3, 0.7}, {-0.9, -1.1});
    const twin<double> same{field, {1, 1}, {}};
    const mesh_instance placed{same.mesh, pose<double, d3>{W{-0.9, 0, -1.1}}, W{0.3, 1, 0.7}};
    auto tight = placed;
    tight.set_model_box(same.mesh.vertex_box());
    EXPECT_EQ(bounds(field), bounds(tight));
    const ball stone{W{0.3, 0.25, 0.3}, 0.5}, high = translated(stone, W{0, 1, 0});
    EXPECT_EQ(contact(stone, field), same.renumbered(contact(stone, placed)));
    EXPECT_EQ(advance(high, W{0.5, -1, 0}, field), advance(high, W{0.5, -1, 0}, placed));
    for (int shot = 0; shot < 20; ++shot) {
      // Within rounding of a line, on either side.
      const W at{-0.9 + 0.3 * roll.between(0, 5), 2, -1.1 + 0.7 * roll.between(0, 5)};
      const ray down{at, W{0, -1, 0}};
      const auto found = raycast(down, field);
      EXPECT_EQ(found, same.renumbered(raycast(down, placed)));
      EXPECT_EQ(intersects(point{W{at.x, 0, at.z}}, field),
                intersects(point{W{at.x, 0, at.z}}, placed));
      hits += found ? 1 : 0;
    }
  }
  EXPECT_GT(hits, 60);
}

TEST(HeightField, CopiesKeepTheirHeights) {
  height_field<S> field{{0, 0, 0, 0, 1, 0}, 3, {1, 2}};
  const auto before = field;
  field.set_height(1, 1, 5);
  const S* storage = field.heights().data();
  field.set_hole(0, 0);
  field.set_height(2, 0, -1);
  EXPECT_EQ(field.heights().data(), storage);
  EXPECT_EQ(bounds(before), (aabb<S, d3>::from_min_max({}, {2, 1, 2})));
  EXPECT_EQ(bounds(field), (aabb<S, d3>::from_min_max({1, -1, 0}, {2, 5, 2})));
  EXPECT_EQ(bounds(translated(field, V{1, 2, 3})), translated(bounds(field), V{1, 2, 3}));
  EXPECT_EQ(scalar_cast<S>(scalar_cast<double>(field)), field);

  field.set_hole(1, 0);
  EXPECT_EQ(try_bounds(field).error(), errc::too_few_vertices);
  EXPECT_EQ(error_of([&] { return nearest_triangle(field, V{}); }), errc::too_few_vertices);
  EXPECT_FALSE(raycast(ray{V{1, 9, 1}, V{0, -1, 0}}, field));
}

TEST(HeightField, RefusesBadInputAndStaysAsItWas) {
  using field = height_field<double>;
  const std::vector<double> six(6);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(field::try_make(six, -3, {1, 1}).error(), errc::too_few_vertices);
  EXPECT_EQ(field::try_make(six, 6, {1, 1}).error(), errc::too_few_vertices);
  EXPECT_EQ(field::try_make(six, 4, {1, 1}).error(), errc::wrong_count);
  EXPECT_EQ(field::try_make(six, 3, {1, 1}, {}, {true}).error(), errc::wrong_count);
  EXPECT_EQ(field::try_make(six, 3, {1, 0}).error(), errc::zero_size);
  EXPECT_EQ(field::try_make(six, 3, {-1, 1}).error(), errc::negative_size);
  EXPECT_EQ(field::try_make(six, 3, {1e308, 1}).error(), errc::out_of_range);
  EXPECT_EQ(field::try_make({0.0, 0.0, nan, 0.0}, 2, {1, 1}).error(), errc::not_finite);

  field flat{six, 3, {1, 1}};
  EXPECT_EQ(flat.try_set_height(3, 0, 1).error(), errc::bad_index);
  EXPECT_EQ(flat.try_set_height(0, 0, nan).error(), errc::not_finite);
  EXPECT_EQ(flat.try_set_heights(2, 0, {1.0, 1.0}, 2).error(), errc::bad_index);
  EXPECT_EQ(flat.try_set_heights(0, 0, {1.0, nan}, 2).error(), errc::not_finite);
  EXPECT_EQ(flat.try_set_heights(0, 0, {1.0, 1.0, 1.0}, 2).error(), errc::wrong_count);
  EXPECT_EQ(flat.try_set_holes(1, 0, ~std::size_t{0}, 1).error(), errc::bad_index);
  EXPECT_EQ(flat.try_set_hole(0, 1).error(), errc::bad_index);
  EXPECT_EQ(flat, (field{six, 3, {1, 1}}));
}

TEST(HeightField, QueriesAndEditsDoNotAllocate) {
  height_field<S> field{std::vector<S>(100), 10, {1, 1}};
  const auto crate = aabb<S, d3>::from_min_max({2, 1, 2}, {4, 2, 4});
  reference::expect_frugal("height_field", [&] {
    field.set_height(3, 3, S{1} / 2);
    EXPECT_TRUE(raycast(ray{V{0, 4, 0}, V{1, -1, 1}}, field));
    EXPECT_TRUE(sweep_strict(crate, V{1, -2, 0}, field));
  });
}

}  // namespace
}  // namespace graze::meshes::fields
