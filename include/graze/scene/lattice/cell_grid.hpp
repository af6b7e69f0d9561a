#pragma once

#include <graze/query/compound/intersects.hpp>
#include <graze/query/convex/solid.hpp>
#include <graze/scene/copy_on_write.hpp>
#include <graze/scene/lattice/cell_geometry.hpp>
#include <graze/scene/mesh/nearest.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace graze {

/// A cell's place along each axis, from 0; or how many cells there are along each.
template <Dimension D>
using cell_index = std::array<int, D::size>;

/// Tiles or voxels: boxes of one size, each solid or empty. Cell i begins exactly at origin +
/// i·cell_size. The solid is their union, so its interior includes the seams between them. Lists of
/// cells, and the numbers of parts, run along x first, then y, then z.
///
/// Copies share their storage until one is edited. A failed edit changes nothing, and the `try_`
/// form of one returns how many cells it set.
template <Scalar S, Dimension D>
class cell_grid {
  static constexpr std::size_t N = D::size;
  using V = vec<S, D>;
  using range = detail::cell_range<N>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = cell_grid<T, D>;
  static constexpr const char* name = "cell_grid";
  static constexpr bool has_posable_pieces = true;

  /// Every cell is empty.
  cell_grid(const cell_index<D>& counts, const V& cell_size, const V& origin = {})
      : cell_grid(try_make(counts, cell_size, origin).value()) {}

  /// With a flag for each cell: whether it is solid.
  template <FlagRange Cells>
  cell_grid(const cell_index<D>& counts, const V& cell_size, const V& origin, Cells&& cells)
      : cell_grid(try_make(counts, cell_size, origin, cells).value()) {}

  /// Errors: `not_finite`; `zero_size` or `negative_size` for a size or count; `out_of_range` if a
  /// corner is, or from 2^24 cells in a line, or past 2^31 in all; and `not_representable` if
  /// floating point would have to round a corner.
  static result<cell_grid> try_make(const cell_index<D>& counts, const V& cell_size,
                                    const V& origin = {}) {
    auto made = empty_cells(counts, cell_size, origin);
    if (!made) return made.error();
    return cell_grid{detail::valid{}, *std::move(made)};
  }

  /// Also `wrong_count`.
  template <FlagRange Cells>
  static result<cell_grid> try_make(const cell_index<D>& counts, const V& cell_size,
                                    const V& origin, Cells&& cells) {
    const auto flags = flags_for(counts, cells);
    if (!flags) return flags.error();
    auto made = empty_cells(counts, cell_size, origin);
    if (!made) return made.error();
    cell_grid out{detail::valid{}, *std::move(made)};
    out.write({{}, counts}, *flags);
    return out;
  }

  static constexpr auto fields() {
    return detail::field_list(
        field{"counts", &cell_grid::counts}, field{"cell_size", &cell_grid::cell_size},
        detail::place("origin", &cell_grid::origin), field{"cells", &cell_grid::cells});
  }

  [[nodiscard]] const cell_index<D>& counts() const { return data_->cells().counts(); }
  [[nodiscard]] const V& cell_size() const { return data_->cell_size(); }
  [[nodiscard]] V origin() const { return extent().min(); }
  /// 1 for each solid cell, and 0 for each empty one.
  [[nodiscard]] std::span<const std::uint8_t> cells() const { return data_->cells().flags(); }

  /// False outside the grid.
  [[nodiscard]] bool is_solid(const cell_index<D>& cell) const {
    return all().holds(cell) && data_->cells().is_filled(cell);
  }

  /// Both raise `bad_index`.
  [[nodiscard]] aabb<S, D> cell_box(const cell_index<D>& cell) const {
    if (!all().holds(cell)) detail::raise(errc::bad_index);
    return data_->box_of(range::of(cell));
  }
  [[nodiscard]] cell_index<D> cell_of_part(std::uint32_t part) const {
    if (part >= cells().size()) detail::raise(errc::bad_index);
    return data_->cells().cell_of(part);
  }

  /// The last cell that holds p, solid or not; none outside the grid. Raises `not_finite`.
  [[nodiscard]] std::optional<cell_index<D>> cell_at(const V& p) const {
    const auto& plan = data_->cells();
    range found = plan.touching(aabb<S, D>::from_min_max(p, p), plan.lines(), all());
    if (found.is_empty()) return std::nullopt;
    for (int& end : found.high) --end;
    return found.high;
  }

  /// Makes a block of `counts` cells from `first` on solid or empty. Errors: `bad_index`, and
  /// `zero_size` or `negative_size` for a count.
  result<std::size_t> try_fill(const cell_index<D>& first, const cell_index<D>& counts,
                               bool solid = true) {
    const auto total = total_of(counts);
    if (!total) return total.error() == errc::out_of_range ? errc::bad_index : total.error();
    if (!fits(first, counts)) return errc::bad_index;
    data_.edit().fill(range::of(first, counts), [solid](const cell_index<D>&) { return solid; });
    return total;
  }
  void fill(const cell_index<D>& first, const cell_index<D>& counts, bool solid = true) {
    static_cast<void>(try_fill(first, counts, solid).value());
  }

