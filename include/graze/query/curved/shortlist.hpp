// What a search in doubles hands to a more precise one: the pairings that may be the best.
#pragma once

#include <graze/query/curved/pairings.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// A normal is worked out again if it comes from a vector or a curvature below this.
inline constexpr double shaky_below = 0x1p-14;

/// More than the error of any other normal's overlap.
inline constexpr double shortlist_margin = 0x1p-20;

struct lead {
  pairing both;
  /// On a ring: a minimum is at t, on the mirrored half if `back`, and Newton's method can go on.
  bool steady = false;
  bool back = false;
  double t = 0;
  /// The minimum is a multiple root, or too near to one to tell.
  bool flat = false;
  double overlap = 0;
  /// The normal is that of a true facet, so the pairing's vertex lies lowest along it.
  bool is_lowest = false;
};

struct shortlist {
  std::array<lead, 32> leads{};
  std::size_t size = 0;
  /// Is known beforehand, and bounds the distance that matters.
  bool shapes_meet = false;
  /// It lists too few, so all pairings need trying.
  bool overflowed = false;
  /// No pairing with a greater overlap or distance matters.
  double ceiling = number::largest_double;
  double limit = number::largest_double;
  /// The shapes without their radii are nearer than this.
  double gap = 0;
  /// Where A was, and the best normal there.
  triple<coarse> shift{};
  triple<coarse> normal{};

  void clear() {
    size = 0;
    overflowed = false;
    ceiling = limit = number::largest_double;
  }

  void add(const lead& found) {
    if (found.overlap > ceiling) return;
    if (size > 0) {
      lead& last = leads[size - 1];
      if (last.both == found.both && !last.steady) {
        last.overlap = least(last.overlap, found.overlap);
        return;
      }
    }
    if (size == leads.size()) prune();
    overflowed = overflowed || size == leads.size();
    if (!overflowed) leads[size++] = found;
  }

  void prune() {
    lead* const first = leads.data();
    const auto is_worse = [&](const lead& x) { return x.overlap > ceiling; };
    size = static_cast<std::size_t>(std::remove_if(first, first + size, is_worse) - first);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
