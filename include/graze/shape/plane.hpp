#pragma once

#include <graze/shape/core.hpp>

namespace GRAZE_PER_TARGET::detail {

/// Of a plane or, if `solid`, of all behind it. The equation must outlive it.
template <Scalar S, Dimension D>
constexpr core<S, D> plane_core(const plane_equation<S, D>& equation, bool solid) {
  core<S, D> out{solid ? layout::half_space : layout::plane, 1};
  out.direction_count = 2 * (static_cast<int>(D::size) - 1) + (solid ? 1 : 0);
  out.solid = solid;
  out.planes = {&equation, 1};
  return out;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// normal·(x - origin) = offset, or ≤ if `Solid`. Use it as `plane` or `half_space`.
/// The normal has any length but zero (`zero_direction`), and is used as given.
template <Scalar S, Dimension D, bool Solid>
class basic_plane {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = basic_plane<T, D, Solid>;
  static constexpr const char* name = Solid ? "half_space" : "plane";
  static constexpr shape_traits traits{.bounded = false, .has_lines = true, .from_planes = true};

  /// Through `origin`, unless there is an offset.
  constexpr basic_plane(const V& origin, const V& normal, const S& offset = S{0})
      : basic_plane(try_make(origin, normal, offset).value()) {}

  /// A half-space's boundary, or the half-space behind a plane.
  constexpr explicit basic_plane(const basic_plane<S, D, !Solid>& other)
      : equation_{other.normal(), other.origin(), other.offset()} {}

  /// normal·x = offset
  static constexpr basic_plane from_normal_and_offset(const V& normal, const S& offset) {
    return {V{}, normal, offset};
  }

  static constexpr result<basic_plane> try_make(const V& origin, const V& normal,
                                                const S& offset = S{0}) {
    if (!detail::all_finite(origin, normal, offset)) return errc::not_finite;
    if (detail::is_zero(normal)) return errc::zero_direction;
    return basic_plane{detail::valid{}, origin, normal, offset};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("origin", &basic_plane::origin),
                              field{"normal", &basic_plane::normal},
                              field{"offset", &basic_plane::offset});
  }

  [[nodiscard]] constexpr const V& origin() const { return equation_.origin; }
  /// Points out of a half-space.
  [[nodiscard]] constexpr const V& normal() const { return equation_.normal; }
  [[nodiscard]] constexpr const S& offset() const { return equation_.offset; }

  /// The distance from the plane to p, negative behind it. Rounded once.
  [[nodiscard]] constexpr measured<S> signed_distance(const V& p) const {
    detail::require_finite(p);
    return detail::measure<S>([&](auto lift) {
      const auto n = lift(normal());
      const auto size = length_squared(n);
      return number::surd{number::zero{}, dot(n, lift.offset(origin(), p)) - lift(offset()), size,
                          size};
    });
  }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    return detail::plane_core(equation_, Solid);
  }

 private:
  constexpr basic_plane(detail::valid, const V& origin, const V& normal, const S& offset)
      : equation_{normal, origin, offset} {}

  detail::plane_equation<S, D> equation_;
};

/// A plane, or in 2D a line.
template <Scalar S, Dimension D>
using plane = basic_plane<S, D, false>;

/// All that lies on or behind a plane.
template <Scalar S, Dimension D>
using half_space = basic_plane<S, D, true>;

}  // namespace graze
