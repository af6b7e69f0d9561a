// A mesh's tree: four boxes to a node, in floats, and one triangle to a leaf.
//
// A subtree of a few triangles is a bunch. Its nodes lie in a row, and so do copies of its
// vertices, so that a ray waits for memory once, and not at each step down.
//
// A node test rates a node's boxes, and those above a limit are skipped. The tree's form may differ
// between platforms, so no answer may depend on the order of a `walk`.
#pragma once

#include <graze/scene/in_order.hpp>
#include <graze/scene/mesh/rough.hpp>
#include <graze/scene/prefetch.hpp>
#include <graze/shape/traversal.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

inline constexpr std::size_t mesh_lanes = 4;
using mesh_ranks = ranked_lanes<mesh_lanes>;

/// In 3D it takes two cache lines.
template <std::size_t N>
struct alignas(N == 3 ? 64 : 16) mesh_node {
  static constexpr std::uint32_t leaf = 1U << 31;
  static constexpr std::uint32_t vacant = ~0U;

  /// Row 2k has the low ends on axis k, and the next the high ends.
  std::array<std::array<float, mesh_lanes>, 2 * N> ends{};
  /// A node's number, or a triangle's plus `leaf`.
  std::array<std::uint32_t, mesh_lanes> children{vacant, vacant, vacant, vacant};
  /// Where its copies of vertices start.
  std::uint32_t first_copy = 0;
  /// For a triangle, the copies of its corners. For a bunch, its first copy, how many it has, and
  /// how many nodes; a small part of the trunk above the bunches has only that last number. Copies
  /// count from `first_copy`.
  std::array<std::array<std::uint8_t, 3>, mesh_lanes> notes{};
};

template <std::size_t N>
struct mesh_hierarchy {
  using node = mesh_node<N>;
  static constexpr std::size_t most_triangles = std::size_t{1} << 30;
  /// Below this depth every node is cut into even quarters, which bounds the depth.
  static constexpr std::size_t most_uneven_depth = 24;

  rough_frame<N> frame;
  std::vector<node> nodes;
  /// For each triangle, its node's number times four, plus its lane.
  std::vector<std::uint32_t> slot_of;

  /// Whether `visit(triangle)` holds for one within `limit`, which it may lower. Of a node's
  /// children the lowest rated goes first.
  template <class NodeTest, class Visit>
  bool walk(const NodeTest& test, const double& limit, const Visit& visit) const {
    return near_first(links<char>{nodes.data()}, test, limit,
                      [&](const child& at) { return visit(at.number - node::leaf); });
  }

  /// The same with `visit(triangle, corners)`, where the corners point into `copies`.
  template <class NodeTest, class V, class Visit>
  bool walk(const NodeTest& test, const double& limit, const V* copies, const Visit& visit) const {
    return near_first(links<V>{nodes.data(), copies}, test, limit, [&](const child& at) {
      const node& above = nodes[at.slot / mesh_lanes];
      const auto [a, b, c] = above.notes[at.slot % mesh_lanes];
      const V* own = copies + above.first_copy;
      return visit(at.number - node::leaf, std::array{own + a, own + b, own + c});
    });
  }

  /// The same by rising index, with limit 1. `visit` may narrow the test.
  template <class NodeTest, class Visit>
  bool in_order(const NodeTest& test, const Visit& visit) const {
    const auto search = [&](const auto& found) {
      traverse_together(
          links<char>{nodes.data()}, std::array{child{}},
          [&](const child& at) { return test.rate(nodes[at.number], 1).kept; },
          [&](const child& at) {
            return at.number != node::vacant && found(at.number - node::leaf);
          });
    };
    const auto offer = [&](std::uint32_t index) { return keeps(test, index) && visit(index); };
    const auto scan = [&](std::uint64_t first) {
      for (auto i = static_cast<std::uint32_t>(first); i < slot_of.size(); ++i) {
        if (offer(i)) return true;
      }
      return false;
    };
    return broad::any_in_order(
        slot_of.size(), 0, [](std::uint32_t index) { return index; }, search, offer, scan);
  }

 private:
  /// One of a node's `children`, and where it hangs.
  struct child {
    std::uint32_t number;
    std::uint32_t slot;
  };

  template <class V>
  struct links {
    using node = mesh_hierarchy::child;
    static constexpr unsigned arity = mesh_lanes;

    const mesh_node<N>* nodes;
    const V* copies = nullptr;

    static bool is_leaf(const node& at) { return at.number >= mesh_node<N>::leaf; }
    [[nodiscard]] node child(const node& at, unsigned lane) const {
      return {nodes[at.number].children[lane], at.number * arity + lane};
    }

    void load(const node& at) const {
      if (is_leaf(at)) return;
      const mesh_node<N>& above = nodes[at.slot / arity];
      const auto [first, count, node_count] = above.notes[at.slot % arity];
      if (node_count == 0) return prefetch(nodes[at.number]);
      prefetch(nodes[at.number], node_count * sizeof(above));
      if (copies != nullptr && count != 0) {
        prefetch(copies[above.first_copy + first], count * sizeof(V));
      }
    }
  };

  template <class V, class NodeTest, class Visit>
  bool near_first(const links<V>& tree, const NodeTest& test, const double& limit,
                  const Visit& visit) const {
    return traverse(
        tree, child{}, [&](const child& at) { return test.rate(tree.nodes[at.number], limit); },
        [&](const child& at) { return at.number != node::vacant && visit(at); }, limit);
  }

  template <class NodeTest>
  [[nodiscard]] GRAZE_NOINLINE bool keeps(const NodeTest& test, std::uint32_t index) const {
    const std::uint32_t slot = slot_of[index];
    return (test.rate(nodes[slot / mesh_lanes], 1).kept >> (slot % mesh_lanes) & 1U) != 0;
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
