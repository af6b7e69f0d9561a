// One frame: find the pairs, ask graze for their manifolds, and solve them.
#pragma once

#include <graze/io/hash.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <variant>
#include <vector>

#include "solver.hpp"

namespace stack {

using terrain = std::variant<box, triangle_mesh<S, d3>, height_field<S>, dynamic_tree<block>>;

inline const block cube = block::from_center_and_size({}, V{1, 1, 1});

struct world {
  static constexpr int iterations = 10;
  static constexpr S gravity = 10;

  terrain ground;
  /// The first stands for the ground.
  std::vector<body> bodies{body{cube, {}}};
  surface rough{};
  std::map<std::pair<std::size_t, std::size_t>, neighbours> pairs{};
  std::chrono::duration<double, std::micro> narrow_time{};
  int calls = 0;
  /// How many pairs of boxes each stage has settled.
  std::array<int, 4> settled{};

  /// More than the body can close in on another in one frame.
  [[nodiscard]] S margin_of(std::size_t i) const {
    return 0.01_fx + (length(bodies[i].velocity).value + length(bodies[i].spin).value) * dt;
  }

  void broad_phase() {
    std::vector reach{cube};
    for (std::size_t j = 1; j < bodies.size(); ++j) {
      const auto own = std::visit([](const auto& x) { return bounds(x); }, bodies[j].shape());
      reach.push_back(expand(own, margin_of(j)));
      for (std::size_t i = 0; i < j; ++i) {
        const auto* slab = std::get_if<box>(&ground);
        if (i == 0 ? slab == nullptr || intersects(*slab, reach[j])
                   : intersects(reach[i], reach[j])) {
          pairs.try_emplace({i, j});
        } else {
          pairs.erase({i, j});
        }
      }
    }
  }

  template <class A, class B>
  void collide(const A& a, const B& b, const speculative<S>& margin, neighbours& pair) {
    const auto *first = std::get_if<box>(&a), *second = std::get_if<box>(&b);
    if (first == nullptr || second == nullptr) {
      return for_each_manifold(a, b, margin, [&](const piece_manifold<S, d3>& found) {
        for (const auto& point : found.points())
          pair.found.push_back({point.id, point.on_b.point(), found.normal, point.depth.value});
      });
    }
    // Two convex shapes have one manifold, and can start from the last frame's.
    if (const auto found = manifold(*first, *second, pair.warm, margin)) {
      for (const auto& point : found->points())
        pair.found.push_back({{point.id}, point.on_b.point(), found->normal, point.depth.value});
    }
    ++settled[static_cast<std::size_t>(pair.warm.stage())];
  }

  void narrow_phase() {
    std::vector<decltype(bodies[0].shape())> shapes;
    std::vector<S> margins;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      shapes.push_back(bodies[i].shape());
      margins.push_back(margin_of(i));
    }
    const auto start = std::chrono::steady_clock::now();
    for (auto& [key, pair] : pairs) {
      const auto [i, j] = key;
      const speculative margin{margins[i] + margins[j]};
      pair.found.clear();
      if (i == 0) collide(ground, shapes[j], margin, pair);
      if (i != 0) collide(shapes[i], shapes[j], margin, pair);
      ++calls;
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
        for (touch& point : pair.touches) point.solve(bodies[key.first], bodies[key.second], rough);
      }
    }
    for (body& one : bodies) one.advance();
  }

  [[nodiscard]] std::uint64_t hash() const {
    state_hasher state;
    for (const body& one : bodies) state.add(one.frame).add(one.velocity).add(one.spin);
    return state.value();
  }
};

}  // namespace stack
