// Rays and sweeps at a grid. They go down its tree of blocks, nearest first.
#pragma once

#include <graze/query/compound/cast.hpp>
#include <graze/query/raycast.hpp>
#include <graze/scene/lattice/cell_grid.hpp>
#include <graze/scene/mesh/beams.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace graze {

template <Scalar S, Dimension D>
struct cell_hit : hit<S, D> {
  cell_index<D> cell{};

  friend bool operator==(const cell_hit&, const cell_hit&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET {

namespace detail {

/// The block of cells next to one side of another.
template <std::size_t N>
cell_range<N> beside(cell_range<N> block, std::size_t axis, int side) {
  block.low[axis] = side < 0 ? block.low[axis] - 1 : block.high[axis];
  block.high[axis] = block.low[axis] + 1;
  return block;
}

template <Path P>
class cell_caster {
  using S = scalar_of<P>;
  using D = dimension_of<P>;
  using range = cell_range<D::size>;

 public:
  cell_caster(const P& path, const cell_geometry<S, D>& grid) : path_(&path), grid_(&grid) {}

  [[nodiscard]] bool any() const {
    return grid_->walk_cells(beam_along(grid_->frame(), *path_), end, [&](const auto& cell) {
      return intersects(*path_, grid_->box_of(range::of(cell)));
    });
  }

  [[nodiscard]] std::optional<cell_hit<S, D>> first() const {
    std::optional<cell_hit<S, D>> best;
    double limit = end;
    grid_->walk_cells(beam_along(grid_->frame(), *path_), limit, [&](const auto& cell) {
      const auto found = raycast(*path_, grid_->box_of(range::of(cell)));
      if (!found || (best && !precedes({*found, cell}, *best))) return false;
      best = {*found, cell};
      limit = std::min(limit, limit_after<S>({found->t, found->saturated}));
      return false;
    });
    return best;
  }

 private:
  static constexpr double end = Is<P, ray> ? no_limit : 1;

  /// The face that was hit: its axis, and the sign of its normal.
  static std::pair<std::size_t, int> face_of(const cell_hit<S, D>& found) {
    const vec<S, D> normal = found.normal.value_or(vec<S, D>{});
    const std::size_t axis = largest_axis(normal);
    return {axis, sign(normal[axis])};
  }

  /// Of the cells met at once, some cell is always met on a face that no neighbour hides.
  [[nodiscard]] GRAZE_NOINLINE bool precedes(const cell_hit<S, D>& a,
                                             const cell_hit<S, D>& b) const {
    if (a.started_inside != b.started_inside) return a.started_inside;
    int order = compare(a.t, b.t);
    if (order == 0 && !a.started_inside) {
      order = search<S>([&](auto lift) {
        const auto time = [&](const cell_hit<S, D>& found) {
          const auto [k, side] = face_of(found);
          const S& level = grid_->cells().line(k, found.cell[k] + (side > 0 ? 1 : 0));
          return number::quotient(abs(lift.offset(start_of(*path_)[k], level)),
                                  abs(step_of(lift, *path_)[k]));
        };
        const auto s = time(a), t = time(b);
        return lift.sign(s.a * t.d - t.a * s.d);
      });
    }
    const auto rank = [&](const cell_hit<S, D>& found) {
      const auto [k, side] = face_of(found);
      return std::pair{side != 0 && grid_->is_solid(beside(range::of(found.cell), k, side)),
                       grid_->cells().number(found.cell)};
    };
    return order != 0 ? order < 0 : rank(a) < rank(b);
  }

  const P* path_;
  const cell_geometry<S, D>* grid_;
};

template <Scalar S, Dimension D>
class cell_sweeper {
  using range = cell_range<D::size>;

 public:
  /// The arguments are those of `first_piece`.
  cell_sweeper(const cell_geometry<S, D>& grid, const core<S, D>& mover,
               const motion_of<S, D>& motion, bool strict)
      : grid_(&grid),
        mover_(&mover),
        motion_(motion),
        strict_(strict),
        first_(mover, motion, strict, true) {}

  [[nodiscard]] bool any() const {
    return walk([&](const range& block) {
      const core<S, D> piece = grid_->box_of(block).core();
      return first_meeting(first_.with(piece), strict_, true).has_value();
    });
  }

  /// A normal that leads into a solid neighbour is false. The box round both has the true one.
  [[nodiscard]] std::optional<hit<S, D>> first() {
    walk([&](const range& block) { return offer(block) && first_.started_inside(); });
    auto found = first_.measure();
    for (std::size_t k = 0; k < D::size && found && found->normal;) {
      const int side = sign((*found->normal)[k]);
      const range next = beside(best_, k, side);
      range both = best_;
      (side < 0 ? both.low : both.high)[k] += side;
      if (side != 0 && grid_->is_solid(next) && first_.offer(grid_->box_of(both).core())) {
        best_ = both;
        found = first_.measure();
        k = 0;
      } else {
        ++k;
      }
    }
    return found;
  }

 private:
  template <class Visit>
  GRAZE_NOINLINE bool walk(const Visit& visit) const {
    const bool gates = strict_ && !is_solid(*mover_);
    auto window = as_window(core_bounds(*mover_));
    // A gate may be met a cell away from the one that it begins with.
    const vec<S, D>& size = grid_->cell_size();
    if (gates && window) window = expand_clipped(*window, size[largest_axis(size)]);
    return grid_->walk_cells(
        beam_over(grid_->frame(), window, motion_.from, motion_.to), limit_,
        [&](const auto& cell) { return grid_->any_block(cell, gates, visit); });
  }

  /// As `first_piece::offer` would, if the blocks came in order.
  GRAZE_NOINLINE bool offer(const range& block) {
    const core<S, D> piece = grid_->box_of(block).core();
    const auto rank = [&](const range& of) {
      return std::pair{grid_->cells().number(of.low), of.high};
    };
    if (first_.found() && rank(block) < rank(best_)) {
      first_piece ahead{*mover_, motion_, strict_, true};
      if (!ahead.offer(piece) || ahead.offer(*first_.cores().b)) return false;
      first_ = ahead;
    } else if (!first_.offer(piece)) {
      return false;
    }
    best_ = block;
    if (!first_.started_inside()) {
      limit_ = std::min(limit_, limit_after(time_of(first_.cores(), first_.members())));
    }
    return true;
  }

  const cell_geometry<S, D>* grid_;
  const core<S, D>* mover_;
  motion_of<S, D> motion_;
  bool strict_;
  first_piece<S, D> first_;
  range best_;
  double limit_ = 1;
};

template <Scalar S, Dimension D>
struct compound_caster<cell_grid<S, D>> {
  static std::optional<hit<S, D>> sweep(const core<S, D>& mover, const motion_of<S, D>& motion,
                                        const cell_grid<S, D>& target, bool strict) {
    return cell_sweeper{target.geometry(), mover, motion, strict}.first();
  }

  static bool meets(const core<S, D>& mover, const motion_of<S, D>& motion,
                    const cell_grid<S, D>& target, bool strict) {
    return cell_sweeper{target.geometry(), mover, motion, strict}.any();
  }
};

}  // namespace detail

/// The `raycast` of the solid cell that the path meets first. Hits are ordered before they are
/// rounded. Of equal ones it takes the first whose face has no solid cell beyond it.
template <Path P, Scalar S, Dimension D>
  requires InSpace<P, S, D>
std::optional<cell_hit<S, D>> raycast(const P& path, const cell_grid<S, D>& grid) {
  return detail::cell_caster{path, grid.geometry()}.first();
}

template <Path P, Scalar S, Dimension D>
  requires InSpace<P, S, D>
bool intersects(const P& path, const cell_grid<S, D>& grid) {
  return detail::cell_caster{path, grid.geometry()}.any();
}

template <Path P, Scalar S, Dimension D>
  requires InSpace<P, S, D>
bool intersects(const cell_grid<S, D>& grid, const P& path) {
  return intersects(path, grid);
}

}  // namespace GRAZE_PER_TARGET
