#pragma once

#include <graze/math/vectors.hpp>

namespace graze {

/// A surface's unit normal n and a tangent t. The normal is used as given; zero is
/// `zero_direction`.
template <Scalar S>
class normal_frame {
  using vector = vec<S, d2>;

 public:
  /// t = (-n.y, n.x)
  static constexpr normal_frame left(const vector& n) { return {n, graze::perpendicular(n)}; }

  /// t = (n.y, -n.x), which is +x on a floor.
  static constexpr normal_frame right(const vector& n) {
    return {n, graze::perpendicular_clockwise(n)};
  }

  [[nodiscard]] constexpr const vector& normal() const { return normal_; }
  [[nodiscard]] constexpr const vector& tangent() const { return tangent_; }

  /// v·n
  [[nodiscard]] constexpr S along(const vector& v) const { return graze::dot(v, normal_); }

  /// v·t
  [[nodiscard]] constexpr S across(const vector& v) const { return graze::dot(v, tangent_); }

  /// -(v·n)
  [[nodiscard]] constexpr S into(const vector& v) const {
    return detail::in_steps([](const auto& x, const auto& n) { return -dot(x, n); }, v, normal_);
  }

  /// n·along_normal + t·along_tangent
  [[nodiscard]] constexpr vector compose(const S& along_normal, const S& along_tangent) const {
    return detail::in_steps(
        [](const auto& n, const auto& a, const auto& t, const auto& b) { return n * a + t * b; },
        normal_, along_normal, tangent_, along_tangent);
  }

  /// t·sign_or(d·t, fallback_sign)
  [[nodiscard]] constexpr vector tangent_toward(const vector& d,
                                                const S& fallback_sign = S{1}) const {
    using detail::own;
    const auto side = static_cast<S>(detail::sign(across(d)));
    return stored(own(tangent_) * own(graze::sign_or(side, fallback_sign)));
  }

  /// (p - on_surface)·n
  [[nodiscard]] constexpr S height_of(const vector& p, const vector& on_surface) const {
    return detail::in_steps(detail::offset_along, on_surface, p, normal_);
  }

  friend bool operator==(const normal_frame&, const normal_frame&) = default;

 private:
  constexpr normal_frame(const vector& n, const vector& t) : normal_(n), tangent_(t) {
    detail::require_direction(n);
  }

  vector normal_;
  vector tangent_;
};

}  // namespace graze
