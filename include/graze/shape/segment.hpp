#pragma once

#include <graze/shape/core.hpp>

namespace graze {

/// The points from a to b. The order is kept: a reversed segment is another value.
template <Scalar S, Dimension D>
class segment {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = segment<T, D>;
  static constexpr const char* name = "segment";
  static constexpr shape_traits traits{};

  constexpr segment(const vec<S, D>& a, const vec<S, D>& b) : segment(try_make(a, b).value()) {}

  static constexpr result<segment> try_make(const V& a, const V& b) {
    if (!detail::all_finite(a, b)) return errc::not_finite;
    return segment{detail::valid{}, a, b};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("a", &segment::a), detail::place("b", &segment::b));
  }

  [[nodiscard]] constexpr const V& a() const { return a_; }
  [[nodiscard]] constexpr const V& b() const { return b_; }

  [[nodiscard]] constexpr segment reversed() const { return {detail::valid{}, b_, a_}; }

  /// a + t·(b - a) for any t, each coordinate rounded once; or `out_of_range`.
  constexpr result<V> try_point_at(const S& t) const {
    if (!is_finite(t)) return errc::not_finite;
    return detail::in_range(detail::measure_vec<S>(
        [&](auto lift) { return detail::over(lift(a_) + lift.offset(a_, b_) * lift(t)); }));
  }
  [[nodiscard]] constexpr V point_at(const S& t) const { return try_point_at(t).value(); }

  [[nodiscard]] constexpr measured<S> length() const {
    return detail::measure<S>(
        [&](auto lift) { return detail::length_of(lift, lift.offset(a_, b_)); });
  }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    return {detail::layout::cloud, 2, a_, b_};
  }

 private:
  constexpr segment(detail::valid, const V& a, const V& b) : a_(a), b_(b) {}

  V a_;
  V b_;
};

}  // namespace graze
