// Seeded moving shapes that can be built in any scalar, and in `rational` at any time.
#pragma once

#include <graze/graze.hpp>
#include <graze/rational.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <vector>

#include "support/dice.hpp"

namespace graze::between_tests {

using reference::dice;

template <Scalar S, Dimension D>
struct any_convex {
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = any_convex<T, D>;
  static constexpr shape_traits traits{};

  std::function<detail::core<S, D>()> core;

  template <Shape T>
  static any_convex of(const T& shape) {
    return {[shape] { return detail::core_of(shape); }};
  }
};

/// A lattice is full of grazes, double roots, and coplanar or collapsed motion. `nudged` is one
/// unit off it. Only `fixed64` and `rational` hold all of `huge`.
enum class regime : unsigned char { general, lattice, nudged, huge };

enum class form : unsigned char { point, segment, triangle, box, hull, rod, nested, prism, wall };

template <Dimension D>
struct mover {
  using V = vec<fixed64, D>;

  form kind{};
  /// A shape that turns keeps the first.
  std::array<std::array<V, 5>, 2> points{};
  std::array<pose<fixed64, D>, 2> frames{};
  fixed64 radius{};

  template <Scalar S>
  [[nodiscard]] any_convex<S, D> at(const S& t) const {
    using W = vec<S, D>;
    const auto blend = [&](fixed64 from, fixed64 to) -> S {
      const S p = scalar_cast<S>(from), q = scalar_cast<S>(to);
      return t == S{0} ? p : t == S{1} ? q : p + (q - p) * t;
    };
    const auto place = [&](const V& from, const V& to) {
      return detail::make_vec<D>([&](std::size_t k) { return blend(from[k], to[k]); });
    };
    std::array<W, 5> p;
    for (std::size_t i = 0; i < p.size(); ++i) {
      p[i] = place(points[0][i], points[kind <= form::triangle ? 1 : 0][i]);
    }
    const auto &first = frames[0].rotation().components(),
               &last = frames[1].rotation().components();
    rational agreement;
    for (std::size_t k = 0; k < first.size(); ++k) {
      agreement += scalar_cast<rational>(first[k]) * scalar_cast<rational>(last[k]);
    }
    typename rotation<S, D>::component_array parts;
    for (std::size_t k = 0; k < parts.size(); ++k) {
      // The last state is handed over as it was drawn, which may be the long way round.
      parts[k] = blend(first[k], agreement < 0 && t != S{1} ? -last[k] : last[k]);
    }
    const pose<S, D> frame{place(frames[0].position(), frames[1].position()),
                           *rotation<S, D>::try_from_components(parts)};
    const auto rounded = [&](const auto& shape) {
      return any_convex<S, D>::of(expanded{any_convex<S, D>::of(shape), scalar_cast<S>(radius)});
    };
    const auto box = aabb<S, D>::from_min_max(p[0], p[1]);
    switch (kind) {
      case form::point:
        return rounded(point{p[0]});
      case form::segment:
        return rounded(segment{p[0], p[1]});
      case form::triangle:
        return rounded(triangle{p[0], p[1], p[2]});
      case form::box:
        return rounded(posed{frame, box});
      case form::hull:
        return rounded(posed{frame, convex_hull(p)});
      case form::rod:
        return rounded(centered_capsule<S, D>{frame.position(), frame.rotation(), S{3}, S{0}});
      case form::prism:
        if constexpr (D::size == 3) {
          std::array<vec<S, d2>, 4> plan;
          for (std::size_t i = 0; i < plan.size(); ++i) plan[i] = {p[i].x, p[i].z};
          return rounded(posed{frame, prism<S>{convex_hull(plan), p[0].y, p[1].y}});
        }
        return rounded(posed{frame, segment{p[0], p[1]}});
      case form::wall: {
        const W normal = detail::is_zero(p[1]) ? W{S{0}, S{1}} : p[1];
        return p[2].x < S{0} ? rounded(posed{frame, plane<S, D>{p[0], normal}})
                             : rounded(posed{frame, half_space<S, D>{p[0], normal}});
      }
      case form::nested:
        break;
    }
    const pose<S, D> inner{p[2], scalar_cast<S>(frames[0].rotation())};
    return rounded(posed{frame, posed{inner, box}});
  }
};

template <Dimension D>
mover<D> any_mover(dice& roll, regime kind, bool turns) {
  const auto whole = [&](int most) { return fixed64{roll.between(-most, most)}; };
  const fixed64 unit = fixed64{1} / (1 << 20);
  const auto number = [&](int most) {
    if (kind == regime::huge) return roll.any<fixed64>();
    if (kind == regime::general) return unit * roll.between(-(most << 20), most << 20);
    return whole(most) + (kind == regime::nudged && roll.one_in(6) ? unit * whole(1) : fixed64{0});
  };
  const auto place = [&](int most) {
    vec<fixed64, D> out;
    for (std::size_t k = 0; k < D::size; ++k) out[k] = number(most);
    return out;
  };
  const auto turn = [&] {
    typename rotation<fixed64, D>::component_array parts;
    for (fixed64& part : parts) {
      part = kind == regime::huge ? roll.sized<fixed64>(0) : number(1);
      part = clamp(part, fixed64{-1}, fixed64{1});
    }
    return rotation<fixed64, D>::try_from_components(parts).value_or({});
  };
  mover<D> out{.kind = static_cast<form>(turns ? roll.between(3, 7) : roll.between(0, 2))};
  for (auto& state : out.points) {
    for (auto& p : state) p = place(turns ? 1 : 2);
  }
  for (auto& frame : out.frames) frame = {place(2), turn()};
  if (roll.one_in(4)) out.points[1] = out.points[0];
  if (roll.one_in(4)) out.frames[1] = {out.frames[1].position(), out.frames[0].rotation()};
  if (roll.one_in(4)) out.radius = kind == regime::huge ? fixed64{1 << 28} : abs(number(1));
  return out;
}

}  // namespace graze::between_tests
