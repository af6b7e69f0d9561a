// Pairs that touch at one chosen feature each, by construction.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "world.hpp"

namespace graze::curved_test {

struct touching_part {
  const char* name;
  /// It lies at or below y = 0, and has this feature at the origin.
  recipe shape;
};

/// The slopes are 3 to 4, so that every point named is whole.
inline std::vector<touching_part> touching_parts() {
  return {
      {"cap", {kind::cylinder, {{1, 0, 0}, {1, -7, 0}}, 3}},
      {"side", {kind::cylinder, {{-2, -3, 0}, {5, -3, 0}}, 3}},
      {"rim", {kind::cylinder, {{4, -3, 0}, {-2, -11, 0}}, 5}},
      {"apex", {kind::cone, {{1, -7, 2}, {0, 0, 0}}, 3}},
      {"base", {kind::cone, {{1, 0, 1}, {1, -5, 1}}, 3}},
      {"flank", {kind::cone, {{-1, -12, 0}, {15, 0, 0}}, 15}},
      {"cone rim", {kind::cone, {{4, -3, 0}, {-2, -11, 0}}, 5}},
      {"rounded rim", {kind::cylinder, {{4, -5, 0}, {-2, -13, 0}}, 5, 2}},
      {"face", {kind::box, {{-2, -3, -4}, {5, 0, 1}}}},
      {"edge", {kind::hull, {{-3, 0, 0}, {2, 0, 0}, {0, -4, 3}, {1, -5, -2}}}},
      {"vertex", {kind::hull, {{0, 0, 0}, {3, -2, 0}, {-1, -4, 3}, {-2, -3, -2}}}},
      {"ball", {kind::hull, {{0, -3, 0}}, 0, 3}},
      {"capsule", {kind::hull, {{-3, -2, 0}, {4, -2, 0}}, 0, 2}},
  };
}

/// Scaled by 5 and turned about y by (cosine, sine) / 5; with `sign` -1, also mirrored in y.
inline recipe spun(recipe r, real cosine, real sine, real sign) {
  for (place& p : r.points) {
    p = r.what == kind::box
            ? place{5 * p.x, 5 * p.y * sign, 5 * p.z}
            : place{cosine * p.x + sine * p.z, 5 * p.y * sign, cosine * p.z - sine * p.x};
  }
  if (r.what == kind::box && sign < 0) std::swap(r.points[0].y, r.points[1].y);
  r.disc *= 5;
  r.margin *= 5;
  return r;
}

struct tangency {
  std::string name;
  /// Moving `b` along `normal`, which is of unit length, parts them.
  recipe a;
  recipe b;
  place normal{0, 1, 0};

  /// With b moved along the normal, which is exact, as it happens inside the frame.
  [[nodiscard]] recipe b_raised(real by) const {
    recipe out = b;
    for (place& p : out.points) p.y += by;
    return out;
  }
};

/// Every pair of features with a curved one, parallel, perpendicular and askew. If `posed`, both
/// shapes are in one frame that leaves nothing whole.
inline std::vector<tangency> tangencies(bool posed) {
  std::vector<tangency> out;
  const std::array<std::array<real, 2>, 3> turns{{{5, 0}, {0, 5}, {3, 4}}};
  for (const touching_part& lower : touching_parts()) {
    for (const touching_part& upper : touching_parts()) {
      if (!lower.shape.is_curved()) continue;
      for (const auto& [cosine, sine] : turns) {
        tangency next{std::string{lower.name} + " / " + upper.name, spun(lower.shape, 5, 0, 1),
                      spun(upper.shape, cosine, sine, -1)};
        for (recipe* shape : {&next.a, &next.b}) {
          if (!posed) break;
          shape->turn = {0.3125, -0.59375, 0.171875};
          shape->position = {100.5, -7.25, 3};
        }
        next.normal = next.a.turned(next.normal);
        out.push_back(next);
      }
    }
  }
  return out;
}

}  // namespace graze::curved_test
