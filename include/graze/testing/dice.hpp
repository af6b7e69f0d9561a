#pragma once

#include <graze/concepts/target.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace GRAZE_PER_TARGET::detail::gen {

/// SplitMix64. The standard distributions would give other cases with another standard library.
class dice {
 public:
  explicit dice(std::uint64_t seed) : state_(seed) {}

  /// A sequence of its own for each name.
  dice(std::uint64_t seed, std::string_view name) : state_(seed) {
    for (const char c : name) state_ = dice{state_ + static_cast<unsigned char>(c)}.next();
  }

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
  const auto& pick(const List& list) {
    return *(list.begin() + static_cast<std::ptrdiff_t>(below(list.size())));
  }

 private:
  std::uint64_t state_;
};

}  // namespace GRAZE_PER_TARGET::detail::gen
