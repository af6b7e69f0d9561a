// A capsule walks over a bumpy triangle mesh, with gravity pressing it onto every seam.
#include <graze/graze.hpp>
#include <graze/io/svg.hpp>

#include <cassert>
#include <fstream>
#include <iostream>
#include <vector>

using namespace graze;
using S = fixed64;
using V = vec<S, d3>;

triangle_mesh<S, d3> build_hills() {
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

int main(int argc, char** argv) {
  const auto hills = build_hills();

  // It is put down partly underground, as a spawn point may be.
  capsule walker{V{0.5_fx, 0.5_fx, 2}, V{0.5_fx, 1.5_fx, 2}, 0.4_fx};
  assert(penetrates(walker, hills));
  walker = translated(walker, push_out(walker, hills));

  svg_picture picture{{.toward_viewer = {1, 2, 5}}};
  picture.add(hills, {.stroke = "gray", .stroke_width = 0.5});

  constexpr V stride{0.25_fx, 0, 0};
  constexpr V drop{0, -1, 0};
  int steps = 0;
  for (; walker.a().x < 11; ++steps) {
    const S before = walker.a().x;
    walker = translated(walker, move_and_slide(walker, stride, hills).displacement);
    // `advance` does not slide, so the walker keeps its footing on a slope.
    walker = translated(walker, advance(walker, drop, hills).displacement);

    assert(walker.a().x - before > stride.x / 2);             // It never sticks,
    assert(!penetrates(walker, hills));                       // never sinks,
    assert(distance(walker, hills).value <= S::from_raw(4));  // and never floats.
    if (steps % 6 == 0) picture.add(walker, {.stroke = "steelblue", .fill_opacity = 0.5});
  }
  std::cout << "across in " << steps << " steps\n";
  if (argc > 1) std::ofstream{argv[1]} << picture;
}
