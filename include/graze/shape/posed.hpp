#pragma once

#include <graze/shape/core.hpp>

#include <utility>

namespace graze {

/// A shape turned about the origin, then moved. Nothing is rounded, and its world points need not
/// be representable. A shape has two frames at most; an obb or a centred shape has one of its own.
template <Posable Inner>
class posed {
  using S = scalar_of<Inner>;
  using D = dimension_of<Inner>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = posed<typename Inner::template with_scalar<T>>;
  static constexpr const char* name = "posed";
  static constexpr shape_traits traits = [] {
    shape_traits out = Inner::traits;
    ++out.frames;
    return out;
  }();

  constexpr posed(const pose<S, D>& frame, Inner shape) : frame_(frame), shape_(std::move(shape)) {}
  constexpr posed(const vec<S, D>& position, const graze::rotation<S, D>& rotation, Inner shape)
      : posed({position, rotation}, std::move(shape)) {}

  static constexpr result<posed> try_make(const vec<S, D>& position,
                                          const graze::rotation<S, D>& rotation, Inner shape) {
    if (!is_finite(position)) return errc::not_finite;
    return posed{position, rotation, std::move(shape)};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("position", &posed::position),
                              field{"rotation", &posed::rotation}, field{"shape", &posed::shape});
  }

  [[nodiscard]] constexpr const vec<S, D>& position() const { return frame_.position(); }
  [[nodiscard]] constexpr const graze::rotation<S, D>& rotation() const {
    return frame_.rotation();
  }
  [[nodiscard]] constexpr const pose<S, D>& frame() const { return frame_; }
  [[nodiscard]] constexpr const Inner& shape() const { return shape_; }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    auto out = detail::core_of(shape_);
    out.place_in(frame_);
    return out;
  }

 private:
  pose<S, D> frame_;
  Inner shape_;
};

}  // namespace graze
