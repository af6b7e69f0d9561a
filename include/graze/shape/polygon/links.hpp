// Which edge follows which. Where rings touch, several edges start in one place, and solid and open
// wedges alternate round it. Edges are joined so that each pair bounds one wedge.
#pragma once

#include <graze/shape/hull/build.hpp>
#include <graze/shape/polygon/edges.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// A side of an edge. A polygon's solid is on the left.
enum class hand : unsigned char { left, right };

/// An edge's neighbours round the wedges on its left, and on its right.
struct edge_links {
  std::array<std::uint32_t, 2> next{};
  std::array<std::uint32_t, 2> previous{};
};

/// Edge i runs from `points[edges[i][0]]` to `points[edges[i][1]]`. Empty if they do not form
/// loops.
template <Scalar S>
std::vector<edge_links> link_edges(std::span<const vec<S, d2>> points,
                                   std::span<const std::array<std::uint32_t, 2>> edges) {
  // End 2i is edge i's start, and end 2i + 1 its finish.
  const auto at = [&](std::uint32_t end) -> const auto& { return points[edges[end / 2][end % 2]]; };
  const auto order = [&](std::uint32_t i, std::uint32_t j) { return compare(at(i), at(j)); };
  const auto clockwise_of = [&](std::uint32_t i, std::uint32_t j) {
    const int half = order(i, i ^ 1U);
    return half != order(j, j ^ 1U) ? half < 0 : turn_at(at(i), at(i ^ 1U), at(j ^ 1U)) > 0;
  };
  index_list ends = sorted_indices(2 * edges.size(), order);
  std::vector<edge_links> out(edges.size());
  std::array<index_list, 2> ways;
  for (auto first = ends.begin(), last = first; first != ends.end(); first = last) {
    last = std::find_if(first + 1, ends.end(), [&](auto end) { return order(*first, end) != 0; });
    // A heap sort stays in bounds even if a `plain` scalar contradicts itself.
    if (last - first > 2) std::partial_sort(first, last, last, clockwise_of);
    for (index_list& list : ways) list.clear();
    for (auto end = first; end != last; ++end) ways[*end % 2].push_back(*end / 2);
    const auto& [leaving, arriving] = ways;
    const std::size_t count = leaving.size();
    if (count != arriving.size()) return {};
    for (std::size_t k = 0; k < count; ++k) {
      for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t before = arriving[(k + *first % 2 + count - side) % count];
        out[leaving[k]].previous[side] = before;
        out[before].next[side] = leaving[k];
      }
    }
  }
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail
