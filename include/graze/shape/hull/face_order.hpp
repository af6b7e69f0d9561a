// Orders faces as the leaves of a k-d tree, so that a run of them has a small bounding box.
//
// It works on the ranks of coordinates, which are the same for every scalar.
#pragma once

#include <graze/shape/hull/topology.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace graze::detail {

struct placed_face {
  index_triple face;
  std::array<std::uint64_t, 3> place;
};

inline std::size_t widest_axis(std::span<const placed_face> faces) {
  auto low = faces[0].place;
  auto high = low;
  for (const placed_face& f : faces) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], f.place[axis]);
      high[axis] = std::max(high[axis], f.place[axis]);
    }
  }
  std::size_t widest = 0;
  for (std::size_t axis = 1; axis < 3; ++axis) {
    if (high[axis] - low[axis] > high[widest] - low[widest]) widest = axis;
  }
  return widest;
}

/// Splits the faces after the first size / 2 of them along the widest axis, then each part
/// likewise. `rank[axis][v]` counts the vertices that come before v on that axis.
inline void order_faces(std::vector<index_triple>& faces, const std::array<index_list, 3>& rank) {
  std::vector<placed_face> placed;
  placed.reserve(faces.size());
  for (const index_triple& face : faces) {
    placed.push_back({face, {}});
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (const std::uint32_t v : face) placed.back().place[axis] += rank[axis][v];
    }
  }

  std::vector<std::span<placed_face>> waiting{placed};
  while (!waiting.empty()) {
    const std::span<placed_face> run = waiting.back();
    waiting.pop_back();
    if (run.size() < 2) continue;
    const std::size_t axis = widest_axis(run);
    const std::span<placed_face> upper = run.subspan(run.size() / 2);
    // The order is total, so that every standard library splits alike.
    std::nth_element(run.data(), upper.data(), run.data() + run.size(),
                     [axis](const placed_face& a, const placed_face& b) {
                       if (a.place[axis] != b.place[axis]) return a.place[axis] < b.place[axis];
                       return a.face < b.face;
                     });
    waiting.push_back(run.first(run.size() / 2));
    waiting.push_back(upper);
  }
  for (std::size_t i = 0; i < faces.size(); ++i) faces[i] = placed[i].face;
}

}  // namespace graze::detail
