// What the hull builder returns. It holds indices only, so one type serves every scalar.
#pragma once

#include <graze/concepts/target.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

using index_list = std::vector<std::uint32_t>;
using index_triple = std::array<std::uint32_t, 3>;

/// A polygon, segment or point has only `source`, which is then its boundary loop.
struct hull_topology {
  /// The input index of each vertex; of equal points, the first.
  index_list source;
  /// Positions in `source`, the least first, counter-clockwise as seen from outside.
  std::vector<index_triple> faces;
  /// Vertex v's neighbours, ascending, run from `first_neighbour[v]` to `first_neighbour[v + 1]`.
  index_list first_neighbour, neighbours;

  friend bool operator==(const hull_topology&, const hull_topology&) = default;
};

/// The closed surface `faces`, given by positions in `ids`, without the points it does not use.
template <class Indices>
hull_topology solid_topology(const Indices& ids, std::vector<index_triple> faces) {
  index_list degree(ids.size());
  for (const index_triple& face : faces) {
    for (const std::uint32_t v : face) ++degree[v];
  }

  hull_topology out;
  index_list position(ids.size());
  out.first_neighbour.push_back(0);
  for (std::size_t v = 0; v < ids.size(); ++v) {
    if (degree[v] == 0) continue;
    position[v] = static_cast<std::uint32_t>(out.source.size());
    out.source.push_back(ids[v]);
    out.first_neighbour.push_back(out.first_neighbour.back() + degree[v]);
  }

  // Each edge runs one way in one face and the other way in the next.
  out.neighbours.resize(3 * faces.size());
  index_list filled = out.first_neighbour;
  for (index_triple& face : faces) {
    for (std::uint32_t& v : face) v = position[v];
    while (face[0] > face[1] || face[0] > face[2]) face = {face[1], face[2], face[0]};
    for (std::size_t i = 0; i < 3; ++i) out.neighbours[filled[face[i]]++] = face[(i + 1) % 3];
  }
  for (std::size_t v = 0; v < out.source.size(); ++v) {
    std::sort(out.neighbours.begin() + out.first_neighbour[v],
              out.neighbours.begin() + out.first_neighbour[v + 1]);
  }
  out.faces = std::move(faces);
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail
