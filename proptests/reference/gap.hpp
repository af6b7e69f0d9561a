#pragma once

#include "reference/region.hpp"

namespace graze::harness {

/// The shortest vector from a's core to b's.
///
/// Its search is not trusted. The result is returned only with a certificate: weights that make it
/// the offset from a point of a to a point of b, and two planes at right angles to it, through
/// those points, with nothing of either core between them.
coords core_gap(const region& a, const region& b);

/// Whether v is a sum of `directions` with no negative weight.
bool in_cone(const coords& v, const std::vector<coords>& directions);

}  // namespace graze::harness
