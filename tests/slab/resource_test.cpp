// fixed64 queries allocate nothing and need at most 256 KiB of stack.
#include <graze/query/cone_entry.hpp>
#include <graze/query/slab/support.hpp>
#include <graze/query/slab/sweep.hpp>

#include <gtest/gtest.h>
#include <ucontext.h>

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <limits>
#include <new>
#include <string>

#include "support/stack.hpp"

namespace {
std::size_t heap_calls = 0;
}

GRAZE_NOINLINE void* operator new(std::size_t bytes) {
  ++heap_calls;
  void* memory = std::malloc(bytes + 1);
  return memory != nullptr ? memory : throw std::bad_alloc{};
}
// A sanitizer brings its own of this form, whose blocks must not reach free.
GRAZE_NOINLINE void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  ++heap_calls;
  return std::malloc(bytes + 1);
}
GRAZE_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
GRAZE_NOINLINE void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace graze::slab_resources {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using W = vec<S, d2>;

/// Runs a query, which must find something, on a painted stack.
void expect_frugal(const char* name, const std::function<bool()>& query) {
  static const std::function<bool()>* running = nullptr;
  static bool found = false;
  std::string stack(16 * reference::stack_limit, '?');
  ucontext_t caller{};
  ucontext_t callee{};
  ASSERT_EQ(getcontext(&callee), 0);
  callee.uc_stack.ss_sp = stack.data();
  callee.uc_stack.ss_size = stack.size();
  callee.uc_link = &caller;
  makecontext(&callee, [] { found = (*running)(); }, 0);
  running = &query;
  heap_calls = 0;
  ASSERT_EQ(swapcontext(&caller, &callee), 0);
  running = nullptr;
  EXPECT_EQ(heap_calls, 0U) << name;
  EXPECT_TRUE(found) << name;
  const std::size_t depth = stack.size() - stack.find_first_not_of('?');
  EXPECT_GT(depth, number::arena::capacity) << name << " did not reach the exact stage";
  EXPECT_LE(depth, 4 * reference::stack_limit) << name;
}

/// Two skew frames and numbers of full length make the exact stage as long as it gets.
TEST(SlabQueries, DoNotAllocateAndFitTheStack) {
  const S most = std::numeric_limits<S>::max();
  const S third = S{1} / S{3};
  const S huge = most / S{7};
  const rotation<S, d3> skew{third, -third * third, S{5} / S{7}, S{1} / S{11}};
  const V far{huge, huge / S{3}, -huge / S{5}};
  const auto framed = [&](const auto& shape) { return posed{far / S{9}, skew, shape}; };
  const triangle sail{far * S{-3}, V{huge, -huge, huge * S{3}}, V{huge * S{2}, huge, -huge * S{2}}};
  const centered_cone<S> beam{far / S{11}, skew, huge * S{3}, huge * S{2}};
  const slab<S> layer{-huge / S{13}, huge / S{17}};
  expect_frugal("support",
                [&] { return slab_support(framed(beam), layer, W{huge, third}).has_value(); });
  expect_frugal("entry", [&] {
    return first_in_cone(framed(beam), posed{far / S{19}, skew.inverse(), sail}).has_value();
  });
  expect_frugal("sweep", [&] {
    return slab_sweep(ray{W{-most, third}, W{huge, third}}, huge, layer,
                      framed(obb{far / S{11}, skew, V{huge, huge, huge}}), huge)
        .has_value();
  });
}

}  // namespace
}  // namespace graze::slab_resources
