// Meshes and seeded values for the tests.
#pragma once

#include <graze/scalar/fixed_text.hpp>
#include <graze/scene/mesh.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/dice.hpp"
#include "support/outcome.hpp"

namespace graze::meshes {

using reference::dice;
using reference::error_of;

template <class Make>
auto vec_from(d2, const Make& make) {
  return vec<decltype(make()), d2>{make(), make()};
}

template <class Make>
auto vec_from(d3, const Make& make) {
  return vec<decltype(make()), d3>{make(), make(), make()};
}

/// Whole coordinates, which make ties common.
template <class S, class D>
vec<S, D> on_grid(dice& roll, int reach) {
  return vec_from(D{}, [&] { return S(roll.between(-reach, reach)); });
}

template <class S, class D>
vec<S, D> within(dice& roll, int power) {
  return vec_from(D{}, [&] { return roll.sized<S>(power); });
}

template <class S, class D>
rotation<S, D> any_rotation(dice& roll) {
  typename rotation<S, D>::component_array parts;
  for (S& part : parts) part = roll.sized<S>(0);
  return rotation<S, D>::try_from_components(parts).value();
}

/// Triangles on random vertices, so that many share one and some are degenerate.
template <class Make>
auto soup(dice& roll, int count, const Make& vertex, int spread = 4) {
  std::vector<decltype(vertex())> points;
  std::vector<int> indices;
  for (int i = 0; i < count + spread; ++i) points.push_back(vertex());
  for (int i = 0; i < 3 * count; ++i) indices.push_back(i / 3 + roll.between(0, spread));
  return triangle_mesh{points, indices};
}

/// Unit squares from -reach to reach in x and z, cut along alternating diagonals.
template <class S, class Height>
triangle_mesh<S, d3> terrain(int reach, const Height& height) {
  std::vector<vec<S, d3>> points;
  std::vector<std::array<int, 3>> faces;
  const int row = 2 * reach + 1;
  for (int x = -reach; x <= reach; ++x) {
    for (int z = -reach; z <= reach; ++z) {
      const auto i = static_cast<int>(points.size());
      points.push_back({S(x), height(x, z), S(z)});
      if (x == reach || z == reach) continue;
      const bool flip = (x + z) % 2 == 0;
      faces.push_back({i, i + 1, flip ? i + row : i + row + 1});
      faces.push_back({i + row + 1, i + row, flip ? i + 1 : i});
    }
  }
  return {points, faces};
}

/// The surface |x| + |y| + |z| = size, in triangles of one step that share no index.
template <class S>
triangle_mesh<S, d3> octahedron(int size) {
  std::vector<vec<S, d3>> points;
  std::vector<std::size_t> indices;
  for (int octant = 0; octant < 8; ++octant) {
    const auto add = [&](int x, int y) {
      const auto mirrored = [&](int bit, int value) { return S(octant & bit ? -value : value); };
      indices.push_back(points.size());
      points.push_back({mirrored(1, x), mirrored(2, y), mirrored(4, size - x - y)});
    };
    for (int x = 0; x < size; ++x) {
      for (int y = 0; x + y < size; ++y) {
        for (int corner = 0; corner < (x + y + 1 < size ? 2 : 1); ++corner) {
          add(x + corner, y + corner);
          add(x + 1, y);
          add(x, y + 1);
        }
      }
    }
  }
  return {points, indices};
}

}  // namespace graze::meshes
