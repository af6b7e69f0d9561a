// Reads a Wavefront OBJ file's surface.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace demo {

struct obj_file {
  /// All of them, in the file's order.
  std::vector<std::array<double, 3>> vertices;
  /// Polygons are cut into fans.
  std::vector<std::array<std::size_t, 3>> triangles;
};

/// Throws `std::runtime_error` if the file is missing or broken, or has no faces.
obj_file read_obj(const std::string& path);

}  // namespace demo
