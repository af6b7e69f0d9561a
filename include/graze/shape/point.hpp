#pragma once

#include <graze/shape/core.hpp>

namespace graze {

/// One point, as a shape.
template <Scalar S, Dimension D>
class point {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = point<T, D>;
  static constexpr const char* name = "point";
  static constexpr shape_traits traits{};

  constexpr explicit point(const vec<S, D>& at) : point(try_make(at).value()) {}

  static constexpr result<point> try_make(const V& at) {
    if (!detail::all_finite(at)) return errc::not_finite;
    return point{detail::valid{}, at};
  }

  static constexpr auto fields() { return detail::field_list(detail::place("at", &point::at)); }

  [[nodiscard]] constexpr const V& at() const { return at_; }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    return {detail::layout::cloud, 1, at_};
  }

 private:
  constexpr point(detail::valid, const V& at) : at_(at) {}

  V at_;
};

}  // namespace graze
