// A capsule walks along x over a level, with gravity pressing it onto every seam.
// Its arguments are an OBJ file in metres with y up, and a picture to draw. Both may be left out.
#include <graze/graze.hpp>
#include <graze/io/svg.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <exception>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "demo/obj.hpp"

using namespace graze;
using S = fixed64;
using V = vec<S, d3>;
using mesh = triangle_mesh<S, d3>;

mesh build_hills() {
  constexpr int columns = 13, rows = 5;
  std::vector<V> vertices;
  std::vector<int> indices;
  for (int z = 0; z < rows; ++z) {
    for (int x = 0; x < columns; ++x) {
      vertices.push_back({x, sin(S{x} * 0.7_fx) * 0.6_fx + cos(S{x + 2 * z}) / 10, z});
      const int i = z * columns + x, above = i - columns;
      if (x > 0 && z > 0) indices.insert(indices.end(), {i, above, i - 1, i - 1, above, above - 1});
    }
  }
  return {vertices, indices};
}

mesh read_level(const std::string& path) {
  const demo::obj_file file = demo::read_obj(path);
  std::vector<V> vertices;
  for (const auto& [x, y, z] : file.vertices) vertices.push_back(scalar_cast<S>(vec{x, y, z}));
  return {vertices, file.triangles};
}

/// A level may have no floor of its own.
mesh floor_under(const aabb<S, d3>& box) {
  const auto wide = expand(box, 2);
  const V low = wide.min(), high = wide.max();
  const S y = box.min().y;
  const std::vector<V> corners{
      {low.x, y, low.z}, {low.x, y, high.z}, {high.x, y, high.z}, {high.x, y, low.z}};
  return {corners, std::vector{0, 1, 2, 0, 2, 3}};
}

void walk(const mesh& level, svg_picture& picture) {
  const aabb<S, d3> box = level.vertex_box();
  const std::vector world{level, floor_under(box)};
  const character_options<S, d3> how{.step_height = 0.55_fx, .snap_distance = 0.55_fx};

  // It starts in front of the level if it can step onto that, and else on top of it. It is put down
  // partly underground, as a spawn point may be.
  const V sky{box.min().x + 0.25_fx, box.max().y + 1, box.center().z};
  const auto edge = raycast(ray{sky, V{0, -1, 0}}, level);
  const bool starts_on_top = edge && sky.y - edge->t > box.min().y + how.step_height;
  const V foot = starts_on_top ? edge->point.value() : V{box.min().x - 1, box.min().y, sky.z};
  capsule walker{foot + V{0, 0.3_fx, 0}, foot + V{0, 1.3_fx, 0}, 0.4_fx};

  int frames = 0, airborne = 0;
  S fall = 0, highest = foot.y;
  const S end = std::min(box.max().x - 0.3_fx, foot.x + 500);
  for (S before = foot.x - 1; walker.a().x < end && walker.a().x - before > 0.01_fx; ++frames) {
    before = walker.a().x;
    const auto step = move_character(walker, V{0.125_fx, -fall - 0.01_fx, 0}, world, how);
    walker = translated(walker, step.displacement);
    assert(step.crushed || !penetrates(walker, level));

    fall = step.grounded ? 0 : fall + 0.01_fx;
    airborne += step.grounded ? 0 : 1;
    highest = std::max(highest, walker.a().y - walker.radius());
    if (frames % 12 == 0) picture.add(walker, {.stroke = "steelblue", .fill_opacity = 0.5});
  }
  const auto centimetres = [](S length) { return std::lround(scalar_cast<double>(length) * 100); };
  std::cout << (walker.a().x < end ? "stopped" : "across") << " after " << frames << " frames, "
            << airborne << " of them in the air\n"
            << "it went " << centimetres(walker.a().x - foot.x) << " cm, and rose "
            << centimetres(highest - foot.y) << " cm\n";
}

int main(int argc, char** argv) {
  std::string level_path, picture_path;
  for (const std::string word : std::vector<const char*>{argv + 1, argv + argc})
    (word.ends_with(".svg") ? picture_path : level_path) = word;
  try {
    const mesh level = level_path.empty() ? build_hills() : read_level(level_path);
    svg_picture picture{{.toward_viewer = {1, 2, 5}}};
    picture.add(level, {.stroke = "gray", .stroke_width = 0.5});
    walk(level, picture);
    if (!picture_path.empty()) std::ofstream{picture_path} << picture;
  } catch (const std::exception& error) {
    std::cerr << level_path << ": " << error.what() << '\n';
    return 1;
  }
}
