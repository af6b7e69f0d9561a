// An object's string of bits: the binary digits of its centre, axes interleaved, then its key.
//
// This is Morton order on an unbounded grid, with two changes. A centre has no digits far below
// the object's width on that axis, so long objects are parted only across. And each place has one
// more digit, set for objects of that size, so large ones branch off early and widen few boxes.
#pragma once

#include <graze/scene/tree/cover.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

inline constexpr int key_ranks = 64;

constexpr std::uint32_t key_bit(std::uint64_t key, int rank) {
  return static_cast<std::uint32_t>(key >> rank) & 1U;
}

/// -1 for equal keys.
constexpr int key_parting(std::uint64_t a, std::uint64_t b) {
  return key_ranks - 1 - std::countl_zero(a ^ b);
}

/// A digit's place is the biased exponent of its value.
constexpr int place_of(std::uint64_t bits) { return static_cast<int>(bits >> 52) & 0x7FF; }
constexpr int place_of(double x) { return place_of(std::bit_cast<std::uint64_t>(x)); }

template <std::size_t N>
class address {
 public:
  address() = default;

  address(const cover<N>& box, std::uint64_t key) : key_(key) {
    for (std::size_t k = 0; k < N; ++k) {
      const double low = std::clamp(box.low(k), -most, most);
      const double high = std::clamp(box.high(k), -most, most);
      const int width = place_of(std::max(high - low, least));
      const auto center = std::bit_cast<std::uint64_t>((low + high) / 2);
      const int dropped = std::max(52 - (place_of(center) - (width - 1)), 0);
      center_[k] = dropped > 52 ? 0 : center >> dropped << dropped;
      size_ = std::max(size_, width);
    }
  }

  [[nodiscard]] std::uint32_t bit(int rank) const {
    if (rank < key_ranks) return key_bit(key_, rank);
    const int place = (rank - key_ranks) / 4;
    const auto digit = static_cast<std::size_t>(rank % 4);
    if (digit >= N) return size_ == place ? 1 : 0;
    if (place == sign_place) return key_bit(center_[digit], 63);
    const int depth = place_of(center_[digit]) - place;
    if (depth <= 0 || depth > 52) return depth == 0 ? 1 : 0;
    return key_bit(center_[digit], 52 - depth);
  }

  /// The highest rank at which they differ, or -1.
  [[nodiscard]] int parting(const address& other) const {
    int rank = key_parting(key_, other.key_);
    if (size_ != other.size_) rank = rank_of(std::max(size_, other.size_), 3);
    for (std::size_t k = 0; k < N; ++k) {
      const int bit = key_parting(center_[k], other.center_[k]);
      if (bit < 0) continue;
      const int lead = std::max(place_of(center_[k]), place_of(other.center_[k]));
      const int place = bit == 63 ? sign_place : lead - std::max(52 - bit, 0);
      rank = std::max(rank, rank_of(place, static_cast<int>(k)));
    }
    return rank;
  }

  friend bool operator<(const address& a, const address& b) {
    const int rank = a.parting(b);
    return rank >= 0 && b.bit(rank) != 0;
  }

 private:
  static constexpr int sign_place = 0x7FF;
  static constexpr int rank_of(int place, int digit) { return key_ranks + 4 * place + digit; }

  std::array<std::uint64_t, N> center_{};
  std::uint64_t key_ = 0;
  int size_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
