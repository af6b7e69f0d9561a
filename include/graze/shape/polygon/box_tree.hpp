// Boxes round the halves, quarters and so on of a sequence.
#pragma once

#include <graze/shape/aabb_operations.hpp>
#include <graze/shape/traversal.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// The items from `first` up to `last`. Nodes are numbered depth first, so none stores a link.
struct branch {
  std::uint32_t node;
  std::uint32_t first;
  std::uint32_t last;

  [[nodiscard]] constexpr std::uint32_t size() const { return last - first; }
  [[nodiscard]] constexpr std::uint32_t middle() const { return first + size() / 2; }
  [[nodiscard]] constexpr std::array<branch, 2> halves() const {
    return {{{node + 1, first, middle()}, {node + 2 * (size() / 2), middle(), last}}};
  }
};

struct halving {
  using node = branch;
  static constexpr unsigned arity = 2;

  static bool is_leaf(const branch& at) { return at.size() == 1; }
  static branch child(const branch& at, unsigned lane) {
    if (lane == 0) return {at.node + 1, at.first, at.middle()};
    return {at.node + 2 * (at.size() / 2), at.middle(), at.last};
  }
};

/// A branch of each of two trees, of which the larger is halved.
struct pair_halving {
  using node = std::array<branch, 2>;
  static constexpr unsigned arity = 2;

  static std::size_t larger(const node& at) { return at[0].size() >= at[1].size() ? 0 : 1; }
  static bool is_leaf(const node& at) { return at[0].size() == 1 && at[1].size() == 1; }
  static node child(const node& at, unsigned lane) {
    if (larger(at) == 0) return {halving::child(at[0], lane), at[1]};
    return {at[0], halving::child(at[1], lane)};
  }
};

/// Whether `test(leaf)` holds for one that passes `enter`, as do all nodes above it. The later half
/// of a node goes first where `backward(node)`. Each node is asked only when its turn comes, so
/// `test` may narrow what `enter` lets in.
template <Hierarchy Halving, class Enter, class Test, class Backward>
bool any_half(const typename Halving::node& root, const Enter& enter, const Test& test,
              const Backward& backward) {
  using node = typename Halving::node;
  const auto halves = [&](const node& at) {
    if (!enter(at)) return ranked_lanes<2>{};
    return ranked_lanes<2>{3, {backward(at) ? 1.0 : 0.0, 0}};
  };
  return traverse(Halving{}, root, halves,
                  [&](const node& at) -> bool { return enter(at) && test(at); });
}

template <Scalar S, Dimension D>
constexpr bool boxes_touch(const aabb<S, D>& a, const aabb<S, D>& b) {
  return every_axis<D>([&](std::size_t k) {
    return !less(a.max()[k], b.min()[k]) && !less(b.max()[k], a.min()[k]);
  });
}

/// No window lets everything in.
template <Scalar S, Dimension D>
constexpr bool in_window(const std::optional<aabb<S, D>>& window, const aabb<S, D>& box) {
  return !window || boxes_touch(*window, box);
}

template <Scalar S, Dimension D>
class range_tree {
 public:
  range_tree() = default;

  explicit range_tree(const std::vector<aabb<S, D>>& items) {
    if (items.empty()) return;
    boxes_.assign(2 * items.size() - 1, items[0]);
    fill(root(), items);
  }

  [[nodiscard]] branch root() const {
    return {0, 0, static_cast<std::uint32_t>((boxes_.size() + 1) / 2)};
  }
  [[nodiscard]] const aabb<S, D>& box(const branch& at) const { return boxes_[at.node]; }

  /// Whether `test(item)` holds for one whose branches all pass `enter`. The later half goes first
  /// where `backward(earlier, later)`.
  template <class Enter, class Test, class Backward>
  bool any(const Enter& enter, const Test& test, const Backward& backward) const {
    const auto is_backward = [&](const branch& at) {
      const auto parts = at.halves();
      return backward(parts[0], parts[1]);
    };
    const auto item = [&](const branch& at) { return test(at.first); };
    return !boxes_.empty() && any_half<halving>(root(), enter, item, is_backward);
  }

  /// The same in the items' order.
  template <class Enter, class Test>
  bool any(const Enter& enter, const Test& test) const {
    return any(enter, test, [](const branch&, const branch&) { return false; });
  }

  /// The window is read afresh at each branch, so `test` may shrink it.
  template <class Test>
  bool any_in(const std::optional<aabb<S, D>>& window, const Test& test) const {
    return any([&](const branch& at) { return in_window(window, box(at)); }, test);
  }

 private:
  void fill(const branch& at, const std::vector<aabb<S, D>>& items) {
    if (at.size() == 1) {
      boxes_[at.node] = items[at.first];
      return;
    }
    const auto parts = at.halves();
    for (const branch& part : parts) fill(part, items);
    boxes_[at.node] = merge(box(parts[0]), box(parts[1]));
  }

  std::vector<aabb<S, D>> boxes_;
};

}  // namespace GRAZE_PER_TARGET::detail
