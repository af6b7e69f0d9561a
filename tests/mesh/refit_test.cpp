// A mesh whose vertices were changed, against one that was built from them.
#include <cstddef>
#include <limits>
#include <vector>

#include "meshes.hpp"

namespace graze::meshes::refits {
namespace {

using S = fixed64;
using V = vec<S, d3>;

TEST(MeshRefit, AnswersAsANewMesh) {
  dice roll;
  int hits = 0;
  auto mesh = soup(roll, 150, [&] { return within<S, d3>(roll, 3); });
  for (const int power : {3, 29, -12, 8}) {
    const V shift = within<S, d3>(roll, power + 1);
    std::vector<V> points(mesh.vertices().size());
    for (V& p : points) p = shift + within<S, d3>(roll, power);
    mesh.set_vertices(points);
    const triangle_mesh fresh{points, mesh.triangles()};
    EXPECT_EQ(mesh, fresh);
    EXPECT_EQ(bounds(mesh), bounds(fresh));
    for (int shot = 0; shot < 15; ++shot) {
      const segment way{within<S, d3>(roll, power + 1), points[roll.bits() % points.size()]};
      const auto found = raycast(way, mesh);
      EXPECT_EQ(found, raycast(way, fresh));
      EXPECT_EQ(nearest_triangle(mesh, way.a()), nearest_triangle(fresh, way.a()));
      hits += found ? 1 : 0;
    }
  }
  EXPECT_GT(hits, 40);
}

TEST(MeshRefit, LeavesCopiesAndInstances) {
  auto mesh = octahedron<S>(2);
  const auto copy = mesh;
  mesh_instance placed{mesh};
  std::vector<V> points{mesh.vertices().begin(), mesh.vertices().end()};
  for (V& p : points) p = p * S{2};
  mesh.set_vertices(points);
  EXPECT_TRUE(encloses(mesh, V{3, 0, 0}));
  EXPECT_FALSE(encloses(copy, V{3, 0, 0}) || encloses(placed, V{3, 0, 0}));
  placed.set_vertices(points);
  EXPECT_TRUE(encloses(placed, V{3, 0, 0}));
  EXPECT_EQ(bounds(placed), bounds(mesh));
  EXPECT_EQ(copy, octahedron<S>(2));

  // Its vertices are not welded, so moving one tears it.
  points[0].x += 1;
  mesh.set_vertices(points);
  EXPECT_FALSE(mesh.is_closed());
}

TEST(MeshRefit, RefusesBadVerticesAndStaysAsItWas) {
  std::vector<vec<double, d2>> points{{0, 0}, {1, 0}, {0, 1}};
  triangle_mesh mesh{points, std::vector{0, 1, 2}};
  const auto before = mesh;
  points[1].x = std::numeric_limits<double>::infinity();
  EXPECT_EQ(mesh.try_set_vertices(points).error(), errc::not_finite);
  points.resize(1);
  EXPECT_EQ(mesh.try_set_vertices(points).error(), errc::wrong_count);
  EXPECT_EQ(mesh, before);
}

}  // namespace
}  // namespace graze::meshes::refits
