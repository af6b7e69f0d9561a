#pragma once

#include <graze/linear/anchor.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <span>

namespace graze {

/// Asks a manifold also for the points that are still apart by up to `margin`.
template <Scalar S>
struct speculative {
  S margin{};
};

template <Scalar S>
speculative(S) -> speculative<S>;

/// The features that make a manifold's point, by the shapes' own vertex numbers: a vertex has
/// `from == to`, an edge `from < to`, and a face -1 for both. Two faces stand for the deepest point
/// where no corner or crossing is as deep. It stays the same for as long as those features meet.
struct feature_id {
  int a_from = -1;
  int a_to = -1;
  int b_from = -1;
  int b_to = -1;

  friend auto operator<=>(const feature_id&, const feature_id&) = default;
};

template <Scalar S, Dimension D>
struct manifold_point {
  /// Along the manifold's normal. It is negative only within a speculative margin.
  measured<S> depth{};
  /// Each in its shape's own frame, and rounded once: it has no remainder.
  anchor<S, D> on_a{};
  anchor<S, D> on_b{};
  feature_id id{};

  friend bool operator==(const manifold_point&, const manifold_point&) = default;
};

/// A contact spread over up to two points in 2D and four in 3D, in the order of their ids.
template <Scalar S, Dimension D>
struct contact_manifold {
  /// As `contact` gives them. At least one point has this depth.
  measured<S> depth{};
  vec<S, D> normal{};
  std::array<manifold_point<S, D>, 2 * (D::size - 1)> storage{};
  std::size_t size = 0;

  [[nodiscard]] constexpr std::span<const manifold_point<S, D>> points() const& {
    return {storage.data(), size};
  }
  void points() const&& = delete;

  friend bool operator==(const contact_manifold&, const contact_manifold&) = default;
};

template <Spatial T>
using manifold_for = contact_manifold<scalar_of<T>, dimension_of<T>>;

}  // namespace graze
