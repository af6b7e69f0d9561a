// Values to and from text.
#pragma once

#include "data/value.hpp"

#include <string>
#include <string_view>

namespace graze::harness {

/// An integer, a fraction, or a decimal with an optional exponent. Throws `input_error`.
exact parse_number(std::string_view text);

/// Numbers become words, as they were spelled, so that none passes through a double. An object's
/// "type" becomes its record's type. Throws `input_error`.
value parse_json(std::string_view text);

/// On one line, with numbers as exact strings.
std::string to_json(const value& tree);

/// In quotes and cut short, for a message.
std::string in_quotes(std::string_view text);

}  // namespace graze::harness
