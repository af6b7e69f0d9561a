// The leaves that a search finds, in the order of their keys, with no memory to sort them all in.
#pragma once

#include <graze/number/config.hpp>
#include <graze/scene/output.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace GRAZE_PER_TARGET::detail::broad {

/// Keeps the leaves with the least keys from `first` on, and returns how many there were to choose
/// from. Out of line, so that the search's stack is free again when they are visited.
template <class Key, class Search>
GRAZE_NOINLINE std::size_t fill_page(std::span<std::uint32_t> page, const Key& key,
                                     const Search& search, std::uint64_t first) {
  shortlist kept{page, [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); }};
  std::size_t count = 0;
  search([&](std::uint32_t leaf) {
    if (key(leaf) < first) return false;
    ++count;
    kept.offer(leaf);
    return false;
  });
  kept.finish();
  return count;
}

/// Whether `visit(leaf)` holds for one that `search(found)` finds, by rising `key(leaf)` from
/// `first` on. It searches once for each page of leaves. If a look at all `total` of them is
/// quicker, `scan(key)` takes over from that key on.
template <class Key, class Search, class Visit, class Scan>
bool any_in_order(std::size_t total, std::uint64_t first, const Key& key, const Search& search,
                  const Visit& visit, const Scan& scan) {
  std::array<std::uint32_t, 512> page;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (;;) {
    const std::size_t left = fill_page(page, key, search, first);
    for (std::size_t i = 0; i < std::min(left, page.size()); ++i) {
      if (visit(page[i])) return true;
    }
    if (left <= page.size()) return false;
    first = key(page.back()) + std::uint64_t{1};
    if (left / page.size() > total / left) return scan(first);
  }
}

}  // namespace GRAZE_PER_TARGET::detail::broad
