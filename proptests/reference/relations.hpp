// The decisions, each from its definition. With a cylinder or cone they need a `curved::precision`.
#pragma once

#include "reference/region.hpp"

namespace graze::harness::reference {

bool has_interior(const region& a);

/// Whether b - a has an interior, so that some placement of the two penetrates.
bool can_penetrate(const region& a, const region& b);

/// Whether they are no more than `reach` apart.
bool within(const region& a, const region& b, const exact& reach);

bool intersects(const region& a, const region& b);
bool penetrates(const region& a, const region& b);
bool contains(const region& a, const region& b);

/// Of straight shapes: √squared - radii, or 0 if that is negative.
struct separation {
  exact squared;
  exact radii;
};

separation separation_of(const region& a, const region& b);

/// -1, 0 or 1.
int compare(const separation& x, const separation& y);

}  // namespace graze::harness::reference
