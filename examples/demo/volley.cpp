#include "volley.hpp"

#include <graze/linear/orientation.hpp>

#include <algorithm>
#include <random>
#include <stdexcept>

#include "box_tree.hpp"

namespace demo {
namespace {

constexpr std::size_t most_seams = 20'000;
constexpr std::size_t most_origins = 16;

/// True only if p is strictly inside: a ray from it passes cleanly through an odd number of faces.
bool is_inside(const position& p, const mesh& surface, const box_tree& tree) {
  const position outside = p + position{4, 3, 5};
  bool inside = false;
  for (const std::size_t f : tree.faces_along({p, outside - p})) {
    const position& a = surface.vertices[surface.faces[f][0]];
    const position& b = surface.vertices[surface.faces[f][1]];
    const position& c = surface.vertices[surface.faces[f][2]];
    const int ends = orientation(a, b, c, p) * orientation(a, b, c, outside);
    const int ab = orientation(p, outside, a, b);
    const int bc = orientation(p, outside, b, c);
    const int ca = orientation(p, outside, c, a);
    if (ends * ab * bc * ca == 0) return false;
    if (ends < 0 && ab == bc && bc == ca) inside = !inside;
  }
  return inside;
}

/// Tries blends of a few vertices, ever closer to the first, so that thin walls are found too.
std::vector<position> origins_in(const mesh& surface, const box_tree& tree,
                                 position (*round)(const position&)) {
  std::mt19937 random;  // NOLINT(cert-msc51-cpp): every run casts the same rays.
  const auto any_vertex = [&] { return surface.vertices[random() % surface.vertices.size()]; };
  std::vector<position> out;
  for (int tries = 0; tries < 10'000 && out.size() < most_origins; ++tries) {
    position p = any_vertex();
    const auto depth = static_cast<double>(3 << (tries / 1000));
    for (int step = 0; step < 3; ++step) p += (any_vertex() - p) / depth;
    if (is_inside(round(p), surface, tree)) out.push_back(round(p));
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
  const box_tree tree{surface};
  const std::vector<position> origins = origins_in(surface, tree, round);
  std::vector<shot> out;
  for (const auto& [from, to] : seams) {
    const position& origin = origins[out.size() % origins.size()];
    // Far from zero these small differences are exact in every scalar, so the aim is too.
    const position direction = (surface.vertices[from] - origin) + (surface.vertices[to] - origin);
    out.push_back({origin, direction, tree.faces_along({origin, direction})});
  }
  return out;
}

}  // namespace demo
