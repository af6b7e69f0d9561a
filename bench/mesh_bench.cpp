// First-hit rays on triangle meshes, and the building of their trees.
// GRAZE_BENCH_MESH may name an OBJ file to add to the generated meshes.
#include <graze/linear/cast.hpp>
#include <graze/scene/mesh/raycast.hpp>
#include <graze/scene/mesh/triangle_mesh.hpp>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <random>
#include <sstream>
#include <stdexcept>

#include "meshes.hpp"

namespace bench::meshes {
namespace {

/// A ball with ridges, in 2·side² triangles.
model ridged_ball(std::uint32_t side) {
  model out;
  for (std::uint32_t i = 0; i < (side + 1) * side; ++i) {
    const std::uint32_t ring = i / side;
    const double down = std::numbers::pi * ring / side;
    const double around = 2 * std::numbers::pi * (i % side) / side;
    const double radius = 1 + 0.1 * std::sin(9 * down) * std::sin(7 * around);
    const double out_by = radius * std::sin(down);
    out.points.push_back(
        {out_by * std::cos(around), radius * std::cos(down), out_by * std::sin(around)});
    const std::uint32_t next = ring * side + (i + 1) % side;
    if (ring == side) continue;
    out.faces.push_back({i, next, next + side});
    out.faces.push_back({i, next + side, i + side});
  }
  return out;
}

model read_model(const std::string& path) {
  model out;
  std::ifstream file{path};
  for (std::string line, word; std::getline(file, line); word.clear()) {
    std::istringstream words{line};
    words >> word;
    if (position p; word == "v" && words >> p.x >> p.y >> p.z) out.points.push_back(p);
    if (word != "f") continue;
    std::vector<std::uint32_t> loop;
    while (words >> word) loop.push_back(static_cast<std::uint32_t>(std::stol(word) - 1));
    for (std::size_t k = 2; k < loop.size(); ++k)
      out.faces.push_back({loop[0], loop[k - 1], loop[k]});
  }
  const auto checked = graze::triangle_mesh<double, d3>::try_make(out.points, out.faces);
  if (!checked) throw std::runtime_error{path + ": " + message(checked.error())};
  return out;
}

template <class S>
class graze_caster {
 public:
  explicit graze_caster(const model& source) : mesh_(converted(source.points), source.faces) {}

  static auto aim(const sight& ray) { return graze::scalar_cast<S>(ray); }
  [[nodiscard]] bool cast(const graze::ray<S, d3>& ray) const {
    auto found = raycast(ray, mesh_);
    benchmark::DoNotOptimize(found);
    return found.has_value();
  }

 private:
  static auto converted(const std::vector<position>& points) {
    std::vector<graze::vec<S, d3>> out;
    out.reserve(points.size());
    for (const position& p : points) {
      out.push_back({static_cast<S>(p.x), static_cast<S>(p.y), static_cast<S>(p.z)});
    }
    return out;
  }

  graze::triangle_mesh<S, d3> mesh_;
};

[[maybe_unused]] const bool registered = add_column<graze_caster<graze::fixed64>>("fixed64") &&
                                         add_column<graze_caster<float>>("float") &&
                                         add_column<graze_caster<double>>("double");

}  // namespace

const std::map<std::string, model_source>& models() {
  static const auto all = [] {
    std::map<std::string, model_source> out{
        {"10k", on_demand([] { return ridged_ball(71); })},
        {"100k", on_demand([] { return ridged_ball(224); })},
        {"million", on_demand([] { return ridged_ball(708); })}};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started.
    if (const char* path = std::getenv("GRAZE_BENCH_MESH")) {
      out["file"] = on_demand([path] { return read_model(path); });
    }
    return out;
  }();
  return all;
}

std::vector<sight> sights_at(const model& target) {
  std::mt19937_64 random{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): runs must be comparable.
  std::uniform_real_distribution<double> share;
  std::normal_distribution<double> bell;
  const auto box = graze::bounds_of(target.points);
  const auto round = any_rotation_ball(box);
  std::vector<sight> out;
  while (out.size() < sight_count) {
    const position way{bell(random), bell(random), bell(random)};
    const position from = round.center() + way * (round.radius() / std::hypot(way.x, way.y, way.z));
    position to = box.min();
    for (std::size_t k = 0; k < 3; ++k) to[k] += share(random) * box.size()[k];
    out.emplace_back(from, to - from);
  }
  return out;
}

}  // namespace bench::meshes
