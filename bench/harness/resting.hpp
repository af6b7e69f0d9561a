// Bodies at rest on a mesh, for graze and for a peer's narrow phase.
#pragma once

#include <vector>

#include "figure.hpp"
#include "meshes.hpp"
#include "row.hpp"

namespace bench {

/// Bullet's default threshold for keeping a point that is apart.
inline constexpr double contact_margin = 0.02;

struct resting_bodies {
  model surface;
  /// Boxes, balls or capsules along x, in the body's own frame.
  std::vector<figure> parts;
  /// Only the place and the turn of each count.
  std::vector<figure> poses;
};

inline std::vector<entry (*)(const resting_bodies&)>& resting_peers() {
  static std::vector<entry (*)(const resting_bodies&)> all;
  return all;
}

}  // namespace bench
