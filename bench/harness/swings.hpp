// Two rectangles that each turn and move, as plain numbers.
#pragma once

#include <array>
#include <vector>

#include "figure.hpp"
#include "row.hpp"

namespace bench {

struct swinging_box {
  place extent;
  std::array<place, 2> at;
  std::array<quaternion, 2> turn;
};

using swing = std::array<swinging_box, 2>;

/// Set by Box2D's file, if that is built.
inline entry (*swing_peer)(const std::vector<swing>&) = nullptr;

}  // namespace bench
