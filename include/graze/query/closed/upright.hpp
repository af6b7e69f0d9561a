// A path or a rod that runs along an axis is a flat box, perhaps an endless one. Such input is full
// of exact zeros, which no filter can settle, but comparing stored coordinates is enough.
#pragma once

#include <graze/query/forms.hpp>

#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// Integers in the order of the floating-point values, which compare without a branch.
template <Scalar S>
constexpr auto rank_of(const S& x) {
  if constexpr (Ieee<S>) {
    return ieee_grid<S>::index(x);
  } else {
    return x;
  }
}

/// From where to where a line runs on axis k, as ranks. A ray gives its heading.
template <class T>
constexpr auto course_on(const T& line, std::size_t k) {
  if constexpr (HasEnd<T>) {
    return std::pair{rank_of(line.a()[k]), rank_of(line.b()[k])};
  } else {
    return std::pair{rank_of(scalar_of<T>{0}), rank_of(line.direction()[k])};
  }
}

template <class T>
constexpr bool runs_along_an_axis(const T& line) {
  const auto moves = [&](std::size_t k) {
    const auto [from, to] = course_on(line, k);
    return from != to;
  };
  if (moves(0) && moves(1)) return false;
  return dimension_of<T>::size == 2 || !moves(2) || !(moves(0) || moves(1));
}

/// Ranks. A ray is endless on one side, where the rank means nothing.
template <class Rank>
struct stretch_on_axis {
  Rank low, high;
  bool endless_below = false;
  bool endless_above = false;
};

template <class T>
constexpr auto range_on(const T& shape, std::size_t k) {
  using range = stretch_on_axis<decltype(rank_of(scalar_of<T>{}))>;
  if constexpr (Is<T, aabb>) {
    return range{rank_of(shape.min()[k]), rank_of(shape.max()[k])};
  } else if constexpr (HasEnd<T>) {
    const auto [from, to] = course_on(shape, k);
    return from < to ? range{from, to} : range{to, from};
  } else {
    const auto [still, heading] = course_on(shape, k);
    const auto start = rank_of(shape.origin()[k]);
    return range{start, start, heading < still, still < heading};
  }
}

/// Whether the bounding boxes of two paths or aabbs touch or, if `Strict`, penetrate.
template <bool Strict, class A, class B>
constexpr bool ranges_meet(const A& a, const B& b) {
  const auto reaches = [](const auto& p, const auto& q) {
    const bool by_ends = Strict ? q.low < p.high : !(p.high < q.low);
    return unsigned{p.endless_above} | unsigned{q.endless_below} | unsigned{by_ends};
  };
  unsigned meet = 1;
  GRAZE_UNROLL
  for (std::size_t k = 0; k < dimension_of<A>::size; ++k) {
    const auto p = range_on(a, k), q = range_on(b, k);
    meet &= reaches(p, q) & reaches(q, p);
  }
  return meet != 0;
}

}  // namespace GRAZE_PER_TARGET::detail
