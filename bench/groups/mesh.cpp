// First-hit rays on triangle meshes, and the building of their trees.
// GRAZE_BENCH_MESH may name an OBJ file to add to the generated meshes.
#include <graze/scene/mesh/raycast.hpp>
#include <graze/scene/mesh/triangle_mesh.hpp>

#include <cmath>
#include <cstdlib>
#include <numbers>

#include "harness/levels.hpp"
#include "harness/meshes.hpp"
#include "harness/shapes.hpp"

namespace bench {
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

/// Each ray runs from the model's sphere toward a random point of its box, so no two are alike.
model with_sights(model target) {
  constexpr std::size_t count = 1 << 14;
  target.points = each_of(target.points, stored);
  const auto box = graze::bounds_of(each_of(target.points, vec_from<double>));
  const place low{box.min().x, box.min().y, box.min().z},
      high{box.max().x, box.max().y, box.max().z};
  const place half = (high - low) * 0.5, center = low + half;
  const auto ways = scattered(kind::ray, count, 0, 1), aims = scattered(kind::ball, count, 1, 2);
  for (std::size_t i = 0; i < count; ++i) {
    const place &way = ways[i].at[0], &aim = aims[i].at[0];
    const place from = center + way * (half.length() / way.length());
    const place to = center + place{aim.x * half.x, aim.y * half.y, aim.z * half.z};
    target.sights.push_back({stored(from), stored(to - from)});
  }
  return target;
}

template <class S>
class graze_caster {
 public:
  explicit graze_caster(const model& source)
      : mesh_(each_of(source.points, vec_from<S>), source.faces) {}

  static graze::ray<S, d3> aim(const sight& ray) {
    return {vec_from<S>(ray.origin), vec_from<S>(ray.direction)};
  }
  [[nodiscard]] bool cast(const graze::ray<S, d3>& ray) const {
    auto found = raycast(ray, mesh_);
    keep(found);
    return found.has_value();
  }

 private:
  graze::triangle_mesh<S, d3> mesh_;
};

template <class Make>
void add_model(const std::string& name, const Make& make) {
  const auto source = on_demand([=] { return with_sights(make()); });
  const auto entries_by = [=](auto mesh_contender::* job) {
    return [=] {
      return each_of(mesh_contenders(),
                     [&](const mesh_contender& one) { return (one.*job)(one.name, source()); });
    };
  };
  add_row({"mesh/ray/" + name, entries_by(&mesh_contender::cast), demand::agreement});
  add_row({"mesh/build/" + name, entries_by(&mesh_contender::build), demand::none, 1});
}

[[maybe_unused]] const bool registered = [] {
  for_each_scalar([]<class S>() { enter_caster<graze_caster<S>>(name_of<S>); });
  add_model("10k", [] { return ridged_ball(71); });
  add_model("100k", [] { return ridged_ball(224); });
  add_model("million", [] { return ridged_ball(708); });
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started.
  if (const char* path = std::getenv("GRAZE_BENCH_MESH"))
    add_model("file", [path] { return read_model(path); });
  return true;
}();

}  // namespace
}  // namespace bench
