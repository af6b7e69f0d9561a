// Boxes round the halves, quarters and so on of a sequence. Walks recurse once per level.
#pragma once

#include <graze/shape/aabb_operations.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// The items from `first` up to `last`. Nodes are numbered depth first, so none stores a link.
struct branch {
  std::uint32_t node = 0;
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  [[nodiscard]] constexpr std::uint32_t size() const { return last - first; }
  [[nodiscard]] constexpr std::uint32_t middle() const { return first + size() / 2; }
  [[nodiscard]] constexpr std::array<branch, 2> halves() const {
    return {{{node + 1, first, middle()}, {node + 2 * (size() / 2), middle(), last}}};
  }
};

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
    return !boxes_.empty() && walk(root(), enter, test, backward);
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

  template <class Enter, class Test, class Backward>
  bool walk(const branch& at, const Enter& enter, const Test& test,
            const Backward& backward) const {
    if (!enter(at)) return false;
    if (at.size() == 1) return test(at.first);
    const auto parts = at.halves();
    const std::size_t lead = backward(parts[0], parts[1]) ? 1 : 0;
    return walk(parts[lead], enter, test, backward) || walk(parts[1 - lead], enter, test, backward);
  }

  std::vector<aabb<S, D>> boxes_;
};

}  // namespace GRAZE_PER_TARGET::detail
