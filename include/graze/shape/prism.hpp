#pragma once

#include <graze/shape/convex.hpp>

#include <utility>

namespace graze {

/// A convex footprint, whose (x, y) are the world's (x, z), from height `bottom` to `top`. The two
/// heights are sorted, and may be equal. `posed` turns it.
template <Scalar S>
class prism {
 public:
  using scalar = S;
  using dimension = d3;
  template <Scalar T>
  using with_scalar = prism<T>;
  static constexpr const char* name = "prism";
  static constexpr shape_traits traits{};

  prism(convex<S, d2> footprint, const S& bottom, const S& top)
      : footprint_(std::move(footprint)),
        bottom_(detail::lesser(bottom, top)),
        top_(detail::greater(bottom, top)) {
    detail::require_finite(bottom, top);
  }

  static result<prism> try_make(convex<S, d2> footprint, const S& bottom, const S& top) {
    if (!detail::all_finite(bottom, top)) return errc::not_finite;
    return prism{std::move(footprint), bottom, top};
  }

  static constexpr auto fields() {
    return detail::field_list(field{"footprint", &prism::footprint},
                              field{"bottom", &prism::bottom}, field{"top", &prism::top});
  }

  [[nodiscard]] const convex<S, d2>& footprint() const { return footprint_; }
  [[nodiscard]] const S& bottom() const { return bottom_; }
  [[nodiscard]] const S& top() const { return top_; }

  /// For `translated`.
  result<prism> moved_by(const vec<S, d3>& offset) const {
    const auto heights = detail::moved_point(vec{bottom_, top_}, vec{offset.y, offset.y});
    if (!heights) return heights.error();
    return detail::assemble<prism>(footprint_.moved_by({offset.x, offset.z}), result<S>{heights->x},
                                   result<S>{heights->y});
  }

  [[nodiscard]] detail::core<S, d3> core() const {
    const auto [low, high] = footprint_.core().vertex_box();
    detail::core<S, d3> out{detail::layout::prism,
                            2 * static_cast<int>(footprint_.points().size()),
                            {low.x, bottom_, low.y},
                            {high.x, top_, high.y}};
    out.boxed = true;
    out.solid = footprint_.winding() != 0 && detail::less(bottom_, top_);
    out.winding = footprint_.winding();
    out.footprint = footprint_.points().data();
    return out;
  }

 private:
  convex<S, d2> footprint_;
  S bottom_;
  S top_;
};

}  // namespace graze
