// A pyramid of 78 cubes, held up by sequential impulses on graze's manifolds. It is all fixed
// point, so every machine reaches the same state.
#include <graze/graze.hpp>
#include <graze/io/hash.hpp>
#include <graze/io/svg.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

using namespace graze;
using S = fixed64;
using V = vec<S, d3>;
using box = obb<S, d3>;

constexpr int rows = 12, iterations = 10;
constexpr S dt = S{1} / 60, gravity = 10, friction = 0.6_fx;
constexpr S margin = 0.02_fx;  // More than a box falls in one frame here.
constexpr S slop = 0.001_fx;   // The depth that is left alone.

struct body {
  box shape;
  S inverse_mass = 0;
  V velocity{}, spin{};

  // A unit cube's inertia is a sixth of its mass, about every axis.
  [[nodiscard]] S inverse_inertia() const { return 6 * inverse_mass; }
};

// Holds the speed of b's point against a's along one direction.
struct constraint {
  V direction, lever_a, lever_b;
  S mass;
  S impulse = 0;

  constraint(const body& a, const body& b, const V& point, const V& along)
      : direction(along),
        lever_a(cross(point - a.shape.center(), along)),
        lever_b(cross(point - b.shape.center(), along)),
        mass(1 / (a.inverse_mass + a.inverse_inertia() * dot(lever_a, lever_a) + b.inverse_mass +
                  b.inverse_inertia() * dot(lever_b, lever_b))) {}

  void push(body& a, body& b, S more) {
    impulse += more;
    a.velocity -= direction * (more * a.inverse_mass);
    a.spin -= lever_a * (more * a.inverse_inertia());
    b.velocity += direction * (more * b.inverse_mass);
    b.spin += lever_b * (more * b.inverse_inertia());
  }

  void solve(body& a, body& b, S wanted, S least, S most) {
    const S speed =
        dot(b.velocity - a.velocity, direction) + dot(b.spin, lever_b) - dot(a.spin, lever_a);
    push(a, b, std::clamp(impulse + (wanted - speed) * mass, least, most) - impulse);
  }
};

struct touch {
  feature_id id;
  S parting_speed;
  constraint normal;
  std::array<constraint, 2> tangents;

  [[nodiscard]] V impulse() const {
    V sum = normal.direction * normal.impulse;
    for (const constraint& along : tangents) sum += along.direction * along.impulse;
    return sum;
  }

  void solve(body& a, body& b) {
    normal.solve(a, b, parting_speed, 0, std::numeric_limits<S>::max());
    const S grip = friction * normal.impulse;
    for (constraint& along : tangents) along.solve(a, b, 0, -grip, grip);
  }
};

// What two bodies keep for as long as their bounds overlap.
struct neighbours {
  warm_start warm;
  std::optional<manifold_for<box>> found;
  std::vector<touch> touches;

  // Each point starts with the impulse that its features carried in the last frame. New points
  // share what the vanished ones carried.
  void renew(body& a, body& b) {
    std::map<feature_id, V> carried;
    for (const touch& old : std::exchange(touches, {})) carried[old.id] = old.impulse();
    if (!found) return;
    V spare{};
    for (const auto& [id, impulse] : carried) {
      if (std::ranges::count(found->points(), id, &manifold_point<S, d3>::id) == 0)
        spare += impulse;
    }
    const auto is_new = [&](const auto& point) { return !carried.contains(point.id); };
    const S heirs{static_cast<int>(std::ranges::count_if(found->points(), is_new))};

    const V n = found->normal;
    const V u = normalize(cross(n, abs(n.x) < 0.5_fx ? V{1, 0, 0} : V{0, 1, 0}));
    for (const auto& point : found->points()) {
      const V at = point.on_b.point();
      // A point that is still apart has a negative depth, and may close that gap but no more.
      const S depth = point.depth.value;
      const S speed = (depth < 0 ? depth : std::max(depth - slop, S{0}) / 5) / dt;
      touch& next = touches.emplace_back(
          touch{point.id, speed, {a, b, at, n}, {{{a, b, at, u}, {a, b, at, cross(n, u)}}}});
      const V impulse = is_new(point) ? spare / heirs : carried[point.id];
      next.normal.push(a, b, std::max(dot(impulse, n), S{0}));
      for (constraint& along : next.tangents) along.push(a, b, dot(impulse, along.direction));
    }
  }
};

