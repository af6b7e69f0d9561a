// Random shapes, from their schemas.
#pragma once

#include "generate/palette.hpp"
#include "table/table.hpp"

#include <optional>

namespace graze::harness {

/// One that the factory accepts, around zero.
value draw_shape(const schema& type, const palette& from, const scalar& in);

bool is_valid(const value& shape, const scalar& in, std::size_t dimension);

/// With `offset` added to each place, and rounded; nothing if one leaves the range. Unlike
/// `translated` it keeps the type, so rounding may dent a loop and leave it invalid.
std::optional<value> moved(const value& shape, const coords& offset, const format& numbers);

}  // namespace graze::harness
