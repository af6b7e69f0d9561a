#include "volley.hpp"

#include <graze/scene/mesh/encloses.hpp>
#include <graze/scene/mesh/triangle_mesh.hpp>

#include <algorithm>
#include <random>
#include <stdexcept>

namespace demo {
namespace {

constexpr std::size_t most_seams = 20'000;
constexpr std::size_t most_origins = 16;

/// Tries blends of a few vertices, ever closer to the first, so that thin walls are found too.
std::vector<position> origins_in(const mesh& surface, position (*round)(const position&)) {
  const graze::triangle_mesh shell{surface.vertices, surface.faces};
  std::mt19937 random;  // NOLINT(cert-msc51-cpp): every run casts the same rays.
  const auto any_vertex = [&] { return surface.vertices[random() % surface.vertices.size()]; };
  std::vector<position> out;
  for (int tries = 0; tries < 10'000 && out.size() < most_origins; ++tries) {
    position p = any_vertex();
    const auto depth = static_cast<double>(3 << (tries / 1000));
    for (int step = 0; step < 3; ++step) p += (any_vertex() - p) / depth;
    p = round(p);
    if (encloses(shell, p) && !intersects(graze::ray{p, position{}}, shell)) out.push_back(p);
  }
  if (out.empty()) throw std::runtime_error{"is too flat or thin: no point inside it was found"};
  return out;
}

}  // namespace

std::vector<edge> seams_of(const mesh& surface) {
  std::vector<edge> all;
  for (std::size_t v = 0; v < surface.vertices.size(); ++v) all.push_back({v, v});
  for (const auto& [ends, uses] : edges_of(surface)) all.push_back(ends);
  std::vector<edge> out(std::min(all.size(), most_seams));
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = all[i * all.size() / out.size()];
  return out;
}

std::vector<shot> aim_at(const std::vector<edge>& seams, const mesh& surface,
                         position (*round)(const position&)) {
  const std::vector<position> origins = origins_in(surface, round);
  std::vector<shot> out;
  for (const auto& [from, to] : seams) {
    const position& origin = origins[out.size() % origins.size()];
    // Far from zero these small differences are exact in every scalar, so the aim is too.
    const position direction = (surface.vertices[from] - origin) + (surface.vertices[to] - origin);
    out.push_back({origin, direction});
  }
  return out;
}

}  // namespace demo
