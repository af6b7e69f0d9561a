// The properties' checks for a pair with a cylinder or cone of some width.
#pragma once

#include "properties/trial.hpp"

namespace graze::harness {

bool is_curved(const scene& given, const format& numbers);

/// Runs a check that consults the curved reference, with bits to suit the scene. What agrees to
/// most of those bits counts as a tie, so a check that fails is run again with more, and only the
/// last failure is reported.
void check_with_enough_bits(property check, const trial& run, const scene& given);

void check_curved_distances(const trial& run, const scene& given);
void check_curved_casts(const trial& run, const scene& given);
void check_curved_contacts(const trial& run, const scene& given);
void check_curved_margins(const trial& run, const scene& given);

}  // namespace graze::harness
