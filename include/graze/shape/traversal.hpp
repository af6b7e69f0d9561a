// The depth-first search of a bounding-volume hierarchy. Meshes, trees and polygons each store
// their boxes as suits them, and all search them with this. So does a search for pairs, whose
// nodes are pairs of nodes.
#pragma once

#include <graze/number/config.hpp>
#include <graze/number/floating.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// A node has up to `arity` children, each in a lane. One that may be far from the caches also has
/// `load(node)`, which starts to fetch what the search will read there.
template <class T>
concept Hierarchy = requires(const T tree, typename T::node at, unsigned lane) {
  { T::arity } -> std::convertible_to<unsigned>;
  { tree.is_leaf(at) } -> std::same_as<bool>;
  { tree.child(at, lane) } -> std::same_as<typename T::node>;
};

/// Stands for no limit on a search.
inline constexpr double no_limit = number::largest_double;

/// The children to enter, a bit for each lane, with a lower bound on the time or distance of each.
template <std::size_t Arity>
struct ranked_lanes {
  unsigned kept;
  std::array<double, Arity> keys;
};

template <class Node, class Lanes>
struct pending_node {
  Node at;
};

template <class Node, std::size_t Arity>
struct pending_node<Node, ranked_lanes<Arity>> {
  Node at;
  double key;
};

template <Hierarchy Tree>
void load_node([[maybe_unused]] const Tree& tree, [[maybe_unused]] const typename Tree::node& at) {
  if constexpr (requires { tree.load(at); }) tree.load(at);
}

constexpr unsigned lowest_lane(unsigned kept) {
  return static_cast<unsigned>(std::countr_zero(kept));
}

constexpr unsigned kept_of(unsigned kept) { return kept; }
template <std::size_t Arity>
unsigned kept_of(const ranked_lanes<Arity>& found) {
  return found.kept;
}

/// Of two or more children it returns the lane that goes first, and pushes the others.
template <Hierarchy Tree, class Lanes, class Entry>
inline unsigned defer_others(const Tree& tree, const typename Tree::node& parent,
                             const Lanes& found, Entry*& top) {
  Entry* const base = top;
  const unsigned kept = Tree::arity == 2 ? 3 : kept_of(found);
  unsigned first = lowest_lane(kept);
  for (unsigned rest = kept & (kept - 1); rest != 0; rest &= rest - 1) {
    unsigned lane = lowest_lane(rest);
    Entry* to = top++;
    if constexpr (std::same_as<Lanes, unsigned>) {
      for (; to != base; --to) *to = to[-1];
    } else {
      if (found.keys[lane] < found.keys[first]) std::swap(lane, first);
      for (; to != base && to[-1].key < found.keys[lane]; --to) *to = to[-1];
      to->key = found.keys[lane];
    }
    to->at = tree.child(parent, lane);
  }
  return first;
}

/// Whether `visit(leaf)` holds for one below the root. `test(node)` says which of its children to
/// enter. If it gives only their bits, they go in the order of the lanes. If it gives
/// `ranked_lanes`, the least key goes first, and none goes that exceeds `limit`, which `visit` may
/// lower.
template <Hierarchy Tree, class NodeTest, class Visit>
// NOLINTNEXTLINE(misc-no-recursion): once for each stack that fills.
bool traverse(const Tree& tree, typename Tree::node at, const NodeTest& test, const Visit& visit,
              [[maybe_unused]] const double& limit = no_limit) {
  using lanes = decltype(test(at));
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing it would cost a fast ray.
  std::array<pending_node<typename Tree::node, lanes>, 48> pending;
  auto* const bottom = pending.data();
  for (auto* top = bottom;;) {
    if (tree.is_leaf(at)) {
      if (visit(at)) return true;
    } else if (top > bottom + (pending.size() - Tree::arity)) [[unlikely]] {
      if (traverse(tree, at, test, visit, limit)) return true;
    } else if (const lanes found = test(at); kept_of(found) != 0) {
      const unsigned kept = kept_of(found);
      if ((kept & (kept - 1)) == 0) {
        load_node(tree, at = tree.child(at, lowest_lane(kept)));
        continue;
      }
      // What is needed first is asked for first.
      const auto* const base = top;
      load_node(tree, at = tree.child(at, defer_others(tree, at, found, top)));
      for (const auto* next = top; next != base; --next) load_node(tree, next[-1].at);
      continue;
    }
    if constexpr (!std::same_as<lanes, unsigned>) {
      while (top != bottom && top[-1].key > limit) --top;
    }
    if (top == bottom) return false;
    at = (--top)->at;
  }
}

/// The same from many roots, in no stated order. It loads a wave of nodes and then tests them, so a
/// search of a whole large tree waits for memory once for each wave, and not at each node.
template <Hierarchy Tree, class NodeTest, class Visit>
bool traverse_together(const Tree& tree, std::span<const typename Tree::node> roots,
                       const NodeTest& test, const Visit& visit) {
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init)
  std::array<typename Tree::node, 384> pending;
  std::array<typename Tree::node, 32> wave;
  // NOLINTEND(cppcoreguidelines-pro-type-member-init)
  for (std::size_t size = 0, next = 0; size > 0 || next < roots.size();) {
    std::size_t count = 0;
    while (count < wave.size() && (size > 0 || next < roots.size())) {
      load_node(tree, wave[count++] = size > 0 ? pending[--size] : roots[next++]);
    }
    for (const auto& at : std::span{wave}.first(count)) {
      if (tree.is_leaf(at)) {
        if (visit(at)) return true;
        continue;
      }
      if (size + Tree::arity > pending.size()) [[unlikely]] {
        if (traverse(tree, at, test, visit)) return true;
        continue;
      }
      const unsigned kept = test(at);
      GRAZE_UNROLL
      for (unsigned lane = 0; lane < Tree::arity; ++lane) {
        pending[size] = tree.child(at, lane);
        size += kept >> lane & 1U;
      }
    }
  }
  return false;
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
