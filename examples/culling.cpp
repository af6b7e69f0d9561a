// Finds which of 144 objects a camera may see, and which one lies under the cursor.
#include <graze/graze.hpp>
#include <graze/io/svg.hpp>

#include <cassert>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <variant>
#include <vector>

using namespace graze;
using S = fixed64;
using V = vec<S, d3>;
using thing = std::variant<ball<S, d3>, aabb<S, d3>>;

int main(int argc, char** argv) {
  std::vector<thing> things;
  for (int z = -6; z < 6; ++z) {
    for (int x = -6; x < 6; ++x) {
      const V at{4 * x + 2, 1, 4 * z + 2};
      things.push_back((x + z) % 2 == 0 ? thing{ball{at, S{1}}}
                                        : aabb<S, d3>::from_center_and_size(at, {2, 2, 2}));
    }
  }
  dynamic_tree<thing> world{things};  // An object's key is its index.

  const pose camera{V{0, 1, 24}, rotation_from_axis_angle(V{0, 1, 0}, to_radians(S{15}))};
  const auto view = perspective_frustum(camera, to_radians(S{25}), S{16} / 9, S{1}, S{36});
  std::vector<bool> visible(things.size());
  const listing found =
      all_visible(view, world, [&](tree_handle handle) { visible[handle.key()] = true; });
  std::cout << found.size << " of " << world.size() << " objects are in view\n";

  // The tree skips work, but its answer is that of a loop over everything.
  for (std::size_t i = 0; i < things.size(); ++i) {
    std::visit([&](const auto& shape) { assert(visible[i] != is_culled(view, shape)); }, things[i]);
  }

  // The cursor is a little right of the screen's middle. The direction needs no normalising.
  const ray cursor{camera.position(), camera.rotation().apply(V{0.1_fx, 0, -1})};
  const auto picked = first_hit(cursor, world);
  assert(picked && visible[picked->handle.key()]);
  std::cout << "object " << picked->handle.key() << " is under the cursor\n";

  world.remove(picked->handle);
  const auto behind = first_hit(cursor, world);
  assert(behind && behind->hit.t > picked->hit.t);
  std::cout << "object " << behind->handle.key() << " is behind it\n";

  svg_picture picture{{.toward_viewer = {0, 1, 0}, .up = {0, 0, -1}}};
  picture.add(view, {.stroke = "orange", .fill_opacity = 0.1});
  for (std::size_t i = 0; i < things.size(); ++i) {
    picture.add(things[i], {.stroke = visible[i] ? "steelblue" : "lightgray"});
  }
  picture.add(things[picked->handle.key()], {.stroke = "crimson", .fill_opacity = 0.8});
  picture.add_arrow(cursor.origin(), *picked->hit.point, {.stroke = "crimson"});
  if (argc > 1) std::ofstream{argv[1]} << picture;
}
