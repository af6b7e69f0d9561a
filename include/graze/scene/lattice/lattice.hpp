// Cells of one size, of which some are filled: what height fields and grids have in common.
#pragma once

#include <graze/scene/lattice/blocks.hpp>
#include <graze/scene/mesh/node_tests.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <utility>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace graze {

/// Anything that a `for` loop reads flags or integers from. All but 0 count as true.
template <class R>
concept FlagRange = requires(R range) { requires std::integral<decltype(+*std::begin(range))>; };

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <FlagRange R>
std::vector<bool> read_flags(R& flags) {
  std::vector<bool> out;
  for (auto&& flag : flags) out.push_back(static_cast<bool>(flag));
  return out;
}

inline constexpr int most_cells_in_line = (1 << 24) - 1;

/// start + i·step for i up to `count`, if all are exact. Errors: `out_of_range`,
/// `not_representable`.
template <Scalar S>
result<std::vector<S>> even_steps(const S& start, const S& step, int count) {
  std::vector<S> out;
  out.reserve(static_cast<std::size_t>(count) + 1);
  out.push_back(start);
  for (int i = 0; i < count; ++i) {
    const measured<S> next = sum_of(out.back(), step);
    if (next.saturated) return errc::out_of_range;
    if constexpr (!sums_are_exact<S> && ExactScalar<S>) {
      const auto slip = [&](auto lift) {
        return lift.sign(lift.offset(out.back(), next.value) - lift(step));
      };
      if (exactly<S>(slip) != 0) return errc::not_representable;
    }
    out.push_back(next.value);
  }
  return out;
}

template <Scalar S, Dimension D>
errc check_cell_size(const vec<S, D>& size, const vec<S, D>& origin) {
  if (!all_finite(size, origin)) return errc::not_finite;
  for (std::size_t k = 0; k < D::size; ++k) {
    if (sign(size[k]) <= 0) return sign(size[k]) < 0 ? errc::negative_size : errc::zero_size;
  }
  return {};
}

/// With N = 2 in 3D, it lies along x and z.
template <Scalar S, Dimension D, std::size_t N>
class lattice {
 public:
  using cell = cell_place<N>;
  /// For each axis, where the cells begin, and where the last one ends.
  using line_lists = std::array<std::vector<S>, N>;

  static constexpr std::size_t axis(std::size_t k) { return N == D::size ? k : 2 * k; }

  /// No cell is filled.
  explicit lattice(line_lists lines) : lines_(std::move(lines)) {
    std::size_t total = 1;
    for (std::size_t k = 0; k < N; ++k) {
      counts_[k] = static_cast<int>(lines_[k].size() - 1);
      total *= lines_[k].size() - 1;
      tallies_[k].resize(lines_[k].size() - 1);
      frame_.fit(axis(k), rough(lines_[k].front()), rough(lines_[k].back()));
      marks_[k].reserve(lines_[k].size());
      for (const S& x : lines_[k]) marks_[k].push_back(frame_.stored(axis(k), rough(x)));
    }
    flags_.resize(total);
    filled_ = {counts_, {}};
  }

  [[nodiscard]] const cell& counts() const { return counts_; }
  [[nodiscard]] cell_range<N> all() const { return {{}, counts_}; }
  [[nodiscard]] const line_lists& lines() const { return lines_; }
  [[nodiscard]] const S& line(std::size_t k, int i) const { return lines_[k][index(i)]; }
  /// Of the boxes that `walk` rates. It is fitted only to the lattice's own axes.
  [[nodiscard]] const rough_frame<D::size>& frame() const { return frame_; }

  [[nodiscard]] std::uint32_t number(const cell& at) const { return cell_number(at, counts_); }

  [[nodiscard]] cell cell_of(std::uint32_t number) const {
    cell out{};
    for (std::size_t k = 0; k < N; ++k) {
      const auto count = static_cast<std::uint32_t>(counts_[k]);
      out[k] = static_cast<int>(number % count);
      number /= count;
    }
    return out;
  }

  /// 1 for each filled cell and 0 for the others.
  [[nodiscard]] std::span<const std::uint8_t> flags() const { return flags_; }
  [[nodiscard]] bool is_filled(const cell& at) const { return flags_[number(at)] != 0; }
  /// The least range that holds every filled cell.
  [[nodiscard]] const cell_range<N>& filled() const { return filled_; }

