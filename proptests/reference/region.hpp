// A shape as a set of world points, worked out from its fields with none of graze's code.
#pragma once

#include "data/format.hpp"
#include "reference/coords.hpp"

#include <optional>
#include <vector>

namespace graze::harness {

/// The hull of `points`, plus any sum of `directions`, is its core. It adds a ball to that.
struct region {
  std::vector<coords> points;
  std::vector<coords> directions{};
  exact radius{};
  /// A cylinder or cone of some width. The points are only its axis, so the reference cannot judge
  /// it.
  bool curved = false;

  [[nodiscard]] std::size_t dimension() const { return points.front().size(); }
  [[nodiscard]] bool bounded() const { return directions.empty(); }
};

/// `numbers` sets the unit of an anchor's remainder.
region region_of(const value& shape, const format& numbers);

exact remainder_unit(const format& numbers);

/// v turned by a quaternion (w, x, y, z), or in 2D (w, z), of any norm.
coords turned(const coords& v, const coords& rotation);

/// All that it covers at t·motion from t = `from` to `to`, or for ever.
region swept(const region& shape, const coords& motion, const exact& from,
             const std::optional<exact>& to);

}  // namespace graze::harness
