// Scenes with cylinders and cones, shared by graze and its peers.
#pragma once

#include <graze/query/curved.hpp>

#include <tuple>

#include "contacts.hpp"

namespace bench::curved {

template <template <class> class Kind, class S>
Kind<S> solid(dice<S>& roll, double range) {
  const auto center = roll.place(range);
  const auto half = roll.on_sphere(graze::scalar_cast<double>(roll.size()));
  return {center - half, center + half, roll.size()};
}

/// Calls `f(name, scene)` for each pair.
template <class F>
void for_each_pair(const F& f) {
  using graze::cone;
  using graze::cylinder;
  f("cylinder-cylinder",
    [](auto& roll) { return std::tuple{solid<cylinder>(roll, 1.9), solid<cylinder>(roll, 1.9)}; });
  f("cylinder-cone",
    [](auto& roll) { return std::tuple{solid<cylinder>(roll, 1.6), solid<cone>(roll, 1.6)}; });
  f("cone-cone",
    [](auto& roll) { return std::tuple{solid<cone>(roll, 1.4), solid<cone>(roll, 1.4)}; });
  f("cylinder-obb", [](auto& roll) { return std::tuple{solid<cylinder>(roll, 2), roll.obb(2)}; });
  f("cone-obb", [](auto& roll) { return std::tuple{solid<cone>(roll, 1.8), roll.obb(1.8)}; });
  f("cylinder-capsule",
    [](auto& roll) { return std::tuple{solid<cylinder>(roll, 1.6), roll.capsule(1.6)}; });
  f("cylinder-ball",
    [](auto& roll) { return std::tuple{solid<cylinder>(roll, 1.7), roll.ball(1.7)}; });
  f("cone-ball", [](auto& roll) { return std::tuple{solid<cone>(roll, 1.5), roll.ball(1.5)}; });
}

}  // namespace bench::curved
