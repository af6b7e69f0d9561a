// Terrain as heights on a regular grid, with all the queries of a mesh.
#pragma once

#include <graze/scene/copy_on_write.hpp>
#include <graze/scene/lattice/height_geometry.hpp>
#include <graze/scene/mesh.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace graze {

/// Anything that a `for` loop reads values of S from.
template <class R, class S>
concept ScalarRange = Scalar<S> && std::same_as<detail::item_of<R>, S>;

/// A two-sided surface over a grid of points. The point in column i and row j is exactly
/// (origin.x + i·spacing.x, its height, origin.y + j·spacing.y), whether or not S can hold that.
///
/// Cell (i, j) has the number c = i + j·(columns - 1). Unless it is a hole, it has triangle 2c on
/// the points (i, j), (i, j + 1), (i + 1, j), and 2c + 1 on (i + 1, j), (i, j + 1), (i + 1, j + 1).
/// Queries answer as for a `triangle_mesh` of those.
///
/// Copies share their storage until one is edited. A failed edit changes nothing, and the `try_`
/// form of one returns how many points or cells it set.
template <Scalar S, std::same_as<d3> D = d3>
class height_field {
  using geometry = detail::height_geometry<S>;
  using cell = detail::cell_place<2>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = height_field<T>;
  static constexpr const char* name = "height_field";
  static constexpr bool has_fixed_pieces = true;
  static constexpr bool has_posable_pieces = true;

  /// The heights come row after row, and so do any `cells`, where false or 0 is a hole.
  template <ScalarRange<S> Heights = std::initializer_list<S>,
            FlagRange Cells = std::initializer_list<bool>>
  height_field(Heights&& heights, std::integral auto columns, const vec<S, d2>& spacing,
               const vec<S, d2>& origin = {}, Cells&& cells = {})
      : height_field(try_make(heights, columns, spacing, origin, cells).value()) {}

  /// Errors: `too_few_vertices` under two rows or columns, `wrong_count` for a partial row or for
  /// the cells, `not_finite`, `zero_size` or `negative_size` for the spacing, and `out_of_range` if
  /// a point is, or past 2^24 rows or columns, or 2^29 points.
  template <ScalarRange<S> Heights = std::initializer_list<S>,
            FlagRange Cells = std::initializer_list<bool>>
  static result<height_field> try_make(Heights&& heights, std::integral auto column_count,
                                       const vec<S, d2>& spacing, const vec<S, d2>& origin = {},
                                       Cells&& cells = {}) {
    if (const errc code = detail::check_cell_size(spacing, origin); code != errc{}) return code;
    if (column_count < 2) return errc::too_few_vertices;
    if (std::cmp_greater(+column_count - 1, detail::most_cells_in_line)) return errc::out_of_range;
    const auto columns = static_cast<std::size_t>(column_count);
    auto all = rows_of(heights, columns);
    if (!all) return all.error();
    const std::size_t rows = all->size() / columns;
    if (rows < 2) return errc::too_few_vertices;
    if (rows - 1 > detail::most_cells_in_line) return errc::out_of_range;
    const std::vector<bool> present = detail::read_flags(cells);
    if (!present.empty() && present.size() != (rows - 1) * (columns - 1)) return errc::wrong_count;
    auto made =
        geometry::try_make(*std::move(all), cell_at(columns - 1, rows - 1), spacing, origin);
    if (!made) return made.error();
    height_field out{*std::move(made)};
    auto next = present.begin();
    out.data_.edit().fill(out.data_->cells().all(),
                          [&](const cell&) { return present.empty() || *next++; });
    return out;
  }

  static constexpr auto fields() {
    return detail::field_list(
        field{"heights", &height_field::heights}, field{"columns", &height_field::columns},
        field{"spacing", &height_field::spacing}, field{"origin", &height_field::origin},
        field{"cells", &height_field::cells});
  }

  /// For `translated`, which moves the origin and each height.
  result<height_field> moved_by(const vec<S, D>& offset) const {
    if (!is_finite(offset)) return errc::not_finite;
    const auto start = detail::moved_point(origin(), {offset.x, offset.z});
    if (!start) return start.error();
    std::vector<S> raised;
    for (const S& height : heights()) {
      const measured<S> sum = detail::sum_of(height, offset.y);
      if (sum.saturated) return errc::out_of_range;
      raised.push_back(sum.value);
    }
    return try_make(raised, columns(), spacing(), *start, cells());
  }

  [[nodiscard]] std::span<const S> heights() const { return data_->heights(); }
  [[nodiscard]] std::size_t columns() const { return data_->cells().lines()[0].size(); }
  [[nodiscard]] std::size_t rows() const { return data_->cells().lines()[1].size(); }
  [[nodiscard]] const vec<S, d2>& spacing() const { return data_->spacing(); }
  [[nodiscard]] const vec<S, d2>& origin() const { return data_->origin(); }

