// graze's side of a contest: its shapes from figures, and an entry for each scalar and pair.
#pragma once

#include <graze/query/results/hit.hpp>
#include <graze/scalar/fixed.hpp>
#include <graze/shape/cone.hpp>
#include <graze/shape/convex.hpp>
#include <graze/shape/cylinder.hpp>
#include <graze/shape/posed.hpp>

#include <concepts>
#include <map>
#include <optional>
#include <type_traits>

#include "contest.hpp"

namespace bench {

using graze::d2, graze::d3, graze::fixed64;

template <class S>
inline constexpr const char* name_of = std::same_as<S, fixed64>  ? "fixed64"
                                       : std::same_as<S, float>  ? "float"
                                       : std::same_as<S, double> ? "double"
                                                                 : "rational";

/// Calls `f.operator()<S>()` for each scalar. `float` comes first and so judges the others'
/// answers, since no distance here rounds to its zero.
template <class F>
void for_each_scalar(const F& f) {
#ifdef GRAZE_BENCH_SCALAR
  f.template operator()<GRAZE_BENCH_SCALAR>();
#else
  f.template operator()<float>();
  f.template operator()<fixed64>();
  f.template operator()<double>();
#endif
}

template <class S, class D = d3>
graze::vec<S, D> vec_from(const place& p) {
  if constexpr (D::size == 2) {
    return {static_cast<S>(p.x), static_cast<S>(p.y)};
  } else {
    return {static_cast<S>(p.x), static_cast<S>(p.y), static_cast<S>(p.z)};
  }
}

template <class S, class D = d3>
graze::rotation<S, D> rotation_from(const quaternion& q) {
  if constexpr (D::size == 2) {
    return {static_cast<S>(q.w), static_cast<S>(q.z)};
  } else {
    return {static_cast<S>(q.w), static_cast<S>(q.x), static_cast<S>(q.y), static_cast<S>(q.z)};
  }
}

template <class S, class D>
graze::convex_view<S, D> hull_from(const std::vector<place>* outline) {
  static std::map<const void*, graze::convex<S, D>> made;
  if (!made.contains(outline))
    made.emplace(outline, graze::convex<S, D>(each_of(*outline, vec_from<S, D>)));
  return made.at(outline).view();
}

template <kind K>
using space_of = std::conditional_t<is_flat(K), d2, d3>;

template <class S, kind K>
GRAZE_NOINLINE auto shape_from(const figure& x) {
  using D = space_of<K>;
  const auto a = vec_from<S, D>(x.at[0]), b = vec_from<S, D>(x.at[1]);
  const auto radius = static_cast<S>(x.radius);
  if constexpr (K == kind::ray) {
    return graze::ray<S, D>{a, vec_from<S>(x.extent)};
  } else if constexpr (K == kind::segment) {
    return graze::segment<S, D>{a, b};
  } else if constexpr (K == kind::aabb) {
    return graze::aabb<S, D>::from_min_max(a, b);
  } else if constexpr (K == kind::obb || K == kind::rectangle) {
    return graze::obb<S, D>{a, rotation_from<S, D>(x.turn), vec_from<S, D>(x.extent)};
  } else if constexpr (K == kind::capsule || K == kind::capsule2d) {
    return graze::capsule<S, D>{a, b, radius};
  } else if constexpr (K == kind::ball || K == kind::circle) {
    return graze::ball<S, D>{a, radius};
  } else if constexpr (K == kind::triangle) {
    return graze::triangle<S, D>{a, b, vec_from<S>(x.at[2])};
  } else if constexpr (K == kind::cylinder) {
    return graze::cylinder<S>{a, b, radius};
  } else if constexpr (K == kind::cone) {
    return graze::cone<S>{a, b, radius};
  } else {
    return graze::posed{a, rotation_from<S, D>(x.turn), hull_from<S, D>(x.outline)};
  }
}

template <class S>
struct summary<graze::measured<S>> {
  static answer of(const graze::measured<S>& distance) {
    return {distance.value == S{0}, static_cast<double>(distance.value)};
  }
};

/// Depths are left out, since the peers' need not be the least.
template <class T>
struct summary<std::optional<T>> {
  static answer of(const std::optional<T>& found) {
    if constexpr (requires { found->t; }) {
      if (found) return {true, static_cast<double>(found->t)};
    }
    return {found.has_value()};
  }
};

template <class A, class B>
struct still_pair {
  A a;
  B b;
};

template <class A, class V, class B>
struct moving_pair {
  A a;
  V motion;
  B b;
};

/// `Call` takes two shapes, or a shape, its motion and another.
template <class S, kind A, kind B, class Call>
entry entry_for(const trials& cases) {
  using first = decltype(shape_from<S, A>({}));
  using second = decltype(shape_from<S, B>({}));
  if constexpr (std::invocable<Call, first, second>) {
    const auto make = [](const trial& x) {
      return still_pair<first, second>{shape_from<S, A>(x.a), shape_from<S, B>(x.b)};
    };
    return timed({}, each_of(cases, make), [](const auto& x) { return Call{}(x.a, x.b); });
  } else {
    const auto make = [](const trial& x) {
      return moving_pair<first, graze::vec_of<first>, second>{
          shape_from<S, A>(x.a), vec_from<S, space_of<A>>(x.motion), shape_from<S, B>(x.b)};
    };
    return timed({}, each_of(cases, make),
                 [](const auto& x) { return Call{}(x.a, x.motion, x.b); });
  }
}

template <kind A, kind B, class Call>
void enter_graze(const char* group, query asks, Call, bool piled = false) {
  for_each_scalar(
      [&]<class S>() { enter({group, asks, A, B, piled}, name_of<S>, entry_for<S, A, B, Call>); });
}

/// The textbook takes quaternions to be of unit length, so it is given them so.
template <kind A, kind B, class Call>
void enter_textbook(const char* group, query asks, Call) {
  enter({group, asks, A, B}, "textbook", [](const trials& cases) {
    trials tidy = cases;
    for (trial& x : tidy) x.a.turn = x.a.turn.unit(), x.b.turn = x.b.turn.unit();
    return entry_for<float, A, B, Call>(tidy);
  });
}

/// Calls `f.operator()<A, B>()` for each kind with itself and with each later one.
template <kind First, kind... Rest, class F>
void for_each_pair(const F& f) {
  f.template operator()<First, First>();
  (f.template operator()<First, Rest>(), ...);
  if constexpr (sizeof...(Rest) > 0) for_each_pair<Rest...>(f);
}

}  // namespace bench
