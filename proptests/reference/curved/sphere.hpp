#pragma once

#include "reference/curved/solid.hpp"

namespace graze::harness::curved {

/// Whether two bounded cores overlap along every normal by `depth`, less a thousandth of their
/// extent. It covers the sphere with cells and knows nothing of features, so it would notice a kind
/// of normal that both graze and `candidate_normals` had left out.
bool overlaps_all_round(const solid& a, const solid& b, const real& depth);

}  // namespace graze::harness::curved
