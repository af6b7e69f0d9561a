// What one run of a property is given.
#pragma once

#include "reference/coords.hpp"
#include "table/table.hpp"

#include <graze/testing/dice.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

namespace graze::harness {

using detail::gen::dice;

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

  [[nodiscard]] bool curved() const { return a->traits.curved || b->traits.curved; }
};

/// Every ordered pair of the shapes that the reference knows. They nest only such shapes.
std::vector<cell> pair_table(std::size_t dimension);

/// The other pairs: those with a cylinder or a cone.
std::vector<cell> curved_pairs();

/// All but the last are the spreads of a palette. In the last, b lies where a decision changes, or
/// one raw unit to either side of that.
enum class regime : unsigned char {
  uniform,
  magnitudes,
  ends,
  cluster,
  lattice,
  degenerate,
  boundary
};

/// Those that the properties take in turn.
inline constexpr std::array regimes{regime::uniform, regime::magnitudes, regime::lattice,
                                    regime::boundary};

const char* name_of(regime style);

/// `in` must be exact: its factories and decisions guide the search.
scene draw_scene(const cell& pair, regime style, const scalar& in, dice& roll);

/// Whether the factories of `in` accept every part.
bool is_valid(const scene& given, const scalar& in);

/// The simplest valid scene that shrinking reaches and that still `fails`.
scene shrunk(const scene& given, const scalar& in, const std::function<bool(const scene&)>& fails);

/// The same for the arguments of one query. They need not be valid.
request shrunk(const request& given, const scalar& in,
               const std::function<bool(const request&)>& fails);

/// About the bits that it takes to write.
std::size_t complexity(const scene& given);

}  // namespace graze::harness
