// A height field's triangles, and a tree over them that answers as a mesh's does. It stores only
// the range of the heights in each block of cells.
//
// Where the grid's lines are representable, the triangles are stored as they lie in the world.
// Otherwise the lines are whole numbers, and a placement scales them exactly.
#pragma once

#include <graze/scene/lattice/lattice.hpp>
#include <graze/scene/mesh/view.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
class height_geometry {
  using V = vec<S, d3>;
  using cell = cell_place<2>;
  using plan = lattice<S, d3, 2>;

 public:
  using corner_list = std::array<V, 3>;
  static constexpr bool may_need_placing = !sums_are_exact<S>;

  /// As in `mesh_hierarchy`.
  rough_frame<3> frame;

  /// It starts with every cell a hole. Errors: `out_of_range`.
  static result<height_geometry> try_make(std::vector<S> heights, const cell& counts,
                                          const vec<S, d2>& spacing, const vec<S, d2>& origin) {
    auto lines = lines_of(counts, spacing, origin);
    if (lines) return height_geometry{std::move(heights), *std::move(lines), spacing, origin};
    if (lines.error() != errc::not_representable) return lines.error();
    lines = lines_of(counts, {S{1}, S{1}}, {});
    if (!lines) return errc::out_of_range;
    height_geometry out{std::move(heights), *std::move(lines), spacing, origin};
    for (std::size_t k = 0; k < 2; ++k) {
      if (out.world_line(k, counts[k], rounding::up).saturated) return errc::out_of_range;
      for (int i = 0; i <= counts[k]; ++i) {
        out.rounded_lines_[k].push_back(out.world_line(k, i, rounding::nearest).value);
      }
    }
    out.placement_ = {pose<S, d3>{V{origin.x, S{0}, origin.y}}, {spacing.x, S{1}, spacing.y}, {}};
    return out;
  }

  [[nodiscard]] const plan& cells() const { return cells_; }
  [[nodiscard]] const std::vector<S>& heights() const { return heights_; }
  [[nodiscard]] const vec<S, d2>& spacing() const { return spacing_; }
  [[nodiscard]] const vec<S, d2>& origin() const { return origin_; }
  [[nodiscard]] const result<aabb<S, d3>>& box() const { return box_; }
  [[nodiscard]] mesh_view<S, d3, height_geometry> view() const {
    return {this, placement_ ? &*placement_ : nullptr};
  }

  /// Takes them row after row.
  void set_heights(const cell_range<2>& points, const S* next) {
    points.each([&](const cell& at) { heights_[point_number(at)] = *next++; });
    cell_range<2> changed;
    for (std::size_t k = 0; k < 2; ++k) {
      changed.low[k] = std::max(points.low[k] - 1, 0);
      changed.high[k] = std::min(points.high[k], cells_.counts()[k]);
    }
    refit(changed);
  }

  template <class IsFilled>
  void fill(const cell_range<2>& range, const IsFilled& is_filled) {
    cells_.fill(range, is_filled);
    refit(range);
  }

  /// Whether `test(index, corners)` holds for a triangle in the window, which it may shrink.
  template <class Test>
  bool any_in(const std::optional<aabb<S, d3>>& window, const Test& test) const {
    const auto& places = placement_ ? rounded_lines_ : cells_.lines();
    auto seen = window;
    auto range = cells_.touching(seen, places);
    return range.any([&](const cell& at) {
      if (!cells_.is_filled(at)) return false;
      return any_half(at, [&](std::uint32_t index, const corner_list& own) {
        const auto &a = own[0].y, &b = own[1].y, &c = own[2].y;
        if (seen && (less(greater(greater(a, b), c), seen->min().y) ||
                     less(seen->max().y, lesser(lesser(a, b), c)))) {
          return false;
        }
        if (test(index, own)) return true;
        if (window != seen) range = cells_.touching(seen = window, places);
        return false;
      });
    });
  }

  // The rest is what a `mesh_view` asks for.

  [[nodiscard]] const height_geometry& hierarchy() const { return *this; }

  [[nodiscard]] corner_list corners(std::uint32_t index) const {
    return half_of(cells_.cell_of(index / 2), index % 2 != 0);
  }

  template <class NodeTest, class Visit>
  bool walk_corners(const NodeTest& test, const double& limit, const Visit& visit) const {
    const auto describe = [&](const cell_block<2>& block, mesh_node<3>& node, unsigned lane) {
      const height_range range = range_of(block);
      if (range.is_empty()) return false;
      node.ends[2][lane] = frame.stored(1, rough(range.low))[0];
      node.ends[3][lane] = frame.stored(1, rough(range.high))[1];
      return true;
    };
    return cells_.walk(ranges_.root(), test, limit, describe,
                       [&](const cell& at) { return any_half(at, visit); });
  }

