// The normals at which a sum or a difference of two support functions can be least.
//
// Between creases, each function is that of one disc, c·n + r·|n × axis|, and is smooth but at the
// poles. So the least value lies at a pole or a facet, where creases cross, at a stationary point
// along a crease, or at a stationary point for one disc of each. All are listed, with no pruning,
// and many that are none of these: a normal too many costs time, and cannot make a value too low.
#pragma once

#include "reference/curved/solid.hpp"

#include <vector>

namespace graze::harness::curved {

/// Each stands for its opposite too. Where a whole crease ties, they include its point that is
/// nearest to each of the `guides`.
std::vector<vector> candidate_normals(const solid& a, const solid& b,
                                      const std::vector<vector>& guides);

/// More, for cores that only touch, at `point`: there a rim's normals may tie along a meridian.
std::vector<vector> touching_normals(const solid& a, const solid& b, const vector& point,
                                     const std::vector<vector>& guides);

}  // namespace graze::harness::curved
