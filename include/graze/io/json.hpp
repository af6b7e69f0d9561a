// Values as JSON, in the format of the cases: numbers are exact strings, and shapes name their
// type. Reading needs nlohmann-json.
#pragma once

#include <graze/io/json/reader.hpp>
#include <graze/io/json/writer.hpp>

#include <string_view>
#include <utility>

namespace graze {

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
  return detail::value_or_raise(try_from_json<T>(text, limits));
}

}  // namespace graze
