#pragma once

#include <graze/shape/compound.hpp>
#include <graze/shape/turned_box.hpp>

#include <concepts>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <class Inner>
struct posed_traits {
  static constexpr bool has_fixed_pieces = detail::has_fixed_pieces<Inner>;
};

template <Shape Inner>
struct posed_traits<Inner> {
  static constexpr shape_traits traits = [] {
    shape_traits out = Inner::traits;
    ++out.frames;
    return out;
  }();
};

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A shape or compound turned about the origin, then moved. Nothing is rounded, and its world
/// points need not be representable. A shape has two frames at most; an obb or a centred shape has
/// one of its own. A compound is posed once.
template <Posable Inner>
class posed : public detail::posed_traits<Inner> {
  using S = scalar_of<Inner>;
  using D = dimension_of<Inner>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = posed<typename detail::in_scalar<Inner, T>::type>;
  static constexpr const char* name = "posed";

  // NOLINTBEGIN(performance-unnecessary-value-param): a hull moves, but a compound is copied.
  constexpr posed(const pose<S, D>& frame, Inner shape) : frame_(frame), shape_(std::move(shape)) {}
  constexpr posed(const vec<S, D>& position, const graze::rotation<S, D>& rotation, Inner shape)
      : posed({position, rotation}, std::move(shape)) {}

  static constexpr result<posed> try_make(const vec<S, D>& position,
                                          const graze::rotation<S, D>& rotation, Inner shape) {
    if (!is_finite(position)) return errc::not_finite;
    return posed{position, rotation, std::move(shape)};
  }
  // NOLINTEND(performance-unnecessary-value-param)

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

  [[nodiscard]] constexpr detail::core<S, D> core() const
    requires Shape<Inner>
  {
    auto out = detail::core_of(shape_);
    out.place_in(frame_);
    return out;
  }

  /// A box round a compound that takes no scan of its pieces, unlike `bounds`.
  [[nodiscard]] std::optional<aabb<S, D>> outer_box() const
    requires Compound<Inner> && requires(const Inner inner) { inner.box(); }
  {
    const result<aabb<S, D>> own = shape_.box();
    return own ? detail::window_from(frame_, *own) : std::nullopt;
  }

  template <std::predicate<const detail::core<S, D>&> Test>
    requires Compound<Inner>
  bool any_piece(const detail::probe<S, D>& wanted, const Test& test) const {
    detail::probe<S, D> own = wanted;
    own.frame = &frame_;
    auto window = wanted.window;
    own.window = detail::window_in(frame_, window);
    return shape_.any_piece(own, [&](const detail::core<S, D>& piece) -> bool {
      if (piece.frame_count == 2) detail::raise(errc::outside_domain);
      detail::core<S, D> placed = piece;
      placed.place_in(frame_);
      if (test(placed)) return true;
      // The test may have shrunk the window.
      if (wanted.window != window) own.window = detail::window_in(frame_, window = wanted.window);
      return false;
    });
  }

  /// A compound that cannot be told its frame has gates inside it, which close its seams.
  [[nodiscard]] bool is_entered_by(const detail::core<S, D>& other) const
    requires requires(const Inner inner) { inner.is_entered_by(other); }
  {
    if constexpr (requires { shape_.is_entered_by(other, &frame_); }) {
      return shape_.is_entered_by(other, &frame_);
    } else {
      return penetrates_gate(*this, other);
    }
  }

 private:
  pose<S, D> frame_;
  Inner shape_;
};

}  // namespace graze
