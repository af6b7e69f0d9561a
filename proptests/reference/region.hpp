// A shape as a set of world points, worked out from its fields with none of graze's code.
#pragma once

#include "data/format.hpp"
#include "reference/coords.hpp"

#include <array>
#include <optional>
#include <vector>

namespace graze::harness {

/// The hull of `points`, plus any sum of `directions`, is its core. It adds a ball to that.
struct region {
  std::vector<coords> points;
  std::vector<coords> directions{};
  exact radius{};
  /// For a cylinder or cone, the radii of the discs across its two points.
  std::array<exact, 2> rims{};

  [[nodiscard]] std::size_t dimension() const { return points.front().size(); }
  [[nodiscard]] bool bounded() const { return directions.empty(); }
  /// If so, it is for `curved::pair`, or for the decisions in relations.hpp.
  [[nodiscard]] bool curved() const { return rims[0] > 0 || rims[1] > 0; }
  /// The largest of its coordinates and radii.
  [[nodiscard]] exact extent() const;
};

/// `numbers` sets the unit of an anchor's remainder.
region region_of(const value& shape, const format& numbers);

exact remainder_unit(const format& numbers);

/// v turned by a quaternion (w, x, y, z), or in 2D (w, z), of any norm.
coords turned(const coords& v, const coords& rotation);

/// All that a straight shape covers at t·motion from t = `from` to `to`, or for ever.
region swept(const region& shape, const coords& motion, const exact& from,
             const std::optional<exact>& to);

}  // namespace graze::harness
