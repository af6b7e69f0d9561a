// True values that may be irrational, and whether an answer is one of them rounded.
#pragma once

#include "data/format.hpp"
#include "reference/coords.hpp"
#include "reference/relations.hpp"

#include <vector>

namespace graze::harness {

/// The true value is within `error` of `middle`. The error is zero if the value is a fraction.
struct estimate {
  exact middle;
  exact error{};
};

estimate square(const estimate& x);
estimate root(const exact& x);

/// radii - √squared, which must not be negative.
estimate overlap_of(const reference::separation& x);
estimate length_of(const reference::separation& x);

/// from + reach·direction / |direction|
std::vector<estimate> step_along(const coords& from, const coords& direction, const exact& reach);

/// Whether `answer` is x rounded, with the right mark of saturation.
bool is_rounded(const value& answer, const estimate& x, const format& numbers,
                rounding mode = rounding::nearest);

/// Whether `answer` is that point rounded, or `out_of_range` where it does not fit.
bool is_rounded_point(const value& answer, const std::vector<estimate>& x, const format& numbers);

/// A little more than the furthest that a true value can be from its rounding x.
exact slack(const exact& x, const format& numbers);
exact slack(const coords& x, const format& numbers);

}  // namespace graze::harness