  result<std::size_t> try_set(const cell_index<D>& cell, bool solid = true) {
    return try_fill(cell, range::of({}).high, solid);
  }
  void set(const cell_index<D>& cell, bool solid = true) {
    static_cast<void>(try_set(cell, solid).value());
  }

  /// The same with a flag for each cell of the block, or else `wrong_count`.
  template <FlagRange Cells = std::initializer_list<bool>>
  result<std::size_t> try_set_cells(const cell_index<D>& first, const cell_index<D>& counts,
                                    Cells&& cells) {
    const auto flags = flags_for(counts, cells);
    if (!flags) return flags.error();
    if (!fits(first, counts)) return errc::bad_index;
    write(range::of(first, counts), *flags);
    return flags->size();
  }
  template <FlagRange Cells = std::initializer_list<bool>>
  void set_cells(const cell_index<D>& first, const cell_index<D>& counts, Cells&& cells) {
    static_cast<void>(try_set_cells(first, counts, cells).value());
  }

  /// The box round all cells, solid or not.
  [[nodiscard]] aabb<S, D> extent() const { return data_->box_of(all()); }

  /// What `bounds` gives: the least box round the solid cells, or `too_few_vertices` if there is
  /// none.
  result<aabb<S, D>> box() const {
    if (data_->cells().filled().is_empty()) return errc::too_few_vertices;
    return data_->box_of(data_->cells().filled());
  }

  [[nodiscard]] const detail::cell_geometry<S, D>& geometry() const { return *data_; }

  /// A visitor with no interior also gets the gates, which close the seams.
  template <std::predicate<const detail::core<S, D>&> Test>
  bool any_piece(const detail::probe<S, D>& wanted, const Test& test) const {
    const bool gates = wanted.visitor != nullptr && !detail::is_solid(*wanted.visitor);
    return data_->any_in(wanted.window, gates, [&](const range& block) -> bool {
      wanted.name_part(data_->cells().number(block.low));
      const auto piece = data_->box_of(block).core();
      return block.high == range::of(block.low).high ? test(piece) : wanted.offer_gate(piece, test);
    });
  }

  /// The first of the solid cells that are nearest to a shape.
  [[nodiscard]] std::optional<detail::core<S, D>> nearest_piece(
      const detail::core<S, D>& shape) const {
    if (data_->cells().filled().is_empty()) return std::nullopt;
    return data_->piece(detail::nearest_index(*data_, shape));
  }

  /// For a shape that penetrates no cell: whether it reaches the interior along their seams.
  [[nodiscard]] bool is_entered_by(const detail::core<S, D>& shape) const {
    return detail::penetrates_gate(*this, shape);
  }

 private:
  cell_grid(detail::valid, detail::cell_geometry<S, D> made) : data_(std::move(made)) {}

  [[nodiscard]] range all() const { return data_->cells().all(); }

  static result<detail::cell_geometry<S, D>> empty_cells(const cell_index<D>& counts,
                                                         const V& cell_size, const V& origin) {
    if (const errc code = detail::check_cell_size(cell_size, origin); code != errc{}) return code;
    if (const auto total = total_of(counts); !total) return total.error();
    std::array<std::vector<S>, N> lines;
    for (std::size_t k = 0; k < N; ++k) {
      auto steps = detail::even_steps(origin[k], cell_size[k], counts[k]);
      if (!steps) return steps.error();
      lines[k] = *std::move(steps);
    }
    return detail::cell_geometry<S, D>{std::move(lines), cell_size};
  }

  static result<std::size_t> total_of(const cell_index<D>& counts) {
    std::uint64_t total = 1;
    for (const int count : counts) {
      if (count <= 0) return count < 0 ? errc::negative_size : errc::zero_size;
      total *= static_cast<std::uint64_t>(count);
      if (count > detail::most_cells_in_line || total > 1U << 31) return errc::out_of_range;
    }
    return static_cast<std::size_t>(total);
  }

  template <class Cells>
  static result<std::vector<bool>> flags_for(const cell_index<D>& counts, Cells& cells) {
    const auto total = total_of(counts);
    if (!total) return total.error();
    std::vector<bool> flags = detail::read_flags(cells);
    if (flags.size() != *total) return errc::wrong_count;
    return flags;
  }

  [[nodiscard]] bool fits(const cell_index<D>& first, const cell_index<D>& block) const {
    return all().holds(first) &&
           detail::every_axis<D>([&](std::size_t k) { return block[k] <= counts()[k] - first[k]; });
  }

  void write(const range& block, const std::vector<bool>& flags) {
    auto next = flags.begin();
    data_.edit().fill(block, [&](const cell_index<D>&) -> bool { return *next++; });
  }

  detail::copy_on_write<detail::cell_geometry<S, D>> data_;
};

}  // namespace graze
