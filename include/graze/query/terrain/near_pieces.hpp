#pragma once

#include <graze/query/move/obstacles.hpp>
#include <graze/query/move/plane_filter.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// The pieces that may be within a margin of a body.
template <Scalar S, Dimension D>
class near_pieces {
 public:
  /// The arguments must outlive it.
  GRAZE_NOINLINE near_pieces(const obstacle_list<S, D>& pieces, const core<S, D>& shape,
                             const S& within)
      : terrain(&pieces), body(&shape), margin(within) {
    if (const auto box = core_bounds(shape)) {
      window_ = sign(margin) > 0 ? expand_clipped(*box, margin) : *box;
      filter_.prepare(shape, *box);
    }
    here_ = filter_.path_of({}, margin, {}, margin);
  }

  const obstacle_list<S, D>* terrain;
  const core<S, D>* body;
  S margin;

  [[nodiscard]] core_pair<S, D> pair_with(const core<S, D>& piece) const {
    return {.a = &piece, .b = body, .margin = margin};
  }

  /// Whether `test(piece, source)` holds for one.
  template <class Test>
  bool any(const Test& test) const {
    piece_source<S, D> source;
    return terrain->any({.window = window_, .source = &source}, [&](const core<S, D>& piece) {
      typename plane_filter<S, D>::plane unknown;
      return !(is_bare_facet(piece) && filter_.parts(piece.held, unknown, here_)) &&
             test(piece, source);
    });
  }

 private:
  std::optional<aabb<S, D>> window_;
  plane_filter<S, D> filter_;
  typename plane_filter<S, D>::path here_;
};

}  // namespace GRAZE_PER_TARGET::detail
