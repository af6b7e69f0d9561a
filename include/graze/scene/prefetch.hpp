// A search of a large tree mostly waits for memory, and loads that start together wait only once.
#pragma once

#include <graze/number/config.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

inline constexpr std::size_t cache_line = 64;

/// Starts to load `bytes` from the object's address on. They must lie in one array.
template <class T>
void prefetch([[maybe_unused]] const T& object, [[maybe_unused]] std::size_t bytes = sizeof(T)) {
#ifdef __GNUC__
  const auto* first = reinterpret_cast<const char*>(&object);
  GRAZE_UNROLL
  for (std::size_t at = 0; at < bytes; at += cache_line) __builtin_prefetch(first + at);
  if constexpr (alignof(T) < cache_line) __builtin_prefetch(first + bytes - 1);
  // GCC would drop a call that does nothing but prefetch.
  asm volatile("");
#endif
}

}  // namespace GRAZE_PER_TARGET::detail
