#pragma once

#include <graze/linear/vec.hpp>

#include <array>
#include <cstddef>

namespace graze {

/// A square matrix that acts on column vectors, stored as `rows[row][column]`. It only carries
/// numbers in and out; graze computes with rotations and poses.
template <Scalar S, std::size_t N>
struct matrix {
  std::array<std::array<S, N>, N> rows{};

  friend bool operator==(const matrix&, const matrix&) = default;
};

template <Scalar S, std::size_t N>
constexpr bool is_finite(const matrix<S, N>& m) {
  for (const auto& row : m.rows) {
    for (const S& entry : row) {
      if (!is_finite(entry)) return false;
    }
  }
  return true;
}

}  // namespace graze
