// Covers the opaque texels of a sprite with a few boxes.
//
// Three covers compete: the best bands of rows and the best bands of columns, each found by dynamic
// programming, and repeated cuts along either axis, which suit holes and separate blobs.
#pragma once

#include <graze/scalar/cast.hpp>
#include <graze/shape/proxy.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace graze {

/// One byte of alpha for each texel, row after row. Texel (x, y) is the square from (x, y) to
/// (x + 1, y + 1).
struct alpha_mask {
  std::span<const std::uint8_t> alpha;
  std::size_t width = 0;
  std::size_t height = 0;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// Texels from `low` up to `high`; none at first.
struct texel_box {
  static constexpr std::size_t unset = std::numeric_limits<std::size_t>::max();
  std::array<std::size_t, 2> low{unset, unset};
  std::array<std::size_t, 2> high{};

  [[nodiscard]] std::size_t area() const {
    return high[0] == 0 ? 0 : (high[0] - low[0]) * (high[1] - low[1]);
  }

  void include(const texel_box& other) {
    for (std::size_t k = 0; k < 2; ++k) {
      low[k] = std::min(low[k], other.low[k]);
      high[k] = std::max(high[k], other.high[k]);
    }
  }
};

/// A template, so that only a program that packs compiles it.
template <class Box>
class mask_packer {
  using texel_cover = std::vector<Box>;

 public:
  mask_packer(const alpha_mask& mask, std::uint8_t threshold, std::size_t count)
      : mask_(mask), threshold_(threshold), count_(count) {}

  /// The least area wins, then the fewest boxes, then rows, columns and cuts in that order.
  [[nodiscard]] texel_cover best() const {
    Box all;
    for (const line& row : lines_of({{0, 0}, {mask_.width, mask_.height}}, 1)) all.include(row.box);
    if (all.area() == 0) return {};
    const std::array covers{bands(all, 1), bands(all, 0), cuts(all)};
    return *std::min_element(covers.begin(), covers.end(), [](const auto& a, const auto& b) {
      return std::pair{area_of(a), a.size()} < std::pair{area_of(b), b.size()};
    });
  }

 private:
  /// The opaque texels of one row or column.
  struct line {
    Box box;
    std::size_t opaque = 0;
  };

  /// What it saves; and, to choose among cuts that save nothing yet, how sharply the lines differ.
  struct cut {
    std::pair<std::size_t, std::size_t> merit{};
    std::array<Box, 2> parts{};
  };

  static std::size_t area_of(const texel_cover& cover) {
    std::size_t total = 0;
    for (const Box& box : cover) total += box.area();
    return total;
  }

  /// Those that have opaque texels, in order along `axis`.
  [[nodiscard]] std::vector<line> lines_of(const Box& region, std::size_t axis) const {
    std::vector<line> out(region.high[axis] - region.low[axis]);
    for (std::size_t y = region.low[1]; y < region.high[1]; ++y) {
      for (std::size_t x = region.low[0]; x < region.high[0]; ++x) {
        if (mask_.alpha[y * mask_.width + x] <= threshold_) continue;
        line& own = out[(axis == 0 ? x : y) - region.low[axis]];
        own.box.include({{x, y}, {x + 1, y + 1}});
        ++own.opaque;
      }
    }
    std::erase_if(out, [](const line& own) { return own.opaque == 0; });
    return out;
  }

  [[nodiscard]] texel_cover bands(const Box& all, std::size_t axis) const {
    const std::vector<line> lines = lines_of(all, axis);
    const std::size_t n = lines.size();
    // With one more band each round: the least area for the first j lines, and its last band's
    // start.
    std::vector least(n + 1, Box::unset);
    least[0] = 0;
    std::vector<decltype(least)> starts;
    while (starts.size() < std::min(count_, n)) {
      auto& start = starts.emplace_back(n + 1, Box::unset);
      for (std::size_t j = n; j > 0; --j) {
        Box band;
        for (std::size_t i = j; i-- > 0 && band.area() < least[j];) {
          band.include(lines[i].box);
          if (least[i] == Box::unset || least[i] + band.area() >= least[j]) continue;
          least[j] = least[i] + band.area();
          start[j] = i;
        }
      }
    }
    texel_cover out;
    for (std::size_t j = n; j > 0; starts.pop_back()) {
      const std::size_t start = starts.back()[j];
      if (start == Box::unset) continue;
      out.emplace_back();
      while (j > start) out.back().include(lines[--j].box);
    }
    std::reverse(out.begin(), out.end());
    return out;
  }

