// The local minima of g(θ) = l₁·cos θ + l₂·sin θ + k·|x₀ + x₁·cos θ + x₂·sin θ|.
//
// That is the overlap with a rim along a circle of normals, and the distance from one rim to
// another. Multiplying g' by the same with -k gives a polynomial of degree 8 in a half-angle
// parameter, whose roots include every turn of g.
#pragma once

#include <graze/number/bernstein.hpp>
#include <graze/query/curved/solid.hpp>

#include <array>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

template <class T>
struct ring {
  using V = triple<T>;

  V x0, x1, x2;
  T l1, l2, k;

  /// (cos θ, sin θ) for t in [0, 1], which takes θ from 0 to π.
  static std::array<T, 2> turn(const T& t) {
    const T twice = shifted(t - t * t, 1);
    const T scale = 1 / (1 - twice);
    return {(1 - shifted(t, 1)) * scale, twice * scale};
  }

  /// The other half of the circle.
  [[nodiscard]] ring mirrored() const { return {x0, x1, -x2, l1, -l2, k}; }

  struct slope {
    /// |x|·g', its derivative by t, and |x|.
    T value;
    T bend;
    T size;
  };

  [[nodiscard]] slope slope_at(const T& t) const {
    const auto [c, s] = turn(t);
    const V arm = x1 * c + x2 * s;
    const V x = x0 + arm;
    const V rate = x2 * c - x1 * s;
    const T square = dot(x, x);
    const T inverse = sign_of(square) > 0 ? inverse_root(square) : T{};
    const T size = square * inverse;
    const T pull = l2 * c - l1 * s;
    const T stretch = dot(x, rate);
    const T bend =
        pull * stretch * inverse - (l1 * c + l2 * s) * size + k * (dot(rate, rate) - dot(x, arm));
    return {pull * size + k * stretch, shifted(bend + bend * s, 1), size};
  }

  /// The sign of the slope alone needs no division.
  [[nodiscard]] bool falls_at(const T& t) const {
    const T s = shifted(t - t * t, 1);
    const T c = 1 - shifted(t, 1);
    const V x = x0 * (1 - s) + x1 * c + x2 * s;
    const T pull = l2 * c - l1 * s;
    const T stretch = k * dot(x, x2 * c - x1 * s);
    return pull * abs(pull) * dot(x, x) + stretch * abs(stretch) < T{};
  }

  /// The minimum near t, between a fall at `low` and a rise at `high`.
  [[nodiscard]] GRAZE_NOINLINE T settle(const T& low, const T& t, const T& high,
                                        const T& noise) const {
    const auto rising = [&](const T& x) {
      const slope here = slope_at(x);
      return std::array{here.value, here.bend};
    };
    return rising_root(rising, low, t, high, noise);
  }

  struct product {
    /// The mirrored ring's has its odd terms negated.
    number::bernstein<T> polynomial;
    /// The size of its largest term, and of what rounding errors in the terms are relative to.
    T size{};
    T bulk{};
  };

  [[nodiscard]] product with_twin() const {
    const std::array<V, 3> x{x0 + x1, x2 + x2, x0 - x1};
    const std::array<V, 3> rate{x2 * k, x1 * shifted(-k, 1), x2 * -k};
    const std::array<T, 3> pull{l2, shifted(-l1, 1), -l2};
    std::array<T, 5> size{}, stretch{}, pulls{};
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 3; ++i) {
      GRAZE_UNROLL
      for (std::size_t j = 0; j < 3; ++j) {
        size[i + j] = size[i + j] + dot(x[i], x[j]);
        stretch[i + j] = stretch[i + j] + dot(x[i], rate[j]);
        pulls[i + j] = pulls[i + j] + pull[i] * pull[j];
      }
    }
    product out;
    auto& terms = out.polynomial.terms;
    T factor = (abs(l1) + abs(l2)) * (extent(x0) + extent(x1) + extent(x2));
    GRAZE_UNROLL
    for (std::size_t i = 0; i < 5; ++i) {
      GRAZE_UNROLL
      for (std::size_t j = 0; j < 5; ++j)
        terms[i + j] = terms[i + j] + pulls[i] * size[j] - stretch[i] * stretch[j];
      factor = most(factor, abs(stretch[i]));
    }
    // 280 over each binomial coefficient.
    constexpr std::array<double, 9> weights{280, 35, 10, 5, 4, 5, 10, 35, 280};
    for (std::size_t i = 0; i < 9; ++i) {
      terms[i] = terms[i] * T{weights[i]};
      out.size = most(out.size, abs(terms[i]));
    }
    out.bulk = factor * T{280};
    return out;
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
