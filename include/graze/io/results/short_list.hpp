#pragma once

#include <graze/io/values.hpp>

#include <vector>

namespace GRAZE_PER_TARGET::detail::io {

/// For a result that keeps a short list in its `storage` and `size`.
template <class T, class Item>
result<T> with_items(T value, const std::vector<Item>& items) {
  if (items.size() > value.storage.size()) return errc::out_of_range;
  for (const Item& item : items) value.storage[value.size++] = item;
  return value;
}

}  // namespace GRAZE_PER_TARGET::detail::io
