#include "mesh.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <stdexcept>

#include "obj.hpp"

namespace demo {

mesh load_obj(const std::string& path) {
  const obj_file file = read_obj(path);
  mesh out;
  std::map<std::array<double, 3>, std::size_t> kept;
  std::vector<std::size_t> number_in_file;
  const auto joined = [&](std::size_t index) {
    const auto& p = file.vertices[index];
    const auto [entry, added] = kept.try_emplace(p, kept.size());
    if (added) {
      out.vertices.push_back({p[0], p[1], p[2]});
      number_in_file.push_back(index + 1);
    }
    return entry->second;
  };
  for (const auto& [a, b, c] : file.triangles) {
    const face f{joined(a), joined(b), joined(c)};
    if (f[0] != f[1] && f[1] != f[2] && f[2] != f[0]) out.faces.push_back(f);
  }
  if (out.faces.empty()) throw std::runtime_error{"has no faces with three distinct corners"};
  for (const auto& [ends, uses] : edges_of(out)) {
    if (uses % 2 == 0) continue;
    throw std::runtime_error{"is not closed, so it has no inside: it is open between vertices " +
                             std::to_string(number_in_file[ends[0]]) + " and " +
                             std::to_string(number_in_file[ends[1]])};
  }
  return out;
}

mesh bumpy_torus(std::size_t triangles) {
  std::size_t sides = 3;
  while (4 * sides * sides < triangles) ++sides;
  const std::size_t rings = 2 * sides;
  const auto at = [&](std::size_t i, std::size_t j) { return i % rings * sides + j % sides; };
  mesh out;
  for (std::size_t i = 0; i < rings; ++i) {
    for (std::size_t j = 0; j < sides; ++j) {
      const double around =
          2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(rings);
      const double across =
          2 * std::numbers::pi * static_cast<double>(j) / static_cast<double>(sides);
      const double tube = 0.4 + 0.05 * std::sin(5 * around + 2 * across);
      const double reach = 1 + tube * std::cos(across);
      out.vertices.push_back(
          {reach * std::cos(around), reach * std::sin(around), tube * std::sin(across)});
      out.faces.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
      out.faces.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
  return out;
}

std::vector<std::pair<edge, int>> edges_of(const mesh& surface) {
  std::vector<edge> sides;
  for (const face& corners : surface.faces) {
    for (std::size_t k = 0; k < 3; ++k) {
      const auto [low, high] = std::minmax(corners[k], corners[(k + 1) % 3]);
      sides.push_back({low, high});
    }
  }
  std::ranges::sort(sides);
  std::vector<std::pair<edge, int>> uses;
  for (const edge& side : sides) {
    if (uses.empty() || uses.back().first != side) uses.emplace_back(side, 0);
    ++uses.back().second;
  }
  return uses;
}

mesh placed_at(mesh surface, const position& center) {
  position middle;
  double half = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    const auto [low, high] =
        std::ranges::minmax(surface.vertices, {}, [k](const position& p) { return p[k]; });
    middle[k] = low[k] / 2 + high[k] / 2;
    half = std::max(half, high[k] - middle[k]);
  }
  for (position& p : surface.vertices) p = center + (p - middle) / half;
  return surface;
}

}  // namespace demo
