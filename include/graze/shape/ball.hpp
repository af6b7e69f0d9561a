#pragma once

#include <graze/shape/core.hpp>

namespace graze {

/// A filled circle or sphere. The radius loses its sign; the lowest fixed-point value, which has no
/// opposite, is `out_of_range`.
template <Scalar S, Dimension D>
class ball {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = ball<T, D>;
  static constexpr const char* name = "ball";
  static constexpr shape_traits traits{};

  constexpr ball(const vec<S, D>& center, const S& radius)
      : ball(try_make(center, radius).value()) {}

  static constexpr result<ball> try_make(const V& center, const S& radius) {
    if (!detail::all_finite(center, radius)) return errc::not_finite;
    const auto size = detail::checked_magnitude(radius);
    if (!size) return size.error();
    return ball{detail::valid{}, center, *size};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("center", &ball::center),
                              field{"radius", &ball::radius});
  }

  [[nodiscard]] constexpr const V& center() const { return center_; }
  [[nodiscard]] constexpr const S& radius() const { return radius_; }

  [[nodiscard]] constexpr ball with_center(const V& center) const { return {center, radius_}; }
  [[nodiscard]] constexpr ball with_radius(const S& radius) const { return {center_, radius}; }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    detail::core<S, D> out{detail::layout::cloud, 1, center_};
    out.radius = radius_;
    return out;
  }

 private:
  constexpr ball(detail::valid, const V& center, const S& radius)
      : center_(center), radius_(radius) {}

  V center_;
  S radius_;
};

}  // namespace graze
