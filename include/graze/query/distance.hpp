// Distances are 0 between shapes that intersect.
#pragma once

#include <graze/query/closed/bracket_distance.hpp>
#include <graze/query/closed/distance.hpp>
#include <graze/query/convex/distance.hpp>

#include <array>
#include <type_traits>

namespace GRAZE_PER_TARGET {

namespace detail {

template <class A, class B>
constexpr measured<scalar_of<A>> distance_between(const A& a, const B& b, bool squared,
                                                  [[maybe_unused]] simplex_cache* warm = nullptr) {
  if (!std::is_constant_evaluated() && !squared) {
    [[maybe_unused]] scalar_of<A> known{};
    if constexpr (requires { bracket_distance(a, b, known); }) {
      if (bracket_distance(a, b, known)) return {known};
    } else if constexpr (requires { bracket_distance(b, a, known); }) {
      if (bracket_distance(b, a, known)) return {known};
    }
  }
  if constexpr (requires { closed_distance(a, b, squared); }) {
    return closed_distance(a, b, squared);
  } else if constexpr (requires { closed_distance(b, a, squared); }) {
    return closed_distance(b, a, squared);
  } else {
    return core_distance(core_of(a), core_of(b), squared, warm);
  }
}

}  // namespace detail

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr measured<scalar_of<A>> distance(const A& a, const B& b) {
  return detail::distance_between(a, b, false);
}

template <Shape A>
constexpr measured<scalar_of<A>> distance(const A& a, const vec_of<A>& p) {
  return distance(a, point{p});
}

/// The square of the exact distance, rounded once.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr measured<scalar_of<A>> distance_squared(const A& a, const B& b) {
  return detail::distance_between(a, b, true);
}

template <Shape A>
constexpr measured<scalar_of<A>> distance_squared(const A& a, const vec_of<A>& p) {
  return distance_squared(a, point{p});
}

/// The sign of the exact distance less `limit`.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr int compare_distance(const A& a, const B& b,
                               const std::type_identity_t<scalar_of<A>>& limit) {
  detail::require_finite(limit);
  const auto first = detail::core_of(a);
  const auto second = detail::core_of(b);
  return detail::compare_to_limit(detail::nearest_face{first, second}, limit);
}

/// The sign of the exact distance from a to b, less that from c to d.
template <Shape A, Shape B, Shape C, Shape D>
  requires ShapePair<A, B> && ShapePair<A, C> && ShapePair<C, D>
constexpr int compare_distance(const A& a, const B& b, const C& c, const D& d) {
  const std::array cores{detail::core_of(a), detail::core_of(b), detail::core_of(c),
                         detail::core_of(d)};
  return detail::compare_faces(detail::nearest_face{cores[0], cores[1]},
                               detail::nearest_face{cores[2], cores[3]});
}

/// Negative if `b` is nearer to `from` than `c` is, zero if they are equally near.
template <Shape A, Shape B, Shape C>
  requires ShapePair<A, B> && ShapePair<A, C>
constexpr int compare_distance(const A& from, const B& b, const C& c) {
  return compare_distance(from, b, from, c);
}

}  // namespace GRAZE_PER_TARGET
