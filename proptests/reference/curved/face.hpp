// The part of a core that lies furthest along a normal, and a point that two such parts share.
#pragma once

#include "reference/curved/solid.hpp"

#include <optional>
#include <stdexcept>
#include <vector>

namespace graze::harness::curved {

/// The reference cannot vouch for its own answer at this precision.
struct uncertified : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct face {
  /// With the core moved by `offset`.
  face(const solid& shape, const vector& n, const vector& offset);

  std::vector<vector> points;
  std::vector<vector> directions;
  /// A cap that lies flat has its centre as its one point, and this is not zero.
  real radius;
  /// The line along a curved side.
  bool is_side = false;

  /// For a p in its plane.
  [[nodiscard]] vector nearest_to(const vector& p) const;
  [[nodiscard]] bool holds(const vector& p) const;
};

/// Of the points in both, the nearest to the centre of a cap, or else to the middle of a side. In
/// both cases `a` comes first. That there is one certifies the normal, so otherwise it throws.
vector shared_point(const face& a, const face& b);

/// Of the hull's points on the line through `from` and `to`, the nearest to `from`.
vector first_on_line(const vector& from, const vector& to, std::vector<vector> points,
                     std::vector<vector> directions);

}  // namespace graze::harness::curved
