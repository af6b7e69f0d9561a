// A mesh's tree: four boxes to a node, in floats, and one triangle to a leaf.
//
// A subtree of a few triangles is a bunch. Its nodes lie in a row, and so do copies of its
// vertices, so that a ray waits for memory once, and not at each step down.
//
// A gauge rates a node's boxes, and those above a limit are skipped. The tree's form may differ
// between platforms, so no answer may depend on the order of a `walk`.
#pragma once

#include <graze/scene/mesh/rough.hpp>
#include <graze/scene/prefetch.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

inline constexpr std::size_t mesh_lanes = 4;
using lane_keys = std::array<double, mesh_lanes>;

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
  /// Below this depth every node is cut into even quarters, so 18 more levels are enough.
  static constexpr std::size_t most_uneven_depth = 24;

  rough_frame<N> frame;
  std::vector<node> nodes;
  /// For each triangle, its node's number times four, plus its lane.
  std::vector<std::uint32_t> slot_of;

  /// Whether `visit(triangle)` holds for one within `limit`, which it may lower. Of a node's
  /// children the lowest rated goes first.
  template <class Gauge, class Visit>
  bool walk(const Gauge& gauge, const double& limit, const Visit& visit) const {
    return descend(
        gauge, limit, [](const node&, std::size_t) {},
        [&](std::uint32_t index, std::uint32_t) { return visit(index); });
  }

  /// The same with `visit(triangle, corners)`, where the corners point into `copies`.
  template <class Gauge, class V, class Visit>
  bool walk(const Gauge& gauge, const double& limit, const V* copies, const Visit& visit) const {
    const auto load = [&](const node& above, std::size_t lane) {
      const auto [first, count, node_count] = above.notes[lane];
      if (count != 0) prefetch(copies[above.first_copy + first], count * sizeof(V));
    };
    return descend(gauge, limit, load, [&](std::uint32_t index, std::uint32_t slot) {
      const node& above = nodes[slot / mesh_lanes];
      const auto [a, b, c] = above.notes[slot % mesh_lanes];
      const V* own = copies + above.first_copy;
      return visit(index, std::array{own + a, own + b, own + c});
    });
  }

  /// The same by rising index, for a gauge with limit 1 that `visit` may narrow.
  template <class Gauge, class Visit>
  bool in_order(const Gauge& gauge, const Visit& visit) const {
    batch found;
    for (std::uint32_t from = 0;; from = found.indices.back() + 1) {
      gather(gauge, from, found);
      for (std::size_t i = 0; i < std::min(found.count, batch::room); ++i) {
        if (keeps(gauge, found.indices[i]) && visit(found.indices[i])) return true;
      }
      if (found.count <= batch::room) return false;
      if (found.count / batch::room > slot_of.size() / found.count) break;
    }
    // So many are left that a walk for each batch would cost more than a look at every triangle.
    for (std::uint32_t i = found.indices.back() + 1; i < slot_of.size(); ++i) {
      if (keeps(gauge, i) && visit(i)) return true;
    }
    return false;
  }

 private:
  /// Calls `load(node, lane)` for a bunch that it may enter, and `visit(triangle, slot)`.
  template <class Gauge, class Load, class Visit>
  bool descend(const Gauge& gauge, const double& limit, const Load& load,
               const Visit& visit) const {
    struct entry {
      double key;
      std::uint32_t child;
      std::uint32_t slot;
    };
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing it would cost a fast ray.
    std::array<entry, 3 * (most_uneven_depth + 18) + 1> pending;
    std::size_t size = 0;
    for (entry next{};;) {
      if (next.child < node::leaf) {
        const node& here = nodes[next.child];
        const std::uint32_t first_slot = next.child * std::uint32_t{mesh_lanes};
        lane_keys keys;
        const unsigned kept = gauge.rate(here, limit, keys);
        const auto lowest = [&](unsigned lanes) {
          const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
          const std::uint32_t child = here.children[lane];
          if (child < node::leaf && here.notes[lane][2] != 0) {
            prefetch(nodes[child], here.notes[lane][2] * sizeof(node));
            load(here, lane);
          }
          return entry{keys[lane], child, first_slot + lane};
        };
        // Most often just one child is left, which needs no stack.
        if (kept != 0 && (kept & (kept - 1)) == 0) {
          next = lowest(kept);
          continue;
        }
        const std::size_t base = size;
        for (unsigned rest = kept; rest != 0; rest &= rest - 1) {
          const entry found = lowest(rest);
          if (found.child < node::leaf) prefetch(nodes[found.child]);
          std::size_t at = size++;
          for (; at > base && pending[at - 1].key < found.key; --at) pending[at] = pending[at - 1];
          pending[at] = found;
        }
      } else if (next.child != node::vacant && visit(next.child - node::leaf, next.slot)) {
        return true;
      }
      while (size > 0 && pending[size - 1].key > limit) --size;
      if (size == 0) return false;
      next = pending[--size];
    }
  }

  /// The least indices of `count`.
  struct batch {
    static constexpr std::size_t room = 128;
    std::array<std::uint32_t, room> indices{};
    std::size_t count = 0;
  };

  template <class Gauge>
  GRAZE_NOINLINE void gather(const Gauge& gauge, std::uint32_t from, batch& out) const {
    const auto heap = out.indices.begin();
    auto end = heap;
    out.count = 0;
    walk(gauge, 1.0, [&](std::uint32_t index) {
      if (index < from) return false;
      if (++out.count > batch::room) {
        if (index > *heap) return false;
        std::pop_heap(heap, end--);
      }
      *end++ = index;
      std::push_heap(heap, end);
      return false;
    });
    std::sort_heap(heap, end);
  }

  template <class Gauge>
  [[nodiscard]] GRAZE_NOINLINE bool keeps(const Gauge& gauge, std::uint32_t index) const {
    lane_keys keys;
    const std::uint32_t slot = slot_of[index];
    return ((gauge.rate(nodes[slot / mesh_lanes], 1.0, keys) >> (slot % mesh_lanes)) & 1) != 0;
  }
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
