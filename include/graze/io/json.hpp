// Values as JSON, in the format of the cases: numbers are exact strings, and shapes name their
// type.
#pragma once

#include <graze/io/json/reader.hpp>
#include <graze/io/json/writer.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace graze {

/// One line, with no spaces. What could not be loaded again is an error: `not_finite` for a number,
/// `malformed` for a string that is not UTF-8, `out_of_range` for an enumerator with no name.
template <Savable T>
result<std::string> try_to_json(const T& value) {
  detail::io::json_writer out;
  out.write(value);
  return std::move(out).finish();
}

template <Savable T>
std::string to_json(const T& value) {
  return try_to_json(value).value();
}

/// Each number is rounded once to nearest, and each shape is checked by its factory.
template <Loadable T>
loaded<T> try_from_json(std::string_view text, const load_limits& limits = {}) {
  detail::io::json_reader in{text, limits};
  if (const auto root = in.root()) {
    if (auto value = in.read<T>(*root)) return loaded<T>{std::move(*value)};
  }
  return loaded<T>{in.failure()};
}

/// Throws a `load_error`.
template <Loadable T>
T from_json(std::string_view text, const load_limits& limits = {}) {
  return detail::io::value_or_raise(try_from_json<T>(text, limits));
}

}  // namespace graze
