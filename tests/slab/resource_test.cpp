// fixed64 queries allocate nothing and need at most 256 KiB of stack.
#include <graze/query/cone_entry.hpp>
#include <graze/query/slab/support.hpp>
#include <graze/query/slab/sweep.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <limits>

#include "support/usage.hpp"

namespace graze::slab_resources {
namespace {

using S = fixed64;
using V = vec<S, d3>;
using W = vec<S, d2>;

/// Runs a query, which must find something, on a painted stack.
void expect_frugal(const char* name, const std::function<bool()>& query) {
  bool found = false;
  const auto depth = reference::expect_frugal(name, [&] { found = query(); }, 4);
  EXPECT_TRUE(found) << name;
  EXPECT_GT(depth, number::stack_arena<>::capacity) << name << " did not reach the exact stage";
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
