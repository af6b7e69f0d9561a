// Runs a property over the pair table.
#pragma once

#include "properties/trial.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace graze::harness {

struct campaign {
  property check;
  const scalar* in;
  /// An exact scalar with the same values, which the generators consult.
  const scalar* guide;
  std::vector<cell> cells;
  std::vector<regime> styles{regimes.begin(), regimes.end()};
  /// Scenes per cell, dealt among the regimes in turn. A cell's scenes depend only on its name and
  /// the seed, so cells can run apart or in any order.
  std::size_t cases = 1;
  std::uint64_t seed = 0;
  /// Goes on in a cell until its shapes have been seen both to intersect and to be apart.
  bool both_outcomes = false;
  /// It stops after so many, since shrinking is slow.
  std::size_t most_failures = 3;
  bool shrinks = true;
};

struct counterexample {
  scene found;
  scene shrunk;
  /// The cell, the regime, and the shrunk scene's violation.
  std::string description;
};

struct report {
  std::map<regime, tally> counts;
  /// Scenes, and those in which the shapes intersect without penetrating.
  std::map<regime, std::size_t> scenes;
  std::map<regime, std::size_t> touches;
  /// Cells that `both_outcomes` gave up on.
  std::vector<std::string> one_sided;
  std::vector<counterexample> failures;

  [[nodiscard]] tally total() const;
};

report run(const campaign& plan);

/// The counts as a table.
std::string to_string(const report& done);

}  // namespace graze::harness
