#include "levels.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "../../examples/demo/obj.hpp"

namespace bench {
namespace {

std::filesystem::path folder() {
  const char* given = std::getenv("GRAZE_BENCH_LEVELS");  // NOLINT(concurrency-mt-unsafe)
  return given != nullptr ? given : GRAZE_LEVELS;
}

}  // namespace

model generated_level(std::uint32_t side) {
  model out;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t row = i / side;
    const double x = i % side, z = row;
    out.points.push_back({x, std::max(0.0, std::sin(x / 3) * 2 + std::cos(z / 2 + x / 5)), z});
    if (x == 0 || z == 0) continue;
    out.faces.push_back({i, i - side, i - 1});
    out.faces.push_back({i - 1, i - side, i - side - 1});
  }
  return out;
}

std::vector<plank> stacked_tables(int count) {
  const double height = 2 * body_half_height / count, thick = 1.0 / 32, side = body_radius - thick;
  std::vector<plank> out;
  for (int i = 0; i < count; ++i) {
    const double top = body_half_height - i * height;
    out.push_back({stored({0, top - thick, 0}), stored({body_radius, thick, body_radius})});
    for (const double x : {-side, side}) {
      for (const double z : {-side, side}) {
        out.push_back(
            {stored({x, top - height / 2 - thick, z}), stored({thick, height / 2 - thick, thick})});
      }
    }
  }
  return out;
}

model read_model(const std::string& path) {
  model out;
  try {
    const demo::obj_file file = demo::read_obj(path);
    for (const auto& [x, y, z] : file.vertices) out.points.push_back({x, y, z});
    for (const auto& [a, b, c] : file.triangles) {
      out.faces.push_back({static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b),
                           static_cast<std::uint32_t>(c)});
    }
  } catch (const std::runtime_error& error) {
    throw std::runtime_error{path + ": " + error.what()};
  }
  return out;
}

std::vector<std::string> level_names() {
  std::vector<std::string> out;
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator{folder(), absent}) {
    // Those stairs have no floor to walk on.
    if (file.path().extension() == ".obj" && file.path().stem() != "stairs")
      out.push_back(file.path().stem());
  }
  std::ranges::sort(out);
  if (out.empty()) out.emplace_back("generated");
  return out;
}

model level_surface(const std::string& name) {
  const auto path = folder() / (name + ".obj");
  return exists(path) ? read_model(path) : generated_level(40);
}

}  // namespace bench
