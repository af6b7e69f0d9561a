// A block's bits as a list of indices, four bits at a time and with no branch. A loop over the set
// bits takes longer than the sieve does where many items hit.
#pragma once

#include <graze/scene/batch/image.hpp>
#include <graze/scene/batch/lanes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::sieve {

using four_indices = std::array<std::size_t, 4>;

/// For each value of four bits, the places of those that are set.
alignas(32) inline constexpr auto set_places = [] {
  std::array<four_indices, 16> all{};
  for (unsigned bits = 0; bits < 16; ++bits) {
    std::size_t count = 0;
    for (std::size_t place = 0; place < 4; ++place) {
      if ((bits >> place & 1U) != 0) all[bits][count++] = place;
    }
  }
  return all;
}();

inline void store_sums(std::size_t* out, const four_indices& places, std::size_t first) {
#if defined(GRAZE_LANES_AVX2) || defined(GRAZE_LANES_SSE2) || defined(GRAZE_LANES_NEON)
  constexpr std::size_t width = std::min(sizeof(lanes), sizeof places);
  using index_lanes = std::size_t __attribute__((vector_size(width)));
#else
  using index_lanes = std::size_t;
#endif
  GRAZE_UNROLL
  for (std::size_t k = 0; k < 4; k += sizeof(index_lanes) / sizeof first) {
    index_lanes sums{};
    std::memcpy(&sums, &places[k], sizeof sums);
    sums += first;
    std::memcpy(out + k, &sums, sizeof sums);
  }
}

inline constexpr std::size_t listing_room = block_size + 4;

/// Writes `first` plus the place of each set bit, and returns how many; or zero, if they are so few
/// that the loop is quicker. It needs `listing_room`, but leaves what follows its results as it
/// was.
inline std::size_t list_bits(std::size_t first, std::uint32_t bits, std::size_t* out) {
  // `std::popcount` is a call on plain x86-64, and the count of each four is needed anyway.
  const std::uint32_t twos = bits - (bits >> 1 & 0x55555555U);
  const std::uint32_t fours = (twos & 0x33333333U) + (twos >> 2 & 0x33333333U);
  const std::size_t count = ((fours + (fours >> 4)) & 0x0f0f0f0fU) * 0x01010101U >> 24;
  if (count < 6) return 0;
  std::array<std::byte, sizeof(four_indices)> after{};
  std::memcpy(&after, out + count, sizeof after);
  GRAZE_UNROLL
  for (std::size_t place = 0; place < block_size; place += 4) {
    store_sums(out, set_places[bits >> place & 15U], first + place);
    out += fours >> place & 15U;
  }
  std::memcpy(out, &after, sizeof after);
  return count;
}

}  // namespace GRAZE_PER_TARGET::detail::sieve

GRAZE_PRECISE_END
