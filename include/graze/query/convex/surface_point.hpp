#pragma once

#include <graze/query/convex/body.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail {

/// A point of a core, moved by `radius` along `normal` if it is `grown`. Its coordinates are long
/// surds, so they are made one at a time.
template <class Ratio, class Normal, class Radius>
struct surface_point {
  Ratio base;
  Normal normal;
  Radius radius;
  bool grown = false;

  /// Its dot product with u.
  template <class Column>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto along(const Column& u) const {
    return coordinate(dot(base.a, u), dot(normal, u));
  }

  /// Rounded once; or `out_of_range`.
  template <class Lift>
  GRAZE_NOINLINE constexpr auto stored(Lift lift) const {
    using V = decltype(round_vec(lift, over(normal)).value);
    V out;
    for (std::size_t k = 0; k < V::dimension::size; ++k) {
      const auto part = lift.round(coordinate(base.a[k], normal[k]));
      if (part.saturated) return result<V>{errc::out_of_range};
      out[k] = part.value;
    }
    return result<V>{out};
  }

 private:
  template <class X, class N>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto coordinate(const X& x, const N& n) const {
    using root = decltype(length_squared(normal));
    const root size = grown ? length_squared(normal) : root{number::one{}};
    return number::surd{x * size, n * ((grown ? radius : Radius{}) * base.d), size, base.d * size};
  }
};

template <class Ratio, class Normal, class Radius>
surface_point(Ratio, Normal, Radius, bool) -> surface_point<Ratio, Normal, Radius>;

}  // namespace GRAZE_PER_TARGET::detail
