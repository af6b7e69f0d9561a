#pragma once

#include <graze/shape/core.hpp>

namespace graze {

/// origin + t·direction for t ≥ 0. The direction has any length, and is used as given; a ray with
/// none is a point.
template <Scalar S, Dimension D>
class ray {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = ray<T, D>;
  static constexpr const char* name = "ray";
  static constexpr shape_traits traits{.bounded = false};

  constexpr ray(const vec<S, D>& origin, const vec<S, D>& direction)
      : ray(try_make(origin, direction).value()) {}

  static constexpr result<ray> try_make(const V& origin, const V& direction) {
    if (!detail::all_finite(origin, direction)) return errc::not_finite;
    return ray{detail::valid{}, origin, direction};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("origin", &ray::origin),
                              field{"direction", &ray::direction});
  }

  [[nodiscard]] constexpr const V& origin() const { return origin_; }
  [[nodiscard]] constexpr const V& direction() const { return direction_; }

  /// origin + t·direction, each coordinate rounded once; or `out_of_range`.
  constexpr result<V> try_point_at(const S& t) const {
    if (!is_finite(t)) return errc::not_finite;
    return detail::in_range(detail::measure_vec<S>(
        [&](auto lift) { return detail::over(lift(origin_) + lift(direction_) * lift(t)); }));
  }
  [[nodiscard]] constexpr V point_at(const S& t) const { return try_point_at(t).value(); }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    detail::core<S, D> out{detail::layout::cloud, 1, origin_, direction_};
    out.direction_count = detail::is_zero(direction_) ? 0 : 1;
    return out;
  }

 private:
  constexpr ray(detail::valid, const V& origin, const V& direction)
      : origin_(origin), direction_(direction) {}

  V origin_;
  V direction_;
};

}  // namespace graze
