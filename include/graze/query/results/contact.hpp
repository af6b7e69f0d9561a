#pragma once

#include <graze/linear/anchor.hpp>

namespace graze {

/// The shortest move of `b` that ends penetration: depth·normal.
template <Scalar S, Dimension D>
struct parting {
  S depth{};
  /// The true depth lies past the scalar's range.
  bool saturated = false;
  /// Of unit length, from `a` toward `b`.
  vec<S, D> normal{};

  friend bool operator==(const parting&, const parting&) = default;
};

/// A `parting`, and the two points that touch after that move.
template <Scalar S, Dimension D>
struct contact_point {
  S depth{};
  bool saturated = false;
  vec<S, D> normal{};
  /// Each in its shape's own frame.
  anchor<S, D> on_a{};
  anchor<S, D> on_b{};

  friend bool operator==(const contact_point&, const contact_point&) = default;
};

template <Spatial T>
using contact_for = contact_point<scalar_of<T>, dimension_of<T>>;

}  // namespace graze
