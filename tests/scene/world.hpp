// Seeded shapes. Most lie on a coarse grid or a unit beside it, so that they often only touch.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/scalar/cast.hpp>
#include <graze/shape/frustum.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <limits>
#include <utility>
#include <variant>

#include "support/dice.hpp"

namespace graze::scenes {

/// Where the shapes are.
enum class site { grid, scattered, remote, tiny, anywhere };

inline constexpr std::array all_sites{site::grid, site::scattered, site::remote, site::tiny,
                                      site::anywhere};

template <Scalar S, Dimension D>
class world : public reference::dice {
 public:
  using V = vec<S, D>;

  site where = site::grid;
  /// How many steps of the grid there are to each side.
  int width = 6;
  /// About how many steps a shape spans.
  int bulk = 6;

  /// From `low` to `high` steps.
  S steps(int low, int high) {
    const int parts = where == site::scattered ? 1 << 20 : 1;
    return scalar_cast<S>(step() * between(low * parts, high * parts) / parts);
  }

  S coordinate() {
    if constexpr (std::numeric_limits<S>::is_bounded) {
      if (where == site::anywhere && !one_in(4)) return any<S>();
    }
    return nudged(steps(-width, width) + shift());
  }

  V place() {
    return detail::make_vec<D>([&](std::size_t) { return coordinate(); });
  }

  V offset(int low, int high) {
    return detail::make_vec<D>([&](std::size_t) { return steps(low, high); });
  }

  V near(const V& p, int reach) {
    if (where == site::anywhere) return place();
    const V sum = p + offset(-reach, reach);
    return detail::make_vec<D>([&](std::size_t k) { return nudged(sum[k]); });
  }

  S radius() {
    const S size = where == site::anywhere ? coordinate() : nudged(steps(0, bulk / 2 + 1));
    return detail::magnitude(size);
  }

  template <class T>
  T make() {
    if constexpr (requires { std::variant_size<T>::value; }) {
      return one_of<T>(std::make_index_sequence<std::variant_size_v<T>>{});
    } else {
      return shape<T>(place());
    }
  }

 private:
  [[nodiscard]] double step() const {
    if (where == site::tiny) return std::floating_point<S> ? 0x1p-140 : 0x1p-16;
    return where == site::remote ? 4 : 1;
  }

  [[nodiscard]] S shift() const {
    if (where != site::remote) return S{0};
    return S(sizeof(S) > 4 ? 2'000'000'000 : 30'000);
  }

  S nudged(const S& x) {
    if (!one_in(6)) return x;
    const S unit = x == S{0} ? scalar_cast<S>(step() * 0x1p-9) : scalar_policy<S>::spacing(x);
    return one_in(2) ? x + unit : x - unit;
  }

  template <class T, std::size_t... I>
  T one_of(std::index_sequence<I...>) {
    using maker = T (*)(world&);
    const std::array<maker, sizeof...(I)> makers{
        [](world& w) -> T { return w.make<std::variant_alternative_t<I, T>>(); }...};
    return makers.at(bits() % makers.size())(*this);
  }

  /// Often along an axis, and sometimes so long that many times round alike.
  V heading() {
    if (where == site::anywhere) return place();
    const S speed = S(one_in(4) ? 2000 : 1);
    return detail::make_vec<D>(
        [&](std::size_t) { return one_in(3) ? S{0} : steps(-2, 2) * speed; });
  }

  half_space<S, D> wall(const V& through, std::size_t axis, int way) {
    V normal = detail::make_vec<D>([&](std::size_t) { return S(one_in(3) ? between(-1, 1) : 0); });
    normal[axis] = S(4 * way);
    return {through, normal, steps(0, 4 * width)};
  }

  template <std::size_t... I>
  frustum<S, D> view(const V& p, std::index_sequence<I...>) {
    const bool turned = one_in(2);
    typename rotation<S, D>::component_array parts{S{1}};
    for (S& part : parts) part = turned ? S(between(1, 4)) / S{4} : part;
    const V through = turned ? V{} : p;
    return frustum<S, D>{{wall(through, I / 2, I % 2 == 0 ? 1 : -1)...},
                         {turned ? p : V{}, *rotation<S, D>::try_from_components(parts)}};
  }

  template <class T>
  T shape(const V& p) {
    if constexpr (detail::Is<T, point>) {
      return T{p};
    } else if constexpr (detail::Is<T, ball>) {
      return {p, radius()};
    } else if constexpr (detail::Is<T, aabb>) {
      return T::from_min_max(p, near(p, bulk));
    } else if constexpr (detail::Is<T, triangle>) {
      return {p, near(p, bulk), near(p, bulk)};
    } else if constexpr (detail::Is<T, capsule>) {
      return {p, near(p, 3), radius()};
    } else if constexpr (detail::Is<T, segment>) {
      return {p, place()};
    } else if constexpr (detail::Is<T, ray>) {
      return {p, heading()};
    } else if constexpr (detail::Is<T, frustum>) {
      return view(p, std::make_index_sequence<2 * D::size>{});
    } else {
      return T{wall(p, bits() % D::size, one_in(2) ? 1 : -1)};
    }
  }
};

}  // namespace graze::scenes
