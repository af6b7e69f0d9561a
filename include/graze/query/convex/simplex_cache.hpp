// What a `warm_start` holds.
#pragma once

#include <graze/concepts/target.hpp>

#include <array>
#include <cstddef>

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

/// From one member of a side to another.
struct edge_id {
  int side = 0;
  int from = 0;
  int to = 0;
};

/// The facet that gave the last contact's normal.
struct facet_cache {
  /// What its numbers mean: for each core, how many vertices it has, and whether as a box. They are
  /// zero if there was no facet.
  std::array<int, 2> numbering{};
  vertex_ids base{};
  std::array<edge_id, 2> edges{};
  std::size_t rank = 0;
  bool reversed = false;
  /// How many contacts go by before a facet is kept again, and how many did last time.
  unsigned char wait = 0, pause = 0;

  /// A pair whose facet keeps changing, or cannot be proved, is tried ever more seldom.
  constexpr void back_off() { wait = pause = static_cast<unsigned char>((2 * pause + 1) % 32); }
};

/// Where GJK ended, and the last contact.
struct simplex_cache {
  std::array<vertex_ids, 4> ids{};
  std::size_t size = 0;
  /// It stopped early, at a plane between the shapes with this normal.
  bool is_parted = false;
  std::array<double, 3> normal{};
  facet_cache facet;
  settled_by stage = settled_by::filter;
};

}  // namespace GRAZE_PER_TARGET::detail
