#pragma once

#include "table/table.hpp"

#include <string>

namespace graze::harness {

/// The shapes of a case, its motion, and the points and normal of its answer, as an SVG document.
/// Throws `input_error` if the case has no geometry.
std::string svg_of(const request& asked, const value& answer, const scalar& in);

}  // namespace graze::harness