struct world {
  std::vector<body> bodies;
  std::map<std::pair<std::size_t, std::size_t>, neighbours> pairs{};
  std::chrono::duration<double, std::micro> narrow_time{};
  std::array<int, 4> settled{};

  void broad_phase() {
    std::vector<aabb<S, d3>> reach;
    for (const body& one : bodies) reach.push_back(bounds(expanded{one.shape, margin / 2}));
    for (std::size_t j = 0; j < bodies.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        if (intersects(reach[i], reach[j])) {
          pairs.try_emplace({i, j});
        } else {
          pairs.erase({i, j});
        }
      }
    }
  }

  void narrow_phase() {
    const auto start = std::chrono::steady_clock::now();
    for (auto& [key, pair] : pairs) {
      pair.found = manifold(bodies[key.first].shape, bodies[key.second].shape, pair.warm,
                            speculative{margin});
      ++settled[static_cast<std::size_t>(pair.warm.stage())];
    }
    narrow_time += std::chrono::steady_clock::now() - start;
  }

  void step() {
    broad_phase();
    narrow_phase();
    for (body& one : bodies) {
      if (one.inverse_mass != 0) one.velocity.y -= gravity * dt;
    }
    for (auto& [key, pair] : pairs) pair.renew(bodies[key.first], bodies[key.second]);
    for (int i = 0; i < iterations; ++i) {
      for (auto& [key, pair] : pairs) {
        for (touch& point : pair.touches) point.solve(bodies[key.first], bodies[key.second]);
      }
    }
    for (body& one : bodies) {
      // graze uses a quaternion of any length as it stands, so this needs no normalising.
      const V half = one.spin * (dt / 2);
      const rotation<S, d3> turn{1, half.x, half.y, half.z};
      one.shape = {one.shape.center() + one.velocity * dt, turn * one.shape.rotation(),
                   one.shape.half_extents()};
    }
  }
};

// The ground comes first. Each cube starts a little askew, and a little above its place.
std::vector<body> build_pyramid() {
  std::vector<body> bodies{{box{V{0, -1, 0}, {}, V{8, 1, 2}}}};
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < rows - row; ++i) {
      const S askew = sin(S{7 * row + 3 * i}) / 100;
      const V at{1.05_fx * (2 * i + row + 1 - rows) / 2, 0.502_fx + 1.002_fx * row, askew};
      bodies.push_back({box{at, {1, 0, askew / 2, 0}, V{0.5_fx, 0.5_fx, 0.5_fx}}, 1});
    }
  }
  return bodies;
}

int main(int argc, char** argv) {
  const int frames = argc > 2 ? std::atoi(argv[2]) : 600;
  if (frames <= 0) {
    std::cerr << "usage: stack [PICTURE.svg [FRAMES]]\n";
    return 2;
  }
  const std::vector<body> start = build_pyramid();
  world stack{start};
  S drift = 0;
  for (int frame = 0; frame < frames; ++frame) {
    stack.step();
    for (std::size_t i = 0; i < start.size(); ++i)
      drift =
          std::max(drift, distance(stack.bodies[i].shape.center(), start[i].shape.center()).value);
  }

  state_hasher state;
  for (const body& one : stack.bodies) state.add(one.shape).add(one.velocity).add(one.spin);
  const bool stands = drift < 0.1_fx;
  std::cout << start.size() - 1 << (stands ? " boxes stand for " : " boxes do not stand for ")
            << frames << " frames, and none strays more than " << static_cast<int>(drift * 1000) + 1
            << " mm\n"
            << "the state hashes to " << std::hex << state.value() << '\n';

  // These depend on the machine and the compiler, as the answers do not.
  const int calls = std::accumulate(stack.settled.begin(), stack.settled.end(), 0);
  std::clog << std::fixed << std::setprecision(1) << "the narrow phase takes "
            << stack.narrow_time.count() / frames << " µs a frame, for " << calls / frames
            << " pairs\n";
  constexpr std::array stages{"filter", "refined", "exact", "search"};
  for (std::size_t i = 0; i < stages.size(); ++i)
    std::clog << "  " << stages[i] << " settled " << 100.0 * stack.settled[i] / calls << "%\n";

  svg_picture picture{{.toward_viewer = {1, 1, 5}}};
  for (const body& one : stack.bodies)
    picture.add(one.shape,
                {.stroke = one.inverse_mass == 0 ? "gray" : "steelblue", .stroke_width = 0.7});
  if (argc > 1) std::ofstream{argv[1]} << picture;
  return stands ? 0 : 1;
}
