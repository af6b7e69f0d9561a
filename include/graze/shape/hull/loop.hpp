// The hull of points in a plane, by Andrew's monotone chain.
#pragma once

#include <graze/shape/hull/topology.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET::detail {

/// The corners among `sorted`, distinct points in lexicographic order: from the first, and in the
/// direction in which `turn` is positive.
template <std::invocable<std::uint32_t, std::uint32_t, std::uint32_t> Turn>
index_list boundary_loop(const index_list& sorted, const Turn& turn) {
  if (sorted.size() <= 2) return sorted;
  index_list loop;
  const auto add_chain = [&](auto next, const auto& end) {
    const std::size_t start = loop.size();
    for (; next != end; ++next) {
      while (loop.size() >= start + 2 && turn(loop[loop.size() - 2], loop.back(), *next) <= 0) {
        loop.pop_back();
      }
      loop.push_back(*next);
    }
    loop.pop_back();  // The other chain starts there.
  };
  add_chain(sorted.begin(), sorted.end());
  add_chain(sorted.rbegin(), sorted.rend());
  return loop;
}

}  // namespace GRAZE_PER_TARGET::detail
