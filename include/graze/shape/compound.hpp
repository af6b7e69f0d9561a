// Shapes that are not convex take part in queries as the convex pieces that cover them.
#pragma once

#include <graze/shape/aabb.hpp>

#include <concepts>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// Which pieces a query needs. A compound may offer more than it must, but always in one order.
template <Scalar S, Dimension D>
struct probe {
  /// Pieces that do not touch it may be left out. An end at the range's limit counts as infinite.
  std::optional<aabb<S, D>> window{};
  /// The other shape where it starts, for pieces that only count from one side.
  const core<S, D>* visitor = nullptr;
  /// Its motion is to - from.
  vec<S, D> from{};
  vec<S, D> to{};
};

template <class T>
using probe_for = probe<scalar_of<T>, dimension_of<T>>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A union of convex pieces. `any_piece(probe, test)` says whether `test(core)` holds for one, and
/// stops at the first. A compound whose inner seams could let a thin shape through also has
/// `is_entered_by(core)`: whether that shape reaches its interior.
template <class T>
concept Compound = Spatial<T> && requires(const T shape, detail::probe_for<T> wanted,
                                          bool (*test)(const detail::core_for<T>&)) {
  { shape.any_piece(wanted, test) } -> std::same_as<bool>;
};

}  // namespace graze
