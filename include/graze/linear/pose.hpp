#pragma once

#include <graze/linear/rotation.hpp>

namespace graze {

/// A rigid frame: it turns about the origin, then moves.
template <Scalar S, Dimension D>
class pose {
  using V = vec<S, D>;
  using R = graze::rotation<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = pose<T, D>;
  static constexpr const char* name = "pose";

  /// The identity.
  constexpr pose() = default;
  constexpr explicit pose(const vec<S, D>& position) : pose(position, R{}) {}
  constexpr pose(const vec<S, D>& position, const graze::rotation<S, D>& rotation)
      : position_(position), rotation_(rotation) {
    detail::require_finite(position);
  }

  static constexpr result<pose> try_make(const V& position, const R& rotation) {
    if (!is_finite(position)) return errc::not_finite;
    return pose{position, rotation};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("position", &pose::position),
                              field{"rotation", &pose::rotation});
  }

  [[nodiscard]] constexpr const V& position() const { return position_; }
  [[nodiscard]] constexpr const R& rotation() const { return rotation_; }

  /// A point of the frame in the world, each coordinate rounded once; or `out_of_range`.
  constexpr result<V> try_apply(const V& local) const {
    if (!is_finite(local)) return errc::not_finite;
    return detail::in_range(detail::measure_vec<S>([&](auto lift) {
      const auto matrix = detail::turn_of(lift, rotation_);
      return detail::over(matrix * lift(local) + lift(position_) * matrix.norm, matrix.norm);
    }));
  }
  [[nodiscard]] constexpr V apply(const V& local) const { return try_apply(local).value(); }

  /// A point of the world in the frame. It rounds once, where `inverse().apply` rounds twice.
  constexpr result<V> try_apply_inverse(const V& world) const {
    if (!is_finite(world)) return errc::not_finite;
    return detail::in_range(detail::measure_vec<S>([&](auto lift) {
      const auto matrix = detail::turn_of(lift, rotation_);
      return detail::over(matrix.back(lift.offset(position_, world)), matrix.norm);
    }));
  }
  [[nodiscard]] constexpr V apply_inverse(const V& world) const {
    return try_apply_inverse(world).value();
  }

  constexpr result<pose> try_inverse() const {
    return detail::assemble<pose>(try_apply_inverse(V{}), result<R>{rotation_.inverse()});
  }
  [[nodiscard]] constexpr pose inverse() const { return try_inverse().value(); }

 private:
  V position_;
  R rotation_;
};

/// b, then a. The position and the rotation are each rounded once.
template <Scalar S, Dimension D>
constexpr result<pose<S, D>> try_compose(const pose<S, D>& a, const pose<S, D>& b) {
  return detail::assemble<pose<S, D>>(a.try_apply(b.position()),
                                      result<rotation<S, D>>{a.rotation() * b.rotation()});
}

template <Scalar S, Dimension D>
constexpr pose<S, D> operator*(const pose<S, D>& a, const pose<S, D>& b) {
  return try_compose(a, b).value();
}

}  // namespace graze
