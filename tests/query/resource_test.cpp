// fixed64 queries allocate nothing and need at most 64 KiB of stack.
#include <gtest/gtest-spi.h>

#include <array>
#include <utility>
#include <vector>

#include "common.hpp"
#include "support/stack.hpp"
#include "support/usage.hpp"

namespace graze::worked {
namespace {

template <class F>
void expect_frugal(const char* name, const F& query) {
  reference::expect_frugal(name, [&] {
    const auto answer = query();
    asm volatile("" : : "r"(&answer) : "memory");
  });
}

/// Parallel faces in a skew frame tie everywhere, so each query reaches its exact stage.
template <class A, class B>
void expect_all_frugal(const A& a, const B& b) {
  const V3 down = skew.apply(v(1, -9, 0));
  const ray sight{skew.apply(v(2, 20, 2)), down};
  expect_frugal("decisions", [&] {
    return std::array{intersects_strict(a, b), contains(a, b), contains(b, a)};
  });
  expect_frugal("distance", [&] { return distance_squared(a, b); });
  expect_frugal("compare_distance", [&] { return compare_distance(a, b, b); });
  expect_frugal("closest_points", [&] { return closest_points(a, b); });
  expect_frugal("closest_anchors", [&] { return closest_anchors(a, b); });
  expect_frugal("support", [&] { return support_anchor(b, down); });
  expect_frugal("bounds", [&] { return bounding_ball(b); });
  expect_frugal("raycast", [&] { return raycast(sight, a); });
  expect_frugal("interval", [&] { return interval(sight, a); });
  expect_frugal("sweep", [&] { return sweep_strict(b, down, a); });
  expect_frugal("contact", [&] { return contact(a, b); });
  expect_frugal("manifold", [&] { return manifold(a, b); });
  expect_frugal("advance", [&] { return advance(b, down, a); });
  expect_frugal("push_out", [&] { return push_out(b, a); });
  expect_frugal("move_and_slide", [&] { return move_and_slide(b, down, a); });
}

TEST(Resources, TheMeterSeesStackAndHeap) {
  const auto large = [] { return std::array<char, reference::stack_limit + 1>{}; };
  EXPECT_NONFATAL_FAILURE(expect_frugal("large", large), "stack_limit");
  const auto heap = [] { return std::pair{std::array<char, 512>{}, std::vector<int>(9)}; };
  EXPECT_NONFATAL_FAILURE(expect_frugal("heap", heap), "heap_calls");
}

TEST(Resources, QueriesDoNotAllocateAndFitASmallStack) {
  const pose frame{v(0, 0, 0), skew};
  const posed floor{frame,
                    convex<S, d3>{v(0, 0, 0), v(9, 0, 0), v(9, 0, 9), v(0, 0, 9), v(4, -9, 4)}};
  for (const int height : {-1, 0, 1, 2}) {
    const posed crate{
        frame, obb{v(8, height + 2, 4), rotation<S, d3>{S{1}, S{0}, half, S{0}}, v(4, 2, 4)}};
    const posed log{frame, capsule{v(-3, height, 4), v(8, height, 5), S{1}}};
    expect_all_frugal(floor, crate);
    expect_all_frugal(expanded{floor, half}, log);
  }
}

}  // namespace
}  // namespace graze::worked
