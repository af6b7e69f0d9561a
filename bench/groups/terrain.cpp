// The manifolds of bodies at rest on a mesh, beside Bullet's convex-concave algorithm.
//
// 500 bodies lie along the ground of each level, sunk by up to a millimetre. graze finds whole
// manifolds within 0.02, and Bullet one point for each triangle. In `on-seams`, cubes stand on a
// floor of squares as wide as they are.
#include <graze/query/compound.hpp>
#include <graze/scene/compound.hpp>
#include <graze/scene/mesh.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/dice.hpp"
#include "harness/levels.hpp"
#include "harness/resting.hpp"
#include "harness/shapes.hpp"

namespace bench {
namespace {

template <class S, kind K>
auto body_from(const std::vector<figure>& parts) {
  return graze::compound{each_of(parts, shape_from<S, K>)};
}

template <class S>
graze::pose<S, d3> pose_from(const figure& x) {
  const auto box = shape_from<S, kind::obb>({kind::obb, x.at, {1, 1, 1}, 0, x.turn});
  return {box.center(), box.rotation()};
}

/// Each body is turned to lie along the ground under it, let down, and sunk by up to a millimetre.
template <kind K>
resting_bodies at_rest(model surface, const std::vector<figure>& parts) {
  surface.points = each_of(surface.points, stored);
  const graze::triangle_mesh<float, d3> mesh{each_of(surface.points, vec_from<float>),
                                             surface.faces};
  const auto body = body_from<float, K>(parts);
  const auto &low = mesh.vertex_box().min(), &high = mesh.vertex_box().max();
  const auto ground_under = [&](place p) -> std::optional<place> {
    const auto hit = raycast(graze::ray<float, d3>{vec_from<float>(stored(p)), {0, -1, 0}}, mesh);
    return hit ? std::optional{p - place{0, hit->t, 0}} : std::nullopt;
  };
  resting_bodies out{std::move(surface), parts, {}};
  dice roll{18, false};
  for (int tried = 0; tried < 200'000 && out.poses.size() < 500; ++tried) {
    const place p{roll.number(low.x, high.x), roll.number(low.y, high.y + 2),
                  roll.number(low.z, high.z)};
    const auto a = ground_under(p + place{-0.4, 0, -0.3}), b = ground_under(p + place{0, 0, 0.5}),
               c = ground_under(p + place{0.4, 0, -0.3});
    if (!a || !b || !c) continue;
    const place normal = cross(*b - *a, *c - *a);
    if (normal.y < 0.7 * normal.length()) continue;
    const double yaw = roll.number(0, std::numbers::pi), tilt = roll.number(-1e-4, 1e-4);
    const quaternion q = product(quaternion{normal.length() + normal.y, normal.z, 0, -normal.x},
                                 {std::cos(yaw), tilt, std::sin(yaw), tilt / 2})
                             .unit();
    const place axis = stored({q.x, q.y, q.z});
    figure pose{K, {}, {}, 0, {stored({q.w}).x, axis.x, axis.y, axis.z}};
    pose.at[0] = stored({p.x, (a->y + b->y + c->y) / 3 + 1.2, p.z});
    double fall = 2;
    for (const auto& part : body.parts()) {
      const auto hit = sweep(graze::posed{pose_from<float>(pose), part}, {0, -2, 0}, mesh);
      if (hit) fall = std::min(fall, 2.0 * hit->t);
    }
    pose.at[0] = stored(pose.at[0] - place{0, fall + roll.number(0, 0.001), 0});
    if (fall > 0 && fall < 2) out.poses.push_back(pose);
  }
  return out;
}

template <class S, kind K, bool IsCompound>
entry ours(const resting_bodies& scene) {
  const auto whole = body_from<S, K>(scene.parts);
  const auto placed = [&](const figure& x) {
    const figure& part = scene.parts[0];
    if constexpr (IsCompound) {
      return graze::posed{pose_from<S>(x), whole};
    } else if constexpr (K == kind::capsule) {
      return graze::posed{pose_from<S>(x), whole.parts()[0]};
    } else {
      return shape_from<S, K>({K, {x.at[0], x.at[0]}, part.extent, part.radius, x.turn});
    }
  };
  const graze::triangle_mesh<S, d3> mesh{each_of(scene.surface.points, vec_from<S>),
                                         scene.surface.faces};
  return timed(name_of<S>, each_of(scene.poses, placed), [mesh](const auto& body) {
    answer out;
    for_each_manifold(mesh, body, graze::speculative{static_cast<S>(contact_margin)},
                      [&](const auto& found) { keep(found), out.hit = true; });
    return out;
  });
}

template <kind K, bool IsCompound = false, class Make>
void add_scene(const std::string& name, const Make& make) {
  add_row({"terrain/" + name,
           [=] {
             const resting_bodies scene = make();
             entries out;
             for_each_scalar([&]<class S>() { out.push_back(ours<S, K, IsCompound>(scene)); });
             for (const auto peer : resting_peers()) out.push_back(peer(scene));
             return out;
           },
           demand::agreement, 5});
}

template <kind K, bool IsCompound = false, class Surface>
void add_bodies(const std::string& name, const Surface& surface, const std::vector<figure>& parts) {
  add_scene<K, IsCompound>(name, [=] { return at_rest<K>(surface(), parts); });
}

/// Cubes on a floor of tiles as wide as they are, where a solver's noise has left them.
resting_bodies on_seams(const figure& cube) {
  resting_bodies out{generated_level(40), {cube}, {}};
  for (place& p : out.surface.points) p.y = 0;
  dice roll{18, false};
  const auto noise = [&] { return roll.number(-1e-4, 1e-4); };
  while (out.poses.size() < 500) {
    const place at{std::floor(roll.number(1, 38)) + 0.5 + noise(), 0.499,
                   std::floor(roll.number(1, 38)) + 0.5 + noise()};
    const place axis = stored({noise(), noise(), noise()});
    out.poses.push_back({kind::obb, {stored(at)}, {}, 0, {1, axis.x, axis.y, axis.z}});
  }
  return out;
}

/// A top on `rows` pairs of legs.
std::vector<figure> table(int rows) {
  const double half = 0.5 * (rows - 1);
  std::vector<figure> out{{kind::obb, {place{0, 0.25, 0}}, {half + 0.125, 0.0625, 0.5}}};
  for (int i = 0; i < 2 * rows; ++i) {
    const int row = i / 2;
    out.push_back({kind::obb,
                   {place{row - half, -0.125, i % 2 == 0 ? -0.375 : 0.375}},
                   {0.0625, 0.3125, 0.0625}});
  }
  return out;
}

[[maybe_unused]] const bool registered = [] {
  const figure box{kind::obb, {}, {0.5, 0.5, 0.5}};
  for (const std::string& name : level_names()) {
    const auto surface = [name] { return level_surface(name); };
    add_bodies<kind::obb>("obb/" + name, surface, {box});
    add_bodies<kind::ball>("ball/" + name, surface, {{kind::ball, {}, {}, 0.5}});
    add_bodies<kind::capsule>("capsule/" + name, surface,
                              {{kind::capsule, {place{-0.5}, place{0.5}}, {}, 0.25}});
    add_bodies<kind::obb, true>("table/" + name, surface, table(2));
  }
  add_scene<kind::obb>("obb/on-seams", [box] { return on_seams(box); });
  const auto hills = [] { return generated_level(40); };
  add_bodies<kind::obb>("obb/3k-triangles", hills, {box});
  add_bodies<kind::obb>("obb/30k-triangles", [] { return generated_level(124); }, {box});
  add_bodies<kind::obb, true>("table/4-legs", hills, table(2));
  add_bodies<kind::obb, true>("table/40-legs", [] { return generated_level(124); }, table(20));
  return true;
}();

}  // namespace
}  // namespace bench
