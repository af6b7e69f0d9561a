#pragma once

#include <graze/shape/core.hpp>

namespace graze {

/// The points within `radius` of the segment from a to b. A negative radius is `negative_size`.
template <Scalar S, Dimension D>
class capsule {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = capsule<T, D>;
  static constexpr const char* name = "capsule";
  static constexpr shape_traits traits{};

  constexpr capsule(const vec<S, D>& a, const vec<S, D>& b, const S& radius)
      : capsule(try_make(a, b, radius).value()) {}

  static constexpr result<capsule> try_make(const V& a, const V& b, const S& radius) {
    if (!detail::all_finite(a, b, radius)) return errc::not_finite;
    if (detail::sign(radius) < 0) return errc::negative_size;
    return capsule{detail::valid{}, a, b, radius};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("a", &capsule::a), detail::place("b", &capsule::b),
                              field{"radius", &capsule::radius});
  }

  [[nodiscard]] constexpr const V& a() const { return a_; }
  [[nodiscard]] constexpr const V& b() const { return b_; }
  [[nodiscard]] constexpr const S& radius() const { return radius_; }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    detail::core<S, D> out{detail::layout::cloud, 2, a_, b_};
    out.radius = radius_;
    return out;
  }

 private:
  constexpr capsule(detail::valid, const V& a, const V& b, const S& radius)
      : a_(a), b_(b), radius_(radius) {}

  V a_;
  V b_;
  S radius_;
};

}  // namespace graze
