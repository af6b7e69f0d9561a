#pragma once

#include <graze/query/compound/obstacles.hpp>
#include <graze/query/convex/short_list.hpp>
#include <graze/query/move/plane_filter.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

/// The pieces that may be within a margin of a body.
template <Scalar S, Dimension D>
class near_pieces {
 public:
  struct sheet {
    std::array<vec<S, D>, 3> corners;
    piece_id name;

    sheet(const std::array<vec<S, D>, 3>& points, const piece_id& id) : corners(points), name(id) {}
    [[nodiscard]] core<S, D> piece() const {
      return {layout::cloud, D::size, corners[0], corners[1], corners[2]};
    }
  };

  /// The arguments must outlive it.
  GRAZE_NOINLINE near_pieces(const obstacle_list<S, D>& pieces, const core<S, D>& shape,
                             const S& within)
      : terrain(&pieces), body(&shape), margin(within) {
    if (const auto box = core_bounds(shape)) {
      window_ = sign(margin) > 0 ? expand_clipped(*box, margin) : *box;
      filter_.prepare(shape, *box);
    }
    here_ = filter_.path_of({}, margin, {}, margin);
    // The list destroys nothing.
    if constexpr (std::is_trivially_destructible_v<S>)
      has_only_sheets = !scan([&](const core<S, D>& piece, const piece_source<S, D>& source) {
        if (!is_bare_facet(piece) || source.front || source.sides.winding != 0 || sheets.is_full())
          return true;
        sheets.emplace(piece.held, source.name);
        return false;
      });
  }

  const obstacle_list<S, D>* terrain;
  const core<S, D>* body;
  S margin;
  /// They are all two-sided triangles, or segments in 2D, and few enough to be listed.
  bool has_only_sheets = false;
  std::conditional_t<std::is_trivially_destructible_v<S>, short_list<sheet, 24>,
                     std::array<sheet, 0>>
      sheets;

  [[nodiscard]] core_pair<S, D> pair_with(const core<S, D>& piece) const {
    return {.a = &piece, .b = body, .margin = margin};
  }

  /// Whether `test(piece, source)` holds for one.
  template <class Test>
  bool any(const Test& test) const {
    if (!has_only_sheets) return scan(test);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      if (test(sheets[i].piece(), piece_source<S, D>{sheets[i].name})) return true;
    }
    return false;
  }

 private:
  template <class Test>
  bool scan(const Test& test) const {
    piece_source<S, D> source;
    return terrain->any({.window = window_, .source = &source}, [&](const core<S, D>& piece) {
      typename plane_filter<S, D>::plane unknown;
      return !(is_bare_facet(piece) && filter_.parts(piece.held, unknown, here_)) &&
             test(piece, source);
    });
  }

  std::optional<aabb<S, D>> window_;
  plane_filter<S, D> filter_;
  typename plane_filter<S, D>::path here_;
};

}  // namespace GRAZE_PER_TARGET::detail
