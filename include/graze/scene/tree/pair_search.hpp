// Searches for the pairs of slots whose covers come within a margin, which is an upper bound.
#pragma once

#include <graze/scene/tree/index.hpp>
#include <graze/scene/tree/regions.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

template <std::size_t N>
using place_tree = radix_tree<cover<N>>;

/// Two trees as one hierarchy. Lane 2i + j has child i of the first and child j of the second,
/// where a leaf is its own child 0.
template <std::size_t N>
struct tree_product {
  using half = typename place_tree<N>::node;
  using node = std::array<half, 2>;
  static constexpr unsigned arity = 4;

  const place_tree<N>* first;
  const place_tree<N>* second;

  static hook below(const half& at, unsigned side) {
    return leads_to_leaf(at.to) ? at.at : at.to + side;
  }

  static bool is_leaf(const node& at) { return leads_to_leaf(at[0].to & at[1].to); }
  [[nodiscard]] node child(const node& at, unsigned lane) const {
    return {first->node_at(below(at[0], lane / 2)), second->node_at(below(at[1], lane % 2))};
  }
  void load(const node& at) const {
    first->load_forks(below(at[0], 0));
    second->load_forks(below(at[1], 0));
  }
};

/// Whether `test(slot, slot)` holds for a pair, in no stated order. It reads each fork a few times,
/// close together. If `is_one`, the trees are the same, and two slots come one way round only.
template <std::size_t N, class Test>
GRAZE_NOINLINE bool any_near_pair(const place_tree<N>& first, const place_tree<N>& second,
                                  bool is_one, double margin, const Test& test) {
  if (first.empty() || second.empty()) return false;
  using product = tree_product<N>;
  using node = typename product::node;
  const auto is_twice = [&](const node& at) { return is_one && at[0].to == at[1].to; };
  const auto lanes = [&](const node& at) {
    const auto row = [&](unsigned side) {
      const box_region reach{grown(first.cover_at(product::below(at[0], side)), margin)};
      return (reach(second.cover_at(product::below(at[1], 0))) ? 1U : 0U) |
             (reach(second.cover_at(product::below(at[1], 1))) ? 2U : 0U);
    };
    return (row(0) | row(1) << 2) & (leads_to_leaf(at[0].to) ? 0b0011U : 0b1111U) &
           (leads_to_leaf(at[1].to) ? 0b0101U : 0b1111U) & (is_twice(at) ? 0b1011U : 0b1111U);
  };
  const std::array<node, 1> roots{node{first.root(), second.root()}};
  return traverse_together(product{&first, &second}, roots, lanes, [&](const node& at) -> bool {
    return !is_twice(at) && test(at[0].leaf(), at[1].leaf());
  });
}

/// A copy of a tree for each of several queries.
template <std::size_t N>
struct tree_copies {
  struct node {
    typename place_tree<N>::node at;
    std::size_t query;
  };
  static constexpr unsigned arity = 2;

  const place_tree<N>* tree;

  static bool is_leaf(const node& own) { return leads_to_leaf(own.at.to); }
  [[nodiscard]] node child(const node& own, unsigned side) const {
    return {tree->child(own.at, side), own.query};
  }
  void load(const node& own) const { tree->load_forks(is_leaf(own) ? 0 : own.at.to); }
};

inline constexpr std::size_t group_size = 64;

/// The same for a group of the first tree's slots, each against all of the second.
template <std::size_t N, class Test>
GRAZE_NOINLINE bool any_near_group(const place_tree<N>& first, std::span<const slot> group,
                                   const place_tree<N>& second, double margin, const Test& test) {
  using node = typename tree_copies<N>::node;
  std::array<box_region<N>, group_size> regions;
  std::array<node, group_size> roots{};
  for (std::size_t i = 0; i < group.size(); ++i) {
    regions[i] = box_region{grown(first.cover_of(group[i]), margin)};
    roots[i] = {second.root(), i};
  }
  const auto sides = [&](const node& own) {
    return sides_in(regions[own.query], second.covers_below(own.at));
  };
  return traverse_together(
      tree_copies<N>{&second}, std::span{roots}.first(group.size()), sides,
      [&](const node& own) -> bool { return test(group[own.query], own.at.leaf()); });
}

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
