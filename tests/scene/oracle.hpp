// Times and distances of boxes and balls in GMP's fractions, which share no code with the library.
#pragma once

#include <graze/query/forms.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <vector>

#include "support/exact.hpp"

namespace graze::scenes::oracle {

using fraction = reference::exact;
using column = std::vector<fraction>;

/// By its bits, since the processor may be set to read subnormal numbers as zero.
template <Scalar S>
fraction fraction_of(const S& x) {
  if constexpr (requires { x.value().backend().data(); }) {
    return fraction{x.value().backend().data()};
  } else {
    return reference::exact_of(scalar_policy<S>::enter(exact_stage{}, x));
  }
}

column column_of(const auto& v) {
  column out;
  for (std::size_t k = 0; k < dimension_of<std::decay_t<decltype(v)>>::size; ++k) {
    out.push_back(fraction_of(v[k]));
  }
  return out;
}

/// A box, or a ball.
struct solid {
  column low;
  column high;
  std::optional<fraction> radius;
};

template <class T>
solid solid_of(const T& shape) {
  if constexpr (detail::Is<T, ball>) {
    return {column_of(shape.center()), column_of(shape.center()), fraction_of(shape.radius())};
  } else {
    return {column_of(shape.min()), column_of(shape.max()), {}};
  }
}

/// Rounded down, to more places than it takes to tell any two of these tests' results apart.
inline fraction root(const fraction& x) {
  using integer = reference::whole;
  const integer scale = integer{1} << 3300U;
  return fraction{integer{sqrt(integer{numerator(x) * scale * scale / denominator(x)})}, scale};
}

/// Leaving the radii aside.
inline fraction squared_gap(const solid& a, const solid& b) {
  fraction squared = 0;
  for (std::size_t k = 0; k < a.low.size(); ++k) {
    const auto part = std::max<fraction>({0, a.low[k] - b.high[k], b.low[k] - a.high[k]});
    squared += part * part;
  }
  return squared;
}

inline fraction gap(const solid& a, const solid& b) {
  return std::max<fraction>(0,
                            root(squared_gap(a, b)) - a.radius.value_or(0) - b.radius.value_or(0));
}

/// For a line from + t·step that is known to hit at some t ≥ 0.
inline fraction entry(const column& from, const column& step, const solid& target) {
  fraction latest = 0, speed = 0, closing = 0, squared = 0;
  for (std::size_t k = 0; k < from.size(); ++k) {
    const fraction side = (step[k] > 0 ? target.low[k] : target.high[k]) - from[k];
    if (step[k] != 0) latest = std::max<fraction>(latest, side / step[k]);
    speed += step[k] * step[k];
    closing += side * step[k];
    squared += side * side;
  }
  if (!target.radius) return latest;
  const fraction outside = squared - *target.radius * *target.radius;
  if (outside <= 0) return 0;
  return (closing - root(closing * closing - speed * outside)) / speed;
}

template <Path P>
fraction entry(const P& path, const solid& target) {
  const column from = column_of(detail::start_of(path));
  column step = column_of(path.core().held[1]);
  for (std::size_t k = 0; detail::Is<P, segment> && k < from.size(); ++k) step[k] -= from[k];
  return entry(from, step, target);
}

}  // namespace graze::scenes::oracle
