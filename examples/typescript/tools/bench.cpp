// The work of bench.js, in C++.
#include <graze/graze.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <iostream>
#include <vector>

namespace {

using namespace graze;
using S = fixed64;
using V = vec<S, d3>;

/// The quickest of several rounds.
void time_of(const char* name, const auto& step) {
  std::chrono::duration<double, std::micro> best{1e30};
  for (int round = 0; round < 12; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < 2048; ++i) step(i);
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  std::cout << name << ": " << best.count() / 2048 << " µs\n";
}

}  // namespace

int main() {
  constexpr int side = 33;
  std::vector<S> heights;
  heights.reserve(std::size_t{side} * side);
  for (int i = 0; i < side * side; ++i)
    heights.push_back(S{(i % side * 7 + i / side * 3) % 5} / 16);
  const height_field<S> ground{heights, side, vec<S, d2>{1, 1}};
  capsule body{V{8, 1, 8}, V{8, 2, 8}, S(0.5)};
  time_of("character step", [&](int i) {
    const V motion{S{1 - (i >> 8) % 2 * 2} / 16, S{-1} / 16, S{1 - (i >> 7) % 2 * 2} / 32};
    body = translated(body, move_character(body, motion, ground).displacement);
  });
  const obb<S, d3> lower{V{}, rotation<S, d3>{}, V{1, 1, 1}};
  const obb<S, d3> upper{V{S(0.25), S(1.9375), 0}, {S(0.96), 0, S(0.28), 0}, V{1, 1, 1}};
  std::size_t points = 0;
  time_of("manifold", [&](int) { points += manifold(lower, upper).value().size; });
  return points == 0 ? 1 : 0;
}
