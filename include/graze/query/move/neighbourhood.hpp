// The triangles round a move, gathered once, each with the plane that last parted it from the
// shape.
//
// Most tests then take one product. It holds up to 144, and is a filter that changes no answer.
#pragma once

#include <graze/query/compound/obstacles.hpp>
#include <graze/query/convex/short_list.hpp>
#include <graze/query/move/plane_filter.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class neighbourhood {
 public:
  struct facet_entry {
    std::array<vec<S, D>, 3> corners;
    typename plane_filter<S, D>::plane plane;
    piece_id name;
  };

  /// Without a filter, nothing is gained by keeping them.
  static constexpr bool is_kept = Enclosable<S> && std::is_trivially_copyable_v<S>;
  std::conditional_t<is_kept, short_list<facet_entry, 144>, std::span<facet_entry>> facets;

  /// It keeps none if there are too many, or if other pieces are among them.
  GRAZE_NOINLINE void gather([[maybe_unused]] const obstacle_list<S, D>& obstacles,
                             [[maybe_unused]] const std::optional<aabb<S, D>>& window) {
    if constexpr (is_kept) {
      if (!window || !obstacles.has_fixed_pieces()) return;
      piece_source<S, D> source;
      const bool gives_up =
          obstacles.any({.window = window, .source = &source}, [&](const core<S, D>& piece) {
            if (facets.is_full() || !is_bare_facet(piece)) return true;
            facets.push({piece.held, {}, source.name});
            return false;
          });
      if (!gives_up) window_ = window;
    }
  }

  /// Whether it has all the pieces that touch a box.
  [[nodiscard]] bool covers(const std::optional<aabb<S, D>>& box) const {
    return window_ && box && every_axis<D>([&](std::size_t k) {
             return !less(box->min()[k], window_->min()[k]) &&
                    !less(window_->max()[k], box->max()[k]);
           });
  }

  /// The facet whose plane the path meets first. Asking it first cuts the path short for the rest.
  [[nodiscard]] std::size_t likeliest(const plane_filter<S, D>& filter,
                                      const typename plane_filter<S, D>::path& way) const {
    std::size_t best = 0;
    double least = number::infinite_double;
    for (std::size_t i = 0; i < facets.size(); ++i) {
      const double time = filter.time_to(facets[i].plane, way);
      if (time < least) best = i, least = time;
    }
    return best;
  }

 private:
  std::optional<aabb<S, D>> window_;
};

}  // namespace GRAZE_PER_TARGET::detail
