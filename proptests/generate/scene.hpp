// What one run of a property is given.
#pragma once

#include "generate/dice.hpp"
#include "reference/coords.hpp"
#include "table/table.hpp"

#include <array>
#include <cstddef>
#include <vector>

namespace graze::harness {

struct scene {
  value a;
  value b;
  /// Of a.
  value motion;
  /// A translation and a rotation, for the laws.
  value shift;
  value turn;

  [[nodiscard]] std::size_t dimension() const { return motion.size(); }
};

/// One entry of the pair table.
struct cell {
  const schema* a;
  const schema* b;
  std::size_t dimension;
};

/// Every ordered pair of shapes.
std::vector<cell> pair_table(std::size_t dimension);

/// The first three are spreads of a palette. In the last, b lies where a decision changes, or one
/// raw unit to either side of that.
enum class regime : unsigned char { uniform, magnitudes, lattice, boundary };

inline constexpr std::array regimes{regime::uniform, regime::magnitudes, regime::lattice,
                                    regime::boundary};

const char* name_of(regime style);

/// `in` must be exact: its factories and decisions guide the search.
scene draw_scene(const cell& pair, regime style, const scalar& in, dice& roll);

/// Simpler scenes, the boldest first. Not all of them are valid.
std::vector<scene> shrinks_of(const scene& given, const format& numbers);

/// The bits that it takes to write. Every shrink has fewer.
std::size_t complexity(const scene& given);

}  // namespace graze::harness
