// A tree beside a sorted map of the same objects, which a plain scan can answer from.
#pragma once

#include <graze/scene/tree.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "world.hpp"

namespace graze::scenes {

using keys = std::vector<std::uint64_t>;

template <SceneObject T>
struct mirror {
  dynamic_tree<T> tree;
  std::map<std::uint64_t, T> objects;

  /// Inserts, moves and removes, toward `size` objects.
  template <class Make>
  void edit(reference::dice& roll, std::size_t size, int edits, const Make& make) {
    for (int i = 0; i < edits; ++i) {
      if (roll.bits() % (2 * size) >= objects.size()) {
        const std::uint64_t key = roll.one_in(2) ? roll.limb() : roll.bits() % 256;
        const T object = make();
        ASSERT_EQ(tree.try_insert(key, object).has_value(), objects.emplace(key, object).second);
        continue;
      }
      const auto at = std::next(objects.begin(), roll.between(1, int(objects.size())) - 1);
      const tree_handle handle = tree.find(at->first).value_or(tree_handle{});
      ASSERT_TRUE(tree[handle] == at->second);
      if (roll.one_in(2)) {
        tree.move(handle, at->second = make());
      } else {
        tree.remove(handle);
        objects.erase(at);
      }
    }
    ASSERT_EQ(tree.size(), objects.size());
  }

  template <class Test>
  [[nodiscard]] keys scan(const Test& test) const {
    keys out;
    for (const auto& [key, object] : objects) {
      if (detail::broad::unwrap(object, test)) out.push_back(key);
    }
    return out;
  }

  /// The objects for which `rank` has a value, by that value and then by key.
  template <class Rank>
  [[nodiscard]] keys scan_ranked(const Rank& rank) const {
    using value = decltype(detail::broad::unwrap(objects.begin()->second, rank));
    std::multimap<value, std::uint64_t> sorted;
    for (const auto& [key, object] : objects) {
      if (const value found = detail::broad::unwrap(object, rank)) sorted.emplace(found, key);
    }
    keys out;
    for (const auto& next : sorted) out.push_back(next.second);
    return out;
  }
};

inline std::uint64_t key_of(const tree_handle& handle) { return handle.key(); }
inline std::uint64_t key_of(std::size_t index) { return index; }
inline std::uint64_t key_of(const auto& item) {
  if constexpr (requires { item.index; }) {
    return item.index;
  } else {
    return item.handle.key();
  }
}

inline void expect_start(const keys& found, listing done, const keys& wanted, std::size_t size,
                         bool cut_short) {
  EXPECT_EQ(found, keys(wanted.begin(), wanted.begin() + static_cast<std::ptrdiff_t>(size)));
  EXPECT_EQ(done.size, size);
  EXPECT_EQ(done.cut_short, cut_short);
}

/// `query(out)` lists `wanted`: to spans that are long enough and too short, and to callbacks.
template <class Item, class Query>
void expect_list(const keys& wanted, const Query& query) {
  for (const std::size_t room : {wanted.size(), wanted.size() / 2}) {
    std::vector<Item> items(room);
    const listing done = query(std::span{items});
    keys found;
    for (std::size_t i = 0; i < done.size; ++i) found.push_back(key_of(items[i]));
    expect_start(found, done, wanted, room, room < wanted.size());

    found.clear();
    const listing called = query([&](const Item& item) {
      found.push_back(key_of(item));
      return found.size() <= room;
    });
    expect_start(found, called, wanted, std::min(room + 1, wanted.size()), room < wanted.size());
  }
}

template <class Item>
void expect_first(const keys& wanted, const std::optional<Item>& found) {
  ASSERT_EQ(found.has_value(), !wanted.empty());
  if (found) {
    EXPECT_EQ(key_of(*found), wanted[0]);
  }
}

/// Neither outcome may be rare.
struct tally {
  std::size_t yes = 0;
  std::size_t all = 0;

  void add(std::size_t hits, std::size_t tries) {
    yes += hits;
    all += tries;
  }
  void expect_mixed() const {
    EXPECT_GT(yes * 25, all) << yes << " of " << all;
    EXPECT_GT((all - yes) * 10, all) << yes << " of " << all;
  }
};

}  // namespace graze::scenes
