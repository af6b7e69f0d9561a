#pragma once

#include "data/format.hpp"
#include "data/value.hpp"

#include <string_view>

namespace graze::harness {

/// Whether an answer is the parsed `expect`, rounded, to `within` units in the last place. Only
/// the keys that `expect` has are compared. Throws `input_error` for a number it cannot read.
bool meets(const value& answer, const value& expect, const format& numbers, std::string_view query,
           const exact& within);

}  // namespace graze::harness
