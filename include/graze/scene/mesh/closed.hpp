// Whether a surface is closed: every edge borders an even number of triangles.
#pragma once

#include <graze/scene/mesh/build.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// The edges that the faces list an odd number of times, going by index.
template <class Index>
auto unpaired_edges(std::span<const std::array<Index, 3>> faces, std::size_t vertex_count) {
  using edge_indices = std::pair<Index, Index>;
  const auto each_edge = [&](const auto& visit) {
    for (const auto& face : faces) {
      for (std::size_t k = 0; k < 3; ++k) {
        visit(std::min(face[k], face[(k + 1) % 3]), std::max(face[k], face[(k + 1) % 3]));
      }
    }
  };
  std::vector<std::size_t> starts(vertex_count + 1);
  each_edge([&](std::uint32_t low, std::uint32_t) { ++starts[low]; });
  for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
  std::vector<Index> ends(starts.back());
  each_edge([&](std::uint32_t low, std::uint32_t high) { ends[--starts[low]] = high; });

  std::vector<edge_indices> out;
  for (Index low = 0; low < vertex_count; ++low) {
    const auto highs = std::span{ends}.subspan(starts[low], starts[low + 1] - starts[low]);
    std::ranges::sort(highs);
    for (const std::uint32_t high : highs) {
      if (!out.empty() && out.back() == edge_indices{low, high}) {
        out.pop_back();
      } else {
        out.emplace_back(low, high);
      }
    }
  }
  return out;
}

using edge_list = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// From its `unpaired_edges`. Vertices in one place count as one.
template <Scalar S, Dimension D>
bool is_closed_surface(std::span<const vec<S, D>> points, edge_list open) {
  const auto order = [&](std::uint32_t i, std::uint32_t j) {
    return compare(points[i], points[j]);
  };
  std::erase_if(open, [&](const auto& e) { return order(e.first, e.second) == 0; });
  for (auto& [from, to] : open) {
    if (order(from, to) > 0) std::swap(from, to);
  }
  const auto before = [&](const auto& a, const auto& b) {
    const int first = order(a.first, b.first);
    return (first != 0 ? first : order(a.second, b.second)) < 0;
  };
  std::ranges::sort(open, before);
  for (std::size_t i = 0; i < open.size(); i += 2) {
    if (i + 1 == open.size() || before(open[i], open[i + 1])) return false;
  }
  return true;
}

}  // namespace GRAZE_PER_TARGET::detail
