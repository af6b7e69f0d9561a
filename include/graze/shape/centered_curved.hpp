#pragma once

#include <graze/shape/centered_capsule.hpp>
#include <graze/shape/curved.hpp>

#include <array>

namespace graze {

/// A cylinder or, if `Pointed`, a cone, on the same segment as a `centered_capsule`: its ends are
/// exact, and may lie between raw units or out of range. A cone's apex lies along the axis.
/// A length of zero is `zero_size`; the other errors are the capsule's.
template <Scalar S, bool Pointed>
class centered_curved {
  using V = vec<S, d3>;
  using R = graze::rotation<S, d3>;
  using rod = centered_capsule<S, d3>;

 public:
  using scalar = S;
  using dimension = d3;
  template <Scalar T>
  using with_scalar = centered_curved<T, Pointed>;
  static constexpr const char* name = Pointed ? "centered_cone" : "centered_cylinder";
  static constexpr shape_traits traits{.frames = 1, .curved = true};

  constexpr centered_curved(const vec<S, d3>& center, const vec<S, d3>& axis, const S& length,
                            const S& radius)
      : centered_curved(try_make(center, axis, length, radius).value()) {}

  /// Along the rotation's local +y.
  constexpr centered_curved(const vec<S, d3>& center, const graze::rotation<S, d3>& rotation,
                            const S& length, const S& radius)
      : centered_curved(try_make(center, rotation, length, radius).value()) {}

  static constexpr result<centered_curved> try_make(const V& center, const V& axis, const S& length,
                                                    const S& radius) {
    return try_make(center, R{}, axis, length, radius, S{0}, S{0});
  }

  static constexpr result<centered_curved> try_make(const V& center, const R& rotation,
                                                    const S& length, const S& radius) {
    return try_make(center, rotation, V{S{0}, S{1}}, length, radius, S{0}, S{0});
  }

  static constexpr result<centered_curved> try_make(const V& center, const R& rotation,
                                                    const V& axis, const S& length, const S& radius,
                                                    const S& extension, const S& widening) {
    if (!is_finite(widening)) return errc::not_finite;
    const auto line = rod::try_make(center, rotation, axis, length, radius, extension);
    if (!line) return line.error();
    if (detail::sign(widening) < 0) return errc::negative_size;
    if (detail::sign(length) == 0) return errc::zero_size;
    return centered_curved{*line, widening};
  }

  static constexpr auto fields() {
    using self = centered_curved;
    return detail::field_list(
        detail::place("center", &self::center), field{"rotation", &self::rotation},
        field{"axis", &self::axis}, field{"length", &self::length}, field{"radius", &self::radius},
        field{"extension", &self::extension}, field{"widening", &self::widening});
  }

  [[nodiscard]] constexpr const V& center() const { return line_.center(); }
  [[nodiscard]] constexpr const R& rotation() const { return line_.rotation(); }
  [[nodiscard]] constexpr const V& axis() const { return line_.axis(); }
  [[nodiscard]] constexpr const S& length() const { return line_.length(); }
  [[nodiscard]] constexpr const S& radius() const { return line_.radius(); }
  [[nodiscard]] constexpr const S& extension() const { return line_.extension(); }
  [[nodiscard]] constexpr const S& widening() const { return widening_; }

  /// Longer by `extension`, which is kept apart from the length so that their sum cannot saturate.
  [[nodiscard]] constexpr centered_curved with_extension(const S& extension) const {
    return {line_.with_extension(extension), widening_};
  }

  /// The same for the radius. The rim stays sharp, whereas `expanded` rounds it.
  [[nodiscard]] constexpr centered_curved with_widening(const S& widening) const {
    return try_make(center(), rotation(), axis(), length(), radius(), extension(), widening)
        .value();
  }

  /// The ends of the axis in the shape's frame: against it, then along it.
  [[nodiscard]] constexpr std::array<anchor<S, d3>, 2> ends() const { return line_.ends(); }

  [[nodiscard]] detail::core<S, d3> core() const {
    detail::core<S, d3> segment{
        detail::layout::axis, 2, line_.axis(), {line_.length(), line_.extension()}};
    segment.place_in({line_.center(), line_.rotation()});
    detail::add_discs(segment, Pointed, radius(), widening_);
    return segment;
  }

 private:
  constexpr centered_curved(const rod& line, const S& widening)
      : line_(line), widening_(widening) {}

  rod line_;
  S widening_;
};

template <Scalar S>
using centered_cylinder = centered_curved<S, false>;

template <Scalar S>
using centered_cone = centered_curved<S, true>;

}  // namespace graze
