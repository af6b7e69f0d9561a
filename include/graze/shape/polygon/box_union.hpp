// Sums over a union of boxes in n log n steps, by Bentley's sweep: a line passes the boxes' sides
// from left to right, and a segment tree over their heights keeps the total of what it covers.
#pragma once

#include <graze/shape/hull/build.hpp>
#include <graze/shape/polygon/box_tree.hpp>
#include <graze/shape/polygon/total.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
class box_union {
 public:
  explicit box_union(std::span<const aabb<S, d2>> boxes)
      : boxes_(boxes), sides_(ends_along(0)), level_of_(2 * boxes.size()) {
    for (const std::uint32_t i : ends_along(1)) {
      if (levels_.empty() || less(*levels_.back(), end(i, 1))) levels_.push_back(&end(i, 1));
      level_of_[i] = static_cast<std::uint32_t>(levels_.size() - 1);
    }
  }

  /// `visit(left, right, total)` for each strip between two sides, where `total` is the sum of
  /// `weigh(bottom, top)` over what the union covers there. That must add up as a length does.
  template <class Weigh, class Visit>
  void for_each_strip(const Weigh& weigh, const Visit& visit) const {
    if (levels_.size() < 2) return;
    const branch root{0, 0, static_cast<std::uint32_t>(levels_.size() - 1)};
    std::vector<tally<decltype(weigh(S{}, S{}))>> tallies(2 * std::size_t{root.size()} - 1);
    const S* left = &end(sides_[0], 0);
    for (const std::uint32_t i : sides_) {
      const S& right = end(i, 0);
      if (less(*left, right)) visit(*left, right, tallies[0].covered.value);
      left = &right;
      pass_side(tallies, root, i, weigh);
    }
  }

 private:
  template <class Weight>
  struct tally {
    /// How many of the boxes on the line span this branch, but not the one above it.
    std::int32_t boxes = 0;
    running_total<Weight> covered{};
  };

  /// End 2k is the low end of box k, and the next its high end.
  [[nodiscard]] const S& end(std::uint32_t i, std::size_t axis) const {
    return (i % 2 == 0 ? boxes_[i / 2].min() : boxes_[i / 2].max())[axis];
  }

  [[nodiscard]] index_list ends_along(std::size_t axis) const {
    return sorted_indices(2 * boxes_.size(), [&](std::uint32_t i, std::uint32_t j) {
      return compare(end(i, axis), end(j, axis));
    });
  }

  template <class Tally, class Weigh>
  // NOLINTNEXTLINE(misc-no-recursion): once for each level.
  void pass_side(std::vector<Tally>& tallies, const branch& at, std::uint32_t side,
                 const Weigh& weigh) const {
    const std::uint32_t bottom = level_of_[side & ~1U];
    const std::uint32_t top = level_of_[side | 1U];
    if (top <= at.first || at.last <= bottom) return;
    Tally& own = tallies[at.node];
    if (bottom <= at.first && at.last <= top) {
      own.boxes += side % 2 == 0 ? 1 : -1;
    } else {
      for (const branch& part : at.halves()) pass_side(tallies, part, side, weigh);
    }
    own.covered = {};
    if (own.boxes > 0) {
      own.covered.add(weigh(*levels_[at.first], *levels_[at.last]));
    } else if (at.size() > 1) {
      for (const branch& part : at.halves()) own.covered.add(tallies[part.node].covered.value);
    }
  }

  std::span<const aabb<S, d2>> boxes_;
  index_list sides_;
  /// The distinct heights, rising, and the number of each end's.
  std::vector<const S*> levels_;
  index_list level_of_;
};

}  // namespace GRAZE_PER_TARGET::detail