  [[nodiscard]] cut best_cut(const Box& box) const {
    cut best;
    for (const std::size_t axis : {std::size_t{1}, std::size_t{0}}) {
      const std::vector<line> lines = lines_of(box, axis);
      std::vector<Box> rest(lines.size() + 1);
      for (std::size_t i = lines.size(); i-- > 0;) (rest[i] = rest[i + 1]).include(lines[i].box);
      Box passed;
      for (std::size_t i = 1; i < lines.size(); ++i) {
        passed.include(lines[i - 1].box);
        const auto [fewer, more] = std::minmax(lines[i - 1].opaque, lines[i].opaque);
        const std::pair merit{box.area() - passed.area() - rest[i].area(), more - fewer};
        if (merit > best.merit) best = {merit, {passed, rest[i]}};
      }
    }
    return best;
  }

  [[nodiscard]] texel_cover cuts(const Box& all) const {
    texel_cover boxes{all};
    texel_cover kept = boxes;
    std::vector<cut> offers{best_cut(all)};
    while (boxes.size() < count_) {
      const auto at =
          std::max_element(offers.begin(), offers.end(),
                           [](const cut& a, const cut& b) { return a.merit < b.merit; });
      const cut taken = *at;
      if (taken.merit == cut{}.merit) break;
      boxes[static_cast<std::size_t>(at - offers.begin())] = taken.parts[0];
      boxes.push_back(taken.parts[1]);
      *at = best_cut(taken.parts[0]);
      offers.push_back(best_cut(taken.parts[1]));
      if (taken.merit.first > 0) kept = boxes;
    }
    return kept;
  }

  alpha_mask mask_;
  std::uint8_t threshold_;
  std::size_t count_;
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// At most `count` boxes, which do not overlap, over every texel whose alpha is above `threshold`.
/// No `count` bands of rows or of columns, equal or not, have less area.
///
/// Errors: `zero_size` for a count of 0; `out_of_range` if the bytes are not width·height, or S
/// cannot hold every coordinate.
template <Scalar S>
result<proxy<S>> try_pack_proxy(const alpha_mask& mask, std::uint8_t threshold = 0,
                                std::size_t count = 16) {
  if (count == 0) return errc::zero_size;
  const std::size_t longest = std::max(mask.width, mask.height);
  if (longest > std::numeric_limits<int>::max() ||
      std::uint64_t{mask.width} * mask.height != mask.alpha.size()) {
    return errc::out_of_range;
  }
  if (mask.alpha.empty()) return proxy<S>{};
  // Spacing only grows with size, so the last two coordinates speak for all.
  for (const std::size_t last : {longest - 1, longest}) {
    const auto coordinate = static_cast<double>(last);
    const result<S> held = try_scalar_cast<S>(coordinate);
    if (!held || scalar_cast<double>(*held) != coordinate) return errc::out_of_range;
  }
  const auto place = [](const std::array<std::size_t, 2>& at) {
    return vec<S, d2>{S(static_cast<int>(at[0])), S(static_cast<int>(at[1]))};
  };
  std::vector<aabb<S, d2>> boxes;
  for (const detail::texel_box& box :
       detail::mask_packer<detail::texel_box>{mask, threshold, count}.best()) {
    boxes.push_back(aabb<S, d2>::from_min_max(place(box.low), place(box.high)));
  }
  return proxy<S>(boxes);
}

template <Scalar S>
proxy<S> pack_proxy(const alpha_mask& mask, std::uint8_t threshold = 0, std::size_t count = 16) {
  return try_pack_proxy<S>(mask, threshold, count).value();
}

}  // namespace graze

GRAZE_PRECISE_END