  /// By number: 0 for a hole, and 1 for any other.
  [[nodiscard]] std::span<const std::uint8_t> cells() const { return data_->cells().flags(); }

  /// Both raise `bad_index`.
  [[nodiscard]] const S& height(std::size_t column, std::size_t row) const {
    if (column >= columns() || row >= rows()) detail::raise(errc::bad_index);
    return heights()[column + row * columns()];
  }
  [[nodiscard]] bool is_hole(std::size_t column, std::size_t row) const {
    if (column >= columns() - 1 || row >= rows() - 1) detail::raise(errc::bad_index);
    return !data_->cells().is_filled(cell_at(column, row));
  }

  /// Errors: `bad_index`, `not_finite`.
  result<std::size_t> try_set_height(std::size_t column, std::size_t row, const S& height) {
    if (!is_finite(height)) return errc::not_finite;
    return write(column, row, 1, {&height, 1});
  }
  void set_height(std::size_t column, std::size_t row, const S& height) {
    static_cast<void>(try_set_height(column, row, height).value());
  }

  /// Sets a block of points from that one on, to rows of `width` heights. Errors: `bad_index`,
  /// `not_finite`, `wrong_count`.
  template <ScalarRange<S> Heights = std::initializer_list<S>>
  result<std::size_t> try_set_heights(std::size_t column, std::size_t row, Heights&& heights,
                                      std::size_t width) {
    const auto all = rows_of(heights, width);
    if (!all) return all.error();
    return write(column, row, width, *all);
  }
  template <ScalarRange<S> Heights = std::initializer_list<S>>
  void set_heights(std::size_t column, std::size_t row, Heights&& heights, std::size_t width) {
    static_cast<void>(try_set_heights(column, row, heights, width).value());
  }

  /// Opens or closes `width` by `depth` cells from that one on. The error is `bad_index`.
  result<std::size_t> try_set_holes(std::size_t column, std::size_t row, std::size_t width,
                                    std::size_t depth, bool is_hole = true) {
    if (!fits(column, width, columns() - 1) || !fits(row, depth, rows() - 1)) {
      return errc::bad_index;
    }
    data_.edit().fill(detail::cell_range<2>::of(cell_at(column, row), cell_at(width, depth)),
                      [&](const cell&) { return !is_hole; });
    return width * depth;
  }
  void set_holes(std::size_t column, std::size_t row, std::size_t width, std::size_t depth,
                 bool is_hole = true) {
    static_cast<void>(try_set_holes(column, row, width, depth, is_hole).value());
  }

  result<std::size_t> try_set_hole(std::size_t column, std::size_t row, bool is_hole = true) {
    return try_set_holes(column, row, 1, 1, is_hole);
  }
  void set_hole(std::size_t column, std::size_t row, bool is_hole = true) {
    set_holes(column, row, 1, 1, is_hole);
  }

  /// What `bounds` gives: the least box round the triangles, or `too_few_vertices` if there is
  /// none.
  result<aabb<S, D>> box() const { return data_->box(); }

  [[nodiscard]] detail::mesh_view<S, D, geometry> surface() const { return data_->view(); }

  template <std::predicate<const detail::core<S, D>&> Test>
  bool any_piece(const detail::probe<S, D>& wanted, const Test& test) const {
    const auto view = surface();
    return data_->any_in(wanted.window, [&](std::uint32_t index, const auto& corners) -> bool {
      wanted.name_part(index);
      return test(view.placed(corners));
    });
  }

 private:
  explicit height_field(geometry made) : data_(std::move(made)) {}

  static cell cell_at(std::size_t column, std::size_t row) {
    return {static_cast<int>(column), static_cast<int>(row)};
  }

  static bool fits(std::size_t first, std::size_t count, std::size_t room) {
    return first < room && count <= room - first;
  }

  template <class Heights>
  static result<std::vector<S>> rows_of(Heights& heights, std::size_t width) {
    std::vector<S> all;
    for (auto&& height : heights) {
      if (!is_finite(all.emplace_back(height))) return errc::not_finite;
      if (all.size() > std::size_t{1} << 29) return errc::out_of_range;
    }
    if (width == 0 || all.size() % width != 0) return errc::wrong_count;
    all.shrink_to_fit();
    return all;
  }

  result<std::size_t> write(std::size_t column, std::size_t row, std::size_t width,
                            std::span<const S> heights) {
    const std::size_t depth = heights.size() / width;
    if (!fits(column, width, columns()) || !fits(row, depth, rows())) return errc::bad_index;
    data_.edit().set_heights(detail::cell_range<2>::of(cell_at(column, row), cell_at(width, depth)),
                             heights.data());
    return heights.size();
  }

  detail::copy_on_write<geometry> data_;
};

template <class Heights, std::integral Count, Scalar S, class... Rest>
height_field(Heights&&, Count, const vec<S, d2>&, const Rest&...) -> height_field<S>;

}  // namespace graze
