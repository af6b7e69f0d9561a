// Height fields and tile maps, for graze and for its peers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "levels.hpp"

namespace bench {

/// `side` by `side` points or cells of one metre, from the origin.
struct lattice_case {
  int side = 0;
  std::vector<float> heights{};
  /// For tiles or, `layers` deep in y, voxels.
  std::vector<std::uint8_t> solid{};
  int layers = 1;
  /// Each ends at origin + direction.
  std::vector<sight> sights{};
  /// Points or cells to change.
  std::vector<std::array<int, 2>> spots{};
};

/// A mesh, and where its vertices move to.
struct refit_case {
  model before;
  std::vector<place> after;
};

struct lattice_peer {
  /// As `height/ray`.
  std::string job;
  entry (*make)(const lattice_case&);
};

inline std::vector<lattice_peer>& lattice_peers() {
  static std::vector<lattice_peer> all;
  return all;
}

inline std::vector<entry (*)(const refit_case&)>& refit_peers() {
  static std::vector<entry (*)(const refit_case&)> all;
  return all;
}

}  // namespace bench