  template <class NodeTest, class Visit>
  bool walk(const NodeTest& test, const double& limit, const Visit& visit) const {
    return walk_corners(test, limit,
                        [&](std::uint32_t index, const corner_list&) { return visit(index); });
  }

  template <class NodeTest, class Visit>
  bool in_order(const NodeTest& test, const Visit& visit) const {
    const auto flags = cells_.flags();
    const auto scan = [&](std::uint64_t first) {
      for (auto i = static_cast<std::uint32_t>(first); i < 2 * flags.size(); ++i) {
        if (flags[i / 2] != 0 && visit(i)) return true;
      }
      return false;
    };
    return broad::any_in_order(
        2 * flags.size(), 0, [](std::uint32_t index) { return index; },
        [&](const auto& found) { walk(test, 1.0, found); }, visit, scan);
  }

 private:
  struct height_range {
    S low{1};
    S high{0};

    [[nodiscard]] bool is_empty() const { return less(high, low); }
    void add(const height_range& other) {
      if (other.is_empty()) return;
      *this = is_empty() ? other : height_range{lesser(low, other.low), greater(high, other.high)};
    }
  };

  height_geometry(std::vector<S> heights, typename plan::line_lists lines,
                  const vec<S, d2>& spacing, const vec<S, d2>& origin)
      : heights_(std::move(heights)),
        cells_(std::move(lines)),
        ranges_(cells_.counts()),
        spacing_(spacing),
        origin_(origin) {}

  static result<typename plan::line_lists> lines_of(const cell& counts, const vec<S, d2>& spacing,
                                                    const vec<S, d2>& origin) {
    auto x = even_steps(origin.x, spacing.x, counts[0]);
    if (!x) return x.error();
    auto z = even_steps(origin.y, spacing.y, counts[1]);
    if (!z) return z.error();
    return typename plan::line_lists{*std::move(x), *std::move(z)};
  }

  /// For lines that are whole numbers.
  [[nodiscard]] measured<S> world_line(std::size_t k, int i, rounding mode) const {
    return measure<S>(
        [&](auto lift) { return lift(origin_[k]) + lift(cells_.line(k, i)) * lift(spacing_[k]); },
        mode);
  }

  [[nodiscard]] std::size_t point_number(const cell& at) const {
    return cell_number(at, {cells_.counts()[0] + 1, 0});
  }

  [[nodiscard]] corner_list half_of(const cell& at, bool second) const {
    const auto point = [&](int column, int row) {
      return V{cells_.line(0, column), heights_[point_number({column, row})], cells_.line(1, row)};
    };
    const auto [i, j] = at;
    if (second) return {point(i + 1, j), point(i, j + 1), point(i + 1, j + 1)};
    return {point(i, j), point(i, j + 1), point(i + 1, j)};
  }

  template <class Test>
  bool any_half(const cell& at, const Test& test) const {
    const std::uint32_t first = 2 * cells_.number(at);
    for (std::uint32_t half = 0; half < 2; ++half) {
      if (test(first + half, half_of(at, half != 0))) return true;
    }
    return false;
  }

  [[nodiscard]] auto cell_heights() const {
    return [this](const cell& at) -> height_range {
      if (!cells_.is_filled(at)) return {};
      const S* a = &heights_[point_number(at)];
      const S* b = a + cells_.counts()[0] + 1;
      return {lesser(lesser(a[0], a[1]), lesser(b[0], b[1])),
              greater(greater(a[0], a[1]), greater(b[0], b[1]))};
    };
  }

  [[nodiscard]] height_range range_of(const cell_block<2>& block) const {
    return ranges_.at(block, cell_heights());
  }

  void refit(const cell_range<2>& changed) {
    ranges_.update(changed, cell_heights());
    const height_range all = range_of(ranges_.root());
    frame = cells_.frame();
    frame.fit(1, rough(lesser(all.low, all.high)), rough(all.high));
    if (placement_) placement_->roughly = frame.placed(placement_->frame, placement_->scale);
    box_ = errc::too_few_vertices;
    if (all.is_empty()) return;
    const auto corner = [&](const cell& at, const S& height, rounding mode) {
      const auto line = [&](std::size_t k) {
        return placement_ ? world_line(k, at[k], mode).value : cells_.line(k, at[k]);
      };
      return V{line(0), height, line(1)};
    };
    box_ = aabb<S, d3>::from_min_max(corner(cells_.filled().low, all.low, rounding::down),
                                     corner(cells_.filled().high, all.high, rounding::up));
  }

  std::vector<S> heights_;
  plan cells_;
  block_pyramid<height_range, 2, 2> ranges_;
  vec<S, d2> spacing_;
  vec<S, d2> origin_;
  std::optional<mesh_placement<S, d3>> placement_;
  /// With a placement: where the lines are in the world.
  typename plan::line_lists rounded_lines_;
  result<aabb<S, d3>> box_ = errc::too_few_vertices;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
