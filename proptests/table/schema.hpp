// A type's field list as data, for the code that reads, generates and shrinks values.
#pragma once

#include "data/format.hpp"
#include "data/value.hpp"

#include <graze/concepts/shape.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace graze::harness {

struct schema {
  enum class kind : unsigned char { number, vector, rotation, list, record, any_shape };

  kind type = kind::number;
  /// Components or items; 0 for a list of any length.
  std::size_t size = 0;
  /// A record's type, and its traits if it is a shape.
  std::string name{};
  shape_traits traits{};
  /// A record's fields, or the one type of a list's items.
  std::vector<schema> parts{};

  /// As a field: its name, and whether it is a place, which a translation changes.
  std::string key{};
  bool moves = false;
};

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
