// Ranges of cells, and the tree of square blocks that any lattice has without storing it.
//
// Rays, sweeps and distances go down that tree, nearest first. Other queries, and all on a `posed`
// lattice, read the cells under the box of the shape and its way.
#pragma once

#include <graze/concepts/target.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

template <std::size_t N>
using cell_place = std::array<int, N>;

/// The cell's number among `counts`, with the first axis running fastest.
template <std::size_t N>
constexpr std::uint32_t cell_number(const cell_place<N>& at, const cell_place<N>& counts) {
  std::uint32_t out = 0;
  for (std::size_t k = N; k-- > 0;) {
    out = out * static_cast<std::uint32_t>(counts[k]) + static_cast<std::uint32_t>(at[k]);
  }
  return out;
}

/// From `low` up to but not including `high`.
template <std::size_t N>
struct cell_range {
  cell_place<N> low{};
  cell_place<N> high{};

  static constexpr cell_range of(const cell_place<N>& first, const cell_place<N>& counts) {
    cell_range out{first, first};
    for (std::size_t k = 0; k < N; ++k) out.high[k] += counts[k];
    return out;
  }

  static constexpr cell_range of(const cell_place<N>& only) {
    cell_range out{only, only};
    for (int& end : out.high) ++end;
    return out;
  }

  [[nodiscard]] constexpr bool is_empty() const {
    for (std::size_t k = 0; k < N; ++k) {
      if (high[k] <= low[k]) return true;
    }
    return false;
  }

  [[nodiscard]] constexpr bool holds(const cell_place<N>& at) const {
    for (std::size_t k = 0; k < N; ++k) {
      if (at[k] < low[k] || at[k] >= high[k]) return false;
    }
    return true;
  }

  /// Whether `test(cell)` holds for one, by rising number. The test may narrow the range.
  template <std::size_t Axes = N, class Test>
  constexpr bool any(const Test& test, cell_place<N> at = {}) const {
    if constexpr (Axes == 0) {
      return test(at);
    } else {
      constexpr std::size_t k = Axes - 1;
      for (at[k] = low[k]; at[k] < high[k]; at[k] = std::max(at[k] + 1, low[k])) {
        if (any<k>(test, at)) return true;
      }
      return false;
    }
  }

  template <class Visit>
  constexpr void each(const Visit& visit) const {
    any([&](const cell_place<N>& at) { return visit(at), false; });
  }
};

/// 2^level cells on each axis; `at` counts in such blocks.
template <std::size_t N>
struct cell_block {
  int level;
  cell_place<N> at;
};

/// The `Hierarchy` of blocks. Bit k of a lane picks the upper half on axis k.
template <std::size_t N>
struct block_links {
  using node = cell_block<N>;
  static constexpr unsigned arity = 1U << N;

  static constexpr bool is_leaf(const node& block) { return block.level == 0; }

  static constexpr node child(node block, unsigned lane) {
    --block.level;
    for (std::size_t k = 0; k < N; ++k) {
      block.at[k] = 2 * block.at[k] + static_cast<int>(lane >> k & 1U);
    }
    return block;
  }
};

/// A summary of the cells in each block. The empty `Summary{}` can `add` others. Those of blocks
/// below level `Stored` are worked out when asked, from `leaf(cell)`.
template <class Summary, std::size_t N, int Stored>
class block_pyramid {
 public:
  block_pyramid() = default;

  /// Every block starts empty.
  explicit block_pyramid(const cell_place<N>& counts) : counts_(counts) {
    for (std::size_t size = 0; size != 1;) {
      size = 1;
      for (const int count : counts_at(root().level + 1)) size *= static_cast<std::size_t>(count);
      levels_.emplace_back(size);
    }
  }

  [[nodiscard]] cell_block<N> root() const {
    return {Stored - 1 + static_cast<int>(levels_.size()), {}};
  }

  /// It is empty for a block past the last cell.
  template <class Leaf>
  [[nodiscard]] Summary at(const cell_block<N>& block, const Leaf& leaf) const {
    const cell_place<N> counts = counts_at(block.level);
    if (!cell_range<N>{{}, counts}.holds(block.at)) return {};
    if (block.level == 0) return leaf(block.at);
    if (block.level >= Stored) return levels_[row_of(block.level)][cell_number(block.at, counts)];
    cell_range<N> cells;
    for (std::size_t k = 0; k < N; ++k) {
      cells.low[k] = block.at[k] << block.level;
      cells.high[k] = std::min((block.at[k] + 1) << block.level, counts_[k]);
    }
    Summary out{};
    cells.each([&](const cell_place<N>& cell) { out.add(leaf(cell)); });
    return out;
  }

  /// Brings up to date the blocks over cells that have changed.
  template <class Leaf>
  void update(const cell_range<N>& changed, const Leaf& leaf) {
    if (changed.is_empty()) return;
    for (int level = Stored; level <= root().level; ++level) {
      cell_range<N> blocks;
      for (std::size_t k = 0; k < N; ++k) {
        blocks.low[k] = changed.low[k] >> level;
        blocks.high[k] = ((changed.high[k] - 1) >> level) + 1;
      }
      blocks.each([&](const cell_place<N>& place) {
        Summary all{};
        for (unsigned lane = 0; lane < block_links<N>::arity; ++lane) {
          all.add(at(block_links<N>::child({level, place}, lane), leaf));
        }
        levels_[row_of(level)][cell_number(place, counts_at(level))] = all;
      });
    }
  }

 private:
  static std::size_t row_of(int level) { return static_cast<std::size_t>(level - Stored); }

  [[nodiscard]] cell_place<N> counts_at(int level) const {
    cell_place<N> out = counts_;
    for (int& count : out) count = ((count - 1) >> level) + 1;
    return out;
  }

  cell_place<N> counts_{};
  std::vector<std::vector<Summary>> levels_;
};

}  // namespace GRAZE_PER_TARGET::detail
