// Finds the faces whose bounding boxes a ray touches. The test is exact, so it drops no hit.
#pragma once

#include <graze/query/intersects.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "mesh.hpp"

namespace demo {

class box_tree {
 public:
  using ray = graze::ray<double, graze::d3>;

  explicit box_tree(const mesh& surface) {
    std::vector<std::size_t> faces(surface.faces.size());
    for (std::size_t i = 0; i < faces.size(); ++i) faces[i] = i;
    add(surface, faces);
  }

  [[nodiscard]] std::vector<std::size_t> faces_along(const ray& sight) const {
    std::vector<std::size_t> out;
    for (std::size_t i = 0; i < nodes_.size();) {
      const node& here = nodes_[i];
      const bool touched = intersects(sight, here.box);
      if (touched && here.end == i + 1) out.push_back(here.face);
      i = touched ? i + 1 : here.end;
    }
    return out;
  }

 private:
  /// A node's descendants follow it, up to `end`.
  struct node {
    graze::aabb<double, graze::d3> box;
    std::size_t face;
    std::size_t end;
  };

  void add(const mesh& surface, std::span<std::size_t> faces) {
    const auto first_corner = [&](std::size_t f) { return surface.vertices[surface.faces[f][0]]; };
    position low = first_corner(faces[0]);
    position high = low;
    for (const std::size_t f : faces) {
      for (const std::size_t v : surface.faces[f]) {
        for (std::size_t k = 0; k < 3; ++k) {
          low[k] = std::min(low[k], surface.vertices[v][k]);
          high[k] = std::max(high[k], surface.vertices[v][k]);
        }
      }
    }
    const std::size_t self = nodes_.size();
    nodes_.push_back({graze::aabb<double, graze::d3>::from_min_max(low, high), faces[0], 0});
    if (faces.size() > 1) {
      const auto span = [&](std::size_t k) { return high[k] - low[k]; };
      const auto axis = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, span);
      std::ranges::sort(faces, {}, [&](std::size_t f) { return first_corner(f)[axis]; });
      add(surface, faces.first(faces.size() / 2));
      add(surface, faces.subspan(faces.size() / 2));
    }
    nodes_[self].end = nodes_.size();
  }

  std::vector<node> nodes_;
};

}  // namespace demo
