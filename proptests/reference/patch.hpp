// The part of a core that faces another shape. 2D shapes lie in the plane z = 0.
#pragma once

#include "reference/region.hpp"

#include <array>
#include <vector>

namespace graze::harness {

/// A convex polygon, a segment or a whole plane. A point, a ray and an open frustum have none.
struct patch {
  std::vector<coords> corners{};
  /// Each once, and counter-clockwise about the normal.
  std::vector<std::array<coords, 2>> sides{};
  /// Of its plane, which passes through `origin`. A segment has none.
  coords normal{};
  coords origin{};

  [[nodiscard]] bool is_segment() const { return corners.size() == 2; }
};

coords in_space(coords v);

/// Every facet that is best aligned with `outward`, from the planes through all sets of vertices.
std::vector<patch> patches_of(const region& shape, const coords& outward);

}  // namespace graze::harness
