// Rays from inside a mesh, straight at its vertices and the middles of its edges.
#pragma once

#include <vector>

#include "mesh.hpp"

namespace demo {

struct shot {
  position origin;
  position direction;
};

/// Every vertex, as an edge of no length, and every edge; of a large mesh, an even sample.
std::vector<edge> seams_of(const mesh& surface);

/// One shot at each seam. `round` gives the nearest value that a scalar can store, and the vertices
/// are such values already. Throws `std::runtime_error` if it finds no point inside.
std::vector<shot> aim_at(const std::vector<edge>& seams, const mesh& surface,
                         position (*round)(const position&));

}  // namespace demo
