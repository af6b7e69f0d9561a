// Scenes for a small rigid-body solver: a pyramid of 78 cubes, bodies dropped on a mesh or a height
// field, and a box that slides over tiles.
#include <graze/io/svg.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "../demo/obj.hpp"
#include "world.hpp"

namespace stack {

int millimetres(S length) { return static_cast<int>(length * 1000) + 1; }

// Each cube starts a little askew, and a little above its place.
world pyramid() {
  constexpr int rows = 12;
  world out{box{V{0, -1, 0}, {}, V{8, 1, 2}}};
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < rows - row; ++i) {
      const S askew = sin(S{7 * row + 3 * i}) / 100;
      const V at{1.05_fx * (2 * i + row + 1 - rows) / 2, 0.502_fx + 1.002_fx * row, askew};
      out.bodies.push_back(body::moving(cube, {at, {1, 0, askew / 2, 0}}));
    }
  }
  return out;
}

bool hold_up(world& scene, int frames) {
  const std::vector<body> start = scene.bodies;
  S drift = 0;
  for (int frame = 0; frame < frames; ++frame) {
    scene.step();
    for (std::size_t i = 0; i < start.size(); ++i) {
      drift = std::max(drift,
                       distance(scene.bodies[i].frame.position(), start[i].frame.position()).value);
    }
  }
  const bool stands = drift < 0.1_fx;
  std::cout << start.size() - 1 << (stands ? " boxes stand for " : " boxes do not stand for ")
            << frames << " frames, and none strays more than " << millimetres(drift) << " mm\n";
  return stands;
}

triangle_mesh<S, d3> read_level(const std::string& path) try {
  const demo::obj_file file = demo::read_obj(path);
  std::vector<V> vertices;
  for (const auto& [x, y, z] : file.vertices) vertices.push_back(scalar_cast<S>(vec{x, y, z}));
  return {vertices, file.triangles};
} catch (const std::exception& error) {
  throw std::runtime_error{path + ": " + error.what()};
}

height_field<S> rolling_field() {
  constexpr int side = 17;
  std::vector<S> heights;
  for (int i = 0; i < side * side; ++i) {
    const S x = S{i % side - side / 2}, z = S{i / side - side / 2};
    heights.push_back((x * x + z * z) / 80 + sin(x * 0.9_fx) * cos(z * 0.7_fx) / 4);
  }
  return {heights, side, {0.75_fx, 0.75_fx}};
}

furniture table() {
  std::vector parts{block::from_min_max({-0.8_fx, 0.7_fx, -0.5_fx}, {0.8_fx, 0.8_fx, 0.5_fx})};
  for (const S x : {-0.7_fx, 0.7_fx}) {
    for (const S z : {-0.4_fx, 0.4_fx})
      parts.push_back(block::from_center_and_size({x, 0.35_fx, z}, {0.1_fx, 0.7_fx, 0.1_fx}));
  }
  return furniture{parts};
}

// Four boxes, four capsules and a table, a metre or two above the middle of the ground.
template <class Ground>
world dropped_on(const Ground& ground) {
  world out{ground};
  const block all = bounds(ground);
  for (int i = 0; i < 9; ++i) {
    V at = all.center() + V{i % 3 - 1, 0, i / 3 - 1} * 2.5_fx;
    at.y = all.max().y + 1;
    const auto below = sweep(ball{at, S{1}}, V{0, all.min().y - at.y, 0}, ground);
    if (!below) continue;
    at.y += (all.min().y - at.y) * below->t + 0.5_fx;
    const pose<S, d3> frame{at, {1, sin(S{i}) / (i == 4 ? 20 : 2), cos(S{3 * i}), 0}};
    out.bodies.push_back(
        i == 4       ? body::moving(table(), frame)
        : i % 2 == 0 ? body::moving(cube, frame)
                     : body::moving(pill{V{-0.5_fx, 0, 0}, V{0.5_fx, 0, 0}, 0.25_fx}, frame));
  }
  return out;
}

bool let_rest(world& scene, int frames) {
  int last_motion = 0;
  for (int frame = 1; frame <= frames; ++frame) {
    scene.step();
    for (const body& one : scene.bodies) {
      if (length(one.velocity).value + length(one.spin).value > 0.01_fx) last_motion = frame;
    }
  }
  S deepest = 0;
  for (const auto& [key, pair] : scene.pairs) {
    for (const point_of_contact& point : pair.found) deepest = std::max(deepest, point.depth);
  }
  std::cout << scene.bodies.size() - 1
            << (last_motion < frames ? " bodies rest after " : " bodies do not rest after ")
            << last_motion << " frames, and none is sunk more than " << millimetres(deepest)
            << " mm\n";
  return last_motion < frames;
}

