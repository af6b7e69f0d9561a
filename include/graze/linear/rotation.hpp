// A rotation is a quaternion of any norm. Its matrix, divided by the squared norm, is exactly
// rigid, so nothing is ever renormalised.
#pragma once

#include <graze/linear/fields.hpp>
#include <graze/linear/measure.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace graze {

/// (w, x, y, z), or in 2D the cosine and sine of the half angle (w, z), in proportion. Components
/// lie in [-1, 1] and are not all zero. q and -q are the same geometry but different values.
template <Scalar S, Dimension D>
class rotation {
  static constexpr bool in_space = D::size == 3;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = rotation<T, D>;
  /// w first, z last.
  using component_array = std::array<S, in_space ? 4 : 2>;
  static constexpr const char* name = "rotation";

  /// The identity.
  constexpr rotation() : parts_{S{1}} {}
  constexpr rotation(const S& w, const S& z)
    requires(!in_space)
      : rotation(try_make(w, z).value()) {}
  constexpr rotation(const S& w, const S& x, const S& y, const S& z)
    requires in_space
      : rotation(try_make(w, x, y, z).value()) {}

  // NOLINTBEGIN(google-explicit-constructor)
  template <AdaptedTo<rotation> T>
  constexpr rotation(const T& host) : rotation(adapter<T>::to_graze(host)) {}
  template <AdaptedFrom<rotation> T>
  constexpr operator T() const {
    return adapter<T>::from_graze(*this);
  }
  // NOLINTEND(google-explicit-constructor)

  static constexpr result<rotation> try_make(const S& w, const S& z)
    requires(!in_space)
  {
    return try_from_components({w, z});
  }
  static constexpr result<rotation> try_make(const S& w, const S& x, const S& y, const S& z)
    requires in_space
  {
    return try_from_components({w, x, y, z});
  }

  static constexpr result<rotation> try_from_components(const component_array& parts) {
    bool any = false;
    for (const S& part : parts) {
      if (!is_finite(part)) return errc::not_finite;
      if (part < S{-1} || S{1} < part) return errc::not_a_rotation;
      any = any || detail::sign(part) != 0;
    }
    if (!any) return errc::zero_rotation;
    rotation out;
    out.parts_ = parts;
    return out;
  }

  static constexpr auto fields() {
    if constexpr (in_space) {
      return detail::field_list(field{"w", &rotation::w}, field{"x", &rotation::x},
                                field{"y", &rotation::y}, field{"z", &rotation::z});
    } else {
      return detail::field_list(field{"w", &rotation::w}, field{"z", &rotation::z});
    }
  }

  [[nodiscard]] constexpr const component_array& components() const { return parts_; }
  [[nodiscard]] constexpr const S& w() const { return parts_.front(); }
  [[nodiscard]] constexpr S x() const { return in_space ? parts_[1] : S{0}; }
  [[nodiscard]] constexpr S y() const { return in_space ? parts_[parts_.size() - 2] : S{0}; }
  [[nodiscard]] constexpr const S& z() const { return parts_.back(); }

  /// Whether it turns nothing, whatever its norm.
  [[nodiscard]] constexpr bool is_identity() const {
    for (std::size_t i = 1; i < parts_.size(); ++i) {
      if (detail::sign(parts_[i]) != 0) return false;
    }
    return true;
  }

  /// Exact.
  [[nodiscard]] constexpr rotation inverse() const {
    rotation out = *this;
    for (std::size_t i = 1; i < parts_.size(); ++i) out.parts_[i] = detail::negative(parts_[i]);
    return out;
  }

  /// v turned, each coordinate rounded once; `out_of_range` if one does not fit.
  constexpr result<vec<S, D>> try_apply(const vec<S, D>& v) const;
  [[nodiscard]] constexpr vec<S, D> apply(const vec<S, D>& v) const { return try_apply(v).value(); }

 private:
  component_array parts_;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// A rotation's exact matrix, as `rows` over `norm`.
template <class T, std::size_t N>
struct turn {
  std::array<number::column<T, N>, N> rows;
  T norm;

  /// The turned vector, times `norm`.
  template <class U>
  constexpr auto operator*(const number::column<U, N>& v) const {
    if constexpr (N == 2) {
      return number::column{dot(rows[0], v), dot(rows[1], v)};
    } else {
      return number::column{dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)};
    }
  }

  /// Where it turns axis k to, times `norm`.
  [[nodiscard]] constexpr number::column<T, N> axis(std::size_t k) const {
    if constexpr (N == 2) {
      return {chosen(rows[0], k), chosen(rows[1], k)};
    } else {
      return {chosen(rows[0], k), chosen(rows[1], k), chosen(rows[2], k)};
    }
  }

  /// The vector turned back, times `norm`.
  template <class U>
  constexpr auto back(const number::column<U, N>& v) const {
    if constexpr (N == 2) {
      return rows[0] * v.x + rows[1] * v.y;
    } else {
      return rows[0] * v.x + rows[1] * v.y + rows[2] * v.z;
    }
  }
};

