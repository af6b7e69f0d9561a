#include "support/usage.hpp"

#include <graze/number/config.hpp>

#include <gtest/gtest.h>
#include <ucontext.h>

#include <cstddef>
#include <cstdlib>
#include <new>
#include <string>

#include "support/stack.hpp"

namespace {
std::size_t heap_calls = 0;
std::size_t heap_calls_by_query = 0;
const std::function<void()>* running = nullptr;
}  // namespace

GRAZE_NOINLINE void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
GRAZE_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
GRAZE_NOINLINE void* operator new(std::size_t bytes) {
  ++heap_calls;
  void* memory = std::calloc(bytes + 1, 1);
  return memory != nullptr ? memory : throw std::bad_alloc{};
}
// A sanitizer brings its own of this form, whose blocks must not reach free.
GRAZE_NOINLINE void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  ++heap_calls;
  return std::calloc(bytes + 1, 1);
}

std::size_t graze::reference::expect_bounded_stack(const char* name,
                                                   const std::function<void()>& query,
                                                   std::size_t times) {
  std::string stack(4 * times * stack_limit, '?');
  ucontext_t caller{};
  ucontext_t callee{};
  EXPECT_EQ(getcontext(&callee), 0);
  callee.uc_stack.ss_sp = stack.data();
  callee.uc_stack.ss_size = stack.size();
  callee.uc_link = &caller;
  makecontext(&callee, [] { (*running)(); }, 0);
  running = &query;
  heap_calls = 0;
  EXPECT_EQ(swapcontext(&caller, &callee), 0);
  running = nullptr;
  heap_calls_by_query = heap_calls;
  const std::size_t depth = stack.size() - stack.find_first_not_of('?');
  EXPECT_GT(depth, 256U) << name;
  EXPECT_LE(depth, times * stack_limit) << name;
  return depth;
}

std::size_t graze::reference::expect_frugal(const char* name, const std::function<void()>& query,
                                            std::size_t times) {
  const std::size_t depth = expect_bounded_stack(name, query, times);
  EXPECT_EQ(heap_calls_by_query, 0U) << name;
  return depth;
}
