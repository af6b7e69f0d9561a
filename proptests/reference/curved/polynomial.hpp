#pragma once

#include "reference/curved/real.hpp"

#include <vector>

namespace graze::harness::curved {

struct polynomial {
  /// The constant first.
  std::vector<real> terms;

  [[nodiscard]] real at(const real& t) const;

  [[nodiscard]] polynomial operator+(const polynomial& other) const;
  [[nodiscard]] polynomial operator-(const polynomial& other) const;
  [[nodiscard]] polynomial operator*(const polynomial& other) const;
};

/// In order: -1, 1, and each place between at which p or one of its derivatives changes sign. So
/// every root is among them, and a multiple one is as accurate as a simple one.
std::vector<real> roots_and_turns(const polynomial& p);

/// A vector that depends on a t from -1 to 1.
using path = triple<polynomial>;

/// terms[0] + terms[1]·t + ...
path path_of(const std::vector<vector>& terms);

inline vector at(const path& way, const real& t) { return {way.x.at(t), way.y.at(t), way.z.at(t)}; }

/// center + radius·(a unit vector across the axis), times 1 + t², for each half of the circle.
std::vector<path> halves_of_circle(const vector& center, const vector& axis, const real& radius);

}  // namespace graze::harness::curved
