#pragma once

#include <graze/shape/core.hpp>

namespace graze {

/// A filled triangle, in either winding. The order of its vertices is kept.
template <Scalar S, Dimension D>
class triangle {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = triangle<T, D>;
  static constexpr const char* name = "triangle";
  static constexpr shape_traits traits{};

  constexpr triangle(const vec<S, D>& a, const vec<S, D>& b, const vec<S, D>& c)
      : triangle(try_make(a, b, c).value()) {}

  static constexpr result<triangle> try_make(const V& a, const V& b, const V& c) {
    if (!detail::all_finite(a, b, c)) return errc::not_finite;
    return triangle{detail::valid{}, a, b, c};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("a", &triangle::a), detail::place("b", &triangle::b),
                              detail::place("c", &triangle::c));
  }

  [[nodiscard]] constexpr const V& a() const { return a_; }
  [[nodiscard]] constexpr const V& b() const { return b_; }
  [[nodiscard]] constexpr const V& c() const { return c_; }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    return {detail::layout::cloud, 3, a_, b_, c_};
  }

 private:
  constexpr triangle(detail::valid, const V& a, const V& b, const V& c) : a_(a), b_(b), c_(c) {}

  V a_;
  V b_;
  V c_;
};

}  // namespace graze
