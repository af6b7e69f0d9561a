// The search that all hierarchies share, on one that is deeper than its stacks.
#include <graze/shape/traversal.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace graze::traversals {
namespace {

/// Leaves from `first` up to `last`. The first child has all but three, so those must wait.
struct comb {
  struct node {
    unsigned first;
    unsigned last;
  };
  static constexpr unsigned arity = 4;

  static bool is_leaf(const node& at) { return at.last - at.first == 1; }
  static node child(const node& at, unsigned lane) {
    return {lane == 0 ? at.first : at.last + lane - 4, at.last + lane - 3};
  }
};

constexpr unsigned leaves = 3 * 200 + 1;

std::vector<unsigned> count_up(unsigned count) {
  std::vector<unsigned> out(count);
  std::iota(out.begin(), out.end(), 0U);
  return out;
}

TEST(Traversal, KeepsItsOrderPastTheDepthOfItsStack) {
  std::vector<unsigned> seen;
  const auto note = [&](const comb::node& at) { return seen.push_back(at.first), at.first == 500; };
  EXPECT_TRUE(detail::traverse(comb{}, {0, leaves}, [](const comb::node&) { return 15U; }, note));
  EXPECT_EQ(seen, count_up(501));

  const auto by_first_leaf = [](const comb::node& at) {
    detail::ranked_lanes<4> out{15, {}};
    for (unsigned lane = 0; lane < 4; ++lane) out.keys.at(lane) = comb::child(at, lane).first;
    return out;
  };
  seen.clear();
  EXPECT_FALSE(detail::traverse(comb{}, {0, leaves}, by_first_leaf, note, 299));
  EXPECT_EQ(seen, count_up(300));
}

/// Each wave leaves 96 more nodes waiting, so a few levels fill the stack.
struct quarters : comb {
  static node child(const node& at, unsigned lane) {
    const unsigned size = (at.last - at.first) / 4;
    return {at.first + lane * size, at.first + (lane + 1) * size};
  }
};

TEST(Traversal, InWavesMeetsEachLeafOnce) {
  constexpr unsigned half = 1U << 16;
  const std::array<comb::node, 2> roots{{{0, half}, {half, 2 * half}}};
  std::vector<int> visits(std::size_t{2} * half);
  EXPECT_FALSE(detail::traverse_together(
      quarters{}, roots, [](const comb::node&) { return 15U; },
      [&](const comb::node& at) { return ++visits[at.first] == 2; }));
  EXPECT_EQ(std::ranges::count(visits, 1), std::ssize(visits));
}

}  // namespace
}  // namespace graze::traversals
