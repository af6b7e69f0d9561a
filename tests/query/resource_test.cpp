// fixed64 queries allocate nothing and need at most 64 KiB of stack.
#include <pthread.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <new>
#include <vector>

#include "common.hpp"
#include "support/stack.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

// Out of line, or GCC takes malloc and free for a mismatch with new and delete.
GRAZE_NOINLINE void* operator new(std::size_t size) {
  ++allocations;
  if (void* block = std::malloc(size == 0 ? 1 : size)) return block;
  throw std::bad_alloc{};
}
// A sanitizer brings its own of this form, whose blocks must not reach free.
GRAZE_NOINLINE void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
GRAZE_NOINLINE void operator delete(void* block) noexcept { std::free(block); }
GRAZE_NOINLINE void operator delete(void* block, std::size_t) noexcept { std::free(block); }

namespace graze::worked {
namespace {

struct usage {
  std::size_t stack = 0;
  std::size_t allocations = 0;
};

/// Runs on a thread whose stack is painted, which shows how deep it went.
usage usage_of(const std::function<void()>& action) {
  constexpr unsigned char paint = 0xA5;
  std::vector<unsigned char> stack(4 * reference::stack_limit, paint);
  struct job {
    const std::function<void()>* action;
    std::size_t allocations;
  } work{&action, 0};
  const auto run = [](void* argument) -> void* {
    auto& own = *static_cast<job*>(argument);
    (*own.action)();
    own.allocations = ::allocations;
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack.data(), stack.size());
  pthread_t thread{};
  EXPECT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  const auto used =
      std::find_if(stack.begin(), stack.end(), [](unsigned char x) { return x != paint; });
  return {static_cast<std::size_t>(stack.end() - used), work.allocations};
}

template <class F>
void expect_frugal(const char* name, const F& query) {
  const usage used = usage_of([&] {
    const auto answer = query();
    asm volatile("" : : "r"(&answer) : "memory");
  });
  EXPECT_LE(used.stack, reference::stack_limit) << name;
  EXPECT_EQ(used.allocations, 0U) << name;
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
  const usage used = usage_of([] {
    std::array<char, reference::stack_limit + 1> large{};
    const std::vector<int> heap(9);
    asm volatile("" : : "r"(large.data()), "r"(heap.data()) : "memory");
  });
  EXPECT_GT(used.stack, reference::stack_limit);
  EXPECT_EQ(used.allocations, 1U);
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
