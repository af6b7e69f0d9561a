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

namespace GRAZE_PER_TARGET::detail {

template <class Face>
struct placed_face {
  Face face;
  std::array<std::uint64_t, 3> place;
};

template <class Placed>
std::size_t widest_axis(std::span<Placed> faces) {
  auto low = faces[0].place;
  auto high = low;
  for (const Placed& f : faces) {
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
template <class Face>
void order_faces(std::vector<Face>& faces, const std::array<index_list, 3>& rank) {
  using item = placed_face<Face>;
  std::vector<item> placed;
  placed.reserve(faces.size());
  for (const Face& face : faces) {
    placed.push_back({face, {}});
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (const std::uint32_t v : face) placed.back().place[axis] += rank[axis][v];
    }
  }

  std::vector<std::span<item>> waiting{placed};
  while (!waiting.empty()) {
    const std::span<item> run = waiting.back();
    waiting.pop_back();
    if (run.size() < 2) continue;
    const std::size_t axis = widest_axis(run);
    const std::span<item> upper = run.subspan(run.size() / 2);
    // The order is total, so that every standard library splits alike.
    std::nth_element(run.data(), upper.data(), run.data() + run.size(),
                     [axis](const item& a, const item& b) {
                       if (a.place[axis] != b.place[axis]) return a.place[axis] < b.place[axis];
                       return b.face > a.face;
                     });
    waiting.push_back(run.first(run.size() / 2));
    waiting.push_back(upper);
  }
  for (std::size_t i = 0; i < faces.size(); ++i) faces[i] = placed[i].face;
}

}  // namespace GRAZE_PER_TARGET::detail