  /// Sets each cell of the range to `is_filled(cell)`, by rising number.
  template <class IsFilled>
  void fill(const cell_range<N>& range, const IsFilled& is_filled) {
    range.each([&](const cell& at) {
      const bool now = is_filled(at);
      if (std::exchange(flags_[number(at)], std::uint8_t{now}) == std::uint8_t{now}) return;
      for (std::size_t k = 0; k < N; ++k) {
        tallies_[k][index(at[k])] += now ? 1 : -1;
        filled_.low[k] = std::min(filled_.low[k], at[k]);
        filled_.high[k] = std::max(filled_.high[k], at[k] + 1);
      }
    });
    for (std::size_t k = 0; k < N; ++k) {
      int &low = filled_.low[k], &high = filled_.high[k];
      while (low < high && tallies_[k][index(low)] == 0) ++low;
      while (low < high && tallies_[k][index(high - 1)] == 0) --high;
    }
    if (filled_.is_empty()) filled_ = {counts_, {}};
  }

  /// The part of `filled()` that touches the window, with the lines at `places`. Those may be
  /// rounded, since rounding keeps order.
  [[nodiscard]] cell_range<N> touching(const std::optional<aabb<S, D>>& window,
                                       const line_lists& places) const {
    return touching(window, places, filled_);
  }

  /// The same of any range.
  [[nodiscard]] cell_range<N> touching(const std::optional<aabb<S, D>>& window,
                                       const line_lists& places, cell_range<N> out) const {
    for (std::size_t k = 0; window && k < N; ++k) {
      const auto count = [&](const auto& is_before) {
        return static_cast<int>(std::ranges::partition_point(places[k], is_before) -
                                places[k].begin());
      };
      const S &low = window->min()[axis(k)], &high = window->max()[axis(k)];
      out.low[k] = std::max(out.low[k], count([&](const S& x) { return less(x, low); }) - 1);
      out.high[k] = std::min(out.high[k], count([&](const S& x) { return !less(high, x); }));
    }
    return out;
  }

  /// Whether `visit(cell)` holds for one that the node test keeps, as in a mesh's `walk`.
  /// `describe(block, node, lane)` is false if the block is empty or past the last cell; otherwise
  /// it fills in the ends on any axis that the lattice lacks.
  template <class NodeTest, class Describe, class Visit>
  bool walk(const cell_block<N>& root, const NodeTest& test, const double& limit,
            const Describe& describe, const Visit& visit) const {
    using links = block_links<N>;
    const auto rate = [&](const cell_block<N>& whole) {
      ranked_lanes<links::arity> out{};
      for (unsigned first = 0; first < links::arity; first += mesh_lanes) {
        mesh_node<D::size> node;
        unsigned present = 0;
        GRAZE_UNROLL
        for (unsigned lane = 0; lane < mesh_lanes; ++lane) {
          const cell_block<N> part = links::child(whole, first + lane);
          if (!describe(part, node, lane)) continue;
          present |= 1U << lane;
          for (std::size_t k = 0; k < N; ++k) {
            const int end = std::min((part.at[k] + 1) << part.level, counts_[k]);
            node.ends[2 * axis(k)][lane] = marks_[k][index(part.at[k] << part.level)][0];
            node.ends[2 * axis(k) + 1][lane] = marks_[k][index(end)][1];
          }
        }
        if (present == 0) continue;
        const mesh_ranks found = test.rate(node, limit);
        out.kept |= (found.kept & present) << first;
        std::ranges::copy(found.keys, out.keys.begin() + first);
      }
      return out;
    };
    return traverse(
        links{}, root, rate, [&](const cell_block<N>& leaf) { return visit(leaf.at); }, limit);
  }

 private:
  static std::size_t index(int i) { return static_cast<std::size_t>(i); }

  line_lists lines_;
  cell counts_{};
  rough_frame<D::size> frame_;
  /// The lines as a node stores them.
  std::array<std::vector<std::array<float, 2>>, N> marks_;
  std::vector<std::uint8_t> flags_;
  /// For each axis, how many cells are filled in each slice across it.
  std::array<std::vector<int>, N> tallies_;
  cell_range<N> filled_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
