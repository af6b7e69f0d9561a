// A shape by its support function: the greatest n·x on it, for each unit normal n.
#pragma once

#include "reference/curved/polynomial.hpp"
#include "reference/region.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace graze::harness::curved {

// Lengths are in units of the pair's size, and each tolerance is a share of the working bits.

/// Values that are this near count as equal.
inline real noise() { return tolerance(3, 4); }
/// A cast stops this far short, where the normal and the nearest points are still unique.
inline real last_step() { return tolerance(1, 4); }
/// What is this near to a supporting plane lies in it.
inline real flatness() { return tolerance(1, 5); }
/// Answers are known to this.
inline real resolution() { return tolerance(1, 6); }

/// Across its solid's axis. A vertex is one of no radius.
struct disc {
  vector center;
  real radius{};
};

/// The normals n with n·axis = height, at some of which two discs are both furthest: those of an
/// edge, or of a curved side.
struct crease {
  vector axis;
  real height;
  /// One of the two.
  std::size_t through;
  /// They cover the normals that count, or their opposites, at any length.
  std::vector<path> arcs;

  [[nodiscard]] vector nearest_to(const vector& v) const;
};

/// The ends of a core's shadow on a line, where it has them.
struct shadow {
  std::optional<real> low;
  std::optional<real> high;
};

/// Its core is the hull of `discs`, plus any sum of `directions`.
struct solid {
  solid(const region& shape, const exact& size);

  std::vector<disc> discs;
  std::vector<vector> directions;
  /// Of a cylinder or cone.
  std::optional<vector> axis;
  real radius;
  std::vector<crease> creases;
  /// The normals of its caps or facets.
  std::vector<vector> facets;

  [[nodiscard]] shadow along(const vector& n) const;

 private:
  void add_side();
  void add_edge(std::size_t through, const vector& line);
  [[nodiscard]] bool is_behind(const vector& point, const vector& n) const;
};

}  // namespace graze::harness::curved
