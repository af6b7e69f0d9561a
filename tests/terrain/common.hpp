#pragma once

#include <graze/graze.hpp>
#include <graze/io/print.hpp>
#include <graze/io/results.hpp>

#include <gtest/gtest.h>

#include <vector>

#include "mesh/meshes.hpp"

namespace graze::terrain {

using reference::dice;
using S = fixed64;
using V = vec<S, d3>;
using P = vec<S, d2>;
using crate = aabb<S, d3>;
using tile = aabb<S, d2>;

constexpr V up{0, 1, 0};

template <class A, class B>
auto contacts_of(const A& a, const B& b) {
  std::vector<contact_for<detail::obstacle_in<A>>> all;
  for_each_contact(a, b, [&](const auto& found) { all.push_back(found); });
  return all;
}

template <class A, class B, class T = scalar_of<detail::party_in<A>>>
auto manifolds_of(const A& a, const B& b, const std::type_identity_t<T>& margin = T{0}) {
  std::vector<piece_manifold_for<detail::party_in<A>>> all;
  for_each_manifold(a, b, speculative{margin}, [&](const auto& found) { all.push_back(found); });
  return all;
}

/// Within 2^power of no turn, or none at all.
inline rotation<S, d3> slight_turn(dice& roll, int power) {
  const auto part = [&] { return roll.one_in(4) ? S{0} : roll.sized<S>(power); };
  return {1, part(), roll.one_in(2) ? S{0} : roll.sized<S>(0), part()};
}

inline triangle_mesh<S, d3> level_mesh(int reach) {
  return meshes::terrain<S>(reach, [](int, int) { return S{0}; });
}

}  // namespace graze::terrain
