// The rows of fixed-point functions, for graze and for libfixmath. Numbers are raw Q16.16.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "row.hpp"

namespace bench {

/// A function takes as many as it needs.
using operands = std::array<std::int32_t, 4>;

/// By the name of the function.
inline auto& arithmetic_peers() {
  static std::multimap<std::string, std::function<entry(const std::vector<operands>&)>> all;
  return all;
}

inline answer from_q16(std::int32_t raw) { return {true, raw * 0x1p-16}; }

}  // namespace bench
