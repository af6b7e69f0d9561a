// A manifold's points, by trying each vertex and each pair of sides of two patches.
#pragma once

#include "reference/estimate.hpp"
#include "reference/region.hpp"

#include <vector>

namespace graze::harness {

struct expected_point {
  estimate depth;
  /// Empty for the contact's own witnesses, which stand in where no corner is as deep.
  std::vector<estimate> on_a{};
  std::vector<estimate> on_b{};
};

using expected_manifold = std::vector<expected_point>;

/// Every set of points that the rule allows: there are several where facets or depths tie. `normal`
/// is the contact's, exact and of any length. The shapes must be no more than `margin` apart.
std::vector<expected_manifold> manifolds_of(const region& a, const region& b, const coords& normal,
                                            const exact& margin);

}  // namespace graze::harness
