#pragma once

#include <graze/query/results/manifold.hpp>
#include <graze/shape/compound.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <span>

namespace graze {

/// A `feature_id`, and the pieces whose vertices it numbers. A face of the terrain names no piece,
/// so a body's corner keeps its id as it crosses a seam.
struct piece_feature_id {
  feature_id features{};
  piece_id a_piece{};
  piece_id b_piece{};

  friend auto operator<=>(const piece_feature_id&, const piece_feature_id&) = default;
};

/// A `manifold_point`, and the two pieces that it lies on.
template <Scalar S, Dimension D>
struct piece_point {
  measured<S> depth{};
  anchor<S, D> on_a{};
  anchor<S, D> on_b{};
  piece_feature_id id{};
  piece_id a_piece{};
  piece_id b_piece{};

  friend bool operator==(const piece_point&, const piece_point&) = default;
};

/// Where one convex part of a body meets one surface of the terrain, which may span many pieces.
/// Its points are in the order of their ids.
template <Scalar S, Dimension D>
struct piece_manifold {
  /// That of its deepest point.
  measured<S> depth{};
  vec<S, D> normal{};
  /// Those of its first deepest point.
  piece_id a_piece{};
  piece_id b_piece{};
  std::array<piece_point<S, D>, 2 * (D::size - 1)> storage{};
  std::size_t size = 0;

  [[nodiscard]] constexpr std::span<const piece_point<S, D>> points() const& {
    return {storage.data(), size};
  }
  void points() const&& = delete;

  friend bool operator==(const piece_manifold&, const piece_manifold&) = default;
};

template <Spatial T>
using piece_manifold_for = piece_manifold<scalar_of<T>, dimension_of<T>>;

}  // namespace graze
