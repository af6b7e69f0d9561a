// The demo's input: a closed surface of triangles.
#pragma once

#include <graze/linear/vec.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace demo {

using position = graze::vec<double, graze::d3>;
using face = std::array<std::size_t, 3>;
using edge = std::array<std::size_t, 2>;

struct mesh {
  std::vector<position> vertices;
  std::vector<face> faces;
};

/// Reads a Wavefront OBJ file. Vertices in one place are joined, and polygons are cut into fans.
/// Throws `std::runtime_error` if the file is missing or broken, or the surface is not closed.
mesh load_obj(const std::string& path);

/// Of at least this many triangles.
mesh bumpy_torus(std::size_t triangles);

/// Each edge once, with the number of faces that it borders.
std::vector<std::pair<edge, int>> edges_of(const mesh& surface);

/// The mesh with its bounding box centred on `center`, and 2 units along its longest side.
mesh placed_at(mesh surface, const position& center);

}  // namespace demo
