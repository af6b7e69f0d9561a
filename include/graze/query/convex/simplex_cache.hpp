// What a `warm_start` holds.
#pragma once

#include <graze/concepts/target.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace graze {

/// The slowest stage that a query needed. The answer is the same whichever it is.
enum class settled_by : unsigned char {
  /// Doubles with an error bound.
  filter,
  /// Enclosures of 128 bits.
  refined,
  /// Exact numbers, for a tie.
  exact,
  /// The exact search, since no proposal could be confirmed.
  search,
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// A vertex of each core, and so their difference b - a.
using vertex_ids = std::array<int, 2>;

/// The corners that the clipper found on two small faces.
struct clip_cache {
  static constexpr int most_corners = 4;

  /// That of the faces, or 0 for none.
  std::uint64_t signature = 0;
  std::array<std::array<std::uint8_t, 3>, 2 * std::size_t{most_corners}> ranks{};
  std::size_t size = 0;

  [[nodiscard]] constexpr std::array<int, 3> rank(std::size_t k) const {
    return {ranks[k][0], ranks[k][1], ranks[k][2]};
  }

  constexpr void add(const std::array<int, 3>& rank) {
    for (std::size_t i = 0; i < 3; ++i) ranks[size][i] = static_cast<std::uint8_t>(rank[i]);
    ++size;
  }
};

/// Where GJK ended, and the clipper.
struct simplex_cache {
  std::array<vertex_ids, 4> ids{};
  std::size_t size = 0;
  /// It stopped early, at a plane between the shapes with this normal.
  bool is_parted = false;
  std::array<double, 3> normal{};
  clip_cache overlap;
  settled_by stage = settled_by::filter;
};

}  // namespace GRAZE_PER_TARGET::detail
