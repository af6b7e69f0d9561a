// Height fields, tile maps and voxels, at the usual number of cells and at ten times it; and the
// refit of a mesh.
//
// The usual number is 65,536, and twice that for voxels. Bullet's rays use its height field with or
// without the accelerator, which its edit builds anew; without one, an edit is a plain store. The
// run prints graze's bytes for each cell.
#include <graze/query/move_and_slide.hpp>
#include <graze/scene/cell_grid.hpp>
#include <graze/scene/height_field.hpp>

#include <malloc.h>

#include <cmath>
#include <cstdio>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "harness/dice.hpp"
#include "harness/lattices.hpp"
#include "harness/shapes.hpp"

namespace bench {
namespace {

double ground(double x, double z) {
  return snapped(8 + 4 * std::sin(x / 17) + 3 * std::cos(z / 13 + x / 29) + std::sin(x + z) / 4,
                 0x1p-10);
}

/// Sights come down to the ground over up to 60 metres; those of a tile map run in its plane.
lattice_case hills(int side, int layers) {
  lattice_case out{.side = side, .layers = layers};
  dice roll{23, false};
  for (int z = 0; z < side; ++z) {
    for (int x = 0; x < side; ++x) out.heights.push_back(static_cast<float>(ground(x, z)));
    for (int i = 0; i < side * layers; ++i) {
      const int x = i % side, y = i / side;
      out.solid.push_back(layers > 1 ? y < ground(x, z) : ground(3 * x, 3 * z) < 6);
    }
  }
  while (out.sights.size() < 4096) {
    const double x = roll.number(0, side - 1), z = roll.number(0, side - 1);
    out.spots.push_back({static_cast<int>(x), static_cast<int>(z)});
    out.sights.push_back({stored({x, ground(x, z) + roll.number(2, 8), z}),
                          stored({roll.number(-60, 60), -12, roll.number(-60, 60)})});
  }
  return out;
}

template <class S>
graze::height_field<S> field_of(const lattice_case& in) {
  return {each_of(in.heights, [](float y) { return static_cast<S>(y); }),
          static_cast<std::size_t>(in.side),
          {S{1}, S{1}}};
}

template <class S>
graze::cell_grid<S, d2> tiles_of(const lattice_case& in) {
  return {{in.side, in.side}, {S{1}, S{1}}, {}, in.solid};
}

template <class S>
graze::cell_grid<S, d3> voxels_of(const lattice_case& in) {
  return {{in.side, in.layers, in.side}, {S{1}, S{1}, S{1}}, {}, in.solid};
}

template <class S, class D>
graze::vec<S, D> seen_in(const place& p) {
  return vec_from<S, D>(D::size == 2 ? place{p.x, p.z} : p);
}

template <class S, class Target>
entry cast_at(const Target& target, const lattice_case& in) {
  using D = graze::dimension_of<Target>;
  const auto aim = [](const sight& x) {
    return graze::segment{seen_in<S, D>(x.origin), seen_in<S, D>(stored(x.origin + x.direction))};
  };
  return timed(name_of<S>, each_of(in.sights, aim), [target](const auto& way) {
    auto found = raycast(way, target);
    keep(found);
    return found.has_value();
  });
}

/// Walks of 60 steps from the first sights' origins, pressed to the ground.
level walks_on(const lattice_case& in) {
  level out{{}, {}, in.heights, in.side};
  for (std::size_t i = 0; out.strides.size() < 3000; ++i) {
    const auto [from, way] = in.sights[i];
    const double pace = 0.15 / std::hypot(way.x, way.z);
    if (std::min(from.x, from.z) < 12 || std::max(from.x, from.z) > in.side - 12) continue;
    for (int k = 0; k < 60; ++k) {
      out.strides.push_back({k == 0, stored({from.x, ground(from.x, from.z) + 2.5, from.z}),
                             stored({way.x * pace, -0.15, way.z * pace})});
    }
  }
  return out;
}

/// Walks once to record each step, and times them all.
template <class S, class Target>
entry slide_on(const Target& target, const lattice_case& in) {
  using D = graze::dimension_of<Target>;
  const auto body_at = [](const place& p) {
    const place half{0, body_half_height - body_radius, D::size == 2 ? 0.25 : 0};
    return graze::capsule{seen_in<S, D>(p - half), seen_in<S, D>(p + half),
                          static_cast<S>(body_radius)};
  };
  const auto query = [target](const auto& x) { return move_and_slide(x.first, x.second, target); };
  auto body = body_at({});
  std::vector<std::pair<decltype(body), graze::vec<S, D>>> steps;
  for (const stride& next : walks_on(in).strides) {
    if (next.respawns) body = body_at(next.start);
    const std::pair step{body, seen_in<S, D>(next.motion)};
    const auto moved = query(step);
    if (!moved.started_inside) steps.push_back(step);
    body = translated(body, moved.displacement);
  }
  return std::move(alone(name_of<S>, std::move(steps), query).front());
}

template <class S, class Target, class Edit>
entry edit_of(Target target, const lattice_case& in, const Edit& edit) {
  const auto query = [edit, own = std::make_shared<Target>(std::move(target))](const auto& spot) {
    edit(*own, spot[0], spot[1]);
    return answer{};
  };
  return timed(name_of<S>, in.spots, query);
}

template <class Make>
void print_bytes(const char* what, std::size_t cells, std::size_t given, const Make& make) {
  const auto used = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::size_t before = used();
  const auto made = make();
  std::printf("%s of %zu cells: %.2f bytes for each%s.\n", what, cells,
              static_cast<double>(used() - before - given) / static_cast<double>(cells),
              given != 0 ? " beyond the heights" : "");
}

template <class Case, class Make>
void add_job(const std::string& job, const std::string& size, const Case& in, const Make& make) {
  const auto prepare = [=] {
    entries out;
    for_each_scalar([&]<class S>() { out.push_back(make.template operator()<S>(in())); });
    for (const lattice_peer& peer : lattice_peers()) {
      if (peer.job == job) out.push_back(peer.make(in()));
    }
    if (job == "height/slide") {
      for (const auto peer : level_peers()) out.push_back(peer(walks_on(in()), kind::capsule));
    }
    return out;
  };
  add_row({"lattice/" + job + '/' + size, prepare,
           job.ends_with("ray") ? demand::agreement : demand::none, 3});
}

void add_sizes(const std::string& size, int side, int voxel_side) {
  const auto flat = on_demand([side] {
    auto made = hills(side, 1);
    const std::size_t count = made.heights.size();
    print_bytes("A height field", count, count * sizeof(fixed64),
                [&] { return field_of<fixed64>(made); });
    print_bytes("A tile map", count, 0, [&] { return tiles_of<fixed64>(made); });
    return made;
  });
  const auto deep = on_demand([voxel_side] {
    auto made = hills(voxel_side, 32);
    print_bytes("A voxel grid", made.solid.size(), 0, [&] { return voxels_of<fixed64>(made); });
    return made;
  });
  using in = const lattice_case&;
  add_job("height/ray", size, flat, []<class S>(in x) { return cast_at<S>(field_of<S>(x), x); });
  add_job("height/slide", size, flat, []<class S>(in x) { return slide_on<S>(field_of<S>(x), x); });
  add_job("height/edit", size, flat, []<class S>(in x) {
    return edit_of<S>(field_of<S>(x), x, [](auto& field, int i, int j) {
      const auto column = static_cast<std::size_t>(i), row = static_cast<std::size_t>(j);
      field.set_height(column, row, S{16} - field.height(column, row));
    });
  });
  add_job("tiles/ray", size, flat, []<class S>(in x) { return cast_at<S>(tiles_of<S>(x), x); });
  add_job("tiles/slide", size, flat, []<class S>(in x) { return slide_on<S>(tiles_of<S>(x), x); });
  add_job("tiles/edit", size, flat, []<class S>(in x) {
    return edit_of<S>(tiles_of<S>(x), x,
                      [](auto& grid, int i, int j) { grid.set({i, j}, !grid.is_solid({i, j})); });
  });
  add_job("voxels/ray", size, deep, []<class S>(in x) { return cast_at<S>(voxels_of<S>(x), x); });
  add_job("voxels/slide", size, deep,
          []<class S>(in x) { return slide_on<S>(voxels_of<S>(x), x); });
  add_job("voxels/edit", size, deep, []<class S>(in x) {
    return edit_of<S>(voxels_of<S>(x), x, [](auto& grid, int i, int j) {
      grid.set({i, 8, j}, !grid.is_solid({i, 8, j}));
    });
  });
}

/// A sheet of about 2·side² triangles, over which a wave runs.
refit_case wave(std::uint32_t side) {
  refit_case out;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t row = i / side;
    const double x = i % side, z = row;
    out.before.points.push_back({x, ground(x, z), z});
    out.after.push_back({x, ground(x + 5, z), z});
    if (x == 0 || z == 0) continue;
    out.before.faces.push_back({i, i - side, i - 1});
    out.before.faces.push_back({i - 1, i - side, i - side - 1});
  }
  return out;
}

void add_refit(const std::string& size, std::uint32_t side) {
  const auto prepare = [side] {
    const refit_case in = wave(side);
    entries out;
    for_each_scalar([&]<class S>() {
      const auto mesh = std::make_shared<graze::triangle_mesh<S, d3>>(
          each_of(in.before.points, vec_from<S>), in.before.faces);
      out.push_back(
          timed(name_of<S>, std::vector(1, each_of(in.after, vec_from<S>)),
                [mesh](const auto& points) { return mesh->set_vertices(points), answer{}; }));
    });
    for (const auto peer : refit_peers()) out.push_back(peer(in));
    return out;
  };
  add_row({"lattice/refit/" + size, prepare, demand::none, 3});
}

[[maybe_unused]] const bool registered = [] {
  add_sizes("usual", 256, 64);
  add_sizes("tenfold", 810, 202);
  add_refit("10k", 72);
  add_refit("100k", 225);
  return true;
}();

}  // namespace
}  // namespace bench
