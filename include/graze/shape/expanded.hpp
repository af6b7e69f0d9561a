#pragma once

#include <graze/shape/core.hpp>
#include <graze/shape/translated.hpp>

#include <utility>

namespace graze {

/// The points within `margin` of a shape, which rounds its edges and corners. The margin is kept
/// apart from the shape's own radius, so their sum cannot saturate. Negative is `negative_size`.
template <Expandable Inner>
class expanded {
  using S = scalar_of<Inner>;
  using D = dimension_of<Inner>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = expanded<typename Inner::template with_scalar<T>>;
  static constexpr const char* name = "expanded";
  static constexpr shape_traits traits = [] {
    shape_traits out = Inner::traits;
    out.expanded = true;
    return out;
  }();

  constexpr expanded(Inner shape, const S& margin)
      : expanded(try_make(std::move(shape), margin).value()) {}

  static constexpr result<expanded> try_make(Inner shape, const S& margin) {
    if (!is_finite(margin)) return errc::not_finite;
    if (detail::sign(margin) < 0) return errc::negative_size;
    return expanded{detail::valid{}, std::move(shape), margin};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("shape", &expanded::shape),
                              field{"margin", &expanded::margin});
  }

  [[nodiscard]] constexpr const Inner& shape() const { return shape_; }
  [[nodiscard]] constexpr const S& margin() const { return margin_; }

  /// For `translated`, which may change the inner type.
  constexpr auto moved_by(const vec<S, D>& offset) const {
    using moved = expanded<decltype(translated(shape_, offset))>;
    return detail::assemble<moved>(try_translated(shape_, offset), result<S>{margin_});
  }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    auto out = detail::core_of(shape_);
    out.margin = margin_;
    return out;
  }

 private:
  constexpr expanded(detail::valid, Inner shape, const S& margin)
      : shape_(std::move(shape)), margin_(margin) {}

  Inner shape_;
  S margin_;
};

}  // namespace graze
