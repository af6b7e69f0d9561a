// Moves on game levels beside Bullet's character controller, their slowest steps, moves in touch
// with many triangles, and those of compounds.
// GRAZE_BENCH_LEVELS may name another folder of OBJ files.
//
// A walk is 4,000 steps of 0.15 m between random places, pressed down as hard. A body is 0.8 m
// wide, and but for the ball 1.8 m tall. Bullet walks the same lines with the same shape, with its
// own gravity. `99.9%` and `slowest` time one step again. The levels are Box3D's samples, or else
// generated hills. In `fan`, a body touches 32 or 320 triangles round one vertex.
#include <graze/linear/cast.hpp>
#include <graze/query/curved.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/move_character.hpp>
#include <graze/scene/compound.hpp>
#include <graze/scene/mesh.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "harness/dice.hpp"
#include "harness/levels.hpp"
#include "harness/shapes.hpp"

namespace bench {
namespace {

template <class S>
graze::triangle_mesh<S, d3> mesh_from(const model& surface) {
  return {each_of(surface.points, vec_from<S>), surface.faces};
}

/// Short walks between places where there is ground, and room to stand.
level with_walks(model surface) {
  surface.points = each_of(surface.points, stored);
  const auto mesh = mesh_from<float>(surface);
  const place low{mesh.vertex_box().min().x, mesh.vertex_box().min().y, mesh.vertex_box().min().z},
      high{mesh.vertex_box().max().x, mesh.vertex_box().max().y, mesh.vertex_box().max().z};
  dice roll{17, false};
  const auto spot = [&] {
    for (int tried = 0; tried < 100'000; ++tried) {
      place p{roll.number(low.x, high.x), roll.number(low.y, high.y + 2),
              roll.number(low.z, high.z)};
      const auto ground = raycast(graze::ray<float, d3>{vec_from<float>(p), {0, -1, 0}}, mesh);
      if (!ground) continue;
      p.y += 1.3 - ground->t;
      const auto room =
          graze::aabb<float, d3>::from_center_and_size(vec_from<float>(p), {1.2F, 1.9F, 1.2F});
      if (move_and_slide(room, {}, mesh).started_inside) continue;
      return stored(p);
    }
    throw std::runtime_error{"the level has no room to stand"};
  };
  level out{std::move(surface), {}};
  while (out.strides.size() < 4000) {
    const place from = spot(), way = spot() - from;
    const double length = std::hypot(way.x, way.z), pace = 0.15;
    const place motion = stored({way.x * pace / length, -pace, way.z * pace / length});
    for (int k = 1; k <= 80 && k * pace < length; ++k)
      out.strides.push_back({k == 1, from, motion});
  }
  return out;
}

template <class S, kind K>
auto body_at(const place& p) {
  const place half{
      0, K == kind::ball ? 0 : body_half_height - (K == kind::capsule ? body_radius : 0), 0};
  const place extent{body_radius, body_half_height, body_radius};
  if constexpr (K == kind::obb) return shape_from<S, K>({K, {p}, extent, 0, body_turn});
  if constexpr (K != kind::obb) return shape_from<S, K>({K, {p - half, p + half}, {}, body_radius});
}

enum class share : unsigned char { all, tail, slowest };

/// Walks once to record each step, and times all or one of them.
template <class S, kind K, class Move>
entry walk(const level& where, share timed_part, const Move& move) {
  using step = std::pair<decltype(body_at<S, K>({})), graze::vec<S, d3>>;
  const auto query = [move, mesh = mesh_from<S>(where.surface)](const step& x) {
    return move(x.first, x.second, mesh);
  };
  std::vector<step> steps;
  auto body = body_at<S, K>({});
  for (const stride& next : where.strides) {
    if (next.respawns) body = body_at<S, K>(next.start);
    steps.emplace_back(body, vec_from<S>(next.motion));
    body = translated(body, query(steps.back()).displacement);
  }
  if (timed_part != share::all) {
    using clock = std::chrono::steady_clock;
    std::vector<std::pair<clock::duration, std::size_t>> times;
    for (const step& x : steps) {
      times.emplace_back(clock::duration::max(), times.size());
      for (int round = 0; round < 3; ++round) {
        const auto start = clock::now();
        keep(query(x));
        times.back().first = std::min(times.back().first, clock::now() - start);
      }
    }
    std::ranges::sort(times);
    steps = {steps[times[times.size() - 1 - (timed_part == share::tail ? times.size() / 1000 : 0)]
                       .second]};
  }
  return std::move(alone(name_of<S>, std::move(steps), query).front());
}

constexpr auto sliding = [](const auto& body, const auto& motion, const auto& mesh) {
  return graze::move_and_slide(body, motion, mesh);
};

constexpr auto walking = []<class S>(const auto& body, const graze::vec<S, d3>& motion,
                                     const auto& mesh) {
  return graze::move_character(
      body, motion, mesh,
      {.max_slope = static_cast<S>(max_slope), .step_height = static_cast<S>(step_height)});
};

template <kind K, class Level, class Move>
void add_walks(const std::string& name, const Level& where, const Move& move) {
  for (const auto& [title, part] :
       {std::pair{"mean", share::all}, {"99.9%", share::tail}, {"slowest", share::slowest}}) {
    add_row({"level/" + name + '/' + title,
             [=, timed_part = part] {
               entries out;
               for_each_scalar(
                   [&]<class S>() { out.push_back(walk<S, K>(where(), timed_part, move)); });
               for (const auto peer : level_peers()) {
                 if (timed_part == share::all) out.push_back(peer(where(), K));
               }
               return out;
             },
             demand::none, 3});
  }
}

template <class S>
auto compound_from(const std::vector<plank>& planks) {
  return graze::posed{graze::vec<S, d3>{}, rotation_from<S>(body_turn),
                      graze::compound{each_of(planks, [](const plank& x) {
                        return graze::aabb<S, d3>::from_min_max(
                            vec_from<S>(stored(x.center - x.half)),
                            vec_from<S>(stored(x.center + x.half)));
                      })}};
}

/// Every stride starts where a walk by slides has got to, or `lift` above that.
level as_walked(const level& where, const std::vector<plank>& planks, double lift) {
  const auto mesh = mesh_from<fixed64>(where.surface);
  const auto body = compound_from<fixed64>(planks);
  level out{where.surface, {where.strides.begin(), where.strides.begin() + 1000}};
  graze::vec<fixed64, d3> at;
  for (stride& next : out.strides) {
    if (next.respawns) at = vec_from<fixed64>(next.start);
    const auto [x, y, z] = graze::scalar_cast<double>(at);
    next.start = stored({x, y + lift, z});
    at = at + sliding(translated(body, at), vec_from<fixed64>(next.motion), mesh).displacement;
  }
  return out;
}

template <class S>
entry move_compound(const level& where, const std::vector<plank>& planks, bool sweeps) {
  const auto mesh = mesh_from<S>(where.surface);
  const auto home = compound_from<S>(planks);
  auto body = home;
  std::vector<std::pair<decltype(body), graze::vec<S, d3>>> steps;
  for (const stride& next : where.strides) {
    if (next.respawns || sweeps) body = translated(home, vec_from<S>(next.start));
    steps.emplace_back(body, vec_from<S>(next.motion));
    if (!sweeps) body = translated(body, sliding(body, steps.back().second, mesh).displacement);
  }
  if (sweeps) {
    return timed(name_of<S>, std::move(steps),
                 [mesh](const auto& x) { return sweep(x.first, x.second, mesh); });
  }
  const auto query = [mesh](const auto& x) { return sliding(x.first, x.second, mesh); };
  return std::move(alone(name_of<S>, std::move(steps), query).front());
}

template <class Level>
void add_compounds(const std::string& name, const Level& where) {
  for (const bool sweeps : {true, false}) {
    for (const int tables : {1, 10}) {
      const std::string title = sweeps ? "compound/sweep/" : "compound/slide/";
      add_row({title + name + '/' + std::to_string(5 * tables),
               [=] {
                 const auto planks = stacked_tables(tables);
                 const level walked = as_walked(where(), planks, sweeps ? 0.1 : 0);
                 entries out;
                 for_each_scalar(
                     [&]<class S>() { out.push_back(move_compound<S>(walked, planks, sweeps)); });
                 for (const auto peer : compound_peers())
                   out.push_back(peer(walked, planks, sweeps));
                 return out;
               },
               sweeps ? demand::count : demand::none, 3});
    }
  }
}

/// Triangles round one vertex, whose rim is `rise` above it.
model fan(std::uint32_t count, double rise) {
  model out{{{}}, {}, {}};
  for (std::uint32_t i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    out.points.push_back(stored({4 * std::cos(angle), rise, 4 * std::sin(angle)}));
    out.faces.push_back({0, 1 + (i + 1) % count, 1 + i});
  }
  return out;
}

template <kind K>
void add_fan(const std::string& name, double rise) {
  for (const std::uint32_t count : {32U, 320U}) {
    add_row({"fan/" + name + '/' + std::to_string(count), [=] {
               entries out;
               for_each_scalar([&]<class S>() {
                 const auto mesh = mesh_from<S>(fan(count, rise));
                 auto body = body_at<S, K>({0, 2, 0});
                 body = translated(body, advance(body, {0, -2, 0}, mesh).displacement);
                 const auto motions = each_of(
                     std::vector<place>{{0.1, -0.5, 0.03}, {-0.02, -0.5, 0.07}}, vec_from<S>);
                 const auto query = [=](const auto& motion) { return sliding(body, motion, mesh); };
                 out.push_back(std::move(alone(name_of<S>, motions, query).front()));
               });
               return out;
             }});
  }
}

[[maybe_unused]] const bool registered = [] {
  for (const std::string& name : level_names()) {
    const auto where = on_demand([name] { return with_walks(level_surface(name)); });
    add_walks<kind::capsule>("slide/capsule/" + name, where, sliding);
    add_walks<kind::ball>("slide/ball/" + name, where, sliding);
    add_walks<kind::obb>("slide/obb/" + name, where, sliding);
    add_walks<kind::cylinder>("slide/cylinder/" + name, where, sliding);
    add_walks<kind::capsule>("character/capsule/" + name, where, walking);
    add_compounds(name, where);
  }
  add_fan<kind::obb>("obb-flat", 0);
  add_fan<kind::obb>("obb-peak", -1);
  add_fan<kind::ball>("ball-pit", 3);
  return true;
}();

}  // namespace
}  // namespace bench