template <class Lift, Scalar S, Dimension D>
constexpr auto lift_rotation(Lift lift, const rotation<S, D>& q) {
  if constexpr (requires { lift.all_of(q.components()); }) {
    return lift.all_of(q.components());
  } else if constexpr (D::size == 2) {
    return std::array{lift.unit(q.w()), lift.unit(q.z())};
  } else {
    return std::array{lift.unit(q.w()), lift.unit(q.x()), lift.unit(q.y()), lift.unit(q.z())};
  }
}

template <class T>
constexpr auto turn_of(const std::array<T, 2>& q) {
  const auto& [w, z] = q;
  const auto wz = w * z;
  using entry = decltype(-(wz + wz));
  const entry cosine = w * w - z * z;
  const entry sine = wz + wz;
  return turn<entry, 2>{{{{cosine, -(wz + wz)}, {sine, cosine}}}, w * w + z * z};
}

template <class T>
constexpr auto turn_of(const std::array<T, 4>& q) {
  const auto& [w, x, y, z] = q;
  const auto twice = [](const auto& term) { return term + term; };
  const auto ww = w * w, xx = x * x, yy = y * y, zz = z * z;
  const auto wx = w * x, wy = w * y, wz = w * z, xy = x * y, xz = x * z, yz = y * z;
  return turn<decltype(twice(xy + wz)), 3>{
      {{{(ww + xx) - (yy + zz), twice(xy - wz), twice(xz + wy)},
        {twice(xy + wz), (ww + yy) - (xx + zz), twice(yz - wx)},
        {twice(xz - wy), twice(yz + wx), (ww + zz) - (xx + yy)}}},
      (ww + xx) + (yy + zz)};
}

template <class Lift, Scalar S, Dimension D>
constexpr auto turn_of(Lift lift, const rotation<S, D>& q) {
  return turn_of(lift_rotation(lift, q));
}

/// The quaternion product, which turns by b and then by a.
template <class T, class U>
constexpr auto product(const std::array<T, 2>& a, const std::array<U, 2>& b) {
  return std::array{a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]};
}

template <class T, class U>
constexpr auto product(const std::array<T, 4>& a, const std::array<U, 4>& b) {
  return std::array{(a[0] * b[0] - a[1] * b[1]) - (a[2] * b[2] + a[3] * b[3]),
                    (a[0] * b[1] + a[1] * b[0]) + (a[2] * b[3] - a[3] * b[2]),
                    (a[0] * b[2] + a[2] * b[0]) + (a[3] * b[1] - a[1] * b[3]),
                    (a[0] * b[3] + a[3] * b[0]) + (a[1] * b[2] - a[2] * b[1])};
}

/// q doubled, which is exact, until its largest component is at least 1/2.
template <Scalar S, Dimension D>
constexpr rotation<S, D> enlarged(const rotation<S, D>& q) {
  auto parts = q.components();
  for (;;) {
    for (const S& part : parts) {
      const S size = magnitude(part);
      if (!less(size + size, S{1})) return rotation<S, D>::try_from_components(parts).value();
    }
    for (S& part : parts) part = measure<S>([&](auto lift) { return lift(part) + lift(part); });
  }
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

template <Scalar S, Dimension D>
constexpr result<vec<S, D>> rotation<S, D>::try_apply(const vec<S, D>& v) const {
  if (!is_finite(v)) return errc::not_finite;
  return detail::in_range(detail::measure_vec<S>([&](auto lift) {
    const auto matrix = detail::turn_of(lift, *this);
    return detail::over(matrix * lift(v), matrix.norm);
  }));
}

/// b, then a. The exact product is scaled by a power of two that brings its largest component
/// into [1/2, 1], and rounded once. So no chain of products overflows or fades to zero.
template <Scalar S, Dimension D>
constexpr rotation<S, D> operator*(const rotation<S, D>& a, const rotation<S, D>& b) {
  const auto outer = detail::enlarged(a);
  const auto inner = detail::enlarged(b);
  const auto parts = detail::search<S>([&](auto lift) {
    const auto exact =
        detail::product(detail::lift_rotation(lift, outer), detail::lift_rotation(lift, inner));
    const auto any_past = [&](const auto& limit, int least_sign) {
      bool any = false;
      for (const auto& part : exact) any = any || lift.sign(abs(part) - limit) >= least_sign;
      return any;
    };
    // Each factor's norm is in [1/2, 2], so the product's largest component is in [1/8, 4].
    const auto unit = lift.unit(S{1});
    const auto half = scaled<-1>(unit);
    const auto quarter = scaled<-2>(unit);
    const auto two = scaled<1>(unit);
    const auto four = scaled<2>(unit);
    decltype(quarter + four) factor = unit;
    if (any_past(two, 1)) {
      factor = quarter;
    } else if (any_past(unit, 1)) {
      factor = half;
    } else if (!any_past(quarter, 0)) {
      factor = four;
    } else if (!any_past(half, 0)) {
      factor = two;
    }
    typename rotation<S, D>::component_array out;
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = lift.round(exact[i] * factor);
    return out;
  });
  return rotation<S, D>::try_from_components(parts).value();
}

}  // namespace graze

GRAZE_PRECISE_END
