#pragma once

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <utility>
#include <vector>

#include "harness/figure.hpp"

namespace bench {

inline float narrow(double x) { return static_cast<float>(x); }
inline btVector3 convert(const place& p) { return {narrow(p.x), narrow(p.y), narrow(p.z)}; }

/// `side` by `side` heights from 0 to 16, a metre apart. Bullet centres them on its origin.
struct bullet_terrain {
  std::vector<float> heights;
  btHeightfieldTerrainShape shape;
  btVector3 middle;

  bullet_terrain(std::vector<float> given, int side)
      : heights(std::move(given)),
        shape(side, side, heights.data(), 0.0F, 16.0F, 1, false),
        middle(narrow((side - 1) / 2.0), 8, narrow((side - 1) / 2.0)) {}
};

}  // namespace bench
