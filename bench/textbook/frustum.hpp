// Culling by six planes.
#pragma once

#include <graze/shape/frustum.hpp>

#include <array>
#include <cmath>
#include <cstddef>

#include "pairs.hpp"

namespace textbook {

/// A frustum's planes in the world, with unit normals.
struct planes {
  std::array<vec, 6> normals;
  std::array<float, 6> levels{};

  explicit planes(const graze::frustum<float, d3>& view) {
    const frame camera{{}, axes_of(view.frame().rotation())};
    std::size_t i = 0;
    for (const auto& side : view.planes()) {
      const float size = std::sqrt(dot(side.normal(), side.normal()));
      normals[i] = camera.world_point(side.normal() / size);
      levels[i] = (dot(side.normal(), side.origin()) + side.offset()) / size +
                  dot(normals[i], view.frame().position());
      ++i;
    }
  }

  template <class Reach>
  [[nodiscard]] bool see(const vec& center, const Reach& reach) const {
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 6; ++i) {
      if (dot(normals[i], center) - reach(normals[i]) > levels[i]) return false;
    }
    return true;
  }
};

inline bool intersects(const planes& view, const ball& b) {
  return view.see(b.center(), [&](const vec&) { return b.radius(); });
}

inline bool intersects(const planes& view, const aabb& b) {
  const vec half = (b.max() - b.min()) * 0.5F;
  return view.see(b.min() + half, [&](const vec& n) {
    return dot(half, {std::abs(n.x), std::abs(n.y), std::abs(n.z)});
  });
}

}  // namespace textbook
