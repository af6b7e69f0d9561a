#pragma once

#include <concepts>
#include <cstddef>

namespace graze {

/// The plane.
struct d2 {
  static constexpr std::size_t size = 2;
};

/// Space.
struct d3 {
  static constexpr std::size_t size = 3;
};

/// `d2` or `d3`. Not `int`, and not a lookalike with a `size`: the formulas know only these two.
template <class D>
concept Dimension = std::same_as<D, d2> || std::same_as<D, d3>;

}  // namespace graze