// The box is sunk a little, as a solver leaves it, so that each tile's side could catch it.
world tiled_floor() {
  std::vector<block> tiles;
  for (int i = 0; i < 3 * 24; ++i) {
    const V corner{i / 3 - 1, -1, i % 3 - 1};
    tiles.push_back(block::from_min_max(corner, corner + V{1, 1, 1}));
  }
  world out{dynamic_tree<block>{tiles}};
  out.rough.friction = 0;
  out.bodies.push_back(body::moving(cube, {V{0, 0.5_fx - slop, 0}, {1, 0, 0.1_fx, 0}}));
  out.bodies.back().velocity = {2, 0, 0.1_fx};
  return out;
}

bool let_slide(world& scene, int frames) {
  const body start = scene.bodies.back();
  S jolt = 0;
  for (int frame = 0; frame < frames; ++frame) {
    scene.step();
    jolt = std::max(jolt, distance(scene.bodies.back().velocity, start.velocity).value);
  }
  std::cout << "the box slides "
            << static_cast<int>(scene.bodies.back().frame.position().x + 0.5_fx)
            << " m, and its velocity never changes by more than " << millimetres(jolt) << " mm/s\n";
  return jolt < 0.01_fx;
}

// These depend on the machine and the compiler, as the answers do not.
void report_time(const world& scene, int frames) {
  std::clog << std::fixed << std::setprecision(1) << "the narrow phase takes "
            << scene.narrow_time.count() / frames << " µs a frame, for " << scene.calls / frames
            << " pairs\n";
  const int boxes = std::accumulate(scene.settled.begin(), scene.settled.end(), 0);
  constexpr std::array stages{"filter", "refined", "exact", "search"};
  for (std::size_t i = 0; boxes == scene.calls && boxes > 0 && i < stages.size(); ++i)
    std::clog << "  " << stages[i] << " settled " << 100.0 * scene.settled[i] / boxes << "%\n";
}

svg_picture picture_of(const world& scene) {
  const bool is_pyramid = std::holds_alternative<box>(scene.ground);
  svg_picture picture{{.toward_viewer = {1, is_pyramid ? 1.0 : 3.0, 5}}};
  const svg_style grey{.stroke = "gray", .stroke_width = is_pyramid ? 0.7 : 0.3};
  std::visit([&](const auto& ground) { picture.add(ground, grey); }, scene.ground);
  for (std::size_t i = 1; i < scene.bodies.size(); ++i) {
    std::visit([&](const auto& x) { picture.add(x, {.stroke = "steelblue", .stroke_width = 0.7}); },
               scene.bodies[i].shape());
  }
  return picture;
}

}  // namespace stack

int main(int argc, char** argv) try {
  using namespace stack;
  std::string picture, level;
  int frames = 600;
  bool field = false, tiles = false;
  CLI::App app{"Holds up a pyramid of boxes, unless an option names another scene."};
  app.add_option("picture", picture, "Draw the last frame in this SVG file");
  app.add_option("frames", frames, "How many frames to run")->check(CLI::PositiveNumber);
  auto* scenes = app.add_option_group("Scenes")->require_option(0, 1);
  scenes->add_option("--mesh", level, "Drop bodies on this OBJ file, in metres with y up");
  scenes->add_flag("--height-field", field, "Drop bodies on a height field");
  scenes->add_flag("--tiles", tiles, "Slide a box over a tiled floor");
  CLI11_PARSE(app, argc, argv);

  const bool drops = field || !level.empty();
  world scene = tiles   ? tiled_floor()
                : field ? dropped_on(rolling_field())
                : drops ? dropped_on(read_level(level))
                        : pyramid();
  const bool is_well = (tiles ? let_slide : drops ? let_rest : hold_up)(scene, frames);
  std::cout << "the state hashes to " << std::hex << scene.hash() << '\n';
  report_time(scene, frames);
  if (!picture.empty()) std::ofstream{picture} << picture_of(scene);
  return is_well ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "stack: " << error.what() << '\n';
  return 1;
}
