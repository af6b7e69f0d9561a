#pragma once

#include <graze/shape/curved.hpp>

namespace graze {

/// The solid between two flat caps, whose centres are a and b. With no radius it is their segment.
/// Equal centres are `zero_size`, and a negative radius is `negative_size`.
template <Scalar S>
class cylinder {
  using V = vec<S, d3>;

 public:
  using scalar = S;
  using dimension = d3;
  template <Scalar T>
  using with_scalar = cylinder<T>;
  static constexpr const char* name = "cylinder";
  static constexpr shape_traits traits{.curved = true};

  constexpr cylinder(const vec<S, d3>& a, const vec<S, d3>& b, const S& radius)
      : cylinder(try_make(a, b, radius).value()) {}

  static constexpr result<cylinder> try_make(const V& a, const V& b, const S& radius) {
    if (const errc code = detail::check_ends(a, b, radius); code != errc{}) return code;
    return cylinder{detail::valid{}, a, b, radius};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("a", &cylinder::a), detail::place("b", &cylinder::b),
                              field{"radius", &cylinder::radius});
  }

  [[nodiscard]] constexpr const V& a() const { return a_; }
  [[nodiscard]] constexpr const V& b() const { return b_; }
  [[nodiscard]] constexpr const S& radius() const { return radius_; }

  [[nodiscard]] detail::core<S, d3> core() const {
    detail::core<S, d3> out{detail::layout::cloud, 2, a_, b_};
    detail::add_discs(out, false, radius_);
    return out;
  }

 private:
  constexpr cylinder(detail::valid, const V& a, const V& b, const S& radius)
      : a_(a), b_(b), radius_(radius) {}

  V a_;
  V b_;
  S radius_;
};

}  // namespace graze
