// The schemas of the table's shapes, and reading values by them.
#pragma once

#include "data/format.hpp"
#include "data/value.hpp"

#include <graze/testing/schema.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace graze::harness {

using detail::gen::describe;
using detail::gen::schema;

const std::vector<schema>& shape_schemas(std::size_t dimension);

/// Throws `input_error` if there is no such shape.
const schema& shape_schema(std::string_view name, std::size_t dimension);

/// With those of the shapes nested in it.
shape_traits traits_of(const value& shape, std::size_t dimension);

/// The length of the first vector in parsed JSON, or 0 if it has none.
std::size_t dimension_in(const value& parsed);

/// Parsed JSON as the table reads it: fields complete and in order, numbers rounded to nearest.
/// Throws `input_error`, whose message starts with `path`.
value conform(const value& parsed, const schema& wanted, const format& numbers,
              std::size_t dimension, const std::string& path);

}  // namespace graze::harness
