// What the properties do to a generated shape.
#pragma once

#include "reference/coords.hpp"
#include "table/table.hpp"

#include <cstddef>
#include <optional>

namespace graze::harness {

bool is_valid(const value& shape, const scalar& in, std::size_t dimension);

/// With `offset` added to each place, and rounded; nothing if one leaves the range. Unlike
/// `translated` it keeps the type, so rounding may dent a loop and leave it invalid.
std::optional<value> moved(const value& shape, const coords& offset, const format& numbers);

}  // namespace graze::harness
