// Builds a mesh's tree from the top, by the surface area heuristic over bins of centres.
#pragma once

#include <graze/scene/mesh/hierarchy.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace graze {

/// Three numbers of vertices.
using triangle_indices = std::array<std::uint32_t, 3>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <std::size_t N>
class hierarchy_builder {
  using tree = mesh_hierarchy<N>;
  using node = mesh_node<N>;

 public:
  struct product {
    tree made;
    /// For each copy of a vertex that the nodes count on, the vertex's number.
    std::vector<std::uint32_t> originals;
  };

  /// `points` are the vertices, roughly.
  static product build(std::span<const rough_vec<N>> points,
                       std::span<const triangle_indices> faces) {
    hierarchy_builder self{faces};
    const rough_frame<N> frame = self.out_.frame = frame_for(points);
    std::vector<item> items(faces.size());
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
      items[i].index = i;
      for (const std::uint32_t corner : faces[i]) items[i].box.add(around(points[corner], frame));
    }
    self.out_.slot_of.resize(faces.size());
    self.add_trunk(part_of(items), 0);
    for (const auto& [slot, own] : self.twigs_) self.add_twig(slot, own);
    self.out_.nodes.shrink_to_fit();
    return {std::move(self.out_), std::move(self.originals_)};
  }

 private:
  /// The most triangles in a bunch. A byte can count the corners of four bunches.
  static constexpr std::size_t bunch_size = 16;
  /// The most nodes above the bunches that are loaded together.
  static constexpr std::size_t row_size = 12;

  explicit hierarchy_builder(std::span<const triangle_indices> faces) : faces_(faces) {}

  /// Stored coordinates lie within ±2, so it starts empty.
  struct extent {
    std::array<float, N> low = filled(4);
    std::array<float, N> high = filled(-4);

    static constexpr std::array<float, N> filled(float x) {
      std::array<float, N> out{};
      out.fill(x);
      return out;
    }
    void add(const extent& other) {
      for (std::size_t k = 0; k < N; ++k) {
        low[k] = std::min(low[k], other.low[k]);
        high[k] = std::max(high[k], other.high[k]);
      }
    }
    [[nodiscard]] double side(std::size_t k) const { return double{high[k]} - double{low[k]}; }
    [[nodiscard]] double surface() const {
      return N == 2 ? side(0) + side(1) : side(0) * side(1) + (side(0) + side(1)) * side(N - 1);
    }
  };

  struct item {
    extent box;
    std::uint32_t index = 0;

    [[nodiscard]] float middle(std::size_t k) const { return box.low[k] + box.high[k]; }
  };

  struct part {
    std::span<item> items;
    extent box;
    extent middles;
  };

  static rough_frame<N> frame_for(std::span<const rough_vec<N>> points) {
    rough_vec<N> low = points[0];
    rough_vec<N> high = low;
    for (const rough_vec<N>& p : points) {
      for (std::size_t k = 0; k < N; ++k) {
        low[k] = std::min(low[k], p[k]);
        high[k] = std::max(high[k], p[k]);
      }
    }
    return rough_frame<N>::round(low, high);
  }

  static extent around(const rough_vec<N>& p, const rough_frame<N>& frame) {
    extent out;
    for (std::size_t k = 0; k < N; ++k) {
      const auto [low, high] = frame.stored(k, p[k]);
      out.low[k] = low;
      out.high[k] = high;
    }
    return out;
  }

  static part part_of(std::span<item> items) {
    part out{items, {}, {}};
    for (const item& each : items) {
      std::array<float, N> middle{};
      for (std::size_t k = 0; k < N; ++k) middle[k] = each.middle(k);
      out.box.add(each.box);
      out.middles.add({middle, middle});
    }
    return out;
  }

  /// Reorders the items, and returns how many go first; 0 if the centres cannot be told apart.
  static std::size_t cut_by_area(const part& whole, std::size_t axis) {
    constexpr std::size_t bins = 16;
    const double width = whole.middles.side(axis);
    if (width <= 0) return 0;
    const double per_bin = bins / width;
    const auto bin_of = [&](const item& each) {
      const double at = (double{each.middle(axis)} - double{whole.middles.low[axis]}) * per_bin;
      return static_cast<std::size_t>(std::clamp(at, 0.0, bins - 1.0));
    };
    std::array<extent, bins> boxes{};
    std::array<double, bins> counts{};
    for (const item& each : whole.items) {
      const std::size_t bin = bin_of(each);
      boxes[bin].add(each.box);
      ++counts[bin];
    }
    // The cost of a cut before each bin.
    std::array<double, bins> costs{};
    for (const bool rising : {true, false}) {
      extent seen;
      double count = 0;
      for (std::size_t i = 1; i < bins; ++i) {
        const std::size_t bin = rising ? i - 1 : bins - i;
        seen.add(boxes[bin]);
        count += counts[bin];
        costs[rising ? i : bin] += seen.surface() * count;
      }
    }
    const auto best =
        static_cast<std::size_t>(std::min_element(costs.begin() + 1, costs.end()) - costs.begin());
    const auto second = std::partition(whole.items.begin(), whole.items.end(),
                                       [&](const item& each) { return bin_of(each) < best; });
    return static_cast<std::size_t>(second - whole.items.begin()) % whole.items.size();
  }

  static std::array<part, 2> cut(const part& whole, bool evenly) {
    std::size_t axis = 0;
    for (std::size_t k = 1; k < N; ++k) {
      if (whole.middles.side(k) > whole.middles.side(axis)) axis = k;
    }
    const std::span<item> items = whole.items;
    std::size_t first = evenly || items.size() <= 4 * bunch_size ? 0 : cut_by_area(whole, axis);
    if (first == 0) {
      // Whole fours make full nodes, and whole bunches few of them.
      const std::size_t unit = items.size() > bunch_size   ? bunch_size
                               : items.size() > mesh_lanes ? mesh_lanes
                                                           : 1;
      first = (items.size() + unit) / (2 * unit) * unit;
      std::nth_element(
          items.begin(), items.begin() + static_cast<std::ptrdiff_t>(first), items.end(),
          [&](const item& a, const item& b) { return a.middle(axis) < b.middle(axis); });
    }
    return {part_of(items.first(first)), part_of(items.subspan(first))};
  }

  /// Adds a node with boxes but no children yet, and returns what belongs in its lanes.
  std::array<part, mesh_lanes> add_node(const part& whole, bool evenly) {
    std::array<part, mesh_lanes> parts{whole};
    const std::size_t count = whole.items.size();
    for (std::size_t size = 1; size < std::min(mesh_lanes, count); ++size) {
      part& largest = *std::ranges::max_element(std::span{parts}.first(size), {},
                                                [](const part& p) { return p.items.size(); });
      if (largest.items.size() <= mesh_lanes && count > mesh_lanes + 2) break;
      if (largest.items.size() <= bunch_size && count > bunch_size) break;
      const auto halves = cut(largest, evenly);
      largest = halves[0];
      parts[size] = halves[1];
    }
    node& made = out_.nodes.emplace_back();
    for (std::size_t lane = 0; lane < mesh_lanes; ++lane) {
      for (std::size_t k = 0; k < N; ++k) {
        made.ends[2 * k][lane] = parts[lane].box.low[k];
        made.ends[2 * k + 1][lane] = parts[lane].box.high[k];
      }
    }
    return parts;
  }

  [[nodiscard]] std::uint32_t node_count() const {
    return static_cast<std::uint32_t>(out_.nodes.size());
  }

  /// The nodes above the bunches come first, so that those which many rays read lie together.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
  void add_trunk(const part& whole, std::size_t depth) {
    const std::uint32_t self = node_count();
    const auto parts = add_node(whole, depth >= tree::most_uneven_depth);
    std::array<std::uint32_t, mesh_lanes> sizes{};
    for (std::size_t lane = 0; lane < mesh_lanes; ++lane) {
      if (parts[lane].items.size() <= bunch_size) continue;
      const std::uint32_t child = out_.nodes[self].children[lane] = node_count();
      add_trunk(parts[lane], depth + 1);
      sizes[lane] = node_count() - child;
    }
    for (std::uint32_t lane = 0; lane < mesh_lanes; ++lane) {
      if (sizes[lane] == 0 && !parts[lane].items.empty()) {
        twigs_.emplace_back(self * std::uint32_t{mesh_lanes} + lane, parts[lane]);
      } else if (sizes[lane] <= row_size && node_count() - self > row_size) {
        out_.nodes[self].notes[lane][2] = static_cast<std::uint8_t>(sizes[lane]);
      }
    }
  }

  /// Hangs a bunch or a lone triangle on the trunk. Those of one node must come in a row.
  void add_twig(std::uint32_t slot, const part& own) {
    const std::size_t above = slot / mesh_lanes;
    const auto row = static_cast<std::uint32_t>(originals_.size());
    if (std::exchange(last_above_, above) != above) out_.nodes[above].first_copy = row;
    const std::uint32_t first_node = node_count();
    hang(slot, own, row);
    if (own.items.size() == 1) return;
    out_.nodes[above].notes[slot % mesh_lanes] = {
        static_cast<std::uint8_t>(row - out_.nodes[above].first_copy),
        static_cast<std::uint8_t>(originals_.size() - row),
        static_cast<std::uint8_t>(node_count() - first_node)};
  }

  /// The triangles share the copies from number `row` on.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
  void hang(std::uint32_t slot, const part& own, std::uint32_t row) {
    node& above = out_.nodes[slot / mesh_lanes];
    const std::size_t lane = slot % mesh_lanes;
    if (own.items.size() == 1) {
      const std::uint32_t index = own.items[0].index;
      above.children[lane] = node::leaf + index;
      out_.slot_of[index] = slot;
      for (std::size_t k = 0; k < 3; ++k) {
        const auto found = std::find(originals_.begin() + row, originals_.end(), faces_[index][k]);
        above.notes[lane][k] =
            static_cast<std::uint8_t>(found - originals_.begin() - above.first_copy);
        if (found == originals_.end()) originals_.push_back(faces_[index][k]);
      }
    } else if (!own.items.empty()) {
      const std::uint32_t self = above.children[lane] = node_count();
      const std::uint32_t first_copy = above.first_copy;
      const auto parts = add_node(own, true);
      out_.nodes[self].first_copy = first_copy;
      for (std::uint32_t i = 0; i < mesh_lanes; ++i) {
        hang(self * std::uint32_t{mesh_lanes} + i, parts[i], row);
      }
    }
  }

  std::span<const triangle_indices> faces_;
  tree out_;
  std::vector<std::uint32_t> originals_;
  /// What is still to hang on the trunk, and at which slot.
  std::vector<std::pair<std::uint32_t, part>> twigs_;
  std::size_t last_above_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
