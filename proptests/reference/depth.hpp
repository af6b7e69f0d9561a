#pragma once

#include "reference/region.hpp"

#include <optional>
#include <vector>

namespace graze::harness {

struct exits {
  /// The length of the shortest moves, squared. Zero if the cores do not penetrate.
  exact squared;
  /// If they do, every direction of such a move, of any length.
  std::vector<coords> directions{};
};

/// The shortest moves of b's core that end its penetration of a's; nothing if none does.
/// It tries the normal of every plane that two chords or directions of the cores span.
std::optional<exits> ways_out(const region& a, const region& b);

/// For cores that meet and do not penetrate: the direction in which they are apart once b has moved
/// a little along `move`. Zero if they still meet.
coords way_off(const region& a, const region& b, const coords& move);

}  // namespace graze::harness
