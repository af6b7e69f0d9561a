// A grid's solid cells as boxes, and a tree over them that stores one flag for each block.
#pragma once

#include <graze/scene/lattice/lattice.hpp>
#include <graze/shape/compound.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class cell_geometry {
  static constexpr std::size_t N = D::size;
  using cell = cell_place<N>;
  using range = cell_range<N>;
  using plan = lattice<S, D, N>;

 public:
  using scalar = S;
  using dimension = D;

  cell_geometry(typename plan::line_lists lines, const vec<S, D>& size)
      : cells_(std::move(lines)), occupied_(cells_.counts()), size_(size) {}

  [[nodiscard]] const plan& cells() const { return cells_; }
  [[nodiscard]] const vec<S, D>& cell_size() const { return size_; }

  template <class IsFilled>
  void fill(const range& changed, const IsFilled& is_filled) {
    cells_.fill(changed, is_filled);
    occupied_.update(changed, occupancy());
  }

  [[nodiscard]] aabb<S, D> box_of(const range& block) const {
    const auto corner = [&](const cell& at) {
      return make_vec<D>([&](std::size_t k) { return cells_.line(k, at[k]); });
    };
    return aabb<S, D>::from_min_max(corner(block.low), corner(block.high));
  }

  /// Whether all its cells are in the grid, and solid.
  [[nodiscard]] bool is_solid(const range& block) const {
    return !block.any(
        [&](const cell& at) { return !cells_.all().holds(at) || !cells_.is_filled(at); });
  }

  /// Whether `test(block)` holds for a solid cell or, with `gates`, for one of its gates. Those are
  /// the solid blocks that begin with it and are one or two cells long on each axis. Every inner
  /// point of a seam lies inside a gate of the first cell that it is on.
  template <class Test>
  bool any_block(const cell& first, bool gates, const Test& test) const {
    for (unsigned doubled = 0; doubled < (gates ? 1U << N : 1U); ++doubled) {
      range block = range::of(first);
      for (std::size_t k = 0; k < N; ++k) block.high[k] += static_cast<int>(doubled >> k & 1U);
      if ((doubled == 0 || is_solid(block)) && test(block)) return true;
    }
    return false;
  }

  /// The same for the cells that touch the window, by rising number. The test may shrink it.
  template <class Test>
  bool any_in(const std::optional<aabb<S, D>>& window, bool gates, const Test& test) const {
    auto seen = window;
    range left = cells_.touching(seen, cells_.lines());
    return left.any([&](const cell& at) {
      if (!cells_.is_filled(at)) return false;
      if (any_block(at, gates, test)) return true;
      if (window != seen) left = cells_.touching(seen = window, cells_.lines());
      return false;
    });
  }

  /// As a mesh's `walk`, with `visit(cell)`.
  template <class NodeTest, class Visit>
  bool walk_cells(const NodeTest& test, const double& limit, const Visit& visit) const {
    const auto describe = [&](const cell_block<N>& block, mesh_node<N>&, unsigned) {
      return occupied_.at(block, occupancy()).any;
    };
    return cells_.walk(occupied_.root(), test, limit, describe, visit);
  }

  // The rest is what `nearest_index` asks for.

  [[nodiscard]] const rough_frame<N>& frame() const { return cells_.frame(); }
  [[nodiscard]] const cell_geometry& tree() const { return *this; }

  [[nodiscard]] core<S, D> piece(std::uint32_t number) const {
    return box_of(range::of(cells_.cell_of(number))).core();
  }

  template <class NodeTest, class Visit>
  bool walk(const NodeTest& test, const double& limit, const Visit& visit) const {
    return walk_cells(test, limit, [&](const cell& at) { return visit(cells_.number(at)); });
  }

 private:
  struct flag {
    bool any = false;

    void add(flag other) { any = any || other.any; }
  };

  [[nodiscard]] auto occupancy() const {
    return [this](const cell& at) { return flag{cells_.is_filled(at)}; };
  }

  plan cells_;
  block_pyramid<flag, N, 1> occupied_;
  vec<S, D> size_;
};

}  // namespace GRAZE_PER_TARGET::detail
