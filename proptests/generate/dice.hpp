#pragma once

#include "data/format.hpp"

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace graze::harness {

/// SplitMix64. The standard distributions would give other cases with another standard library.
class dice {
 public:
  explicit dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }

  /// Both ends included.
  long between(long low, long high) {
    return low + static_cast<long>(below(static_cast<std::size_t>(high - low + 1)));
  }

  template <class List>
  auto pick(const List& list) {
    return *(list.begin() + static_cast<std::ptrdiff_t>(below(list.size())));
  }
  exact among(std::initializer_list<exact> list) { return pick(list); }

  /// In [-1, 1), with 64 bits.
  exact signed_fraction() {
    const std::uint64_t bits = next();
    const exact high{static_cast<std::int32_t>(bits >> 32)};
    return ((high << 32) + static_cast<std::uint32_t>(bits)) >> 63;
  }

 private:
  std::uint64_t state_;
};

}  // namespace graze::harness
