// The pairs of slots whose covers come within a margin, by a search down two trees at once.
#pragma once

#include <graze/scene/tree/index.hpp>
#include <graze/scene/tree/regions.hpp>

#include <array>
#include <cstddef>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

/// A node is a node of each tree. Lane 2i + j has child i of the first and child j of the second,
/// where a leaf is its own child 0.
template <std::size_t N>
class pair_search {
  using tree = radix_tree<cover<N>>;
  using half = typename tree::node;

 public:
  struct node {
    half first;
    half second;
  };
  static constexpr unsigned arity = 4;

  /// Neither may be empty. `margin` is an upper bound.
  pair_search(const index<N>& first, const index<N>& second, double margin)
      : first_(&first.by_place()), second_(&second.by_place()), margin_(margin) {}

  /// Whether `test(slot, slot)` holds for a pair, in no stated order. If `once`, the trees are one,
  /// and two slots come one way round only.
  template <class Test>
  bool any(bool once, const Test& test) const {
    return any_below(std::array{node{first_->root(), second_->root()}}, once, test);
  }

  static constexpr std::size_t most_leaves = 64;

  /// The same, for a few slots of the first tree.
  template <class Test>
  bool any_with(std::span<const slot> slots, const Test& test) const {
    std::array<node, most_leaves> roots{};
    for (std::size_t i = 0; i < slots.size(); ++i) {
      roots[i] = {first_->leaf(slots[i]), second_->root()};
    }
    return any_below(std::span{roots}.first(slots.size()), false, test);
  }

  [[nodiscard]] box_region<N> region_round(slot own) const {
    return box_region{grown(first_->cover_of(own), margin_)};
  }

  static bool is_leaf(const node& at) {
    return tree::is_leaf(at.first) && tree::is_leaf(at.second);
  }
  [[nodiscard]] node child(const node& at, unsigned lane) const {
    return {child_of(*first_, at.first, lane / 2), child_of(*second_, at.second, lane % 2)};
  }
  void load(const node& at) const {
    first_->load_forks(hook_below(at.first, 0));
    second_->load_forks(hook_below(at.second, 0));
  }

 private:
  static hook hook_below(const half& at, unsigned side) {
    return tree::is_leaf(at) ? at.at : at.to + side;
  }
  static half child_of(const tree& in, const half& at, unsigned side) {
    return in.node_at(hook_below(at, side));
  }

  template <class Test>
  bool any_below(std::span<const node> roots, bool once, const Test& test) const {
    const auto lanes = [&](const node& at) {
      const auto row = [&](unsigned side) {
        const box_region reach{grown(first_->cover_at(hook_below(at.first, side)), margin_)};
        return (reach(second_->cover_at(hook_below(at.second, 0))) ? 1U : 0U) |
               (reach(second_->cover_at(hook_below(at.second, 1))) ? 2U : 0U);
      };
      unsigned kept = row(0);
      if (!tree::is_leaf(at.first)) kept |= row(1) << 2;
      kept &= tree::is_leaf(at.second) ? 0b0101U : 0b1111U;
      return kept & (once && at.first.to == at.second.to ? 0b1011U : 0b1111U);
    };
    const auto visit = [&](const node& at) -> bool {
      return !(once && at.first.to == at.second.to) && test(at.first.to / 2, at.second.to / 2);
    };
    return traverse_together(*this, roots, lanes, visit);
  }

  const tree* first_;
  const tree* second_;
  double margin_;
};

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
