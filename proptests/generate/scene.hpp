// What one run of a property is given.
#pragma once

#include "reference/coords.hpp"
#include "table/table.hpp"

#include <graze/testing/sampler.hpp>
#include <graze/testing/shrink.hpp>

#include <rapidcheck.h>

#include <array>
#include <cstddef>
#include <vector>

namespace graze::harness {

using detail::gen::least_failing;
using detail::gen::sampler;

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

/// All but the last are the spreads of a palette; a resting b also lies a hair deep in a, or a hair
/// apart. In the last, b lies where a decision changes, or one raw unit to either side of that.
enum class regime : unsigned char {
  uniform,
  magnitudes,
  ends,
  cluster,
  lattice,
  degenerate,
  resting,
  boundary
};

/// Those that the properties take in turn.
inline constexpr std::array regimes{regime::uniform, regime::magnitudes, regime::lattice,
                                    regime::resting, regime::boundary};

const char* name_of(regime style);

/// `in` must be exact: its factories and decisions guide the search. The shrinks are valid too.
rc::Gen<scene> scenes(const cell& pair, regime style, const scalar& in);

/// Whether the factories of `in` accept every part.
bool is_valid(const scene& given, const scalar& in);

/// With shrinks of its arguments, which need not be valid.
rc::Shrinkable<request> with_shrinks(const request& given, const scalar& in);

/// About the bits that it takes to write.
std::size_t complexity(const scene& given);

}  // namespace graze::harness
