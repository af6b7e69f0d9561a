// Walks over game levels, for graze and for a peer's character controller.
#pragma once

#include <string>
#include <vector>

#include "figure.hpp"
#include "meshes.hpp"
#include "row.hpp"

namespace bench {

/// A body is 0.8 wide and, unless it is a ball, 1.8 tall. A box is turned about y.
inline constexpr double body_radius = 0.4, body_half_height = 0.9;
inline constexpr quaternion body_turn{0.9375, 0, 0.3125, 0};
inline constexpr double step_height = 0.35, max_slope = 0.8;

/// One frame's wish. Gravity presses the body to the ground.
struct stride {
  /// If so, the body is first put at `start`.
  bool respawns = false;
  place start, motion;
};

struct level {
  model surface;
  std::vector<stride> strides;
  /// In place of the surface: a height field of `side` by `side` points.
  std::vector<float> heights{};
  int side = 0;
};

/// Those in the folder of levels or, if there are none, `generated`.
std::vector<std::string> level_names();
model level_surface(const std::string& name);

/// Hills on a grid of one metre, with flat ground between them.
model generated_level(std::uint32_t side);

/// Reads an OBJ file.
model read_model(const std::string& path);

/// Each walks a level with a ball, a capsule, a cylinder or an obb.
inline std::vector<entry (*)(const level&, kind)>& level_peers() {
  static std::vector<entry (*)(const level&, kind)> all;
  return all;
}

/// A box of a compound body, in the body's frame.
struct plank {
  place center, half;
};

/// Tables of five boxes each, stacked to the size of a body.
std::vector<plank> stacked_tables(int count);

/// Each sweeps a turned compound from the start of every stride, or else walks it by slides.
inline std::vector<entry (*)(const level&, const std::vector<plank>&, bool sweeps)>&
compound_peers() {
  static std::vector<entry (*)(const level&, const std::vector<plank>&, bool)> all;
  return all;
}

}  // namespace bench
