#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace graze::harness {

inline std::string setting(const char* name, const char* otherwise) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return text != nullptr ? text : otherwise;
}

/// Throws unless it is a whole number.
inline std::uint64_t whole_setting(const char* name, const char* otherwise) {
  const std::string text = setting(name, otherwise);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos) {
    throw std::invalid_argument{std::string{name} + " must be a whole number, not '" + text + "'"};
  }
  return std::stoull(text);
}

inline std::uint64_t seed() { return whole_setting("GRAZE_SEED", "1"); }

/// Multiplies the number of cases.
inline std::size_t scale() {
  const auto factor = static_cast<std::size_t>(whole_setting("GRAZE_SCALE", "1"));
  if (factor == 0) throw std::invalid_argument{"GRAZE_SCALE must be at least 1"};
  return factor;
}

}  // namespace graze::harness
